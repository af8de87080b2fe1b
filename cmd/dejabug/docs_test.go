package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/testkit/check"
)

var update = flag.Bool("update", false, "rewrite the generated tables")

func TestTheCommandTablesAreCurrent(t *testing.T) {
	generatedTable(t, "docs/commands.md", "slash commands", slashTable())
	generatedTable(t, "docs/command-line.md", "command line", "| Command | Does |\n|---|---|\n"+commandRows(newRootCommand()))
}

// generatedTable checks a table against what it should hold, or with -update rewrites it.
func generatedTable(t *testing.T, page, name, table string) {
	t.Helper()
	text, opening := readPage(t, page), "<!-- "+name+": generated -->\n"
	before, rest, found := strings.Cut(text, opening)
	_, after, closed := strings.Cut(rest, "<!-- end -->")
	if !found || !closed {
		t.Fatalf("%s has no place for the %s", page, name)
	}
	want := before + opening + table + "<!-- end -->" + after
	if *update {
		check.NoError(t, os.WriteFile(filepath.Join(root, page), []byte(want), 0o644))
	} else if diff := cmp.Diff(text, want); diff != "" {
		t.Errorf("%s is out of date; run go test ./cmd/dejabug -update\n%s", page, diff)
	}
}

func readPage(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, page))
	check.NoError(t, err)
	return string(text)
}

func cell(code string) string { return "`" + strings.ReplaceAll(code, "|", `\|`) + "`" }

func slashTable() string {
	var table strings.Builder
	table.WriteString("| Command | Who | Does |\n|---|---|---|\n")
	for _, c := range triage.AllCommands() {
		fmt.Fprintf(&table, "| %s | %s | %s |\n", cell(c.Usage()), c.Who, c.Help)
	}
	return table.String()
}

func commandRows(parent *cobra.Command) string {
	var rows strings.Builder
	for _, cmd := range parent.Commands() {
		if cmd.Example != "" || !cmd.HasSubCommands() {
			fmt.Fprintf(&rows, "| %s | %s |\n", cell(strings.TrimSuffix(cmd.UseLine(), " [flags]")), cmd.Short)
		}
		rows.WriteString(commandRows(cmd))
	}
	return rows.String()
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages, err := fs.Glob(os.DirFS(root), "docs/*.md")
	check.NoError(t, err)
	relativeLink := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		for _, link := range relativeLink.FindAllStringSubmatch(readPage(t, page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if anchor != "" && !slices.Contains(anchors(readPage(t, target)), anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, target)
			}
		}
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(text string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.+)`).FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestTheManualsTourOfTheCodeNamesRealFiles(t *testing.T) {
	path := regexp.MustCompile("`((?:values|reading|deciding|running)/[\\w/.]+)`")
	paths := path.FindAllStringSubmatch(readPage(t, "docs/architecture.md"), -1)
	check.Equal(t, "names any", len(paths) > 0, true)
	for _, path := range paths {
		_, err := os.Stat(filepath.Join(root, "internal", path[1]))
		check.NoError(t, err)
	}
}
