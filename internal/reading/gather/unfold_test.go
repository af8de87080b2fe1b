package gather

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// unfoldsAsParsed reports whether a text's one value is read without the parser, and fails if the parser differs.
func unfoldsAsParsed(t *rapid.T, text string) bool {
	t.Helper()
	var o outline
	if !o.read(&piece{source: source{text: []byte(text)}}) {
		return false
	}
	got, ok := o.unfolded(1)
	if ok && got != o.parse(1).Text() {
		t.Fatalf("%q: got %q, want %q", text, got, o.parse(1).Text())
	}
	return ok
}

func TestUnfoldingABlockEqualsParsing(t *testing.T) {
	lines := []string{"", " ", "  ", "     ", " a", "  a", "  a ", "    b: c", "  # d", "# d", "  - e", "  \tf", "  g\r", "b: 1"}
	unfolded := 0
	rapid.Check(t, func(t *rapid.T) {
		drawn := rapid.SliceOfN(rapid.SampledFrom(lines), 40, 40).Draw(t, "lines")
		for i := range len(drawn) - 5 {
			for _, header := range []string{"a: |", "a: |-", "a: |+", "a: |1", "a: | ", "- |", " a: |"} {
				for _, end := range []string{"", "\n"} {
					text := header + "\n" + strings.Join(drawn[i:i+i%5], "\n") + end
					if unfoldsAsParsed(t, text) {
						unfolded++
					}
				}
			}
		}
	})
	if unfolded == 0 {
		t.Error("every block was left to the parser")
	}
}

func TestUnfoldingEqualsParsing(t *testing.T) {
	parts := []string{
		"word", "word", "7", "null", "/a", "--a", " ", "\n    ", "\n    ", "\n", ":", "#", "-", "'", "''", `"`, `\"`, `\`, `\\`, `\n`,
		`\e`, "\t", "\r", "é", "|", "[", "&",
	}
	unfolded := 0
	rapid.Check(t, func(t *rapid.T) {
		drawn := rapid.SliceOfN(rapid.SampledFrom(parts), 40, 40).Draw(t, "parts")
		for i := range len(drawn) - 5 {
			for _, quote := range []string{"", "'", `"`} {
				for _, start := range []string{"a: ", "- "} {
					text := start + quote + strings.Join(drawn[i:i+1+i%5], "") + quote + "\n"
					if unfoldsAsParsed(t, text) {
						unfolded++
					}
				}
			}
		}
	})
	if unfolded == 0 {
		t.Error("every value was left to the parser")
	}
}
