package signature

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	assert "github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/yamlfile"
	"github.com/dejabug/dejabug/signatures"
)

func TestConfidence(t *testing.T) {
	// sign and context are true, absent is false, and missing and needed were not gathered.
	const checks = `checks:
  sign: {condition: {operator: etcd, is: Degraded=True}, text: is full}
  context: {condition: {operator: etcd, is: Degraded=True}, supporting: true}
  absent: {condition: {operator: dns, is: Degraded=True}}
  missing: {log: {}, text: the disk is full}
  needed: {log: {}, text: the disk is full, required: true}
match: `
	for match, want := range map[string]string{
		"sign && context":                "s confirmed",
		"sign || missing":                "s confirmed",
		"sign && !absent && !needed":     "s confirmed",
		"sign && missing":                "s possible",
		"sign && !missing":               "s possible",
		"context && missing":             "",
		"context":                        "",
		"context && !absent":             "",
		"sign && needed":                 "",
		"sign && absent || missing":      "",
		"missing || context && !(!sign)": "",
		"all":                            "",
		"any":                            "s confirmed",
	} {
		v := judge(t, only(t, map[string]string{"s": checks + match}), objects(degraded("etcd", "11:00", "the disk is full")))
		if got := strings.Join(outline(v), ""); got != want {
			t.Errorf("%s gives %q, want %q", match, got, want)
		}
	}
}

// reported is a signature whose check is true where an operator says "<node> has WORD".
func reported(word string) string {
	return "checks: {a: {condition: {operator: '*', is: Degraded=True}, text: '<node> has " + word + "'}"
}

func TestWhatExplainsWhat(t *testing.T) {
	c := only(t, map[string]string{
		"advice":    reported("advice") + "}\nadvisory: true\nexplains: early",
		"bug":       reported("bug") + "}\nkind: bug\nbugs: [{url: 'https://example.com/1'}]",
		"cause":     reported("cause") + "}\nexplains: [{id: symptom, same: node}, {id: early, same: node}]",
		"doubt":     reported("doubt") + ", b: {alert: {name: A}}}\nexplains: cause",
		"early":     reported("early") + "}",
		"generic":   reported("generic") + "}\ngeneric: true",
		"preferred": reported("preferred") + "}\noutranks: cause",
		"symptom":   reported("symptom") + "}",
	})
	v := judge(t, c, objects(
		degraded("a", "08:00", "n1 has advice; n1 has generic; n1 has doubt; n1 has symptom"),
		degraded("b", "09:00", "n2 has early"),
		degraded("c", "10:00", "n1.example.com has cause"),
		degraded("d", "11:00", "n1 has bug; n1 has preferred"),
	))
	assert.Equal(t, "findings", outline(v), []string{
		"advice confirmed", "bug confirmed", "cause confirmed", "doubt possible", "early confirmed",
		"generic confirmed", "preferred confirmed", "symptom confirmed cause",
	})
}

func TestUnhealthyOperators(t *testing.T) {
	c := only(t, map[string]string{"s": reported("cause") + "}\naffects: [kube-*, {operator: dns, text: timed out}, machine-config]"})
	if err := c.addSideEffects(file{File: yamlfile.File{Data: []byte("[{operator: '*', text: [Missing operand, version mismatch]}]")}}); err != nil {
		t.Fatal(err)
	}
	condition := func(operator, kind string, minutesBefore time.Duration, message string) finding.Condition {
		return finding.Condition{Operator: operator, Condition: kind, Since: noon.Add(-time.Hour - minutesBefore*time.Minute), Message: message}
	}
	explained := []finding.Condition{
		condition("etcd", "Degraded", 0, "n has cause"),
		condition("etcd", "Available", -5, "no members"),
		condition("kube-apiserver", "Degraded", 5, "x"),
		condition("dns", "Degraded", 0, "it timed out"),
	}
	unexplained := []finding.Condition{
		condition("kube-scheduler", "Degraded", 20, "it broke first"),
		condition("dns", "Available", 0, "other words"),
		condition("console", "Degraded", 0, "Missing operand on node a\nsomething real"),
		condition("storage", "Degraded", 0, ""),
	}
	side := []finding.Condition{condition("machine-config", "Degraded", 0, "controller version mismatch for rendered-master-1")}
	v := judge(t, c, objects(degraded("etcd", "11:00", "n has cause")), slices.Concat(explained, unexplained, side)...)
	var accounted []finding.ConditionRef
	for _, c := range explained {
		accounted = append(accounted, c.Ref())
	}
	assert.Equal(t, "accounted for", v.Findings[0].AccountsFor, accounted)
	assert.Equal(t, "remarks", v.Remarks, []finding.Remark{
		{ConditionRef: unexplained[2].Ref(), Gist: "something real"}, {ConditionRef: side[0].Ref(), SideEffect: true},
	})
}

func TestOnlyNamesEnterAWorkaround(t *testing.T) {
	c := only(t, map[string]string{"s": "summary: <what> broke\nworkaround: {risk: safe, steps: '  oc delete <what>', verify: <what>}\n" +
		"checks: {a: {log: {}, text: 'cannot use <what...> any more'}}"})
	for value, want := range map[string]string{
		"web-1.example": "web-1.example", "a; rm -rf x": "WHAT", "--all": "WHAT", "$(id)x": "WHAT", "a`id`b": "WHAT", "a\n  b c": "WHAT", "Web": "WHAT",
	} {
		f := c.JudgeText("t", "cannot use "+value+" any more").Findings[0]
		assert.Equal(t, "workaround", f.Workaround, finding.Workaround{Risk: finding.Safe, Steps: "  oc delete " + want, Verify: want})
		assert.Equal(t, "summary", f.Summary, strings.Join(strings.Fields(value), " ")+" broke")
	}
}

func TestBugsAndRegressions(t *testing.T) {
	fixed := &Signature{Bugs: []Bug{{URL: "15", Fixed: "4.15.9"}, {URL: "14", Branch: "4.14"}, {URL: "12", Fixed: "4.12.3"}}}
	open := &Signature{Bugs: []Bug{{URL: "15", Branch: "4.15"}}}
	for _, c := range []struct {
		s                   *Signature
		version, from, want string
	}{
		{fixed, "", "", "15  false"},
		{fixed, "4.15.8", "", "15 4.15.9 false"},
		{fixed, "4.15.9", "", "15 4.15.9 true"},
		{fixed, "4.15.10", "4.15.8", "15 4.15.9 false"},
		{fixed, "4.15.0-0.nightly-2030-01-01-000000", "", "15 4.15.9 false"},
		{fixed, "4.14.99", "", "14  false"},
		{fixed, "4.13.99", "", "15  false"},
		{fixed, "4.12.3", "", "12 4.12.3 true"},
		{fixed, "4.16.0-ec.1", "", "15  false"},
		{fixed, "4.16.0", "", "15  true"},
		{fixed, "4.17.0-okd-scos.0", "", "15  true"},
		{fixed, "not a version", "", "15  false"},
		{open, "4.20.0", "", "15  false"},
	} {
		var f finding.Finding
		c.s.placeBugs(&f, cluster.Status{Version: c.version, UpdatingFrom: c.from})
		if got := fmt.Sprintf("%s %s %t", f.Bugs[0], f.FixedIn, f.Regression); got != c.want || len(f.Bugs) != len(c.s.Bugs) {
			t.Errorf("%q from %q gives %q of %v, want %q", c.version, c.from, got, f.Bugs, c.want)
		}
	}
}

func TestPastedText(t *testing.T) {
	far := strings.Repeat("filler\n", 200)
	const (
		broke   = "I0101 00:00:00.1 Degraded message changed from \"fine\" to \"disk is full\"\n"
		mended  = "I0101 00:00:00.2 Degraded message changed from \"disk is full\" to \"fine\"\n"
		current = "condition: {operator: a, is: Degraded=True}, text: disk is full"
	)
	const upgradeable = "condition: {operator: a, is: Upgradeable=False}, text: disk is full"
	for _, c := range []struct {
		check, text string
		want        bool
	}{
		{"log: {}, text: disk is full, with: on sda", "on sda the\n disk is full", true},
		{"log: {}, text: disk is full, with: on sda", "E0101 00:00:00.1 on sda\nE0101 00:00:00.2 disk is full", false},
		{"log: {}, text: disk is full, unless: ignoring", "E0101 00:00:00.1 ignoring x\nE0101 00:00:00.2 disk is full", true},
		{"log: {}, text: disk is full, unless: ignoring", "disk is full,\nignoring it", false},
		{"log: {}, text: disk is full, near: etcd", "$ oc logs etcd-0\n\ndisk is full", true},
		{"log: {}, text: disk is full, near: etcd", "$ oc logs etcd-0\n" + far + "disk is full", false},
		{"log: {}, text: disk is full, then: main.write", "panic: disk is full\n\ngoroutine 1\nmain.write()", true},
		{"log: {}, text: disk is full, then: main.write", "main.write()\npanic: disk is full\n" + far + "main.write()", false},
		{"log: {}, text: disk <d> is full, unlessThen: freed <d> at last", "disk sda is full\n\nfreed sda at last", false},
		{"log: {}, text: disk <d> is full, unlessThen: freed <d> at last", "disk sda is full\n\nfreed sdb at last", true},
		{"log: {}, text: disk <d> is full, unlessThen: freed <d> at last", "freed sda at last\n\ndisk sda is full", true},
		{"log: {}, text: disk is full, pasted: false", "disk is full", false},
		{"container: {waiting: CrashLoopBackOff}", "p   0/1   CrashLoopBackOff   9", true},
		{"condition: {operator: a, is: Degraded=True}", "a   4.14.1   True   False   True   1d", false},
		{upgradeable, "a   4.14.1   True   False   False   1d   disk is full", true},
		{current, broke + mended, false},
		{current, `I0101 00:00:00.1 diff {"message":"disk is full","status":"True","type":"Degraded"}` + "\nI0101 00:00:00.2 Degraded changed from True to False (\"fine\")", false},
		{current, `I0101 00:00:00.1 [{"message":"disk is full","status":"True","type":"Degraded"},{"status":"False","type":"Degraded"}]`, true},
		{current, mended + broke, true},
		{current, "Degraded=True disk is full\n" + broke + mended, true},
		{"event: {}, text: disk is full", broke + mended, true},
		{upgradeable, "Upgradeable=True disk is full", false},
		{"condition: {operator: a, is: Degraded=True}, text: disk is full", "Failing=True: a is degraded: disk is full", true},
		{"condition: {operator: a, is: Degraded=True}, text: disk is full", "a   4.14.1   True   True   False   1d   disk is full", false},
		{"object: {kind: Pool}, mentions: paused, where: item.paused", "spec:\n  paused: true", true},
		{"object: {kind: Pool}, mentions: paused, where: item.paused", "spec:\n  paused: false", false},
		{"object: {kind: Pool}, mentions: paused, where: item.paused", "I paused it", false},
	} {
		v := only(t, map[string]string{"s": "checks: {a: {" + c.check + "}}"}).JudgeText("t", c.text)
		if got := len(v.Findings) == 1 && v.Findings[0].Confidence == finding.Possible; got != c.want {
			t.Errorf("%s in %.80q:\n%s", c.check, c.text, v.Explain("s"))
		}
	}
}

func TestGatheredDataOverrulesText(t *testing.T) {
	c := only(t, map[string]string{"s": reported("cause") + "}", "t": "checks: {a: {log: {}, text: the disk is full}}"})
	e := evaluate(t, c, []byte("apiVersion: v1\nkind: ClusterOperator\nmetadata: {name: a}\n"))
	v := e.Judge(Facts{Input: finding.Objects, Texts: []gather.Text{{File: "notes.txt", Body: "n has cause\nthe disk is full"}}})
	assert.Equal(t, "findings", outline(v), []string{"t possible"})
	assert.Equal(t, "evidence", v.Findings[0].Evidence, []finding.Evidence{{File: "notes.txt", Line: 2, Text: "the disk is full"}})
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := Load(nil, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkJudgeText(b *testing.B) {
	c, err := Load(nil, nil)
	if err != nil {
		b.Fatal(err)
	}
	var text strings.Builder
	for text.Len() < 1<<20 {
		names, _ := fs.Glob(signatures.Cases, "*/*")
		for _, name := range names {
			data, _ := signatures.Cases.ReadFile(name)
			text.Write(data)
		}
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		c.JudgeText("t", text.String())
	}
}

func TestOnlyAChecksComponentNamesAnother(t *testing.T) {
	const place = "checks: {c: {condition: {operator: dns, is: Degraded=True}, "
	catalogue := only(t, map[string]string{
		"a": place + "text: is down, component: object.metadata.name}}",
		"b": place + "text: <component> is down, capture: {component: object.metadata.name}}}",
	})
	components := func(v *Verdict) []string { return []string{v.Findings[0].Component, v.Findings[1].Component} }
	assert.Equal(t, "components", components(judge(t, catalogue, objects(degraded("dns", "11:00", "everything is down")))), []string{"dns", "C"})
	assert.Equal(t, "components", components(catalogue.JudgeText("paste", "everything is down")), []string{"C", "C"})
}
