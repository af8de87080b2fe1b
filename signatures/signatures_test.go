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

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/reading/signature/cases"
)

var update = flag.Bool("update", false, "rewrite the generated files")

const manual = "../docs/signatures.md"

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

func TestGeneratedFiles(t *testing.T) {
	schema, err := signature.Schema()
	if err != nil {
		t.Fatal(err)
	}
	const marker = "<!-- generated -->\n"
	prose, _, _ := strings.Cut(read(t, manual), marker)
	for name, want := range map[string]string{"schema.json": string(schema), manual: prose + marker + table(load(t))} {
		if *update {
			if err := os.WriteFile(name, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(read(t, name), want); diff != "" {
			t.Errorf("%s is out of date; run `go test ./signatures -update`\n%s", name, diff)
		}
	}
}

func table(catalogue *signature.Catalogue) string {
	var b strings.Builder
	b.WriteString("\n| Signature | Kind | Blocks updates | What is wrong |\n|---|---|---|---|\n")
	for _, s := range slices.SortedFunc(slices.Values(catalogue.All()), func(a, b *signature.Signature) int {
		return strings.Compare(a.File(), b.File())
	}) {
		fmt.Fprintf(&b, "| [%s](../%s) | %s | %s | %s |\n", s.ID, filepath.ToSlash(s.File()), s.Kind, s.Blocks, s.Title)
	}
	return b.String()
}
