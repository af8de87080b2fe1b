// Package worker runs the bot in a function, on the AWS store and queues.
package worker

import (
	"context"
	"os"

	"github.com/aws/aws-lambda-go/events"

	"github.com/dejabug/dejabug/functions/internal/host"
	"github.com/dejabug/dejabug/internal/running/app"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/running/metrics/emf"
	"github.com/dejabug/dejabug/internal/running/queue"
	awsstore "github.com/dejabug/dejabug/internal/running/store/aws"
	"github.com/dejabug/dejabug/internal/values/config"
)

// Consume starts a function that does the jobs of one queue.
func Consume(kind queue.Kind) {
	host.Start(func(h *host.Host) func(context.Context, events.SQSEvent) (events.SQSEventResponse, error) {
		getBot := newBot(h)
		// Inside the handler, so that a missing secret is retried as any failure is.
		handle := func(ctx context.Context, job queue.Job) error {
			b, err := getBot(ctx)
			if err != nil {
				return err
			}
			return b.Handle(ctx, job)
		}
		return func(ctx context.Context, batch events.SQSEvent) (events.SQSEventResponse, error) {
			return h.Queue.Consume(ctx, kind, batch, handle), nil
		}
	})
}

// OnSchedule starts a function that does a task whenever it is invoked.
func OnSchedule[Event any](task func(context.Context, *bot.Bot, Event) error) {
	host.Start(func(h *host.Host) func(context.Context, Event) (struct{}, error) {
		getBot := newBot(h)
		return func(ctx context.Context, event Event) (struct{}, error) {
			b, err := getBot(ctx)
			if err == nil {
				err = task(ctx, b, event)
			}
			return struct{}{}, err
		}
	})
}

func newBot(h *host.Host) func(context.Context) (*bot.Bot, error) {
	st := awsstore.New(h.AWS, os.Getenv("DEJABUG_TABLE"), os.Getenv("DEJABUG_BUCKET"))
	recorder := emf.New(os.Stdout, os.Getenv("DEJABUG_METRICS_NAMESPACE"))
	return host.WithSecrets(h, func(secrets config.Secrets) (*bot.Bot, error) {
		return app.Bot(h.Config, secrets, st, h.Queue, h.Log, recorder)
	})
}
