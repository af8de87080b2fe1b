package signature

import (
	"fmt"
	"strings"
	"testing"
	"time"

	assert "github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/redact"
)

func log(lines ...string) string {
	return "-- " + podLog + " --\n2024-01-01T" + strings.Join(lines, "\n2024-01-01T") + "\n"
}

func pod(status string) string {
	return objects(`kind: Pod, metadata: {name: p, namespace: ns}, status: {containerStatuses: [{name: c, ` + status + `}]}`)
}

func event(count int, last string) string {
	return objects(fmt.Sprintf(`kind: Event, metadata: {name: e, namespace: ns}, involvedObject: {name: p}, reason: Failed, `+
		`message: the disk is full, count: %d, lastTimestamp: "2024-01-01T%s:00Z"`, count, last))
}

func TestChecks(t *testing.T) {
	const full = "text: the disk is full"
	node := func(name, zone string) string {
		return fmt.Sprintf("kind: Node, metadata: {name: %s, labels: {a.b/zone: %s}}", name, zone)
	}
	alerts := `-- monitoring/prometheus/rules.json --
{"data": {"groups": [{"rules": [{"name": "Idle", "alerts": []}, {"alerts": [
  {"labels": {"alertname": "Soon"}, "state": "pending"},
  {"labels": {"alertname": "Full"}, "state": "firing", "activeAt": "2024-01-01T11:00:00.5Z", "annotations": {"summary": "The disk is full."}}]}]}]}}
`
	operator := objects(degraded("etcd", "11:50", "the disk is full"))
	panicked := log("11:59:00Z panic: the disk is full", "11:59:00Z ", "11:59:00Z goroutine 1 [running]:", "11:59:00Z main.(*Disk).Write(0x0)")
	oom := pod(`state: {running: {}}, lastState: {terminated: {reason: OOMKilled, finishedAt: "2024-01-01T09:00:00Z"}}`)
	for _, c := range []struct {
		check, files string
		want         truth
	}{
		{"condition: {operator: etcd, is: Degraded=True, reason: C_*}, for: 10m, " + full, operator, yes},
		{"condition: {operator: etcd, is: Degraded=True, reason: B}", operator, no},
		{"condition: {operator: etcd, is: Degraded=True}, for: 11m", operator, no},
		{"condition: {operator: dns, is: Degraded=True}", operator, no},
		{"condition: {operator: etcd, is: Degraded=True}, unless: is full", operator, no},
		{"condition: {kind: Node, is: Ready=False}", operator, unknown},

		{"object: {kind: Node}, where: object.spec.unschedulable", objects(node("a", "x")), no},
		{"object: {kind: Node}, where: '!has(object.spec)'", objects(node("a", "x")), yes},
		{`object: {kind: Node, field: "metadata.labels[a.b/zone]"}, capture: {z: item}, same: z, count: 2`, objects(node("a", "x"), node("b", "y"), node("c", "x")), yes},
		{`object: {kind: Node, field: "metadata.labels[a.b/zone]"}, capture: {z: item}, same: z, count: 2`, objects(node("a", "x"), node("b", "y"), node("a", "x")), no},
		{"object: {kind: Node}, for: 1m", objects(node("a", "x")), unknown},

		{"container: {waiting: ErrImagePull}, " + full, pod("state: {waiting: {reason: ErrImagePull, message: the disk is full}}"), yes},
		{"container: {waiting: OOMKilled}", oom, no},
		{"container: {namespace: n*, name: c, terminated: OOMKilled}", oom, yes},
		{"container: {terminated: OOMKilled}, within: 1h", oom, no},
		{"container: {namespace: other, terminated: OOMKilled}", oom, unknown},

		{"event: {reason: Failed, name: p}, count: 5, " + full, event(5, "11:30"), yes},
		{"event: {}, count: 6, " + full, event(5, "11:30"), no},
		{"event: {}, " + full, event(5, "10:30"), no},

		{"log: {container: c}, count: 2, within: 5m, " + full, log("11:00:00Z the disk is full", "11:56:00Z The disk is full", "11:57:00Z the disk is full"), yes},
		{"log: {container: c}, count: 3, within: 5m, " + full, log("11:00:00Z the disk is full", "11:56:00Z The disk is full", "11:57:00Z the disk is full"), no},
		{"log: {previous: true}, " + full, panicked, unknown},
		{"log: {}, then: [goroutine <#> running, (*Disk).Write], " + full, panicked, yes},
		{"log: {}, then: (*Disk).Read, " + full, panicked, no},
		{"log: {}, " + full, "-- " + podLog + " --\nthe disk is full\n", unknown},
		{"journal: {unit: kubelet}, count: 2, within: 13h, " + full, "-- host_service_logs/masters/kubelet_service.log --\n" +
			strings.Repeat("Dec 30 10:00:00.1 m0 kubelet[1]: the disk is full\n", 9) + strings.Repeat("Jan 01 00:01:00.1 m0 kubelet[1]: the disk is full\n", 2), yes},

		{"alert: {name: Full}, for: 30m, " + full, alerts, yes},
		{"alert: {name: [Soon, Idle]}", alerts, no},
		{"alert: {name: Full}", operator, unknown},
		{"etcd: {file: alarm_list, field: alarms}, where: item.alarm == 1", "-- etcd_info/alarm_list.json --\n{\"alarms\": [{\"alarm\": 1}]}", yes},
		{"etcd: {file: alarm_list, field: alarms}", "-- etcd_info/alarm_list.json --\n{\"header\": {}}", no},
		{"etcd: {file: alarm_list}", "-- etcd_info/alarm_list.json --\nError: no such host", unknown},

		{"cluster: {version: 4.14.0 to 4.14.3, updating: false}", operator, yes},
		{"cluster: {from: '4.13'}", operator, no},
		{"cluster: {platform: AWS}", operator, unknown},
	} {
		catalogue := only(t, map[string]string{"s": "checks:\n  a: {" + c.check + "}\n  b: {alert: {name: Other}}"})
		v := judge(t, catalogue, c.files)
		s := catalogue.byID["s"].signature()
		if got := v.try(s).observed[s.Checks[0]].now; got != c.want || v.Skipped != nil {
			t.Errorf("%s is %s, want %s; skipped %v\n%s", c.check, got, c.want, v.Skipped, c.files)
		}
	}
}

func TestAFailingSignatureSparesTheOthers(t *testing.T) {
	const node = "checks:\n  a:\n    object: {kind: Node}\n    where: "
	const l = "[0,1,2,3,4,5,6,7,8,9]"
	v := judge(t, only(t, map[string]string{
		"costly":   node + strings.Repeat("true && "+l+".all(x, ", 7) + "x >= 0" + strings.Repeat(")", 7),
		"mistyped": node + "object.metadata.name > 1",
		"no-test":  node + "object.metadata.name",
		"sound":    node + "object.metadata.name == 'a'",
		"syntax":   node + "object.(",
	}), objects("kind: Node, metadata: {name: a}"))
	assert.Equal(t, "findings", outline(v), []string{"sound confirmed"})
	for i, want := range []string{"cost limit", "no such overload", "not true or false", "Syntax error"} {
		if len(v.Skipped) != 4 || !strings.Contains(v.Skipped[i].Why, ".yaml:4: CEL") || !strings.Contains(v.Skipped[i].Why, want) {
			t.Errorf("want %q in %v", want, v.Skipped)
		}
	}
}

func TestOrderOfEntriesDoesNotMatter(t *testing.T) {
	c := only(t, map[string]string{
		"lines": "summary: <count> <all pod>\nchecks: {a: {log: {}, text: the disk is full, count: 3}}",
		"nodes": "summary: <count> <all node>\nchecks: {a: {object: {kind: Node}}}",
	})
	var files strings.Builder
	for i := range 20 {
		fmt.Fprintf(&files, "-- namespaces/ns/pods/p%d/c/c/logs/current.log --\n2024-01-01T11:%d:00Z the disk is full\n", i, 50+i%2)
		fmt.Fprintf(&files, "-- cluster-scoped-resources/core/nodes/%d.yaml --\n{apiVersion: v1, kind: Node, metadata: {name: n%d}}\n", i, i%10)
	}
	var first []finding.Finding
	for seed := range uint64(10) {
		e := evaluate(t, c, gathertest.Parse(files.String()).Shuffled(seed).Tar(t))
		findings := e.Judge(Facts{Cluster: cluster.Status{GatheredAt: noon}}).Findings
		if first == nil {
			first = findings
		}
		assert.Equal(t, "findings", findings, first)
	}
	assert.Equal(t, "summary", first[1].Summary, "10 n0, n1 and 8 more")
}

func matchingLog(tb testing.TB, lines int) []byte {
	var b strings.Builder
	for i := range lines {
		fmt.Fprintf(&b, "%s E0101 disk.go:7] write %d failed: the disk is full\n", noon.Add(time.Duration(i-lines)*time.Millisecond).Format(time.RFC3339Nano), i)
	}
	return gathertest.Archive{{Name: podLog, Data: []byte(b.String())}}.Tar(tb)
}

func TestEveryLineMatchesInBoundedSpace(t *testing.T) {
	c := only(t, map[string]string{"s": "summary: <count>\nchecks: {a: {log: {}, text: the disk is full, count: 10}}"})
	e := evaluate(t, c, matchingLog(t, 5000))
	assert.Equal(t, "hits kept", len(e.tallies[c.byID["s"].signature().Checks[0]].hits(noon)), 10)
	f := e.Judge(Facts{Cluster: cluster.Status{GatheredAt: noon}}).Findings[0]
	assert.Equal(t, "summary", f.Summary, "5000")
	assert.Equal(t, "evidence", f.Evidence[0].Line, 5000)
}

func TestAnExcerptNeverPartsASecretFromItsMark(t *testing.T) {
	const secret = "hunter2hunter2"
	for pad := range maxExcerpt {
		line := strings.Repeat("x ", 400) + "password: " + secret + strings.Repeat(" ", pad+1) + "the disk is full" + strings.Repeat(" y", 400)
		got := excerpt(line, strings.Index(line, "the disk"), maxExcerpt)
		if strings.Contains(got, "ter2") || !strings.Contains(got, "the disk is full") {
			t.Fatalf("with %d spaces: %s", pad, got)
		}
	}
}

func TestAQuotationHasTheMatchAndTheCause(t *testing.T) {
	const secret, cause = "hunter2hunter2", "i/o timeout"
	for before := 0; before < 400; before += 37 {
		for gap := range 500 {
			line := strings.Repeat("x ", before) + "failed to pull" + strings.Repeat(" y", gap) +
				" password: " + secret + strings.Repeat(" z", gap%120) + " " + cause
			got := quotation(line, 2*before)
			if !strings.Contains(got, "failed to pull") || !strings.HasSuffix(got, cause) || len(got) > maxExcerpt+maxEnding+20 ||
				strings.Contains(redact.String(got), "ter2") {
				t.Fatalf("with %d words before and %d between: %s", before, gap, got)
			}
		}
	}
}

func BenchmarkEveryLineMatches(b *testing.B) {
	c := only(b, map[string]string{"s": "checks: {a: {log: {}, text: 'write <n> failed: the disk is full', count: 150}}"})
	tar := matchingLog(b, 100_000)
	b.SetBytes(int64(len(tar)))
	for b.Loop() {
		evaluate(b, c, tar)
	}
}
