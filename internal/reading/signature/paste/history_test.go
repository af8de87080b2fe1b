package paste

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestProposalsAndDiffsAreNoReports(t *testing.T) {
	for text, want := range map[string][]int{
		"RFE: warn early\n\nToday it waits until the disk is full.":               nil,
		"[RFE] warn early\n\nE0101 00:00:00.0 1 a.go] the disk is full":           {3},
		"RFE: support it\n\nActual results:\nthe disk is full":                    {4},
		"```diff\n+# Errors\n+\n+the disk is full\n```\nWe get: the disk is full": {6},
		"@@ -1,2 +1,2 @@ Errors\n the disk is full\n-old\n+new":                   nil,
		"```\n+ df\nthe disk is full\n```":                                        {3},
	} {
		if diff := cmp.Diff(want, reported(text)); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestSaidToHaveEnded(t *testing.T) {
	for remark, want := range map[string]bool{
		"":                         false,
		"It was logged only once.": true,
		"Then it became Ready, and it keeps happening.":           false,
		"I0101 11:00:00.0 1 a.go] and became Ready":               false,
		"Then it became Ready.":                                   true,
		"Two nodes rebooted and became Ready, the third did not.": false,
	} {
		p := New("the disk is full\n\n" + remark)
		if got := p.SaidToHaveEnded(first(t, p, trouble)); got != want {
			t.Errorf("%q: got %v, want %v", remark, got, want)
		}
	}
}

func TestCuesSurviveAWrapInAWord(t *testing.T) {
	const text = `Nodes no longer report "the disk is full"`
	for at := range len(text) {
		if wrapped := text[:at] + "\n" + text[at:]; reported(wrapped) != nil {
			t.Errorf("found in %q", wrapped)
		}
	}
}
