package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/signatures"
)

// builtInCases yields each signature's id, and the files of its cases.
func builtInCases(t *testing.T) iter.Seq2[string, []txtar.File] {
	names, err := fs.Glob(signatures.Cases, "*/*")
	check.NoError(t, err)
	return func(yield func(string, []txtar.File) bool) {
		for _, name := range names {
			data, err := signatures.Cases.ReadFile(name)
			check.NoError(t, err)
			if !yield(strings.TrimSuffix(path.Base(name), ".txtar"), txtar.Parse(data).Files) {
				return
			}
		}
	}
}

// fragments returns the objects and logs of every signature's cases. The objects
// of each are written as oc would write them: as a List in block style, with long
// messages folded.
func fragments(t *testing.T) (all gathertest.Archive) {
	for _, files := range builtInCases(t) {
		for _, f := range files {
			switch name, _, _ := strings.Cut(f.Name, " "); {
			case name == "objects.yaml":
				all = append(all, txtar.File{Name: fmt.Sprintf("cluster-scoped-resources/%d.yaml", len(all)), Data: foldedList(t, f.Data)})
			case strings.HasSuffix(name, ".log") && !strings.HasPrefix(name, "bootstrap/"):
				all = append(all, txtar.File{Name: name, Data: bytes.Repeat(f.Data, 3)})
			}
		}
	}
	return all
}

func foldedList(t *testing.T, documents []byte) []byte {
	var items []any
	for decoder := yaml.NewDecoder(bytes.NewReader(documents)); ; {
		var item any
		if err := decoder.Decode(&item); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		items = append(items, item)
	}
	list, err := yaml.Marshal(map[string]any{"apiVersion": "v1", "items": items, "kind": "List"})
	if err != nil {
		t.Fatal(err)
	}
	var folded strings.Builder
	for line := range strings.Lines(string(list)) {
		if key, value, ok := strings.Cut(line, " message: "); ok && strings.Trim(key, " -") == "" && !strings.Contains(value, "  ") && value[0] != '|' {
			line = key + " message: " + strings.ReplaceAll(value, " ", "\n"+strings.Repeat(" ", len(key)+3))
		}
		folded.WriteString(line)
	}
	return []byte(folded.String())
}

func TestGeneratedGathersParsedWholeInAnotherOrder(t *testing.T) {
	parts, tuned, plain := fragments(t), newScanner(t), newScanner(t)
	plain.adjust = gather.Plainly
	// An item that was split off cannot show the lines beyond its own ends.
	neighbours := cmpopts.IgnoreFields(finding.Evidence{}, "Before", "After")
	matched := map[string]bool{}
	rapid.Check(t, func(rt *rapid.T) {
		a := parts.Shuffled(rapid.Uint64().Draw(rt, "choice"))[:rapid.IntRange(1, 20).Draw(rt, "size")]
		files := gathertest.Parse("-- timestamp --\n2024-01-01 12:00:00 +0000 UTC")
		for _, f := range a {
			files = files.Plant(gathertest.Archive{f})
		}
		got := scanBytes(t, tuned, files.Tar(t))
		want := scanBytes(t, plain, files.Shuffled(rapid.Uint64().Draw(rt, "order")).Tar(t))
		if diff := cmp.Diff(want, got, neighbours); diff != "" || len(got.Skipped) > 0 {
			rt.Fatalf("skipped %v; -plain +tuned:\n%s", got.Skipped, diff)
		}
		for _, f := range got.Findings {
			matched[f.ID] = true
		}
	})
	if len(matched) < 30 {
		t.Errorf("only %d signatures matched, which is too few to show anything", len(matched))
	}
}
