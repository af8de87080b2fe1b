package store

import (
	"context"
	"time"
)

// Probe checks that a table can be written. The value differs every time, since
// SQLite skips a write that changes nothing.
func Probe(ctx context.Context, t Table) error {
	return Set(ctx, t, Key{Partition: "probes", Name: "write"}, time.Now())
}
