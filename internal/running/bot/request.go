package bot

import (
	"context"
	"errors"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
)

// maxRequests keeps a bug's requests within the size of an item. The oldest go first.
const maxRequests = 100

// deliver stores a request for the bug that it is for, and reports whether it is new.
func (p *project) deliver(ctx context.Context, r triage.Request) (bool, error) {
	for {
		all, version, err := store.Load[[]triage.Request](ctx, p.Store, p.requestsKey(r.To))
		if err != nil || slices.Contains(all, r) {
			return false, err
		}
		// One of each kind is enough, apart from the groups that the bug leads.
		all = slices.DeleteFunc(all, func(old triage.Request) bool { return old.Kind == r.Kind && old.Group == r.Group })
		all = append(all[max(0, len(all)+1-maxRequests):], r)
		if _, err = store.Save(ctx, p.Store, p.requestsKey(r.To), all, version); !errors.Is(err, store.ErrConflict) {
			return true, err
		}
	}
}

// sendRequests runs before the plan is stored, since no later look would make them again.
func (l *look) sendRequests(ctx context.Context, requests []triage.Request) error {
	for _, r := range requests {
		if _, err := l.deliver(ctx, r); err != nil {
			return err
		}
		if err := l.queueLook(ctx, r.To, "a request from "+r.From, 0); err != nil {
			return err
		}
	}
	return nil
}

// inScope reports whether the project's looks reach a bug.
func (p *project) inScope(ctx context.Context, id string) (bool, error) {
	_, err := p.tracker.Bug(ctx, id)
	if isGone(err) {
		return false, nil
	}
	return err == nil, err
}
