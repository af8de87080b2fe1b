// Package memstore is a store that lasts as long as its process, for dry runs and
// tests.
package memstore

import (
	"bytes"
	"context"
	"io"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/dejabug/dejabug/internal/running/store"
)

// New returns an empty store. Like the durable ones, it refuses work once the
// caller's context has ended.
func New() store.Store {
	return store.Store{
		Table:  &table{partitions: map[string]map[string]store.Item{}},
		Bucket: &bucket{values: map[string][]byte{}},
	}
}

type table struct {
	mu         sync.Mutex
	partitions map[string]map[string]store.Item
}

func (t *table) Get(ctx context.Context, key store.Key) (store.Item, error) {
	if err := ctx.Err(); err != nil {
		return store.Item{}, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	item, ok := t.partitions[key.Partition][key.Name]
	if !ok {
		return item, store.ErrNotFound
	}
	item.Value = bytes.Clone(item.Value)
	return item, nil
}

func (t *table) Put(ctx context.Context, key store.Key, value []byte) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, err := t.write(ctx, key, value)
	return err
}

func (t *table) Swap(ctx context.Context, item store.Item) (int64, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.partitions[item.Key.Partition][item.Key.Name].Version != item.Version {
		return 0, store.ErrConflict
	}
	return t.write(ctx, item.Key, item.Value)
}

func (t *table) write(ctx context.Context, key store.Key, value []byte) (int64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	item, err := store.Next(key, bytes.Clone(value))
	if err != nil {
		return 0, err
	}
	if t.partitions[key.Partition] == nil {
		t.partitions[key.Partition] = map[string]store.Item{}
	}
	t.partitions[key.Partition][key.Name] = item
	return item.Version, nil
}

func (t *table) Delete(ctx context.Context, key store.Key) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.partitions[key.Partition], key.Name)
	return nil
}

func (t *table) List(ctx context.Context, partition string) iter.Seq2[store.Item, error] {
	return func(yield func(store.Item, error) bool) {
		if err := ctx.Err(); err != nil {
			yield(store.Item{}, err)
			return
		}
		t.mu.Lock()
		items := maps.Clone(t.partitions[partition])
		t.mu.Unlock()
		for _, name := range slices.Sorted(maps.Keys(items)) {
			item := items[name]
			item.Value = bytes.Clone(item.Value)
			if !yield(item, nil) {
				return
			}
		}
	}
}

type bucket struct {
	mu     sync.Mutex
	values map[string][]byte
}

func (b *bucket) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	value, ok := b.values[name]
	if !ok {
		return nil, store.ErrNotFound
	}
	return io.NopCloser(bytes.NewReader(value)), nil
}

func (b *bucket) Write(ctx context.Context, name string, content io.ReadSeeker) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	value, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.values[name] = value
	return nil
}

func (b *bucket) Remove(ctx context.Context, name string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.values, name)
	return nil
}
