// Package store keeps what the bot must remember. A backend supplies two
// primitives, a table of small items and a bucket of large ones, and everything
// else is built on those once.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"math/rand/v2"
)

// Errors that every backend returns.
var (
	ErrNotFound = errors.New("not in the store")
	ErrConflict = errors.New("changed by another writer")
)

// A Key locates an item. Items of one partition can be listed together.
type Key struct {
	Partition string
	Name      string
}

func (k Key) String() string { return k.Partition + "/" + k.Name }

// The limits of an item are DynamoDB's, and hold on every backend so that what
// works on one machine also works on AWS.
const (
	MaxValue = 350 << 10
	maxKey   = 1024
)

// An Item is a value of at most MaxValue bytes.
type Item struct {
	Key   Key
	Value []byte
	// Version changes with every write, and is never zero for a stored item.
	Version int64
}

// Next returns the item that a backend stores for a write, or an error if it is
// past the limits. Versions are random rather than counted, so that an item
// that is deleted and created again does not repeat one.
func Next(key Key, value []byte) (Item, error) {
	switch {
	case key.Partition == "" || key.Name == "" || max(len(key.Partition), len(key.Name)) > maxKey:
		return Item{}, fmt.Errorf("both parts of a key must have 1 to %d bytes", maxKey)
	case len(value) > MaxValue:
		return Item{}, fmt.Errorf("%d bytes is more than the %d that an item holds", len(value), MaxValue)
	}
	return Item{Key: key, Value: value, Version: 1 + rand.Int64N(math.MaxInt64)}, nil
}

// A Table holds small items. Its reads see every write that has returned.
type Table interface {
	Get(ctx context.Context, key Key) (Item, error)
	// Put writes whatever was there before.
	Put(ctx context.Context, key Key, value []byte) error
	// Swap writes only if the stored version is item.Version, where zero means
	// absent, and returns the new version. Otherwise it returns ErrConflict.
	Swap(ctx context.Context, item Item) (int64, error)
	// Delete succeeds when the item is absent.
	Delete(ctx context.Context, key Key) error
	// List yields a partition's items in order of name. The loop may use the table.
	List(ctx context.Context, partition string) iter.Seq2[Item, error]
}

// A Bucket holds values of any size under slash-separated names. A reader sees
// all of a write or none of it.
type Bucket interface {
	Open(ctx context.Context, name string) (io.ReadCloser, error)
	Write(ctx context.Context, name string, content io.ReadSeeker) error
	// Remove succeeds when the value is absent.
	Remove(ctx context.Context, name string) error
}

// Scans starts the names in a bucket that expire some time after they were written.
// On AWS a rule in template.yaml sees to that.
const Scans = "scans/"

// A Store is a backend's two halves.
type Store struct {
	Table
	Bucket
}
