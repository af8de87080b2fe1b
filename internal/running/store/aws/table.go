// Package aws is the store of a deployment on AWS: DynamoDB for the table, and
// S3 for the bucket.
package aws

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"unicode/utf8"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/dejabug/dejabug/internal/running/store"
)

// New returns the store in a table and a bucket that template.yaml created.
func New(cfg sdk.Config, tableName, bucketName string) store.Store {
	quiet := func(o *s3.Options) { o.DisableLogOutputChecksumValidationSkipped = true }
	return store.Store{
		Table:  table{dynamodb.NewFromConfig(cfg), tableName},
		Bucket: bucket{s3.NewFromConfig(cfg, quiet), bucketName},
	}
}

type table struct {
	client *dynamodb.Client
	name   string
}

type attributes = map[string]types.AttributeValue

func text(s string) types.AttributeValue { return &types.AttributeValueMemberS{Value: s} }

func number(n int64) types.AttributeValue {
	return &types.AttributeValueMemberN{Value: strconv.FormatInt(n, 10)}
}

func encodeKey(key store.Key) attributes {
	return attributes{"pk": text(key.Partition), "sk": text(key.Name)}
}

func encode(item store.Item) attributes {
	a := encodeKey(item.Key)
	a["version"] = number(item.Version)
	if utf8.Valid(item.Value) {
		a["content"] = text(string(item.Value)) // So that the journal can be read in the console.
	} else {
		a["content"] = &types.AttributeValueMemberB{Value: item.Value}
	}
	return a
}

func decode(partition string, a attributes) (store.Item, error) {
	name, hasName := a["sk"].(*types.AttributeValueMemberS)
	version, hasVersion := a["version"].(*types.AttributeValueMemberN)
	if !hasName || !hasVersion {
		return store.Item{}, fmt.Errorf("partition %s holds an item that dejabug did not write", partition)
	}
	n, err := strconv.ParseInt(version.Value, 10, 64)
	item := store.Item{Key: store.Key{Partition: partition, Name: name.Value}, Version: n}
	switch content := a["content"].(type) {
	case *types.AttributeValueMemberS:
		item.Value = []byte(content.Value)
	case *types.AttributeValueMemberB:
		item.Value = content.Value
	}
	return item, err
}

func (t table) Get(ctx context.Context, key store.Key) (store.Item, error) {
	out, err := t.client.GetItem(ctx, &dynamodb.GetItemInput{TableName: &t.name, Key: encodeKey(key), ConsistentRead: new(true)})
	if err != nil {
		return store.Item{}, err
	}
	if len(out.Item) == 0 {
		return store.Item{}, store.ErrNotFound
	}
	return decode(key.Partition, out.Item)
}

func (t table) Put(ctx context.Context, key store.Key, value []byte) error {
	next, err := store.Next(key, value)
	if err == nil {
		_, err = t.client.PutItem(ctx, &dynamodb.PutItemInput{TableName: &t.name, Item: encode(next)})
	}
	return err
}

func (t table) Swap(ctx context.Context, item store.Item) (int64, error) {
	next, err := store.Next(item.Key, item.Value)
	if err != nil {
		return 0, err
	}
	// The SDK repeats a request whose answer was lost. Accepting the new version
	// keeps that repeat from conflicting with the write that it repeats.
	condition, values := "attribute_not_exists(pk) OR version = :next", attributes{":next": number(next.Version)}
	if item.Version != 0 {
		condition, values[":old"] = "version = :old OR version = :next", number(item.Version)
	}
	_, err = t.client.PutItem(ctx, &dynamodb.PutItemInput{
		TableName: &t.name, Item: encode(next), ConditionExpression: &condition, ExpressionAttributeValues: values,
	})
	if _, lost := errors.AsType[*types.ConditionalCheckFailedException](err); lost {
		return 0, store.ErrConflict
	}
	return next.Version, err
}

func (t table) Delete(ctx context.Context, key store.Key) error {
	_, err := t.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{TableName: &t.name, Key: encodeKey(key)})
	return err
}

func (t table) List(ctx context.Context, partition string) iter.Seq2[store.Item, error] {
	return func(yield func(store.Item, error) bool) {
		pages := dynamodb.NewQueryPaginator(t.client, &dynamodb.QueryInput{
			TableName:                 &t.name,
			KeyConditionExpression:    new("pk = :partition"),
			ExpressionAttributeValues: attributes{":partition": text(partition)},
			ConsistentRead:            new(true),
		})
		for pages.HasMorePages() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				yield(store.Item{}, err)
				return
			}
			for _, a := range page.Items {
				if item, err := decode(partition, a); !yield(item, err) || err != nil {
					return
				}
			}
		}
	}
}
