package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/running/bot"
)

// A tally counts what a trial found.
type tally struct {
	bugs, unread, reports    int
	marked, agreed, differed int
	unmarkedSuggestions      int
}

func runTrial(cmd *cobra.Command, d *deployment, query string, limit int) error {
	names, err := projects(cmd, d.config)
	if err != nil {
		return err
	}
	if len(names) > 1 {
		return errors.New("a query is in one tracker's language: choose its project with --project")
	}
	out := cmd.OutOrStdout()
	var t tally
	for trial, err := range d.bot.Try(cmd.Context(), names[0], query) {
		if err != nil && (trial.Bug.ID == "" || cmd.Context().Err() != nil) {
			return err
		}
		printHeading(out, &trial.Bug)
		printLine(out, "  %s", t.add(trial, err))
		if t.bugs >= limit {
			fmt.Fprintf(out, "\nStopped at %d bugs. Raise --limit for more.\n", limit)
			break
		}
	}
	t.print(out)
	return nil
}

// add counts one bug, and returns the line that describes it.
func (t *tally) add(trial bot.Trial, err error) string {
	t.bugs++
	if err != nil {
		t.unread++
		return "Could not be read: " + err.Error()
	}
	var said strings.Builder
	for _, part := range trial.Report.Headline() {
		said.WriteString(part.String())
	}
	speaks := len(trial.Report.Comment()) > 0
	switch {
	case !speaks:
		said.WriteString("No report.")
	case said.Len() == 0:
		said.WriteString("A report with no verdict.")
	}
	for _, related := range trial.Report.Related {
		said.WriteString(" Possibly related: " + related.Key + ".")
	}
	if speaks {
		t.reports++
	}
	return said.String() + t.compare(trial)
}

func (t *tally) compare(trial bot.Trial) string {
	suggests := len(trial.Suggestions()) > 0
	if len(trial.Originals) == 0 {
		if suggests {
			t.unmarkedSuggestions++
		}
		return ""
	}
	t.marked++
	switch {
	case trial.Agrees():
		t.agreed++
		return " People agree: they marked it a duplicate of " + trial.Originals[0] + "."
	case suggests:
		t.differed++
	}
	return " People marked it a duplicate of " + trial.Originals[0] + "."
}

func (t *tally) print(w io.Writer) {
	fmt.Fprintf(w, `
Bugs tried:                      %d
  could not be read:             %d
  would get a report:            %d
Marked as duplicates by people:  %d
  the bot names the same bug:    %d
  it names only other bugs:      %d
  it names none:                 %d
Not marked, but it names a bug:  %d

Nothing was written. Only bugs of this tracker count as named.
Related bugs come from the index, which "dejabug similar index" fills.
`, t.bugs, t.unread, t.reports, t.marked, t.agreed, t.differed, t.marked-t.agreed-t.differed, t.unmarkedSuggestions)
}
