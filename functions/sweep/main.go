// Sweep finds the bugs that have gone quiet, and queues looks at them. It runs
// several times a night, and each run continues where the last one stopped.
package main

import (
	"context"

	"github.com/dejabug/dejabug/functions/internal/worker"
	"github.com/dejabug/dejabug/internal/running/bot"
)

func main() {
	worker.OnSchedule(func(ctx context.Context, b *bot.Bot, _ struct{}) error { return b.SweepAll(ctx) })
}
