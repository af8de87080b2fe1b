package signatures_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/running/cases"
	"github.com/dejabug/dejabug/internal/testkit/check"
)

var update = flag.Bool("update", false, "rewrite the generated files")

const (
	manual  = "../docs/signatures.md"
	listing = "../docs/catalogue.md"
)

func load(t *testing.T, dirs ...string) *signature.Catalogue {
	t.Helper()
	catalogue, err := signature.Load(dirs, nil)
	if err != nil {
		t.Fatal(err)
	}
	return catalogue
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestCases(t *testing.T) {
	catalogue := load(t)
	for _, s := range catalogue.All() {
		t.Run(s.ID, func(t *testing.T) {
			t.Parallel()
			if _, err := cases.Test(t.Context(), catalogue, s); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestManualExample(t *testing.T) {
	dir := t.TempDir()
	for _, m := range regexp.MustCompile("(?s)```\\w+\n(?:# )?team/(\\S+)\n(.*?)```").FindAllStringSubmatch(read(t, manual), -1) {
		if err := os.WriteFile(filepath.Join(dir, m[1]), []byte(m[2]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	catalogue := load(t, dir)
	s, err := catalogue.Lookup("scheduler-revision-invalid")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := cases.Test(t.Context(), catalogue, s); err != nil {
		t.Error(err)
	}
}

// generated checks a file against what it should hold, or with -update rewrites it.
func generated(t *testing.T, name, want string) {
	t.Helper()
	if *update {
		check.NoError(t, os.WriteFile(name, []byte(want), 0o666))
	}
	if read(t, name) != want {
		t.Errorf("%s is out of date: run `go test ./signatures -update`", name)
	}
}

func TestGeneratedSchema(t *testing.T) {
	schema, err := signature.Schema()
	check.NoError(t, err)
	generated(t, "schema.json", string(schema))
}

func TestGeneratedIndexAndListing(t *testing.T) {
	index, err := signature.Index()
	check.NoError(t, err)
	generated(t, "index.jsonl", string(index))
	generated(t, listing, page(load(t)))
}

func page(catalogue *signature.Catalogue) string {
	var b strings.Builder
	fmt.Fprintf(&b, "# The built-in signatures\n\n<!-- Written by `go test ./signatures -update`. -->\n\n"+
		"There are %d. [Signatures](signatures.md) describes their format, and how to add one.\n", len(catalogue.All()))
	area := ""
	for _, s := range slices.SortedFunc(slices.Values(catalogue.All()), func(a, b *signature.Signature) int {
		return strings.Compare(a.File(), b.File())
	}) {
		if folder := filepath.Base(filepath.Dir(s.File())); folder != area {
			area = folder
			fmt.Fprintf(&b, "\n## %s\n\n| Signature | Kind | Blocks updates | What is wrong |\n|---|---|---|---|\n", area)
		}
		fmt.Fprintf(&b, "| [%s](../%s) | %s | %s | %s |\n", s.ID, filepath.ToSlash(s.File()), s.Kind, s.Blocks, s.Title)
	}
	return b.String()
}
