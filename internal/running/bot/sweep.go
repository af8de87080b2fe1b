package bot

import (
	"context"
	"errors"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
)

// SweepAll ranks each project's chores, stores the night's list, and queues a
// look at each bug on it. It stops short of ctx's deadline, and goes on from
// there when it is called again. Once a night is finished it does nothing. The
// audit of the bugs that reports name comes first, and then the request for the digest
// and the looks at bugs on which a write was refused.
func (b *Bot) SweepAll(ctx context.Context) error {
	audited := b.eachProject(func(p *project) error { return p.auditMentions(ctx) })
	requested := b.eachProject(func(p *project) error { return p.requestNightlyDigest(ctx) })
	retried := b.eachProject(func(p *project) error { return p.retryRefused(ctx) })
	return errors.Join(audited, requested, retried, b.eachProject(func(p *project) error {
		_, err := p.sweep(ctx, false)
		return err
	}))
}

// A sweep ranks one project's chores.
type sweep struct {
	*project
	night night
	// dry sweeps store nothing, and count the chores of features that are off.
	dry     bool
	version int64
	// active holds what earlier sweeps saw, by bug, so that most bugs need not be
	// read again for weeks.
	active map[string]activity
}

// sweep returns tonight's list, which is empty until it is fully ranked. A person
// who asked for it gets a fresh ranking, and does the looks.
func (p *project) sweep(ctx context.Context, asked bool) (night, error) {
	if !p.Stale.Write && !p.UpgradeBlocker.Write {
		return night{}, nil
	}
	ctx, release, err := p.hold(ctx, "sweep")
	if err != nil {
		return night{}, err
	}
	defer release()

	s := &sweep{project: p}
	if s.night, s.version, err = store.Load[night](ctx, p.Store, p.nightKey()); err != nil {
		return night{}, err
	}
	if s.night.advance(p.Now()); asked && s.night.Ranked {
		s.night.reopen()
	}
	if err := s.rank(ctx); err != nil || !s.night.Ranked {
		return night{}, err
	}
	if s.night.Queued || asked {
		return s.night, nil
	}
	for _, id := range s.night.bugs() {
		if err := p.queueLook(ctx, id, triggerSweep, 0); err != nil {
			return night{}, err
		}
	}
	p.log.Info("swept", zap.String("night", s.night.Date), zap.Int("chores", len(s.night.Picks)))
	s.night.Queued = true
	return s.night, s.save(ctx)
}

func (s *sweep) save(ctx context.Context) (err error) {
	if !s.dry {
		s.version, err = store.Save(ctx, s.Store, s.nightKey(), s.night, s.version)
	}
	return err
}

// rank goes through the project until the list is complete, or time runs short.
func (s *sweep) rank(ctx context.Context) error {
	if s.night.Ranked {
		return nil
	}
	if err := s.loadActivity(ctx); err != nil {
		return err
	}
	searches := []tracker.Query{
		{State: tracker.OnlyOpen},
		{State: tracker.OnlyClosed, Keyword: s.Keywords.UpgradeBlocker},
	}
	for n := &s.night; !n.Ranked; {
		page, err := s.tracker.Search(ctx, searches[n.Search], n.Page)
		if err != nil {
			return err
		}
		for i := range page.Bugs {
			if nearDeadline(ctx) {
				return s.save(ctx)
			}
			if err := s.consider(ctx, &page.Bugs[i]); err != nil {
				return errors.Join(err, s.save(ctx))
			}
		}
		if n.Page = page.Next; n.Page == "" {
			n.Search++
			n.Ranked = n.Search == len(searches)
		}
		n.Date = dateOf(s.Now())
		if err := s.save(ctx); err != nil {
			return err
		}
	}
	return nil
}
