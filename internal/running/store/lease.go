package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"
)

// Errors of a lease.
var (
	// ErrHeld means that another worker has the lease.
	ErrHeld = errors.New("held by another worker")
	// ErrLost is the cause of a held context that ended because its lease did.
	ErrLost = errors.New("the lease was lost")
)

const (
	// renewals is how often a lease is renewed in its lifetime, so that a few
	// renewals in a row can fail.
	renewals = 5
	// releaseTime bounds a release, which runs even when its caller is cancelled.
	releaseTime = 3 * time.Second
)

// claim is a lease as stored. The zero claim is a released one.
type claim struct {
	Holder string    `json:"holder,omitempty"`
	Until  time.Time `json:"until,omitzero"`
}

type lease struct {
	table  Table
	key    Key
	holder string
	ttl    time.Duration
	// version is that of the last write known to have succeeded.
	version int64
}

// Hold takes the named lease, or returns ErrHeld. It renews the lease until
// release is called or ctx ends, so ttl is only how long a killed holder keeps
// others waiting. If renewals fail, held is cancelled before anyone else can
// take the lease. Calling release again does nothing.
func Hold(ctx context.Context, t Table, name string, ttl time.Duration) (held context.Context, release func(), err error) {
	if ttl < time.Millisecond {
		return nil, nil, fmt.Errorf("lease %s: %s is too short a time", name, ttl)
	}
	// A partition each, so that a burst of leases spreads over the backend.
	l := &lease{table: t, key: Key{"lease/" + name, "claim"}, holder: rand.Text(), ttl: ttl}
	until, err := l.take(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("lease %s: %w", name, err)
	}
	held, cancel := context.WithCancelCause(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() { l.keep(held, until, func() { cancel(ErrLost) }) })
	return held, sync.OnceFunc(func() {
		cancel(nil)
		renewing.Wait()
		l.release(ctx)
	}), nil
}

func (l *lease) take(ctx context.Context) (until time.Time, err error) {
	current, version, err := Load[claim](ctx, l.table, l.key)
	if err != nil {
		return until, err
	}
	if time.Now().Before(current.Until) {
		return until, ErrHeld
	}
	until = time.Now().Add(l.ttl)
	l.version, err = Save(ctx, l.table, l.key, claim{l.holder, until}, version)
	if errors.Is(err, ErrConflict) {
		return until, ErrHeld
	}
	if err != nil {
		l.release(ctx) // The write may have been made, and only its answer lost.
	}
	return until, err
}

// keep renews the lease until ctx ends.
func (l *lease) keep(ctx context.Context, until time.Time, lost func()) {
	// The holder stops a little early, in case another machine's clock is ahead.
	safe := func() time.Duration { return time.Until(until) - l.ttl/10 }
	expiry := time.AfterFunc(safe(), lost)
	defer expiry.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(l.ttl / renewals):
		}
		until = time.Now().Add(l.ttl)
		switch err := l.write(ctx, claim{l.holder, until}); {
		case err == nil:
			expiry.Reset(safe())
		case errors.Is(err, ErrLost):
			lost()
		}
	}
}

// release tries twice. Failing is not an error: the lease then runs out.
func (l *lease) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTime)
	defer cancel()
	for range 2 {
		if err := l.write(ctx, claim{}); err == nil || errors.Is(err, ErrLost) {
			return
		}
	}
}

// write replaces this holder's claim, or returns ErrLost if it has none.
func (l *lease) write(ctx context.Context, c claim) error {
	if l.version == 0 {
		current, version, err := Load[claim](ctx, l.table, l.key)
		if err != nil {
			return err
		}
		if current.Holder != l.holder {
			return ErrLost
		}
		l.version = version
	}
	// After any failure the version is zero, and the next write reads it again.
	var err error
	l.version, err = Save(ctx, l.table, l.key, c, l.version)
	return err
}
