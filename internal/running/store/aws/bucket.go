package aws

import (
	"context"
	"errors"
	"io"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/dejabug/dejabug/internal/running/store"
)

type bucket struct {
	client *s3.Client
	name   string
}

// Open needs s3:ListBucket as well as s3:GetObject. Without it, S3 answers that
// access is denied rather than admit that an object is absent.
func (b bucket) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	out, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: &name})
	if _, absent := errors.AsType[*types.NoSuchKey](err); absent {
		return nil, store.ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return out.Body, nil
}

func (b bucket) Write(ctx context.Context, name string, content io.ReadSeeker) error {
	_, err := b.client.PutObject(ctx, &s3.PutObjectInput{Bucket: &b.name, Key: &name, Body: content})
	return err
}

func (b bucket) Remove(ctx context.Context, name string) error {
	_, err := b.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &b.name, Key: &name})
	return err
}
