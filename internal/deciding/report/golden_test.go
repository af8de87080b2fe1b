package report

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/markup"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

var (
	examples = []string{"duplicate", "possible", "regression", "unexplained", "traced", "group", "stalled", "sources", "hostile"}
	syntaxes = []bug.Syntax{bug.Plain, bug.Markdown, bug.Wiki}
)

func example(t *testing.T, name string) (Report, *txtar.Archive) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	var r Report
	decoder := json.NewDecoder(bytes.NewReader(archive.Files[0].Data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		t.Fatal(err)
	}
	for i, s := range r.Sources {
		if s.Failure == nil {
			r.Sources[i].Diagnosis = diagnosis.Of(s.Diagnosis.Result, diagnosis.Options{})
		}
	}
	return r, archive
}

func terminal(t *testing.T, r Report, color bool) string {
	t.Helper()
	var out strings.Builder
	if err := Terminal(&out, r.Sources[0].Name, r.Sources[0].Diagnosis, color); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestGolden(t *testing.T) {
	for _, name := range examples {
		t.Run(name, func(t *testing.T) {
			r, archive := example(t, name)
			want := txtar.Format(archive)
			archive.Files = append(archive.Files[:1],
				txtar.File{Name: "verdict", Data: []byte(r.Verdict())},
				txtar.File{Name: "plain", Data: []byte(r.Comment().Render(bug.Plain, 0))},
				txtar.File{Name: "markdown", Data: []byte(r.Comment().Render(bug.Markdown, 0))},
				txtar.File{Name: "wiki", Data: []byte(r.Comment().Render(bug.Wiki, 0))},
				txtar.File{Name: "terminal", Data: []byte(terminal(t, r, false))})
			got := txtar.Format(archive)
			if *update {
				if err := os.WriteFile(filepath.Join("testdata", name+".txtar"), got, 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(want), string(got)); diff != "" {
				t.Errorf("run with -update if this change is meant (-want +got):\n%s", diff)
			}
		})
	}
}

func TestStripRemovesWholeReports(t *testing.T) {
	for _, name := range examples {
		r, _ := example(t, name)
		if left := oneLine(echo.Strip(terminal(t, r, false))); left != "" && r.Verdict() != "" {
			t.Errorf("%s in a terminal left %q", name, left)
		}
		for _, s := range syntaxes {
			comment := r.Comment().Render(s, 0)
			quoted := "> " + strings.ReplaceAll(comment, "\n", "\n> ")
			if s == bug.Wiki {
				quoted = "{quote}" + comment + "{quote}"
			}
			for _, body := range []string{comment, quoted} {
				text := markup.Text(s, "before\n\n"+body+"\n\nafter")
				got := echo.Strip(text)
				if oneLine(got) != "before after" || strings.Count(got, "\n") != strings.Count(text, "\n") {
					t.Errorf("%s in syntax %d left %q", name, s, got)
				}
			}
		}
	}
}
