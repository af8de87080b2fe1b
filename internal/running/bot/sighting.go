package bot

import (
	"context"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// reviveDelay lets a sighting be stored before the look that it causes.
const reviveDelay = time.Minute

func (p *project) noteSightings(ctx context.Context, sightings []triage.Recurrence) error {
	for _, s := range sightings {
		if err := p.noteSighting(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

func (p *project) noteSighting(ctx context.Context, s triage.Recurrence) error {
	known, version, err := store.Load[triage.Recurrence](ctx, p.Store, sightingKey(s.URL))
	if err != nil || !s.At.After(known.At) {
		return err
	}
	// Nothing on the stale bug has changed, so no event would bring a look at it.
	if s.Revives != "" {
		if err := p.queueLook(ctx, s.Revives, "sighting", reviveDelay); err != nil {
			return err
		}
	}
	_, err = store.Save(ctx, p.Store, sightingKey(s.URL), s, version)
	return err
}

func (p *project) lastSighting(ctx context.Context, b *bug.Bug) (last time.Time, err error) {
	for _, address := range bug.Addresses(b.URL) {
		s, _, err := store.Load[triage.Recurrence](ctx, p.Store, sightingKey(address))
		if err != nil {
			return time.Time{}, err
		}
		last = latest(last, s.At)
	}
	return last, nil
}
