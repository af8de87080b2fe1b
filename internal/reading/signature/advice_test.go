package signature

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	assert "github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const branching = `
checks:
  failed:
    log: {}
    text: pod <pod> on <node> failed
workaround:
  risk: safe
  verify: V
  steps:
    - Always.
    - when: no space
      do: |
        Free it.
          list nodes
          drain <node>
          delete <pod> on <node>
    - {when: timed out, do: Wait for <node>.}
    - {otherwise: true, do: Look.}`

func adviceFor(t *testing.T, lines ...string) finding.Workaround {
	t.Helper()
	found := only(t, map[string]string{"a": branching}).JudgeText("paste", "$ cat\n"+strings.Join(lines, "\n$ cat\n")).Findings
	assert.Equal(t, "findings", len(found), 1)
	return found[0].Workaround
}

func TestAdviceGivesEachObjectItsOwnBranch(t *testing.T) {
	w := adviceFor(t, "pod p1 on n1 failed: no space", "pod p2 on n2 failed: timed out", "pod p3 on n3 failed: no\nspace")
	assert.Equal(t, "steps", w.Steps,
		"Always.\nFree it.\n  list nodes\n  drain n1\n  delete p1 on n1\n  drain n3\n  delete p3 on n3\nWait for n2.")
	assert.Equal(t, "suggested", w.Suggested, false)
}

func TestAdviceWithNoBranchIsANextStep(t *testing.T) {
	w := adviceFor(t, "pod p1 on n1 failed: no idea")
	assert.Equal(t, "steps", w.Steps, "Always.\nLook.")
	assert.Equal(t, "suggested", w.Suggested, true)
}

func TestAdviceNamesTheObjectsThatItDoesNotWriteOut(t *testing.T) {
	var lines []string
	for i := range maxRepeats + 2 {
		lines = append(lines, fmt.Sprintf("pod p on n%d failed: no space", i))
	}
	steps := adviceFor(t, lines...).Steps
	assert.Contains(t, steps, "  delete p on n4\nDo the same for n5 and n6.")
}

func TestAdviceKeepsAnUnsafeNameOutOfCommands(t *testing.T) {
	steps := adviceFor(t, "pod p1 on n1 failed: no space", "pod p2 on N_2 failed: no space").Steps
	assert.Contains(t, steps, "  delete p1 on n1\n  drain NODE\n  delete p2 on NODE")
}

func TestTeamsTables(t *testing.T) {
	dir := folder(t, map[string]string{"a": "checks: {c: {log: {}, text: $jams, near: $cluster-etcd}}"})
	_, err := Load([]string{dir}, nil)
	assert.Contains(t, fmt.Sprint(err), "a.yaml:1", "has no list $jams")

	assert.NoError(t, os.WriteFile(filepath.Join(dir, listsFile), []byte("jams: [it jammed, it stuck]"), 0o666))
	assert.NoError(t, os.WriteFile(filepath.Join(dir, alertsFile), []byte("PrinterJammed: {component: Printing}"), 0o666))
	c, err := Load([]string{dir}, nil)
	assert.NoError(t, err)
	var got []string
	for _, f := range c.JudgeText("paste", "In openshift-etcd it stuck, and PrinterJammed is firing.").Findings {
		got = append(got, f.ID+" "+f.Component)
	}
	assert.Equal(t, "findings", got, []string{"a C", "alert-firing Printing"})
}
