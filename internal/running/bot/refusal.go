package bot

import (
	"context"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
)

// A refused write is tried again at the first look after its pause. Nothing may happen on
// the bug by then, so the store lists such bugs, and the sweep brings that look.

// A refusal is a bug's last. It is marked once it has had its look, since on AWS a sweep may delete nothing.
type refusal struct {
	ID      string    `json:"id"`
	At      time.Time `json:"at"`
	Retried bool      `json:"retried,omitempty"`
}

const (
	triggerRefusal = "a write that was refused"
	// retriesPerSweep keeps those looks within a tracker's rate limit.
	retriesPerSweep = 50
)

func (l *look) noteRefusal(ctx context.Context) error {
	return store.Set(ctx, l.Store, l.refusalKey(l.id), refusal{ID: l.id, At: l.Now()})
}

// retryRefused queues a look at the bugs whose pause has ended.
func (p *project) retryRefused(ctx context.Context) error {
	var due []refusal
	for r, err := range store.All[refusal](ctx, p.Store, p.refusalKey("").Partition) {
		if err != nil {
			return err
		}
		if !r.Retried && p.Now().Sub(r.At) >= triage.RefusalPause && len(due) < retriesPerSweep {
			due = append(due, r)
		}
	}
	for _, r := range due {
		if err := p.queueLook(ctx, r.ID, triggerRefusal, 0); err != nil {
			return err
		}
		// That look may already have been refused again.
		_, err := store.Update(ctx, p.Store, p.refusalKey(r.ID), func(stored *refusal) (bool, error) {
			stored.Retried = stored.At.Equal(r.At)
			return stored.Retried, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
