package phrase

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

type captures = map[string]string

func TestFind(t *testing.T) {
	const evicting = `error when evicting <pod|pods/> "<pod>" -n "<namespace>"`
	for _, c := range []struct {
		name, phrase, text string
		want               captures
	}{
		{"case", "can't find created instance", "Can't find created instance.", nil},
		{"wrap in an identifier", "RolloutHung", "reason: Rollout\n  Hung", nil},
		{"doubled quote", "didn't match pod", "'2 node(s) didn''t match\n      pod affinity'", nil},
		{"smart quotes", `pods "<pod>" not found`, "pods “etcd-0” not found", captures{"pod": "etcd-0"}},
		{"nested escapes", `pods "<pod>" not found`, `"x:\\npods \\\"etcd-0\\\" not found"`, captures{"pod": "etcd-0"}},
		{"entities", `pods "<pod>" not found`, `pods &quot;etcd-0&#34; not found`, captures{"pod": "etcd-0"}},
		{"unicode escapes", "a -> b's", `a -\u003e b\u0027s`, nil},
		{"dash for two hyphens", "rm: invalid option -- <_>", "rm: invalid option – 'C'", nil},
		{"wrap in a capture", "node <node> is down", "node ip-10-0-\n1-2.Ec2 is down", captures{"node": "ip-10-0-1-2.Ec2"}},
		{"wrap in an escape", "NodeDegraded: x", "one\\\nnNodeDegraded: x", nil},
		{"padded wrap", "node <node> is down", "node mas" + strings.Repeat(" ", 83) + "ter-0 is down", captures{"node": "master-0"}},
		{"YAML continuation", "has disk pressure", "\"kubelet has\\\n    \\ disk pressure\"", nil},
		{"literal inside a name", evicting, `error when evicting pods/"my-nginx" -n "web"`, captures{"pod": "my-nginx", "namespace": "web"}},
		{"leading digits", "<#up> of <#all> members", "x: 12 of 13 members", captures{"up": "12", "all": "13"}},
		{"digits before a name", "installer-<#n>-<node>", "installer-3-ip-10-0.", captures{"n": "3", "node": "ip-10-0"}},
		{"text", "valid for <names...>, not <name>", "(valid for a, b,\n  c, not d)", captures{"names": "a, b, c", "name": "d"}},
		{"trailing text ends with its line", "panic: <value...>", "panic: out of range\ngoroutine 1", captures{"value": "out of range"}},
		{"a word that may be halved", "against <config>", "against rendered-mas\nter-1", nil},
		{"a word before a real break", "against <config>", `against rendered-1\nNext`, captures{"config": "rendered-1"}},
		{"other scripts", "Knoten <node> überlastet", "KNOTEN Käse ÜBERLASTET", captures{"node": "Käse"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			m, ok := MustCompile(c.phrase).Find(Fold(c.text))
			if diff := cmp.Diff(c.want, m.Captures); !ok || diff != "" {
				t.Errorf("found: %t; captures:\n%s", ok, diff)
			}
		})
	}
}

func TestNearMisses(t *testing.T) {
	for _, c := range [][2]string{
		{"errno 524", "errno 5240"},
		{"RolloutHung", "the rollout hung"},
		{"1 of 3 members", "11 of 3 members"},
		{"<#> of 3", "v2 of 3"},
		{"node <_> is down", "node a or b is down"},
		{"node <_> is down", "node is down"},
		{"started, <_> are unhealthy", "started,  are unhealthy"},
		{"failed <...> timeout", "failed x\ftimeout"},
		{"failed <...> timeout", "failed " + strings.Repeat("x ", maxText+1) + "timeout"},
		{"a <...> b <...> c <...> d!", "d! " + strings.Repeat("a b c ", 20_000)},
	} {
		if m, ok := MustCompile(c[0]).Find(Fold(c[1])); ok {
			t.Errorf("%q matches %.60q", c[0], c[1][m.Start:m.End])
		}
	}
}

func TestBadPhrases(t *testing.T) {
	for source, want := range map[string]string{
		"<node>":                    "no words",
		`""`:                        "no words",
		"pod <pod> <...> failed":    "two placeholders",
		strings.Repeat("<a|b> ", 7): "wordings",
	} {
		if _, err := Compile(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Compile(%q) = %v, want an error about %q", source, err, want)
		}
	}
}

func TestLiterals(t *testing.T) {
	got := MustCompile(`Pod "<pod>" <cannot be scheduled|isn't schedulable yet>`).Literals()
	if diff := cmp.Diff([]string{"cannot be scheduled", "t schedulable yet"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnyWrappingAndQuoting(t *testing.T) {
	p := MustCompile(`nodes are failing on revision <#revision>: <...> pods "installer-<#>-<node>" not found`)
	rapid.Check(t, func(t *rapid.T) {
		node := rapid.StringMatching(`[a-z][a-z0-9.-]{0,30}[a-z0-9]`).Filter(func(s string) bool { return !strings.Contains(s, "--") }).Draw(t, "node")
		text := `1 nodes are failing on revision 12: NodeInstallerDegraded: pods "installer-12-` + node + `" not found`
		for range rapid.IntRange(0, 2).Draw(t, "quotings") {
			text = strconv.Quote(text)
		}
		for range rapid.IntRange(0, 8).Draw(t, "wraps") {
			at := rapid.IntRange(0, len(text)).Draw(t, "at")
			text = text[:at] + rapid.SampledFrom([]string{"\n", "\r\n", "\n    ", "\n> "}).Draw(t, "wrap") + text[at:]
		}
		m, _ := p.Find(Fold(text))
		if diff := cmp.Diff(captures{"revision": "12", "node": node}, m.Captures); diff != "" {
			t.Fatalf("in %q:\n%s", text, diff)
		}
	})
}

func FuzzPhrase(f *testing.F) {
	f.Add(`<a> pods "<b>" <c...> not <#d>`, "x pods \\\"y\\\" z\nnot 1")
	f.Add("<a|b>--<c...>", "\xffa–&quot;\\u00e9")
	f.Fuzz(func(t *testing.T, source, text string) {
		p, err := Compile(source)
		if err != nil {
			return
		}
		for m := range p.All(Fold(text)) {
			if m.Start < 0 || m.End <= m.Start || m.End > len(text) {
				t.Fatalf("match at %d to %d of %d bytes", m.Start, m.End, len(text))
			}
		}
	})
}
