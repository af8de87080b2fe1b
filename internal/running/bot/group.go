package bot

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A look writes its own bug's membership of a group, and queues a tally. The tally
// holds the group's lease, adds the members up, and queues looks at the original and at
// the members whose reports are out of date. So no look reads a large group, ten
// reports at one moment make one group, and any of these jobs may be done twice.

// A membership is a member as it is stored.
type membership struct {
	group.Member
	URL string `json:"url"`
	// Readers is the key of the empty print for the bug's readers.
	Readers string `json:"readers"`
	// Told is the edition of the group that the bug has seen, or has a look queued for.
	Told string `json:"told,omitempty"`
}

const triggerGroup = "a change to the bug's group"

// standing stands for what other bugs' reports and keywords take from an original.
func standing(s *bug.Summary) string {
	return digestOf(s.Key, s.Status, s.Resolution, s.DuplicateOf, s.FixVersions, s.Audience)
}

func digestOf(values ...any) string {
	data, _ := json.Marshal(values) // they are plain data
	return fmt.Sprintf("%.10x", sha256.Sum256(data))
}

// group returns a group's tally, or nil if it has no members.
func (p *project) group(ctx context.Context, key string) (*group.Group, error) {
	t, version, err := store.Load[tally](ctx, p.Store, p.groupKey(key))
	if version == 0 {
		return nil, err
	}
	return &t.Group, nil
}

// joinGroups stores the bug's memberships, if they or its standing have changed.
func (l *look) joinGroups(ctx context.Context, plan triage.Plan) error {
	if plan.Memberships == nil {
		return nil
	}
	if err := l.lookAtStrays(ctx); err != nil {
		return err
	}
	current := digestOf(plan.Memberships, plan.Leads, standing(&l.facts.Bug.Summary))
	if current == l.state.Grouped || len(plan.Memberships)+len(plan.Leads)+len(l.state.Groups) == 0 {
		return nil
	}
	keys := slices.Sorted(maps.Keys(plan.Memberships))
	left := slices.DeleteFunc(slices.Clone(l.state.Groups), func(key string) bool { return slices.Contains(keys, key) })
	// The state names a group before the bug is in it, so that no crash can leave it there for good.
	l.state.Groups, l.state.Grouped = slices.Concat(keys, left), ""
	if err := errors.Join(l.save(ctx), l.leaveGroups(ctx, l.id, left)); err != nil {
		return err
	}
	for _, key := range keys {
		b, seen := l.facts.Bug, cmp.Or(l.facts.Groups[key], &group.Group{})
		m := membership{plan.Memberships[key], b.URL, group.Key(b.Realm, b.Audience, ""), seen.Edition}
		if err := store.Set(ctx, l.Store, l.memberKey(key, l.id), m); err != nil {
			return err
		}
	}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(keys, plan.Leads)))) {
		if err := l.noteChange(ctx, key); err != nil {
			return err
		}
	}
	l.state.Groups, l.state.Grouped = keys, current
	return l.save(ctx)
}

// lookAtStrays queues a look at each member that this one found gone, or with other readers
// than its group has. No poll shows a bug that has been hidden from the bot.
func (l *look) lookAtStrays(ctx context.Context) error {
	for _, g := range l.facts.Groups {
		for name, id := range cmp.Or(g, &group.Group{}).IDs {
			s, read := l.facts.Bugs[name]
			if !read || id == l.id || s != nil && group.Key(s.Realm, s.Audience, g.Print) == g.Key {
				continue
			}
			if err := l.queueLook(ctx, id, triggerGroup, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *project) leaveGroups(ctx context.Context, id string, keys []string) error {
	for _, key := range keys {
		if err := p.Store.Delete(ctx, p.memberKey(key, id)); err != nil {
			return err
		}
		if err := p.Queue.Send(ctx, p.tallyOf(key, queue.AfterDeparture), 0); err != nil {
			return err
		}
	}
	return nil
}

// youngGroup is the size up to which a look does its group's tally itself. A queued one
// may wait behind a burst of reports, which would all be posted without their group.
const youngGroup = 3

// noteChange asks for a tally. The version of the item that it writes tells one change
// from the next, so a tally that finds none new has nothing to do.
func (l *look) noteChange(ctx context.Context, key string) error {
	if err := store.Set(ctx, l.Store, l.groupChangeKey(key), l.Now()); err != nil {
		return err
	}
	if known := l.facts.Groups[key]; known == nil || known.Size < youngGroup {
		if err := l.tallyJob(ctx, l.tallyOf(key, queue.WithinLook)); !errors.Is(err, store.ErrHeld) {
			return err
		}
	}
	return l.Queue.Send(ctx, l.tallyOf(key, queue.AfterChange), 0)
}

func (p *project) tallyOf(key string, occasion queue.Tally) queue.Job {
	return queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: p.Name}, Group: key, Tally: occasion, Trigger: triggerGroup}
}
