package bugzilla

import (
	"slices"
	"testing"
)

func TestRemoveWordLeavesTheRestOfTheWhiteboard(t *testing.T) {
	for board, want := range map[string]string{
		"Stale":                      "",
		"a stale":                    "a",
		"Stale, a":                   "a",
		"a, Stale, b":                "a, b",
		"a  b Stale c":               "a  b c",
		"[a][Stale][b]":              "[a][b]",
		"[a] [Stale] [b]":            "[a] [b]",
		"[a Stale] [Stale b]":        "[a] [b]",
		"a[Stale]b":                  "a b",
		"Stale Stale":                "",
		"a Stale Stale":              "a",
		"[Stale][Stale]":             "",
		"NotStale Stale-ish Stale:x": "NotStale Stale-ish Stale:x",
	} {
		if got := removeWord(board, "Stale"); got != want {
			t.Errorf("removeWord(%q) = %q, want %q", board, got, want)
		}
	}
}

func FuzzWhiteboardEdits(f *testing.F) {
	f.Add("[qa] a, stale;[Stale]b")
	f.Fuzz(func(t *testing.T, board string) {
		words := func(board string) []string { return wordPattern.FindAllString(board, -1) }
		want := without(words(board), []string{"Stale"})
		added := addWord(board, "Stale")
		if !hasName(words(added), "Stale") {
			t.Errorf("adding to %q gives %q", board, added)
		}
		if got := words(removeWord(added, "Stale")); !slices.Equal(got, want) {
			t.Errorf("%q keeps the words %q, want %q", board, got, want)
		}
	})
}
