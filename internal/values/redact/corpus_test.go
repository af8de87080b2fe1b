package redact

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

// linesPerFile bounds the sample. Reports quote from the end of a log.
const linesPerFile = 300

var (
	// quotable are the files of an archive that hold logs, events, conditions and pasted output.
	quotable = regexp.MustCompile(`\.(log|txt)$|events|clusteroperator|clusterversion|machineconfigpool|nodes|/(co|cv|mcp|node)\.`)
	// realSecret is on the lines of the corpus that do hold one (model-labelled).
	realSecret = regexp.MustCompile(`REGISTRY_HTTP_SECRET|httpSecret=|storage-driver-password|SEGMENT_PUBLIC_API_KEY|` +
		`generated security password`)
)

// sample returns the last lines of each text in the corpus files that match a pattern.
func sample(tb testing.TB, pattern string) (lines []string) {
	tb.Helper()
	names, err := filepath.Glob(filepath.Join(sharedtest.Path(tb, "corpus"), pattern))
	check.NoError(tb, err)
	for _, name := range names {
		for _, text := range texts(tb, name) {
			all := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
			lines = append(lines, all[max(0, len(all)-linesPerFile):]...)
		}
	}
	if len(lines) == 0 {
		tb.Fatalf("the corpus has nothing in %s", pattern)
	}
	return lines
}

func texts(tb testing.TB, name string) (all []string) {
	tb.Helper()
	file, err := os.Open(name)
	check.NoError(tb, err)
	defer file.Close()
	var r io.Reader = file
	switch filepath.Ext(name) {
	case ".gz":
		r, err = gzip.NewReader(file)
	case ".xz":
		r, err = xz.NewReader(file)
	}
	check.NoError(tb, err)
	switch {
	case strings.Contains(name, ".tar."):
		return archivedTexts(tb, tar.NewReader(r))
	case strings.HasSuffix(name, ".jsonl"):
		for records := json.NewDecoder(r); records.More(); {
			var record struct{ Log, Text string }
			check.NoError(tb, records.Decode(&record))
			all = append(all, record.Log+record.Text)
		}
		return all
	}
	return []string{readAll(tb, r)}
}

func archivedTexts(tb testing.TB, archive *tar.Reader) (all []string) {
	tb.Helper()
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return all
		}
		check.NoError(tb, err)
		check.Equal(tb, "a path", String(header.Name), header.Name)
		if quotable.MatchString(header.Name) {
			all = append(all, readAll(tb, archive))
		}
	}
}

func readAll(tb testing.TB, r io.Reader) string {
	tb.Helper()
	var text strings.Builder
	_, err := io.Copy(&text, r)
	check.NoError(tb, err)
	return text.String()
}

// docs/evaluation.md gives the figures that this logs.
func TestOverMaskingOfRealText(t *testing.T) {
	if testing.Short() {
		t.Skip("it unpacks every must-gather")
	}
	for pattern, allowed := range map[string]int{
		"must-gather/*": 40, "objects/*": 0, "workloads/*": 0, "installs/*": 0, "threads/*": 0,
	} {
		lines := sample(t, pattern)
		var masked []string
		for _, line := range lines {
			if got := String(line); got != line && !realSecret.MatchString(line) {
				at := max(0, strings.Index(got, mask))
				masked = append(masked, got[max(0, at-60):at]+mask)
			}
		}
		t.Logf("%s: %d of %d lines lose something that is no secret:\n%s",
			pattern, len(masked), len(lines), strings.Join(masked, "\n"))
		if len(masked) > allowed {
			t.Errorf("%s: at most %d may", pattern, allowed)
		}
	}
}

func BenchmarkRealLines(b *testing.B) {
	lines := sample(b, "must-gather/healthy-4.9*")
	b.SetBytes(int64(len(strings.Join(lines, ""))))
	for b.Loop() {
		for _, line := range lines {
			String(line)
		}
	}
}
