package scan

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// scannerWith has the built-in signatures, and one named "new" with these fields.
func scannerWith(t *testing.T, fields string) *Scanner {
	t.Helper()
	dir, s := t.TempDir(), newScanner(t)
	check.NoError(t, os.WriteFile(filepath.Join(dir, "new.yaml"), []byte("id: new\ntitle: New\nkind: class\ncomponent: C\nblocks: no\n"+
		"workaround: {risk: safe, steps: Wait., verify: Look.}\nsources: https://example.com\n"+fields), 0o600))
	var err error
	s.Catalogue, err = signature.Load([]string{dir}, nil)
	check.NoError(t, err)
	return s
}

// stored returns a result as it comes back from a store.
func stored(t *testing.T, r *finding.Result) (back *finding.Result) {
	t.Helper()
	data, err := json.Marshal(r)
	check.NoError(t, err)
	check.NoError(t, json.Unmarshal(data, &back))
	return back
}

// crashing is a must-gather in which some pods crash-loop after a panic.
func crashing(pods int) gathertest.Archive {
	var b strings.Builder
	b.WriteString("-- cluster-scoped-resources/config.openshift.io/clusterversions/version.yaml --\n" +
		"apiVersion: config.openshift.io/v1\nkind: ClusterVersion\nmetadata: {name: version}\n" +
		"-- cluster-scoped-resources/core/nodes/m0.yaml --\napiVersion: v1\nkind: Node\nmetadata: {name: m0}\n" +
		"-- namespaces/openshift-a/core/pods.yaml --\napiVersion: v1\nkind: PodList\nitems:\n")
	for i := range pods {
		fmt.Fprintf(&b, "- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: p-%d\n    namespace: openshift-a\n  spec: {hostNetwork: true}\n"+
			"  status: {containerStatuses: [{name: c, state: {waiting: {reason: CrashLoopBackOff}}}]}\n", i)
	}
	for i := range min(pods, 30) {
		fmt.Fprintf(&b, "-- namespaces/openshift-a/pods/p-%d/c/c/logs/previous.log --\n", i)
		for _, line := range []string{"the cache is warm", "a", "b", "c", "d", "e", "panic: the ledger is torn", "goroutine 1 [running]:", "main.audit()"} {
			b.WriteString("2021-08-03T10:12:00Z " + line + "\n")
		}
	}
	return small(3, memberDown).Plant(gathertest.Parse(b.String()))
}

func TestAgainFindsOnlyWhatTheSnapshotProves(t *testing.T) {
	archive := crashing(1).Tar(t)
	first := stored(t, scanBytes(t, newScanner(t), archive))
	const (
		member  = "a: {condition: {operator: etcd, is: Degraded=True}, text: m2 is unhealthy}"
		waiting = "a: {container: {waiting: CrashLoopBackOff}"
		warm    = "b: {log: {}, text: the cache is warm"
	)
	for name, test := range map[string]struct{ fields, again, afresh string }{
		"a condition":          {"checks: {" + member + "}", "confirmed", "confirmed"},
		"other words":          {"checks: {" + strings.Replace(member, "m2", "m3", 1) + "}", "none", "none"},
		"a healthy operator":   {"checks: {" + member + ", b: {condition: {operator: dns, is: Degraded=True}}}\nmatch: a && !b", "confirmed", "confirmed"},
		"a container":          {"checks: {" + waiting + ", where: item.name == 'c'}}", "confirmed", "confirmed"},
		"a panic":              {"checks: {a: {log: {previous: true}, text: the ledger is torn, then: main.audit}}", "confirmed", "confirmed"},
		"a line that was lost": {"checks: {" + member + ", " + warm + "}}", "unsettled", "confirmed"},
		"its absence":          {"checks: {" + member + ", " + warm + "}}\nmatch: a && !b", "unsettled", "none"},
		"a required absence":   {"checks: {" + member + ", " + warm + ", required: true}}\nmatch: a && !b", "unsettled", "none"},
		"an unset flag":        {"checks: {a: {object: {kind: Node, field: spec.unschedulable}}}", "unsettled", "none"},
		"an absent field":      {"checks: {" + waiting + ", where: '!has(object.spec.hostNetwork)'}}", "unsettled", "none"},
		"a field's default":    {"checks: {" + waiting + ", where: '!object.?spec.hostNetwork.orValue(false)'}}", "unsettled", "none"},
	} {
		s := scannerWith(t, "summary: It is new.\n"+test.fields)
		outcome := func(r *finding.Result) string {
			for _, f := range r.Findings {
				if f.ID == "new" {
					check.Equal(t, name+": its evidence has a place", f.Evidence[0].File != "" && f.Evidence[0].Line > 0, true)
					return string(f.Confidence)
				}
			}
			if r.Again != nil && r.Again.Unsettled != nil {
				return "unsettled"
			}
			return "none"
		}
		again := s.Again(first)
		check.Equal(t, name+", judged again", outcome(again), test.again)
		check.Equal(t, name+", scanned afresh", outcome(scanBytes(t, s, archive)), test.afresh)
		for _, f := range first.Findings {
			check.Equal(t, name+": a first finding", found(t, again, f.ID), f)
		}
	}
}

func TestAgainFoldsAFirstFindingUnderANewCause(t *testing.T) {
	first := stored(t, scanBytes(t, newScanner(t), crashing(1).Tar(t)))
	s := scannerWith(t, "summary: It is new.\nchecks: {a: {log: {}, text: the ledger is torn}}\nexplains: [{id: operator-go-panic, same: pod}]")
	check.Equal(t, "explained by", found(t, s.Again(first), "operator-go-panic").ExplainedBy, []string{"new"})
	check.Equal(t, "in the stored result", found(t, first, "operator-go-panic").ExplainedBy, []string{})
}

// Each signature in turn is new to a scan of its own cases. Whatever the snapshot is
// then said to prove, a scan with the signature must find too.
func TestAgainNeverFindsMoreThanAScan(t *testing.T) {
	proved := 0
	for id, files := range builtInCases(t) {
		s := newScanner(t)
		s.Catalogue = s.Catalogue.Only(id)
		for name, a := range gathersOf(files) {
			afresh, err := s.FS(t.Context(), "", a.FS())
			check.NoError(t, err)
			if again := s.Again(stored(t, &finding.Result{Input: afresh.Input, Snapshot: afresh.Snapshot})); len(again.Findings) > 0 {
				proved++
				check.Equal(t, id+", "+name, outline(again), outline(afresh))
			}
		}
	}
	if t.Logf("%d cases were proved", proved); proved < 50 {
		t.Error("that is too few to show anything")
	}
}

func outline(r *finding.Result) (all []string) {
	for _, f := range r.Findings {
		all = append(all, fmt.Sprint(f.ID, " ", f.Confidence, " ", f.Advisory))
	}
	return all
}

// gathersOf returns the cases that are no pastes, by name.
func gathersOf(files gathertest.Archive) map[string]gathertest.Archive {
	gathers, name := map[string]gathertest.Archive{}, ""
	for _, f := range files {
		switch f.Name, _, _ = strings.Cut(f.Name, " x"); {
		case strings.HasPrefix(f.Name, "case:"):
			name = f.Name
			gathers[name] = gathertest.Parse("-- timestamp --\n2024-01-01 12:00:00 +0000 UTC")
		case f.Name == "paste.txt":
			delete(gathers, name)
		case !strings.Contains(f.Name, "/") && strings.HasSuffix(f.Name, ".yaml"):
			f.Name = "cluster-scoped-resources/" + f.Name
			fallthrough
		default:
			gathers[name] = append(gathers[name], f)
		}
	}
	return gathers
}

func TestCountsStayTrueBeyondTheSample(t *testing.T) {
	s := scannerWith(t, "summary: <count> pods, <all pod>.\nchecks: {a: {container: {waiting: CrashLoopBackOff}}}")
	archive := crashing(1500).Tar(t)
	r := scanBytes(t, s, archive)
	check.Equal(t, "crash loops", found(t, r, "new").Summary, "1500 pods, p-0, p-1 and 1498 more.")
	check.Contains(t, found(t, r, "operator-go-panic").Summary, "and 28 more")

	// A snapshot keeps only some of them, and must not pass those off as all.
	again := s.Again(stored(t, scanBytes(t, newScanner(t), archive)))
	check.Contains(t, found(t, again, "new").Summary, "at least 10 pods", "and at least 8 more")
	check.Contains(t, found(t, again, "platform-pod-crash-loop").Summary, "and 1498 more")
}
