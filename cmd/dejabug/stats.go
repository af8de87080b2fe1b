package main

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/running/bot"
)

func newStatsCommand() *cobra.Command {
	var (
		asJSON bool
		since  time.Time
	)
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Show how each signature has done, and which to write next",
		Long: `Stats counts the bugs on which each signature was a cause (FIRED), those that
people then closed as duplicates of its bug (ACCEPTED, and "confirmed" in JSON),
and those where they said /not-duplicate (REJECTED).
It also lists the most frequent symptoms that no signature explains.`,
		Example: "  dejabug stats --since 30d --json",
		Args:    cobra.NoArgs,
		RunE: withDeployment(func(cmd *cobra.Command, _ []string, d *deployment) error {
			all := map[string]bot.Stats{}
			err := eachProject(cmd, d, func(project string) (err error) {
				if all[project], err = d.bot.StatsSince(cmd.Context(), project, since); err != nil || asJSON {
					return err
				}
				return printStats(cmd.OutOrStdout(), project, all[project])
			})
			if err != nil || !asJSON {
				return err
			}
			return printJSON(cmd.OutOrStdout(), all)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, with every symptom")
	cmd.Flags().Func("since", "count only the bugs filed since this `time`: 3d, 12h or 2026-01-31", func(text string) (err error) {
		since, err = parseSince(text, time.Now())
		return err
	})
	return addDeploymentFlags(cmd)
}

const shownSymptoms = 15

func printStats(w io.Writer, project string, stats bot.Stats) error {
	if len(stats.Signatures)+len(stats.Unexplained) == 0 {
		fmt.Fprintf(w, "%s: nothing yet. A bug is counted once the bot has looked at it.\n", project)
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s\n\nSIGNATURE\tFIRED\tACCEPTED\tREJECTED\n", project)
	for _, s := range stats.Signatures {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\n", s.ID, s.Fired, s.Confirmed, s.Rejected)
	}
	fmt.Fprintln(table, "\nBUGS\tUNEXPLAINED SYMPTOM")
	for _, s := range stats.Unexplained[:min(shownSymptoms, len(stats.Unexplained))] {
		printLine(table, "%d\t%s", s.Bugs, s.Symptom)
	}
	return table.Flush()
}
