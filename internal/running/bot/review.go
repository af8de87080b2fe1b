package bot

import (
	"context"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
)

// A review brings a changed catalogue to the bugs on which nothing is happening.
//
// Every look judges a bug's stored scans with the catalogue of the day, and notes that
// catalogue's digest in the bug's state. A review goes once through the states, a few
// at each poll, and queues a look at each open bug that has another digest. Those
// looks download nothing, and a changed conclusion is no news: a report is edited quietly.
//
// A state of format 1 has no digest, and does not say whether its bug is closed. So all
// of those get a look, which on a closed bug only retracts what has ceased to be public.
type review struct {
	// Catalogue is the digest of the one that it is for.
	Catalogue string `json:"catalogue,omitempty"`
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
	if current := p.Scanner.Digest(); r.Catalogue != current {
		r = review{Catalogue: current}
	}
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
		if err == nil && s.Reviewed.Catalogue != r.Catalogue && !s.Reviewed.Closed && isReviewable(s.Record) {
			queued++
			err = p.queueLook(ctx, item.Key.Name, triggerReview, 0)
		}
		if err != nil {
			return err
		}
		r.After = item.Key.Name
	}
	r.After, r.Done = "", true
	return store.Set(ctx, p.Store, p.reviewKey(), r)
}

// isReviewable includes a record of format 1, which has no note for digests.
func isReviewable(r triage.Record) bool {
	return len(r.Reports)+len(r.Outcome.Sources) > 0 || r.Note.Key == "" && !r.Note.Gone
}

// reviewed is what a state says of the last look at its bug that could write reports.
type reviewed struct {
	Catalogue string `json:"catalogue,omitempty"`
	// Closed spares the bug every review. Reopening it brings a look.
	Closed bool `json:"closed,omitempty"`
}

// decider returns how a look decides.
func (l *look) decider() decider {
	if l.trigger == triggerReview && l.facts.Bug.Closed {
		return triage.DecideRetractions
	}
	return triage.Decide
}

// noteReviewed marks the state with the plan's catalogue, and reports whether that needs saving.
func (l *look) noteReviewed(plan triage.Plan) bool {
	now := reviewed{l.Scanner.Digest(), l.facts.Bug.Closed}
	if !l.Report.Write || !isReviewable(plan.Record) || l.state.Reviewed == now {
		return false
	}
	l.state.Reviewed = now
	return true
}
