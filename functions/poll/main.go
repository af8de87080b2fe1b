// Poll queues looks at the bugs that changed since it last ran, which makes up
// for lost webhooks, and then publishes the indexes of similar bugs. Invoked by
// hand with {"backfill": "PROJECT"}, it indexes that project's older bugs instead.
package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/dejabug/dejabug/functions/internal/worker"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/running/similar"
	"github.com/dejabug/dejabug/internal/values/markup"
)

type event struct {
	Backfill string `json:"backfill"`
	// Restart is for when the tracker no longer accepts where a backfill stopped.
	Restart bool `json:"restart"`
}

func main() {
	worker.OnSchedule(func(ctx context.Context, b *bot.Bot, e event) error {
		if e.Backfill != "" {
			return backfill(ctx, b, e.Backfill, e.Restart)
		}
		return errors.Join(b.PollAll(ctx), b.PublishIndexes(ctx))
	})
}

func backfill(ctx context.Context, b *bot.Bot, project string, restart bool) error {
	t, ok := b.Trackers[project]
	if !ok {
		return fmt.Errorf("the configuration has no project named %q", project)
	}
	library := similar.NewLibrary(b.Store)
	if restart {
		if err := library.RestartBackfill(ctx, project); err != nil {
			return err
		}
	}
	text := func(body string) string { return markup.Text(t.Capabilities().Syntax, body) }
	err := library.Backfill(ctx, project, t, text, nil)
	if err != nil && ctx.Err() != nil {
		return errors.New("the backfill ran out of time; invoke the function again to continue it")
	}
	return err
}
