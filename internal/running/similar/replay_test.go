package similar

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"golang.org/x/text/encoding/unicode"
)

const smallHistory = `{"id":"a","created":"2024-01-01T10:00:00Z","title":"Blank dashboard in Firefox","body":"panels is undefined","duplicate_of":"c"}
{"id":"b","created":"2024-01-01T11:00:00Z","title":"Typo in the dashboard","body":null,"duplicate_of":"absent"}
{"id":"c","created":"2024-01-01T12:00:00Z","title":"Blank dashboard in Firefox","body":"panels is undefined","duplicate_of":"a"}
{"id":4,"created":"2024-01-01T13:00:00Z","title":"Misspelt word","duplicate_of":"absent"}
`

const smallRankings = `[{"id":"a","candidates":[]},{"id":"b","candidates":["a"]},{"id":"c","candidates":["a","b"]},{"id":4,"candidates":["c","b","a"]}]`

func gzipped(t *testing.T, s string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := w.Write([]byte(s))
	must(t, err)
	must(t, w.Close())
	return b.String()
}

func TestUntidyHistoriesReplayAlike(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallHistory)
	must(t, err)
	reversed := slices.Collect(strings.Lines(smallHistory))
	slices.Reverse(reversed)
	for name, text := range map[string]string{
		"clean":        smallHistory,
		"gzipped":      gzipped(t, smallHistory),
		"Windows":      "\uFEFF" + strings.ReplaceAll(smallHistory, "\n", "\r\n \r\n"),
		"UTF-16":       utf16,
		"unended":      strings.TrimSpace(smallHistory),
		"newest first": strings.Join(reversed, ""),
		"no labels":    strings.ReplaceAll(smallHistory, "duplicate_of", "other"),
		"other times": strings.NewReplacer("T10:00:00Z", "", "T11:00:00Z", " 11:00:00",
			"T12:00:00Z", "T20:00:00.000+0800").Replace(smallHistory),
	} {
		t.Run(name, func(t *testing.T) {
			history, err := ReadHistory(strings.NewReader(text))
			must(t, err)
			got, err := json.Marshal(slices.Collect(Replay(history)))
			must(t, err)
			if string(got) != smallRankings {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestBadHistoriesNameTheCause(t *testing.T) {
	packed := gzipped(t, smallHistory)
	for _, tc := range []struct{ text, want string }{
		{"\n", "no reports"},
		{"[" + smallHistory, "line 1: expected one whole JSON object"},
		{smallHistory + `{"id":"e","crea`, "line 5: expected one whole JSON object"},
		{smallHistory + smallHistory, `line 5 repeats the id "a" of line 1`},
		{`{"created":"2024-01-01"}`, `no "id"`},
		{`{"id":true}`, "a string or a number"},
		{`{"id":"a"}`, `no "created"`},
		{`{"id":"a","created":"01/02/2024"}`, `"created" is "01/02/2024"`},
		{`{"id":"a","title":[]}`, `"title" must be a string`},
		{packed[:len(packed)-20], "unexpected EOF"},
	} {
		if _, err := ReadHistory(strings.NewReader(tc.text)); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("got %v, want %q", err, tc.want)
		}
	}
}

func TestScorecard(t *testing.T) {
	history, err := ReadHistory(strings.NewReader(smallHistory))
	must(t, err)
	s := NewScorecard(history)
	a, b, c, d := history[0].ID, history[1].ID, history[2].ID, history[3].ID
	s.Add(Ranking{ID: a})
	s.Add(Ranking{ID: b, Candidates: []ReportID{a}, Named: []ReportID{a}})
	s.Add(Ranking{ID: c, Candidates: []ReportID{a, b}, Named: []ReportID{a}})
	s.Add(Ranking{ID: d, Candidates: []ReportID{c, b}, Named: []ReportID{c}})
	got := []int{s.Reports, s.Queries, s.Top1, s.Top5, s.Top10, s.Answered, s.Right, s.Unprompted}
	if want := []int{4, 2, 1, 2, 2, 2, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAReplayCanBeAbandoned(t *testing.T) {
	history := make([]Report, 5000)
	for i := range history {
		history[i].ID.text = strconv.Itoa(i)
	}
	// The bubble fails the test if a worker is left blocked.
	synctest.Test(t, func(*testing.T) {
		for range Replay(history) {
			synctest.Wait()
			break
		}
	})
}
