//go:build aws

package aws_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/queue/aws"
	"github.com/dejabug/dejabug/internal/testkit/awstest"
	"github.com/dejabug/dejabug/internal/testkit/queuetest"
)

func TestQueue(t *testing.T) {
	cloud := awstest.Start(t)
	queuetest.Run(t, func(t *testing.T) queuetest.Backend { return backend(t, cloud.Deploy(t)) })
}

func backend(t *testing.T, stack *awstest.Stack) queuetest.Backend {
	urls := map[queue.Kind]string{queue.Look: stack.Value("LookQueue"), queue.Scan: stack.Value("ScanQueue")}
	sources := map[queue.Kind]awstest.Queue{queue.Look: stack.Queue("LookQueue"), queue.Scan: stack.Queue("ScanQueue")}
	dead := stack.Queue("LookDeadLetters")
	q := aws.New(stack.Config(), urls, queuetest.Lease, zap.NewNop())
	failed := make(chan events.SQSMessage, 2*queue.MaxAttempts)

	invoke := func(ctx context.Context, kind queue.Kind, batch events.SQSEvent, h queue.Handler) {
		response := q.Consume(ctx, kind, batch, h)
		sources[kind].Settle(batch, response)
		if len(response.BatchItemFailures) == len(batch.Records) {
			failed <- batch.Records[0]
		}
	}
	return queuetest.Backend{
		Sender: q,
		Work: func(ctx context.Context, kind queue.Kind, h queue.Handler) {
			var running sync.WaitGroup
			for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
				if batch := sources[kind].Receive(10); len(batch.Records) > 0 {
					running.Go(func() { invoke(ctx, kind, batch, h) })
				}
			}
			running.Wait()
		},
		Pending: sources[queue.Look].Len,
		Hurry: func() {
			if len(failed) > 0 {
				sources[queue.Look].Show(<-failed)
			}
		},
		Dead: func() (jobs []queue.Job) {
			for _, m := range dead.Receive(10).Records {
				dead.Show(m)
				job, err := queue.Decode([]byte(m.Body))
				if err != nil {
					t.Error(err)
				}
				jobs = append(jobs, job)
			}
			return jobs
		},
	}
}
