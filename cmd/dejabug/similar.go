package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/running/similar"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func newSimilarCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "similar",
		Short: "Build and measure the search for similar bugs",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newSimilarIndexCommand(), newSimilarReplayCommand())
	return cmd
}

func newSimilarReplayCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "replay FILE",
		Short: "Measure the search on a tracker's history",
		Long: `Replay ranks each report of a history against the earlier ones, as the bot would
have when it was filed. It needs no configuration.

FILE, or - for standard input, holds one JSON object a line, and may be gzipped.
The fields are id, created, title, body, component and duplicate_of. The last is
used only to judge the rankings.

Standard output gets one line for each report, with its ten best candidates.
Standard error gets the recall, and how often the bot would have commented.`,
		Example: "  dejabug similar replay history.jsonl.gz > rankings.jsonl",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return replayHistory(cmd, args[0]) },
	}
}

func replayHistory(cmd *cobra.Command, path string) error {
	history, err := readHistory(cmd, path)
	if err != nil {
		return &finding.Failure{Cause: finding.Unreadable, Detail: fmt.Sprintf("cannot replay %s: %v", path, err)}
	}
	card := similar.NewScorecard(history)
	out := bufio.NewWriter(cmd.OutOrStdout())
	encoder := json.NewEncoder(out)
	for ranking := range similar.Replay(history) {
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		if err := encoder.Encode(ranking); err != nil {
			return err
		}
		card.Add(ranking)
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return printScorecard(cmd.ErrOrStderr(), card)
}

func readHistory(cmd *cobra.Command, path string) ([]similar.Report, error) {
	if path == "-" {
		return similar.ReadHistory(cmd.InOrStdin())
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return similar.ReadHistory(file)
}

func printScorecard(w io.Writer, s *similar.Scorecard) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name string, part, whole int, meaning string) {
		if whole > 0 {
			fmt.Fprintf(table, "%s\t%.3f\t%d of %d %s\n", name, float64(part)/float64(whole), part, whole, meaning)
		}
	}
	fmt.Fprintf(table, "Reports: %d. Queries, which have an earlier duplicate: %d.\n", s.Reports, s.Queries)
	row("Recall@1", s.Top1, s.Queries, "queries")
	row("Recall@5", s.Top5, s.Queries, "queries")
	row("Recall@10", s.Top10, s.Queries, "queries")
	row("Coverage", s.Answered, s.Queries, "queries get a comment")
	row("Precision on queries", s.Right, s.Answered, "comments on queries name a marked duplicate")
	row("Unprompted", s.Unprompted, s.Reports-s.Queries, "other reports get a comment")
	row("Precision overall", s.Right, s.Answered+s.Unprompted, "comments name a marked duplicate")
	return table.Flush()
}
