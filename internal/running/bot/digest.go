package bot

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/digest"
	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// A digest is gathered from the notes in the bugs' states, for a person who asks or for
// a look at the standing bug. That look gathers one only when it finds a new request:
// from the sweep, once a night, or from a bug that has taken something back. So posting
// is an action like any other, under the bug's lease and in its journal.

// A DigestQuery says which digest is wanted.
type DigestQuery struct {
	digest.Period
	// Limit bounds each list, and so the requests to the tracker.
	Limit int
	// For names a bug whose readers it is for. Without one it is for all of the project's.
	For string
}

// postedLimit keeps a posted digest within the size of a comment.
const postedLimit = 10

// Digest gathers a project's digest, and writes nothing.
func (b *Bot) Digest(ctx context.Context, projectName string, q DigestQuery) (digest.Digest, error) {
	p, err := b.project(projectName)
	if err != nil {
		return digest.Digest{}, err
	}
	g := &gatherer{project: p}
	if q.For != "" {
		on, err := p.tracker.Summary(ctx, q.For)
		if err != nil {
			return digest.Digest{}, err
		}
		g.on = &on
	}
	return g.gather(ctx, q.Period, q.Limit)
}

// digestOn returns the digest to post on a bug.
func (p *project) digestOn(ctx context.Context, on *bug.Summary, period digest.Period) (*digest.Digest, error) {
	d, err := (&gatherer{project: p, on: on}).gather(ctx, period, postedLimit)
	return &d, err
}

// A gatherer collects what one digest's readers may know.
type gatherer struct {
	*project
	// on is the bug whose readers they are, or nil for those of the whole project.
	on *bug.Summary
	// admitted saves asking the tracker about a realm for each of its bugs.
	admitted map[digest.Readers]bool
}

func (g *gatherer) gather(ctx context.Context, period digest.Period, limit int) (digest.Digest, error) {
	g.admitted = map[digest.Readers]bool{}
	m := digest.Material{Project: g.Name, Period: period, Limit: limit, Unexplained: map[string]bool{}, Bugs: map[string]*digest.Bug{}}
	if err := g.readStore(ctx, &m); err != nil {
		return digest.Digest{}, err
	}
	for {
		d, keys := m.Compose()
		if len(keys) == 0 {
			return d, nil
		}
		for _, key := range keys {
			var err error
			if m.Bugs[key], err = g.current(ctx, key); err != nil {
				return digest.Digest{}, err
			}
		}
	}
}

func (g *gatherer) readStore(ctx context.Context, m *digest.Material) error {
	groups := map[string]bool{}
	for s, err := range store.All[state](ctx, g.Store, g.stateKey("").Partition) {
		if err != nil {
			return err
		}
		note := s.Record.Note
		if note.Key == "" || note.Gone {
			continue
		}
		if admitted, err := g.admits(ctx, note.Key, note.Readers); err != nil {
			return err
		} else if !admitted {
			continue
		}
		if m.Notes = append(m.Notes, note); note.Created.Before(m.Since) {
			continue
		}
		for _, key := range s.Groups {
			groups[key] = true
		}
		for _, text := range s.Record.Outcome.Symptoms {
			m.Unexplained[text] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		members, err := g.members(ctx, key)
		if err != nil {
			return err
		}
		for _, member := range members {
			m.Members = append(m.Members, member.Member)
		}
	}
	return nil
}

// admits reports whether the digest's readers are all among those of the named bug.
func (g *gatherer) admits(ctx context.Context, name string, r digest.Readers) (admitted bool, err error) {
	if admitted, known := g.admitted[r]; known {
		return admitted, nil
	}
	switch s := (&bug.Summary{ID: name, Key: name, Realm: r.Realm, Audience: r.Audience}); {
	case g.on == nil:
		admitted = g.isOneRepository() || g.isShared(ctx, s)
	case s.Realm == g.on.Realm:
		admitted = s.VisibleFrom(g.on)
	default:
		admitted, err = g.isPublic(ctx, s)
	}
	g.admitted[r] = admitted
	return admitted, err
}

// current returns a bug as the tracker has it now, or nil if the readers cannot see it.
func (g *gatherer) current(ctx context.Context, key string) (*digest.Bug, error) {
	s, err := g.otherBug(ctx, key)
	if err != nil || s == nil {
		return nil, err
	}
	// An original may be in another repository than the project's only one.
	if g.on == nil && g.isOneRepository() && s.Audience != bug.Open {
		if ours, err := g.inScope(ctx, s.ID); !ours {
			return nil, err
		}
	}
	if admitted, err := g.admits(ctx, s.ID, digest.Readers{Realm: s.Realm, Audience: s.Audience}); !admitted {
		return nil, err
	}
	b := &digest.Bug{Key: s.Key, URL: s.URL, Title: markup.Printable(redact.String(s.Title))}
	if len(s.Components) > 0 {
		b.Component = s.Components[0]
	}
	return b, nil
}

// requestNightlyDigest is the sweep's part.
func (p *project) requestNightlyDigest(ctx context.Context) error {
	if !p.Project.Digest.Write {
		return nil
	}
	key, today := p.digestKey(), dateOf(p.Now())
	if done, _, err := store.Load[string](ctx, p.Store, key); done == today || err != nil {
		return err
	}
	if err := p.requestDigest(ctx, ""); err != nil {
		return err
	}
	return store.Set(ctx, p.Store, key, today)
}

// requestDigest asks the standing bug to bring its digest up to date, for the sake of
// the bug with the key from, or else for the sweep.
func (p *project) requestDigest(ctx context.Context, from string) error {
	settings := p.Project.Digest
	if !settings.Write {
		return nil
	}
	name, ok := p.tracker.Name(settings.Bug, "")
	if !ok {
		return p.lacksStandingBug(from, fmt.Errorf("%q is not the key or the URL of a bug", settings.Bug))
	}
	standing, err := p.tracker.Bug(ctx, name)
	if isGone(err) {
		return p.lacksStandingBug(from, err)
	} else if err != nil {
		return err
	}
	r := triage.Request{Kind: triage.PostDigest, To: standing.ID, From: from, At: p.Now().UTC()}
	if from != "" {
		r.Kind = triage.MendDigest
	}
	if err := p.deliver(ctx, r); err != nil {
		return err
	}
	return p.queueLook(ctx, standing.ID, "the digest", 0)
}

// lacksStandingBug fails the sweep, which someone watches, but not another bug's look.
func (p *project) lacksStandingBug(from string, cause error) error {
	if from == "" {
		return fmt.Errorf("digest.bug must name a bug in the project's scope: %w", cause)
	}
	p.log.Warn("could not bring the digest up to date", zap.Error(cause))
	return nil
}

// tellDigest has the posted digest mended, if the bug has taken anything back.
func (l *look) tellDigest(ctx context.Context) error {
	note := l.state.Record.Note
	if l.state.Withdrawals == note.Withdrawals {
		return nil
	}
	if err := l.requestDigest(ctx, note.Key); err != nil {
		return err
	}
	l.state.Withdrawals = note.Withdrawals
	return l.save(ctx)
}
