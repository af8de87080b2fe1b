package gather

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
)

// The text is several blocks long, and wraps the needles anywhere.
func TestSqueezedSearchEqualsPlain(t *testing.T) {
	list := newExcerptList([]ExcerptQuery{{Literals: []string{"the disk is nearly full"}}, {Literals: []string{"panic", "not ready"}}})
	parts := []string{"The disk  is nearly full", "panic", "NotReady", "the disk is", "all is well", "| ", "\n"}
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	for text.Len() < 2*block+block/2 {
		part := parts[random.IntN(len(parts))]
		cut := random.IntN(len(part))
		text.WriteString(part[:cut] + []string{"", "\n"}[random.IntN(2)] + part[cut:] + strings.Repeat(" ok", 5))
	}
	lines := func(o *oracle) (found []string) {
		s := logScanner{oracle: o, longest: block}
		_, err := s.scan(strings.NewReader(text.String()), &Log{}, list, []bool{true, true}, func(l *Line, queries []int) {
			found = append(found, fmt.Sprint(l.Number, queries))
		})
		check.NoError(t, err)
		return found
	}
	want := lines(&oracle{search: searchPlainly})
	check.Equal(t, "many lines are found", len(want) > 1000, true)
	check.Equal(t, "lines", lines(nil), want)
}
