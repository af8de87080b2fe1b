package link_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/link"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// likelyIn judges a whole comment, as the bot does.
func likelyIn(s bug.Syntax, body string) []markup.Link {
	return slices.DeleteFunc(markup.Links(s, body), func(l markup.Link) bool { return !link.Likely(l.URL, l.Label, l.Context) })
}

func TestALinkUnderItsIntroduction(t *testing.T) {
	const file, other, drive = "https://files.example.com/d/91c2", "https://files.example.com/d/77aa", "https://drive.google.com/file/d/1aB/view"
	all := []bug.Syntax{bug.Plain, bug.Markdown, bug.Wiki}
	for _, c := range []struct {
		syntaxes []bug.Syntax
		body     string
		want     int
	}{
		{all, "must-gather:\n" + file, 1},
		{all, "*Must-gather:*\r\n\r\n  " + file + " ", 1},
		{all, "must-gather:\n<" + file + ">.", 1},
		{all, "must-gather:\nhttps://we.tl/t-abc", 1},
		{all, "Must-gathers:\n* " + file + "\n* " + other, 2},
		{all, "Must-gathers:\n1. " + file + "\n2. " + other, 2},
		{[]bug.Syntax{bug.Markdown}, "### Must gather\n\n" + file, 1},
		{[]bug.Syntax{bug.Markdown}, "**Log bundle**\n<!-- Attach it here. -->\n" + file, 1},
		{[]bug.Syntax{bug.Wiki}, "h3. Must-gather\n[" + file + "|" + file + "|smart-link]", 1},
		{all, "Additional info:\n" + drive, 1},
		{[]bug.Syntax{bug.Markdown}, "### Additional context\n" + drive, 1},
		{all, "Here it is:\n" + drive, 1},
		{all, "Thanks\n" + drive, 1},
		{all, "Screenshot:\n" + drive, 0},
		{all, "My install-config:\n" + drive, 0},
		{all, "Additional info:\n" + file, 0},
		{all, "How to collect a must-gather:\n" + file, 0},
		{all, "I could not run must-gather\n" + file, 0},
		{all, "No must-gather\n" + file, 0},
		{all, "must-gather:\nnone yet\n" + file, 0},
	} {
		for _, s := range c.syntaxes {
			if got := likelyIn(s, c.body); len(got) != c.want {
				t.Errorf("syntax %d: %q has the likely links %v, want %d", s, c.body, got, c.want)
			}
		}
	}
}

// crowded is one line of JSON with many links, which nearly fills a comment.
func crowded() string {
	var b strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&b, `{"self":"https://h.example/%d/"},`, i)
	}
	return b.String()
}

func TestALongLineIsJudgedByItsStartAndByWhatIsNearTheLink(t *testing.T) {
	line := crowded() + " https://files.example.com/must-gather.tar.gz"
	if got := likelyIn(bug.Plain, line); len(got) != 1 {
		t.Errorf("got %d likely links, want the archive", len(got))
	}
	if got := likelyIn(bug.Plain, "2024-01-02 03:04:05 "+line); len(got) != 0 {
		t.Errorf("got %d likely links in a line of a log", len(got))
	}
}

func BenchmarkLikelyOnACrowdedLine(b *testing.B) {
	line := crowded()
	for b.Loop() {
		likelyIn(bug.Plain, line)
	}
}
