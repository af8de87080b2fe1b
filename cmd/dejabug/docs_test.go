package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/deciding/triage"
)

var update = flag.Bool("update", false, "rewrite the generated tables")

func TestTheCommandTablesAreCurrent(t *testing.T) {
	const page = "../../docs/commands.md"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	want := string(text)
	for name, table := range map[string]string{"slash commands": slashTable(), "command line": "| Command | Does |\n|---|---|\n" + commandRows(newRootCommand())} {
		opening := "<!-- " + name + ": generated -->\n"
		before, rest, found := strings.Cut(want, opening)
		_, after, closed := strings.Cut(rest, "<!-- end -->")
		if !found || !closed {
			t.Fatalf("%s has no place for the %s", page, name)
		}
		want = before + opening + table + "<!-- end -->" + after
	}
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(text), want); diff != "" {
		t.Errorf("%s is out of date; run go test ./cmd/dejabug -update\n%s", page, diff)
	}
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
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	relativeLink := regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range relativeLink.FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			}
		}
	}
}
