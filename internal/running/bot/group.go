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
	"time"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A look writes its own bug's membership of a group, and queues a tally. The tally
// holds the group's lease, adds the members up, and queues looks at the original and at
// the members whose reports are out of date. So no look reads a group's members, ten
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

// A tally is a group as it is stored.
type tally struct {
	group.Group
	// OriginalID is empty if the original is gone or out of scope.
	OriginalID string `json:"originalId,omitempty"`
	// Readers is as in its members.
	Readers string `json:"readers,omitempty"`
	// FormerID is the original before that, whose comment on the outbreak has to go.
	FormerID string `json:"formerId,omitempty"`
	// Standing is that of the original.
	Standing string `json:"standing,omitempty"`
	// Departures counts the members that have left, each of which others must cease to count.
	Departures int `json:"departures,omitempty"`
	// Spread looks have been queued in the minute that began at SpreadAt.
	Spread   int       `json:"spread,omitempty"`
	SpreadAt time.Time `json:"spreadAt,omitzero"`
}

const (
	triggerGroup     = "a change to the bug's group"
	triggerDeparture = "a bug left its group"
	// spreadPerMinute keeps one group's looks within a tracker's rate limit.
	spreadPerMinute = 50
)

// edition changes whenever members' reports have to.
func (t *tally) edition() string {
	if t.Gist() == "" && t.Departures == 0 {
		return ""
	}
	return digestOf(t.Gist(), t.Standing, t.Departures)
}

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
		b := l.facts.Bug
		m := membership{plan.Memberships[key], b.URL, group.Key(b.Realm, b.Audience, ""), cmp.Or(l.facts.Groups[key], &group.Group{}).Edition}
		if err := store.Set(ctx, l.Store, l.memberKey(key, l.id), m); err != nil {
			return err
		}
	}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(keys, plan.Leads)))) {
		if err := l.queueTally(ctx, key, triggerGroup, 0); err != nil {
			return err
		}
	}
	l.state.Groups, l.state.Grouped = keys, current
	return l.save(ctx)
}

func (p *project) leaveGroups(ctx context.Context, id string, keys []string) error {
	for _, key := range keys {
		if err := p.Store.Delete(ctx, p.memberKey(key, id)); err != nil {
			return err
		}
		if err := p.queueTally(ctx, key, triggerDeparture, 0); err != nil {
			return err
		}
	}
	return nil
}

func (p *project) queueTally(ctx context.Context, key, trigger string, delay time.Duration) error {
	return p.Queue.Send(ctx, queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: p.Name}, Group: key, Trigger: trigger}, delay)
}

// tallyJob brings a group up to date with its members, and its bugs up to date with it.
func (p *project) tallyJob(ctx context.Context, job queue.Job) error {
	ctx, release, err := p.hold(ctx, "group/"+job.Group)
	if err != nil {
		return err
	}
	defer release()

	old, _, err := store.Load[tally](ctx, p.Store, p.groupKey(job.Group))
	if err != nil {
		return err
	}
	members, err := p.members(ctx, job.Group)
	if err != nil {
		return err
	}
	if len(members) == 0 {
		if err := errors.Join(p.listQuotable(ctx, old, false), p.lookAtOriginals(ctx, old.OriginalID)); err != nil {
			return err
		}
		return p.Store.Delete(ctx, p.groupKey(job.Group))
	}
	t := old
	t.Readers = members[0].Readers
	if job.Trigger == triggerDeparture {
		t.Departures++
	}
	if err := p.count(ctx, &t, job.Group, members); err != nil {
		return err
	}
	if t.Edition = t.edition(); t.OriginalID != old.OriginalID {
		t.FormerID = old.OriginalID
	}
	due := t.takeDue(members, p.Now())
	if err := store.Set(ctx, p.Store, p.groupKey(job.Group), t); err != nil {
		return err
	}
	if err := p.listQuotable(ctx, t, true); err != nil {
		return err
	}
	return p.spread(ctx, t, members, due)
}

func (p *project) members(ctx context.Context, key string) (all []membership, err error) {
	for m, err := range store.All[membership](ctx, p.Store, p.memberKey(key, "").Partition) {
		if err != nil {
			return nil, err
		}
		all = append(all, m)
	}
	return all, nil
}

// count adds the members up, and reads their original as it is now.
func (p *project) count(ctx context.Context, t *tally, key string, members []membership) error {
	var plain []group.Member
	for _, m := range members {
		plain = append(plain, m.Member)
	}
	t.Group, t.OriginalID, t.Standing = group.Tally(key, plain), "", ""
	if t.Gist() == "" {
		return nil
	}
	original, err := p.otherBug(ctx, t.Original)
	if err != nil || original == nil {
		return err
	}
	t.Standing = standing(original)
	inScope := slices.ContainsFunc(members, func(m membership) bool { return m.ID == original.ID })
	if !inScope {
		inScope, err = p.inScope(ctx, original.ID)
	}
	if err != nil || !inScope {
		return err
	}
	t.OriginalID = original.ID
	if _, err := p.deliver(ctx, triage.Request{Kind: triage.Lead, To: original.ID, Group: key}); err != nil {
		return err
	}
	// Whoever sees the original stay fresh learns that the group grows.
	if t.Last.IsZero() || t.Split() || group.Key(original.Realm, original.Audience, t.Print) != key {
		return nil
	}
	return p.noteSighting(ctx, triage.RecurrenceOf(original, t.Last, p.Project))
}

// takeDue returns the members that are out of date, as many as this minute has room for.
func (t *tally) takeDue(members []membership, now time.Time) []membership {
	if now.Sub(t.SpreadAt) >= time.Minute {
		t.Spread, t.SpreadAt = 0, now
	}
	// Whoever still waits for an answer comes first.
	open := slices.DeleteFunc(t.outOfDate(members), func(m membership) bool { return m.Closed })
	due := append(open, slices.DeleteFunc(t.outOfDate(members), func(m membership) bool { return !m.Closed })...)
	due = due[:min(len(due), spreadPerMinute-t.Spread)]
	t.Spread += len(due)
	return due
}

func (t *tally) outOfDate(members []membership) []membership {
	return slices.DeleteFunc(slices.Clone(members), func(m membership) bool { return m.Told == t.Edition })
}

// spread queues the looks that a tally calls for, and another tally if some must wait.
func (p *project) spread(ctx context.Context, t tally, members, due []membership) error {
	for _, m := range due {
		if err := p.queueLook(ctx, m.ID, triggerGroup, 0); err != nil {
			return err
		}
		if err := p.noteTold(ctx, t, m.ID); err != nil {
			return err
		}
	}
	if err := p.lookAtOriginals(ctx, t.FormerID, t.OriginalID); err != nil {
		return err
	}
	if len(t.outOfDate(members)) == len(due) {
		return nil
	}
	return p.queueTally(ctx, t.Key, triggerGroup, time.Minute)
}

// noteTold gives way to the member's own look, which queues another tally if it writes.
func (p *project) noteTold(ctx context.Context, t tally, id string) error {
	m, version, err := store.Load[membership](ctx, p.Store, p.memberKey(t.Key, id))
	if err != nil || version == 0 {
		return err
	}
	m.Told = t.Edition
	if _, err = store.Save(ctx, p.Store, p.memberKey(t.Key, id), m, version); errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}

func (p *project) lookAtOriginals(ctx context.Context, ids ...string) error {
	for _, id := range slices.Compact(ids) {
		if id == "" {
			continue
		}
		if err := p.queueLook(ctx, id, triggerGroup, 0); err != nil {
			return err
		}
	}
	return nil
}
