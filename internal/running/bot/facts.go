package bot

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// readFacts reads a bug, and returns the facts that every decision starts from.
func (p *project) readFacts(ctx context.Context, name string, record triage.Record) (*triage.Facts, error) {
	self, err := p.tracker.Self(ctx)
	if err != nil {
		return nil, err
	}
	b, err := p.tracker.Bug(ctx, name)
	if err != nil {
		return nil, err
	}
	return &triage.Facts{
		Bug:          b,
		Record:       record,
		Self:         self,
		Tracker:      p.tracker.Capabilities(),
		ArchiveLimit: p.Config.Limits.ArchivesPerBug,
		Name:         p.tracker.Name,
		IsSignature:  p.IsSignature,
		Notes:        triage.NewNotes(),
		Permissions:  map[string]triage.Permission{},
		Bugs:         map[string]*bug.Summary{},
		Groups:       map[string]*group.Group{},
		Quotable:     map[string][]string{},
		InScope:      map[string]bool{},
		Scans:        map[string]triage.Scan{},
	}, nil
}

// peek reads a bug and its record without the lease, for work that writes neither.
func (p *project) peek(ctx context.Context, name string) (*triage.Facts, error) {
	f, err := p.readFacts(ctx, name, triage.Record{})
	if err != nil {
		return nil, err
	}
	p.recallNotes(ctx, f)
	s, _, err := p.loadState(ctx, f.Bug.ID)
	f.Record = s.Record
	return f, err
}

type decider func(*triage.Facts, *config.Project, time.Time) triage.Plan

// decide fetches what the decision asks for, until it asks for nothing.
func (p *project) decide(ctx context.Context, f *triage.Facts, decide decider) (triage.Plan, error) {
	now := p.Now()
	for {
		plan := decide(f, p.Project, now)
		if plan.Needs.None() {
			return plan, nil
		}
		if err := p.fetch(ctx, f, plan.Needs); err != nil {
			return triage.Plan{}, err
		}
	}
}

func (p *project) fetch(ctx context.Context, f *triage.Facts, needs triage.Needs) (err error) {
	for _, u := range needs.Permissions {
		if f.Permissions[u.ID], err = p.permission(ctx, f.Bug.ID, u); err != nil {
			return err
		}
	}
	for _, name := range needs.Bugs {
		if err := p.fetchBug(ctx, f, name); err != nil {
			return err
		}
	}
	for _, src := range needs.Scans {
		if f.Scans[src.Key], err = p.knownScan(ctx, f, src); err != nil {
			return err
		}
	}
	if err := p.fetchGroups(ctx, f, needs); err != nil {
		return err
	}
	if needs.Similar != nil {
		f.Similar = p.similarTo(ctx, *needs.Similar)
	}
	if needs.Shared {
		f.Shared = new(p.isShared(ctx, &f.Bug.Summary))
	}
	if needs.Components {
		if f.Components, err = p.components(ctx, f.Bug.ID); err != nil {
			return err
		}
	}
	if needs.Digest != nil {
		if f.Digest, err = p.digestOn(ctx, &f.Bug.Summary, *needs.Digest); err != nil {
			return err
		}
	}
	if needs.SweepFacts {
		f.SweepFacts, err = p.lifecycle(ctx, f.Bug)
	}
	return err
}

func (p *project) fetchGroups(ctx context.Context, f *triage.Facts, needs triage.Needs) (err error) {
	for _, key := range needs.Groups {
		if f.Groups[key], err = p.group(ctx, key); err != nil {
			return err
		}
	}
	for _, readers := range needs.Quotable {
		if f.Quotable[readers], err = p.quotablePrints(ctx, readers); err != nil {
			return err
		}
	}
	for _, id := range needs.InScope {
		if f.InScope[id], err = p.inScope(ctx, id); err != nil {
			return err
		}
	}
	if needs.Requests {
		f.Requests = new([]triage.Request)
		*f.Requests, _, err = store.Load[[]triage.Request](ctx, p.Store, p.requestsKey(f.Bug.ID))
	}
	return err
}

// fetchBug files a bug under each of its names, so that it is read only once.
func (p *project) fetchBug(ctx context.Context, f *triage.Facts, name string) (err error) {
	s, known := f.Bugs[name]
	if !known {
		s, err = p.bugSeenFrom(ctx, &f.Bug.Summary, name)
	}
	if f.Bugs[name] = s; s != nil {
		f.Bugs[s.ID], f.Bugs[s.Key] = s, s
	}
	return err
}

func (p *project) permission(ctx context.Context, id string, u bug.User) (triage.Permission, error) {
	allowed, err := p.tracker.Permitted(ctx, id, u)
	switch {
	case rest.IsRateLimit(err):
		return triage.Unknown, err
	case err != nil:
		p.log.Warn("could not check a permission", zap.String("user", u.ID), zap.Error(err))
		return triage.Unknown, nil
	case allowed:
		return triage.Allowed, nil
	}
	return triage.Denied, nil
}

// components keeps a failure from holding up the bug's report.
func (p *project) components(ctx context.Context, id string) (*triage.Components, error) {
	names, err := p.tracker.Components(ctx, id)
	if rest.IsRateLimit(err) {
		return nil, err
	}
	if err != nil {
		p.log.Warn("could not list the components", zap.String("bug", id), zap.Error(err))
	}
	return &triage.Components{Names: names, Failed: err != nil}, nil
}

// otherBug returns nil for a bug that is missing or hidden.
func (p *project) otherBug(ctx context.Context, name string) (*bug.Summary, error) {
	s, err := p.tracker.Summary(ctx, name)
	if isGone(err) {
		return nil, nil
	}
	return &s, err
}

// knownScan returns what is known of a source without downloading it.
func (p *project) knownScan(ctx context.Context, f *triage.Facts, src triage.Source) (triage.Scan, error) {
	if src.Kind == triage.Paste {
		return triage.Scan{Result: p.judgePaste(f, src.Text)}, nil
	}
	s, err := p.loadScan(ctx, f.Bug.ID, src)
	s.Result = p.Scanner.Again(s.Result)
	return s, err
}

// loadScan returns a scan as it was stored, or a zero one.
func (p *project) loadScan(ctx context.Context, id string, src triage.Source) (triage.Scan, error) {
	stored, err := store.ReadValue[storedScan](ctx, p.Store, p.scanName(id, src.Key))
	switch s := stored.current(); {
	case errors.Is(err, store.ErrDamaged):
		p.log.Warn("took a source for one that was never scanned", zap.String("bug", id), zap.Error(err))
	case !errors.Is(err, store.ErrNotFound) && !s.Outdated(src):
		return s, err
	}
	return triage.Scan{}, nil
}

func (p *project) lifecycle(ctx context.Context, b *bug.Bug) (*triage.SweepFacts, error) {
	seen, err := p.lastSighting(ctx, b)
	if err != nil {
		return nil, err
	}
	n, _, err := store.Load[night](ctx, p.Store, p.nightKey())
	return &triage.SweepFacts{LastRecurrence: seen, Chosen: n.choresFor(b.ID, p.Now())}, err
}
