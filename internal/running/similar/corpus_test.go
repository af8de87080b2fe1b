package similar

import (
	"os"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

func openShared(tb testing.TB, name string) *os.File {
	tb.Helper()
	file, err := os.Open(sharedtest.Path(tb, "corpus/"+name))
	must(tb, err)
	tb.Cleanup(func() { file.Close() })
	return file
}

func realHistory(tb testing.TB, name string) []Report {
	tb.Helper()
	history, err := ReadHistory(openShared(tb, "duplicates/"+name+".jsonl.gz"))
	must(tb, err)
	return history
}

func TestRecallOnRealHistories(t *testing.T) {
	if testing.Short() {
		t.Skip("indexes 31,000 reports")
	}
	for _, tc := range []struct {
		name                 string
		queries              int
		at5, at10, precision float64
	}{
		{"titanium", 983, 0.62, 0.68, 0.75},
		{"hadoop", 64, 0.84, 0.84, 0.75},
	} {
		t.Run(tc.name, func(t *testing.T) {
			history := realHistory(t, tc.name)
			card := NewScorecard(history)
			for r := range replay(history, func(id ReportID) bool { return card.isQuery[id.text] }) {
				card.Add(r)
			}
			if card.Queries != tc.queries {
				t.Fatalf("%d queries, want %d", card.Queries, tc.queries)
			}
			atLeast := func(name string, part, whole int, floor float64) {
				if got := ratio(float64(part), float64(whole)); got < floor {
					t.Errorf("%s is %.3f, below %.2f", name, got, floor)
				}
			}
			atLeast("Recall@5", card.Top5, card.Queries, tc.at5)
			atLeast("Recall@10", card.Top10, card.Queries, tc.at10)
			atLeast("precision on queries", card.Right, card.Answered, tc.precision)
		})
	}
}
