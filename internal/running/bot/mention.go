package bot

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// When a bug is restricted, moved or deleted, nothing happens on the bugs whose
// reports name it, so no event brings a look at them. The store therefore keeps who
// names whom. Whoever finds that a named bug has changed queues those looks: a look
// at the bug itself, a look at any bug that names it, or the nightly audit.

// mentions are the reports that name one bug.
type mentions struct {
	ID string `json:"id"`
	// Seen stands for who could see the bug when they named it.
	Seen string `json:"seen"`
	// Projects are those of the bugs that name it. Each bug is an item of its own, so that
	// a look reads no more for a bug that a whole group names.
	Projects []string `json:"projects,omitempty"`
	// Round counts the recalls, each of which forgets the mentions before it.
	Round int `json:"round,omitempty"`
	// Public is set if any of them relies on strangers being able to read it.
	Public bool `json:"public,omitempty"`
	// Checked is when the audit last read the bug, or when it was first named.
	Checked time.Time `json:"checked"`
}

// A mention is one bug's. It may name the other no longer, which only costs a look.
type mention struct {
	By    bug.Ref `json:"by"`
	Round int     `json:"round,omitempty"`
}

const (
	triggerMention = "a change to a bug that the report names"
	// auditsPerNight bounds the audit's requests to the tracker.
	auditsPerNight = 500
)

// visibility stands for who can see a bug, which is nil if it is gone. It leaves out
// the realm, which the key implies and each project configures in its own way.
func visibility(s *bug.Summary) string {
	if s == nil {
		return "gone"
	}
	return strings.ToLower(s.Key) + " " + string(s.Audience)
}

// updateMentions edits a bug's mentions as store.Update does, and reports whether it saved them.
func (p *project) updateMentions(ctx context.Context, id string, edit func(*mentions) (bool, error)) (bool, error) {
	version, err := store.Update(ctx, p.Store, p.mentionsKey(id), func(m *mentions) (bool, error) {
		m.ID = id
		return edit(m)
	})
	return version != 0, err
}

// recall queues a look at each bug that names another, and forgets them: those that
// may go on naming it will say so again.
func (p *project) recall(ctx context.Context, m *mentions, except bug.Ref) error {
	if len(m.Projects) == 0 {
		return nil
	}
	for one, err := range store.All[mention](ctx, p.Store, p.mentionKey(m.ID, bug.Ref{}).Partition) {
		if err == nil && one.Round >= m.Round && one.By != except {
			err = p.Queue.Send(ctx, queue.Job{Kind: queue.Look, Bug: one.By, Trigger: triggerMention}, 0)
		}
		if err != nil {
			return err
		}
	}
	m.Projects, m.Public, m.Round = nil, false, m.Round+1
	return nil
}

// noteVisibility recalls a bug's mentions if who can see it has changed.
func (p *project) noteVisibility(ctx context.Context, id string, s *bug.Summary) error {
	_, err := p.updateMentions(ctx, id, func(m *mentions) (bool, error) {
		if len(m.Projects) == 0 || m.Seen == visibility(s) {
			return false, nil
		}
		return true, p.recall(ctx, m, bug.Ref{})
	})
	return err
}

// noteMentions stores that the bug in hand names others, and reports whether that is new.
func (l *look) noteMentions(ctx context.Context, named []*bug.Summary) (news bool, err error) {
	self := bug.Ref{Project: l.Name, ID: l.id}
	for _, s := range named {
		added, err := l.updateMentions(ctx, s.ID, func(m *mentions) (bool, error) {
			if m.Seen != visibility(s) {
				if err := l.recall(ctx, m, self); err != nil {
					return false, err
				}
				m.Seen, m.Checked = visibility(s), l.Now()
			}
			key, own := l.mentionKey(s.ID, self), mention{self, m.Round}
			stored, _, err := store.Load[mention](ctx, l.Store, key)
			if err != nil || stored == own && slices.Contains(m.Projects, l.Name) && (m.Public || !s.Public) {
				return false, err
			}
			// Saving these too makes a recall that has missed the new mention start again.
			m.Projects, m.Public = slices.Compact(slices.Sorted(slices.Values(append(m.Projects, l.Name)))), m.Public || s.Public
			return true, store.Set(ctx, l.Store, key, own)
		})
		if err != nil {
			return false, err
		}
		news = news || added
	}
	return news, nil
}

// auditMentions reads the named bugs again, those read longest ago first. It finds
// the changes that send no event and that no poll shows, such as a bug that is hidden
// from the bot, a repository that turns private, or any change outside the scope.
func (p *project) auditMentions(ctx context.Context) error {
	ctx, release, err := p.hold(ctx, "audit")
	if err != nil {
		return err
	}
	defer release()

	today := dateOf(p.Now())
	if done, _, err := store.Load[string](ctx, p.Store, p.auditKey()); done == today || err != nil {
		return err
	}
	var due []mentions
	for m, err := range store.All[mentions](ctx, p.Store, p.mentionsKey("").Partition) {
		if err != nil {
			return err
		}
		if dateOf(m.Checked) != today && slices.Contains(m.Projects, p.Name) {
			due = append(due, mentions{ID: m.ID, Checked: m.Checked, Public: m.Public})
		}
	}
	slices.SortFunc(due, func(a, b mentions) int { return a.Checked.Compare(b.Checked) })
	var errs []error
	for _, m := range due[:min(len(due), auditsPerNight)] {
		err := p.audit(ctx, m)
		if errs = append(errs, err); nearDeadline(ctx) || stopsSweep(ctx, err) {
			return errors.Join(errs...)
		}
	}
	return errors.Join(append(errs, store.Set(ctx, p.Store, p.auditKey(), today))...)
}

func (p *project) audit(ctx context.Context, named mentions) error {
	s, err := p.otherBug(ctx, named.ID)
	if err == nil && s != nil && named.Public {
		s.Public, err = p.isPublic(ctx, s)
	}
	if err != nil {
		return err
	}
	_, err = p.updateMentions(ctx, named.ID, func(m *mentions) (bool, error) {
		m.Checked = p.Now()
		if s != nil && m.Seen == visibility(s) && s.Public == named.Public {
			return true, nil
		}
		return true, p.recall(ctx, m, bug.Ref{})
	})
	return err
}

// site names the project's tracker, which several projects can share.
func (p *project) site() string {
	switch p.Kind() {
	case config.KindJira:
		return p.Jira.URL
	case config.KindGitHub:
		return p.GitHub.URL
	}
	return p.Bugzilla.URL
}
