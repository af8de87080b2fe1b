package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/queue/sqlite"
)

func newQueueCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "queue",
		Short:   "Show the waiting work, and the jobs that were given up on",
		Example: "  dejabug queue\n  dejabug queue retry",
		Args:    cobra.NoArgs,
		RunE: withQueue(func(cmd *cobra.Command, q *sqlite.Queue) error {
			return showQueue(cmd, q, asJSON)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.AddCommand(&cobra.Command{
		Use:   "retry",
		Short: "Queue the jobs that were given up on again",
		Args:  cobra.NoArgs,
		RunE: withQueue(func(cmd *cobra.Command, q *sqlite.Queue) error {
			n, err := q.Retry(cmd.Context())
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Queued again: %d\n", n)
			}
			return err
		}),
	})
	addConfigFlag(cmd)
	return cmd
}

// withQueue opens only the queue, so that it can be seen without the trackers' secrets.
func withQueue(run func(*cobra.Command, *sqlite.Queue) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		_, db, err := openDatabase(cmd)
		if err != nil {
			return err
		}
		q, err := sqlite.New(db.SQL(), zap.NewNop())
		if err == nil {
			err = run(cmd, q)
		}
		return errors.Join(err, db.Close())
	}
}

func showQueue(cmd *cobra.Command, q *sqlite.Queue, asJSON bool) error {
	depth, err := q.Depth(cmd.Context())
	if err != nil {
		return err
	}
	dead, err := q.Dead(cmd.Context())
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if asJSON {
		return printJSON(out, struct {
			queue.Depth
			Letters []sqlite.DeadLetter `json:"deadLetters"`
		}{depth, append([]sqlite.DeadLetter{}, dead...)})
	}
	fmt.Fprintf(out, "Waiting: %d\nRunning, or pausing after a failure: %d\nGiven up on: %d\n", depth.Waiting, depth.Started, depth.Dead)
	for _, letter := range dead {
		printLine(out, "  %s  %s %s: %s", letter.At.UTC().Format(time.RFC3339), letter.Job.Kind, letter.Job.Bug, letter.Error)
	}
	if len(dead) > 0 {
		fmt.Fprintln(out, "Once the cause is mended, run: dejabug queue retry")
	}
	return nil
}
