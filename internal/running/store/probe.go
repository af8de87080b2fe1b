package store

import (
	"context"
	"time"
)

// Probe checks that both halves of a store can be written. The value differs
// every time, since SQLite skips a write that changes nothing.
func Probe(ctx context.Context, s Store) error {
	if err := Set(ctx, s, Key{Partition: "probes", Name: "write"}, time.Now()); err != nil {
		return err
	}
	return WriteValue(ctx, s, "probes/write", time.Now())
}
