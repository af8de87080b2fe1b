package paste

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDiscussion(t *testing.T) {
	for text, want := range map[string][]int{
		"RFE: warn early\n\nToday it waits until the disk is full.":                    nil,
		"[RFE] warn early\n\nE0101 00:00:00.0 1 a.go] the disk is full":                {3},
		"RFE: support it\n\nActual results:\nthe disk is full":                         {4},
		"Suppose you add a node. It says that the disk is full.":                       nil,
		"I suppose the disk is full.":                                                  {1},
		"```diff\n+# Errors\n+\n+the disk is full\n```\nWe get: the disk is full":      {6},
		"@@ -1,2 +1,2 @@ Errors\n the disk is full\n-old\n+new":                        nil,
		"```\n+ df\nthe disk is full\n```":                                             {3},
		"As an admin, I want a page about \"the disk is full\"":                        nil,
		"The old build said that the disk is full. Moving to VERIFIED.":                nil,
		"It says the disk is full. We have not seen this on any other cluster.":        {1},
		"This was marked as verified, but the disk is full.":                           {1},
		"Doc Text: ---\nDescription: the disk is full":                                 {2},
		"Doc Text:\nConsequence: nodes reported that the disk is full.":                nil,
		"The release notes say that it is fixed, but the disk is full.":                {1},
		"What does \"the disk is full\" mean? We have not hit it yet.":                 nil,
		"It says that the disk is full. We have not seen this on our other cluster.":   {1},
		"It says that the disk is full. We have not seen this before.":                 {1},
		"Previously, the disk is full was logged. With this release, the log is kept.": nil,
	} {
		if diff := cmp.Diff(want, reported(text)); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestSaidToHaveEnded(t *testing.T) {
	for remark, want := range map[string]bool{
		"":                                  false,
		"It cleared by itself.":             true,
		"It went away after a few minutes.": true,
		"It was logged only once.":          true,
		"Then it became Ready.":             true,
		"Two nodes rebooted and became Ready, the third did not.": false,
		"I0101 11:00:00.0 1 a.go] the node is now healthy":        false,
		"[RESOLVED] DiskFull":                             true,
		"It does not clear by itself.":                    false,
		"It clears by itself, but it is back":             false,
		"It recovers on its own, and it keeps happening.": false,
		"We rebooted it, and it became Ready.":            false,
		"This is not a transient error.":                  false,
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
