package echo

import (
	"strings"
	"testing"
)

// Whole reports are tested in the package that writes them.
func TestStripRemovesQuotations(t *testing.T) {
	for name, text := range map[string]string{
		"rewrapped excerpt": "> ¦ kubernetes.io/hostname:\n> localhost\nmine",
		"cause and excerpt": "Cause: localhost\n\nnode.yaml:3\n¦ localhost\n\nmine",
		"in a code span":    "`¦ localhost`\n\nmine",
		"touching a fence":  "{code}¦ localhost{code}\n\nmine",
		"in a code block":   "```\n¦ localhost\n```\nmine",
		"workaround":        "Workaround (safe): relabel\nlocalhost\n\nmine",
	} {
		if got := Strip(text); strings.Contains(got, "localhost") || !strings.HasSuffix(got, "mine") {
			t.Errorf("%s left %q", name, got)
		}
	}
}

func TestStripKeepsPeoplesWords(t *testing.T) {
	const text = "Likely duplicate of bug 1817769, I think:\nkubernetes.io/hostname: localhost\n\nCause: unknown\nWorkaround: none\n│ Error: timeout"
	if got := Strip(text); got != text {
		t.Errorf("got %q", got)
	}
}
