package bot

import (
	"context"

	"github.com/dejabug/dejabug/internal/running/store"
)

// A review goes once through the records that were stored before the bot kept
// mentions, or told Jira projects apart. Its looks only retract, so they notify nobody.
type review struct {
	// After is the ID of the last bug that has had its turn.
	After string `json:"after,omitempty"`
	Done  bool   `json:"done,omitempty"`
}

const (
	triggerReview = "review of earlier reports"
	// reviewsPerPoll keeps the review within a tracker's rate limit.
	reviewsPerPoll = 50
)

// continueReview queues the next few looks of the review.
func (p *project) continueReview(ctx context.Context) error {
	r, _, err := store.Load[review](ctx, p.Store, p.reviewKey())
	if err != nil || r.Done || !p.Report.Write {
		return err
	}
	queued := 0
	for item, err := range p.Store.List(ctx, p.stateKey("").Partition) {
		if err != nil {
			return err
		}
		if queued == reviewsPerPoll || nearDeadline(ctx) {
			return store.Set(ctx, p.Store, p.reviewKey(), r)
		}
		if item.Key.Name <= r.After {
			continue
		}
		s, _, err := store.Load[state](ctx, p.Store, item.Key)
		if err == nil && !s.Reviewed && len(s.Record.Reports)+len(s.Record.Outcome.Sources) > 0 {
			queued++
			err = p.queueLook(ctx, item.Key.Name, triggerReview, 0)
		}
		if err != nil {
			return err
		}
		r.After = item.Key.Name
	}
	return store.Set(ctx, p.Store, p.reviewKey(), review{Done: true})
}
