package main

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/app"
	"github.com/dejabug/dejabug/internal/running/logging"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
)

func newPollCommand() *cobra.Command {
	return addDeploymentFlags(&cobra.Command{
		Use:   "poll",
		Short: "Look at each bug that has changed since the last poll",
		Long: `Poll queues a look at each bug that has changed since the last poll, and works
until the queues are idle. It writes what the configuration allows. Jobs that
are waiting for a retry stay for the next poll, or for serve; poll exits 1 if it
leaves one that failed.`,
		Example: "  dejabug poll",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d, err := openLocal(cmd, logging.Console(cmd.ErrOrStderr(), zap.InfoLevel))
			if err != nil {
				return err
			}
			err = eachProject(cmd, d, func(project string) error {
				return inTurn(cmd, func() error { return runPoll(cmd, d, project) })
			})
			return errors.Join(err, workUntilIdle(cmd.Context(), d), d.expire(cmd.Context()), d.Close())
		},
	})
}

func runPoll(cmd *cobra.Command, d *deployment, project string) error {
	n, err := d.bot.Poll(cmd.Context(), project)
	if err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "%s: changed bugs: %d\n", project, n)
	}
	return err
}

// inTurn runs a pass once no other process, such as the server, is running it.
func inTurn(cmd *cobra.Command, pass func() error) error {
	err := pass()
	if errors.Is(err, store.ErrHeld) {
		cmd.PrintErrln("Waiting for another process to finish the same pass.")
	}
	for ; errors.Is(err, store.ErrHeld); err = pass() {
		select {
		case <-cmd.Context().Done():
			return cmd.Context().Err()
		case <-time.After(time.Second):
		}
	}
	return err
}

// idleAfter is long enough for a worker to pick up any job that is ready.
const idleAfter = time.Second

func workUntilIdle(ctx context.Context, d *deployment) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var started, finished atomic.Int64
	go func() {
		defer stop()
		for seen := int64(-1); ctx.Err() == nil; time.Sleep(idleAfter) {
			done := finished.Load()
			if done == seen && done == started.Load() {
				return
			}
			seen = done
		}
	}()
	var outcomes sync.Map
	err := app.Work(ctx, d.bot, d.queue, func(ctx context.Context, job queue.Job) error {
		started.Add(1)
		defer finished.Add(1)
		err := d.bot.Handle(ctx, job)
		outcomes.Store(job, err)
		return err
	})
	failed := 0
	for _, outcome := range outcomes.Range {
		if outcome != nil {
			failed++
		}
	}
	if failed > 0 {
		return fmt.Errorf("jobs that failed, and will be tried again: %d", failed)
	}
	return err
}
