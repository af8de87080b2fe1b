package rest

import (
	"context"
	"errors"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
)

// longestLimit bounds a pause, so that one absurd answer cannot stop the bot for
// good. No tracker's limit is counted over a longer time.
const longestLimit = time.Hour

// A Pause is the time until which one tracker wants no requests. It is kept in
// the store, so that a rate limit which one job meets holds for every job, poll
// and sweep, in every process. A nil Pause is shared with nobody.
type Pause struct {
	table store.Table
	key   store.Key
	now   func() time.Time
}

// NewPause returns the pause of the tracker at an address.
func NewPause(table store.Table, address string, now func() time.Time) *Pause {
	return &Pause{table, store.Key{Partition: "pauses", Name: address}, now}
}

// Begin starts or lengthens the pause. It returns the error for the request that
// met the rate limit.
func (p *Pause) Begin(ctx context.Context, wait time.Duration) error {
	return errors.Join(&BusyError{Wait: wait}, p.extend(ctx, wait))
}

func (p *Pause) extend(ctx context.Context, wait time.Duration) error {
	if p == nil || wait <= 0 {
		return nil
	}
	until := p.now().Add(min(wait, longestLimit))
	_, err := store.Update(ctx, p.table, p.key, func(stored *time.Time) (bool, error) {
		later := until.After(*stored)
		*stored = until
		return later, nil
	})
	return err
}

// await waits out a short pause, and returns a BusyError during a long one.
func (p *Pause) await(ctx context.Context) error {
	if p == nil {
		return nil
	}
	until, _, err := store.Load[time.Time](ctx, p.table, p.key)
	switch left := until.Sub(p.now()); {
	case err != nil || left <= 0:
		return err
	case left > longestPause:
		return &BusyError{Wait: left}
	default:
		return Sleep(ctx, left)
	}
}
