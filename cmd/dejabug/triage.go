package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

func newTriageCommand() *cobra.Command {
	var (
		write bool
		query string
		limit int
	)
	cmd := &cobra.Command{
		Use:   "triage {BUG | --query QUERY}",
		Short: "Take one look at a bug, or try the bot on many",
		Long: `Triage takes one look at a bug, scans included, whatever its age or state, and
prints the plan. With --write it carries out the plan, for the features whose
writing the configuration turns on.

With --query it goes over existing bugs without writing, and says how often it
agrees with the duplicates that people have marked. The query is JQL, GitHub's
search syntax, or the query string of a Bugzilla search.`,
		Example: `  dejabug triage OCPBUGS-1234
  dejabug triage --write https://github.com/okd-project/okd/issues/963
  dejabug triage --query 'created >= -90d AND resolution = Duplicate'`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 || cmd.Flags().Changed("query") == (len(args) == 1) {
				return errors.New("name one bug, or give --query")
			}
			if limit < 1 {
				return errors.New("--limit must be at least 1")
			}
			return nil
		},
		RunE: withDeployment(func(cmd *cobra.Command, args []string, d *deployment) error {
			if len(args) == 0 {
				return runTrial(cmd, d, query, limit)
			}
			return runTriage(cmd, d, args[0], write)
		}),
	}
	cmd.Flags().BoolVar(&write, "write", false, "carry out the plan")
	cmd.Flags().StringVar(&query, "query", "", "try the bot on the bugs that this `query` finds")
	cmd.Flags().IntVar(&limit, "limit", 100, "the most bugs to try with --query")
	cmd.MarkFlagsMutuallyExclusive("write", "query")
	return addDeploymentFlags(cmd)
}

func runTriage(cmd *cobra.Command, d *deployment, typed string, write bool) error {
	project, name, err := d.findBug(cmd, typed)
	if err != nil {
		return err
	}
	o, err := d.bot.Triage(cmd.Context(), project, name, write)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	out := cmd.OutOrStdout()
	printHeading(out, &o.Bug.Summary)
	for _, s := range o.Stored {
		printLine(out, "  scan: %s", describeStored(s))
	}
	for _, r := range o.Plan.Reasons {
		printLine(out, "  %s: %s", r.Feature, r.Text)
	}
	for _, a := range o.Plan.Actions {
		fmt.Fprintln(out)
		printAction(out, a, write)
		for line := range strings.Lines(a.Comment.Body) {
			printLine(out, "    %s", strings.TrimRight(line, "\n"))
		}
	}
	if len(o.Plan.Actions) == 0 {
		fmt.Fprintln(out, "\nNothing to write.")
	} else if !write && slices.ContainsFunc(o.Plan.Actions, func(a triage.Action) bool { return !a.DryRun }) {
		fmt.Fprintln(out, "\nNothing was written. Add --write for that.")
	}
	return refusals(o)
}

func describeStored(s bot.StoredScan) string {
	text := s.Name + " was not read again: this answer is from its stored scan"
	if again := s.Result.Again; again != nil {
		text += ", judged again with today's signatures"
		if n := len(again.Unsettled); n > 0 {
			text += fmt.Sprintf(", of which %d %s more than was stored", n, english.PluralWord(n, "needs", "need"))
		}
	}
	return text + ". /retriage on the bug reads it afresh."
}

// refusals returns an error if the tracker declined any of an outcome's writes.
func refusals(o bot.Outcome) error {
	var errs []error
	for _, e := range o.Refused {
		errs = append(errs, fmt.Errorf("%s: could not %s: %s", o.Bug.Key, e.Action, e.Error))
	}
	return errors.Join(errs...)
}

func printHeading(w io.Writer, s *bug.Summary) { printLine(w, "%s  %s", s.Key, s.Title) }

func printAction(w io.Writer, a triage.Action, written bool) {
	verb, note := "Would", ""
	switch {
	case a.DryRun:
		note = fmt.Sprintf(" (%s.write is off)", a.Feature)
	case written:
		verb = "Did"
	}
	if a.Comment.Audience != bug.Open {
		note += fmt.Sprintf(" (visible only to %s)", a.Comment.Audience)
	}
	printLine(w, "  %s %s: %s%s", verb, a, a.Why, note)
}

// printLine keeps a tracker's text from controlling the terminal.
func printLine(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, strings.TrimRight(markup.Printable(fmt.Sprintf(format, args...)), " "))
}
