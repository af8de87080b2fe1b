package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
)

// format is the version of what this binary stores. Raise it when an older
// release would misread a value; adding a field does not need that.
const format = 2

// ErrNewerFormat means that a later release wrote the value. Reading it anyway,
// and writing it back, could lose what that release added.
var ErrNewerFormat = errors.New("written by a newer release of dejabug; upgrade this one")

// ErrDamaged means that a value was read whole, and is not what was stored.
var ErrDamaged = errors.New("the stored value is damaged")

type envelope[T any] struct {
	Format int `json:"format"`
	Value  T   `json:"value"`
}

func encode[T any](value T) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false) // Escapes would make some text six times its size.
	err := enc.Encode(envelope[T]{format, value})
	return buf.Bytes(), err
}

func decode[T any](data []byte) (T, error) {
	var (
		e    envelope[T]
		zero T
	)
	// Unmarshal carries on past a field of the wrong type, so a newer format is
	// recognised even when its value no longer fits T.
	err := json.Unmarshal(data, &e)
	switch {
	case e.Format > format:
		return zero, fmt.Errorf("format %d: %w", e.Format, ErrNewerFormat)
	case err != nil:
		return zero, fmt.Errorf("%w: %w", err, ErrDamaged)
	case e.Format < 1:
		return zero, fmt.Errorf("no format version: %w", ErrDamaged)
	}
	return e.Value, nil
}

// Load returns the value under key and its version, or zero for both when
// there is none.
func Load[T any](ctx context.Context, t Table, key Key) (value T, version int64, err error) {
	item, err := t.Get(ctx, key)
	if errors.Is(err, ErrNotFound) {
		return value, 0, nil
	}
	if err == nil {
		value, err = decode[T](item.Value)
	}
	if err != nil {
		return value, 0, fmt.Errorf("load %s: %w", key, err)
	}
	return value, item.Version, nil
}

// Save replaces the given version of a value and returns the new version, or
// ErrConflict if another writer came first. Version zero creates the value.
func Save[T any](ctx context.Context, t Table, key Key, value T, version int64) (int64, error) {
	data, err := encode(value)
	if err == nil {
		version, err = t.Swap(ctx, Item{Key: key, Value: data, Version: version})
	}
	if err != nil {
		return 0, fmt.Errorf("save %s: %w", key, err)
	}
	return version, nil
}

// Update edits the value under key, which starts as zero, and saves it if the edit reports a
// change. The edit runs again when another writer comes first. Update returns the version
// that it saved, or zero.
func Update[T any](ctx context.Context, t Table, key Key, edit func(*T) (changed bool, err error)) (int64, error) {
	for {
		value, version, err := Load[T](ctx, t, key)
		if err != nil {
			return 0, err
		}
		if changed, err := edit(&value); !changed || err != nil {
			return 0, err
		}
		if version, err = Save(ctx, t, key, value, version); !errors.Is(err, ErrConflict) {
			return version, err
		}
	}
}

// Set stores a value, whatever was there before.
func Set[T any](ctx context.Context, t Table, key Key, value T) error {
	data, err := encode(value)
	if err == nil {
		err = t.Put(ctx, key, data)
	}
	if err != nil {
		return fmt.Errorf("save %s: %w", key, err)
	}
	return nil
}

// All yields a partition's values in order of name, and stops after an error.
func All[T any](ctx context.Context, t Table, partition string) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for item, err := range t.List(ctx, partition) {
			var value T
			if err != nil {
				yield(value, fmt.Errorf("list %s: %w", partition, err))
				return
			}
			if value, err = decode[T](item.Value); err != nil {
				yield(value, fmt.Errorf("load %s: %w", item.Key, err))
				return
			}
			if !yield(value, nil) {
				return
			}
		}
	}
}

// ReadValue returns the value that WriteValue stored, or ErrNotFound.
func ReadValue[T any](ctx context.Context, b Bucket, name string) (value T, err error) {
	data, err := readAll(ctx, b, name)
	if err == nil {
		value, err = decode[T](data)
	}
	if err != nil {
		return value, fmt.Errorf("read %s: %w", name, err)
	}
	return value, nil
}

func readAll(ctx context.Context, b Bucket, name string) ([]byte, error) {
	r, err := b.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// WriteValue stores a value that may be too large for a table.
func WriteValue[T any](ctx context.Context, b Bucket, name string, value T) error {
	data, err := encode(value)
	if err == nil {
		err = b.Write(ctx, name, bytes.NewReader(data))
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	return nil
}
