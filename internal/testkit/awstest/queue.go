//go:build aws

package awstest

import (
	"context"
	"slices"
	"strconv"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
)

// A Queue does with one of a stack's queues what Lambda's event source mapping
// would, and a little that a test needs. Its methods report errors without
// stopping the test, so any goroutine may call them.
type Queue struct {
	t      *testing.T
	client *sqs.Client
	url    string
}

// Queue returns the queue with the given name in the template.
func (s *Stack) Queue(resource string) Queue {
	return Queue{s.t, sqs.NewFromConfig(s.Config()), s.Value(resource)}
}

func (q Queue) ok(err error) bool {
	if err != nil {
		q.t.Errorf("%s: %v", q.url, err)
	}
	return err == nil
}

// Send adds a message.
func (q Queue) Send(body string) {
	_, err := q.client.SendMessage(context.Background(), &sqs.SendMessageInput{QueueUrl: &q.url, MessageBody: &body})
	q.ok(err)
}

// Receive returns the event for up to size messages, without waiting for any.
func (q Queue) Receive(size int32) (batch events.SQSEvent) {
	out, err := q.client.ReceiveMessage(context.Background(), &sqs.ReceiveMessageInput{
		QueueUrl: &q.url, MaxNumberOfMessages: size,
		MessageSystemAttributeNames: []types.MessageSystemAttributeName{types.MessageSystemAttributeNameAll},
	})
	if !q.ok(err) {
		return batch
	}
	for _, m := range out.Messages {
		batch.Records = append(batch.Records, events.SQSMessage{
			MessageId: *m.MessageId, ReceiptHandle: *m.ReceiptHandle, Body: *m.Body, Attributes: m.Attributes, EventSource: "aws:sqs",
		})
	}
	return batch
}

// Settle deletes the messages of a batch that the response does not list.
func (q Queue) Settle(batch events.SQSEvent, response events.SQSEventResponse) {
	for _, m := range batch.Records {
		if !slices.Contains(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: m.MessageId}) {
			_, err := q.client.DeleteMessage(context.Background(), &sqs.DeleteMessageInput{QueueUrl: &q.url, ReceiptHandle: &m.ReceiptHandle})
			q.ok(err)
		}
	}
}

// Show ends the time for which a received message is hidden.
func (q Queue) Show(m events.SQSMessage) {
	_, err := q.client.ChangeMessageVisibility(context.Background(), &sqs.ChangeMessageVisibilityInput{QueueUrl: &q.url, ReceiptHandle: &m.ReceiptHandle})
	q.ok(err)
}

// Len counts the messages, hidden and delayed ones included.
func (q Queue) Len() (total int) {
	out, err := q.client.GetQueueAttributes(context.Background(), &sqs.GetQueueAttributesInput{
		QueueUrl: &q.url, AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll},
	})
	if !q.ok(err) {
		return 0
	}
	for _, state := range []string{"", "NotVisible", "Delayed"} {
		n, err := strconv.Atoi(out.Attributes["ApproximateNumberOfMessages"+state])
		q.ok(err)
		total += n
	}
	return total
}
