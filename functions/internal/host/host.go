// Package host gives a function what template.yaml provides for every one: the
// configuration, a secret and the queues. The webhook function needs no more, so
// this package must not import the bot.
package host

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/aws/aws-sdk-go-v2/aws"
	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/logging"
	"github.com/dejabug/dejabug/internal/running/queue"
	awsqueue "github.com/dejabug/dejabug/internal/running/queue/aws"
	"github.com/dejabug/dejabug/internal/values/config"
)

// margin is kept back from Lambda's deadline, for releasing a lease and
// setting when a failed job comes back.
const margin = 6 * time.Second

// A Host is a function's surroundings.
type Host struct {
	AWS    aws.Config
	Config *config.Config
	Queue  *awsqueue.Queue
	Log    *zap.Logger
}

// Start runs the handler that setUp returns, and never returns itself.
func Start[In, Out any](setUp func(*Host) func(context.Context, In) (Out, error)) {
	h, err := load(context.Background())
	if err != nil {
		h.Log.Fatal("cannot start", zap.Error(err))
	}
	if mib := int64(lambdacontext.MemoryLimitInMB); mib > 0 {
		debug.SetMemoryLimit(mib << 20 * 85 / 100) // Go cannot see Lambda's limit.
	}
	handle := setUp(h)
	lambda.Start(func(ctx context.Context, event In) (Out, error) {
		deadline, _ := ctx.Deadline() // Every invocation has one.
		ctx, cancel := context.WithDeadline(ctx, deadline.Add(-margin))
		defer cancel()
		return handle(ctx, event)
	})
}

// load returns a Host with a Log even when it fails.
func load(ctx context.Context) (h *Host, err error) {
	h = &Host{Log: logging.JSON(os.Stderr, zap.InfoLevel)}
	if h.Config, err = config.Load(os.Getenv("DEJABUG_CONFIG")); err != nil {
		return h, err
	}
	if h.AWS, err = awsconfig.LoadDefaultConfig(ctx); err != nil {
		return h, fmt.Errorf("configure the AWS SDK: %w", err)
	}
	urls := map[queue.Kind]string{queue.Look: os.Getenv("DEJABUG_LOOK_QUEUE"), queue.Scan: os.Getenv("DEJABUG_SCAN_QUEUE")}
	h.Queue = awsqueue.New(h.AWS, urls, h.Config.Server.Lease.Std(), h.Log)
	return h, nil
}
