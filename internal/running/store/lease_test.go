package store_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/testkit/memstore"
)

const ttl = time.Minute

var errDown = errors.New("the store is down")

// A flakyTable refuses some swaps, or makes them and loses the answer.
type flakyTable struct {
	store.Table
	refuse, lose atomic.Int32
}

func (f *flakyTable) Swap(ctx context.Context, item store.Item) (int64, error) {
	if f.refuse.Add(-1) >= 0 {
		return 0, errDown
	}
	version, err := f.Table.Swap(ctx, item)
	if f.lose.Add(-1) >= 0 {
		return 0, errDown
	}
	return version, err
}

func hold(t *testing.T, table store.Table, want error) (context.Context, func()) {
	t.Helper()
	held, release, err := store.Hold(t.Context(), table, "bug", ttl)
	expect(t, err, want)
	return held, release
}

func TestLeaseOutlastsItsTTLAndBriefFaults(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := &flakyTable{Table: memstore.New()}
		held, release := hold(t, table, nil)
		for _, fault := range []*atomic.Int32{&table.refuse, &table.lose} {
			fault.Store(3)
			time.Sleep(10 * ttl)
			expect(t, held.Err(), nil)
			hold(t, table.Table, store.ErrHeld)
		}
		table.refuse.Store(1)
		release()
		expect(t, context.Cause(held), context.Canceled)
		hold(t, table, nil)
		release()
		hold(t, table, store.ErrHeld)
	})
}

func TestHolderStopsBeforeAnotherCanStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := &flakyTable{Table: memstore.New()}
		held, release := hold(t, table, nil)
		table.refuse.Store(1000)
		<-held.Done()
		expect(t, context.Cause(held), store.ErrLost)
		hold(t, table.Table, store.ErrHeld)

		time.Sleep(ttl / 10)
		hold(t, table.Table, nil)
		table.refuse.Store(0)
		release() // Must not free the new holder's lease.
		hold(t, table, store.ErrHeld)
	})
}

func TestLeaseTakenWithoutAnAnswerIsGivenBack(t *testing.T) {
	table := &flakyTable{Table: memstore.New()}
	table.lose.Store(1)
	hold(t, table, errDown)
	hold(t, table, nil)
}

func TestCancelledHolderStillReleases(t *testing.T) {
	table := memstore.New()
	ctx, cancel := context.WithCancel(t.Context())
	_, release, err := store.Hold(ctx, table, "bug", ttl)
	expect(t, err, nil)
	cancel()
	release()
	hold(t, table, nil)
}
