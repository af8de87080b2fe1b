package bot

import (
	"context"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
)

// maxRequests keeps a bug's requests within the size of an item. The oldest go first.
const maxRequests = 100

// deliver stores a request for the bug that it is for.
func (p *project) deliver(ctx context.Context, r triage.Request) error {
	_, err := store.Update(ctx, p.Store, p.requestsKey(r.To), func(all *[]triage.Request) (bool, error) {
		if slices.Contains(*all, r) {
			return false, nil
		}
		// One of each kind is enough, apart from the groups that the bug leads.
		*all = slices.DeleteFunc(*all, func(old triage.Request) bool { return old.Kind == r.Kind && old.Group == r.Group })
		*all = append((*all)[max(0, len(*all)+1-maxRequests):], r)
		return true, nil
	})
	return err
}

// sendRequests runs before the plan is stored, since no later look would make them again.
func (l *look) sendRequests(ctx context.Context, requests []triage.Request) error {
	for _, r := range requests {
		if err := l.deliver(ctx, r); err != nil {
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
