package literal_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
)

func TestFindsWhatANaiveSearchFinds(t *testing.T) {
	// The brackets differ only in the bit that letter case does.
	word := rapid.StringOfN(rapid.RuneFrom([]rune("aAb[{ é")), 0, 24, -1)
	rapid.Check(t, func(t *rapid.T) {
		list := rapid.SliceOfN(word, 1, 8).Draw(t, "list")
		text := strings.Join(rapid.SliceOf(rapid.OneOf(word, rapid.SampledFrom(list))).Draw(t, "text"), "")
		var want []literal.Match
		for start := range len(text) {
			for index, s := range list {
				if s != "" && strings.HasPrefix(literal.Lower(text[start:]), literal.Lower(s)) {
					want = append(want, literal.Match{Index: index, Start: start})
				}
			}
		}
		if got := literal.New(list).Append(nil, []byte(text)); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
