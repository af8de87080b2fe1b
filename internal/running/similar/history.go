package similar

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is the longest line of a history.
const maxLine = 64 << 20

// A Report is one line of a tracker's history.
type Report struct {
	ID        ReportID  `json:"id"`
	Created   timestamp `json:"created"`
	Title     string    `json:"title"`
	Body      string    `json:"body"`
	Component string    `json:"component"`
	// DuplicateOf judges a ranking, and never takes part in one.
	DuplicateOf ReportID `json:"duplicate_of"`
}

// A ReportID is a JSON string or number, and is written as it was read.
type ReportID struct {
	text    string
	numeric bool
}

func (id ReportID) String() string { return id.text }

// UnmarshalJSON reads null as the empty ID.
func (id *ReportID) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &id.text) == nil {
		return nil
	}
	var n json.Number
	if json.Unmarshal(data, &n) != nil {
		return fmt.Errorf("an id must be a string or a number, not %.40s", data)
	}
	*id = ReportID{n.String(), true}
	return nil
}

// MarshalJSON implements [json.Marshaler].
func (id ReportID) MarshalJSON() ([]byte, error) {
	if id.numeric {
		return []byte(id.text), nil
	}
	return json.Marshal(id.text)
}

// A timestamp is a time as trackers export it. One without a zone is in UTC.
type timestamp time.Time

var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05 Z0700",
	"2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly,
}

func (t *timestamp) UnmarshalText(text []byte) error {
	s := strings.Replace(strings.TrimSpace(string(text)), " ", "T", 1)
	for _, layout := range timeLayouts {
		if parsed, err := time.Parse(layout, s); err == nil {
			*t = timestamp(parsed)
			return nil
		}
	}
	return fmt.Errorf(`"created" is %.40q: write it like 2024-01-31T09:30:00Z`, text)
}

// ReadHistory reads one JSON report a line, gzipped or not, and returns them in
// the order in which they were filed. Reports from one instant keep their order.
func ReadHistory(r io.Reader) ([]Report, error) {
	text, err := historyText(r)
	if err != nil {
		return nil, err
	}
	var (
		history []Report
		lineOf  = map[string]int{}
		lines   = bufio.NewScanner(text)
	)
	lines.Buffer(nil, maxLine)
	n := 1
	for ; lines.Scan() && lines.Err() == nil; n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		report, err := parseReport(lines.Bytes())
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", n, err)
		}
		if first, repeated := lineOf[report.ID.text]; repeated {
			return nil, fmt.Errorf("line %d repeats the id %q of line %d: keep one of them", n, report.ID, first)
		}
		lineOf[report.ID.text] = n
		history = append(history, report)
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d is longer than %d MiB: put each report on a line of its own", n, maxLine>>20)
	case err != nil:
		return nil, fmt.Errorf("cannot read past line %d: %w", n-1, err)
	case len(history) == 0:
		return nil, errors.New("it holds no reports")
	}
	slices.SortStableFunc(history, func(a, b Report) int { return time.Time(a.Created).Compare(time.Time(b.Created)) })
	return history, nil
}

func historyText(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, fmt.Errorf("its gzip header is damaged: %w", err)
		}
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
}

func parseReport(line []byte) (Report, error) {
	var r Report
	err := json.Unmarshal(line, &r)
	mismatch, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case mistyped && mismatch.Field != "":
		return r, fmt.Errorf("%q must be a string, and is a JSON %s", mismatch.Field, mismatch.Value)
	case mistyped:
		return r, fmt.Errorf("expected one whole JSON object on each line, and found a JSON %s", mismatch.Value)
	case malformed:
		return r, fmt.Errorf("expected one whole JSON object on each line, and found %.40q: %w", line, err)
	case err != nil:
		return r, err
	case r.ID.text == "":
		return r, errors.New(`the report has no "id"`)
	case time.Time(r.Created).IsZero():
		return r, errors.New(`the report has no "created"`)
	}
	return r, nil
}

func (r Report) doc() Doc {
	return Doc{
		ID: r.ID.text, Key: r.ID.text, Title: r.Title, Body: r.Body,
		Component: r.Component, Created: time.Time(r.Created),
	}.cleaned()
}
