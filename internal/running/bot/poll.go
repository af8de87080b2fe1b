package bot

import (
	"context"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
)

// PollAll queues a look at each bug that has changed since the last poll.
func (b *Bot) PollAll(ctx context.Context) error {
	return b.eachProject(func(p *project) error {
		_, err := p.poll(ctx)
		return err
	})
}

// Poll is PollAll for one project. It returns the number of looks that it queued.
func (b *Bot) Poll(ctx context.Context, projectName string) (int, error) {
	p, err := b.project(projectName)
	if err != nil {
		return 0, err
	}
	return p.poll(ctx)
}

func (p *project) poll(ctx context.Context) (queued int, err error) {
	ctx, release, err := p.hold(ctx, "poll")
	if err != nil {
		return 0, err
	}
	defer release()

	if err := p.noteUpgrade(ctx); err != nil {
		return 0, err
	}
	c, version, err := store.Load[pollCursor](ctx, p.Store, p.pollKey())
	if err != nil {
		return 0, err
	}
	c.begin(p.Start, p.Now())
	for more := true; more && !nearDeadline(ctx); {
		page, err := p.tracker.Search(ctx, tracker.Query{UpdatedSince: c.Since.Add(-pollOverlap)}, c.Page)
		if err != nil {
			return queued, err
		}
		for _, s := range page.Bugs {
			if !c.isNew(s, p.Now()) {
				continue
			}
			if err := p.queueLook(ctx, s.ID, "poll", 0); err != nil {
				return queued, err
			}
			queued++
		}
		more = c.turn(page.Next)
		if version, err = store.Save(ctx, p.Store, p.pollKey(), c, version); err != nil {
			return queued, err
		}
	}
	p.log.Debug("polled", zap.Int("looks", queued))
	return queued, p.continueReview(ctx)
}
