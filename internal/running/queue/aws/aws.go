// Package aws is the queue of a deployment on AWS: one standard SQS queue for
// each kind of job, which Lambda receives from. FIFO queues would add nothing,
// since the lease in the store orders work, and they cannot delay a message.
package aws

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"sync"
	"time"

	"github.com/aws/aws-lambda-go/events"
	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
)

// hideTime bounds a change of visibility, which a job must not wait long for.
const hideTime = 3 * time.Second

// A job that has come back this often has been failing for about half an hour.
// template.yaml has an alarm on the message that is then logged, since SQS leaves
// such jobs out of a queue's age, and a killed function logs no failure.
const (
	alarmingAttempt = 12
	alarmingMessage = "a job keeps failing"
)

// A Queue holds jobs of every kind.
type Queue struct {
	client *sqs.Client
	urls   map[queue.Kind]string
	lease  time.Duration
	log    *zap.Logger
}

// New returns the queue whose kinds have the given URLs. The lease is how soon
// the job of a killed function is delivered again.
func New(cfg sdk.Config, urls map[queue.Kind]string, lease time.Duration, log *zap.Logger) *Queue {
	return &Queue{sqs.NewFromConfig(cfg), urls, max(lease, time.Second), log}
}

func seconds(d time.Duration) int32 { return int32(math.Ceil(d.Seconds())) }

// Send implements queue.Sender.
func (q *Queue) Send(ctx context.Context, job queue.Job, delay time.Duration) error {
	body, err := queue.Encode(job)
	if err != nil {
		return err
	}
	_, err = q.client.SendMessage(ctx, &sqs.SendMessageInput{
		QueueUrl:     new(q.urls[job.Kind]),
		MessageBody:  new(string(body)),
		DelaySeconds: seconds(min(max(delay, 0), queue.MaxDelay)),
	})
	if err != nil {
		return fmt.Errorf("queue a %s of %s: %w", job.Kind, job.Bug, err)
	}
	return nil
}

// Consume hands each message of a batch to h, all at once, and reports those
// that failed. Lambda deletes the others. SQS itself makes a dead letter of a
// message after queue.MaxAttempts.
func (q *Queue) Consume(ctx context.Context, kind queue.Kind, batch events.SQSEvent, h queue.Handler) events.SQSEventResponse {
	failures := make([]error, len(batch.Records))
	var running sync.WaitGroup
	for i, m := range batch.Records {
		running.Go(func() { failures[i] = q.run(ctx, kind, m, h) })
	}
	running.Wait()
	response := events.SQSEventResponse{BatchItemFailures: []events.SQSBatchItemFailure{}}
	for i, m := range batch.Records {
		if failures[i] != nil {
			response.BatchItemFailures = append(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: m.MessageId})
		}
	}
	return response
}

// run makes one attempt. The queue's own visibility timeout has to exceed the
// function's, which is too long for a bug to wait after a crash. So the message
// is hidden for only a lease at a time, or for longer if it keeps coming back.
func (q *Queue) run(ctx context.Context, kind queue.Kind, m events.SQSMessage, h queue.Handler) error {
	attempt, _ := strconv.Atoi(m.Attributes["ApproximateReceiveCount"])
	log := q.log.With(zap.String("message", m.MessageId), zap.Int("attempt", attempt))
	if attempt >= alarmingAttempt {
		log.Error(alarmingMessage, zap.String("job", m.Body))
	}
	hide := func(d time.Duration) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), hideTime)
		defer cancel()
		_, err := q.client.ChangeMessageVisibility(ctx, &sqs.ChangeMessageVisibilityInput{
			QueueUrl: new(q.urls[kind]), ReceiptHandle: &m.ReceiptHandle, VisibilityTimeout: seconds(d),
		})
		if err != nil {
			log.Warn("cannot set when a job comes back", zap.Error(err))
		}
	}
	extend := func() { hide(max(q.lease, queue.Pause(attempt, nil))) }
	extend()
	stop := queue.Heartbeat(q.lease, extend)
	err := queue.Deliver(ctx, h, []byte(m.Body), log)
	stop()
	if err != nil {
		hide(queue.Pause(attempt, err))
	}
	return err
}
