package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A tally is a group as it is stored.
type tally struct {
	group.Group
	// OriginalID is empty if the original is gone or out of scope.
	OriginalID string `json:"originalId,omitempty"`
	// Readers is as in its members.
	Readers string `json:"readers,omitempty"`
	// FormerID is a bug whose comment on the outbreak has to go, and FormerTeacher the key of one
	// whose lesson has changed. Each is kept until the looks that it calls for are queued.
	FormerID      string `json:"formerId,omitempty"`
	FormerTeacher string `json:"formerTeacher,omitempty"`
	// Standing is that of the original.
	Standing string `json:"standing,omitempty"`
	// Departures counts the members that have left, each of which others must cease to count.
	Departures int `json:"departures,omitempty"`
	// Counted is the group's last change that this tally, made at CountedAt, has dealt with in full.
	Counted   int64     `json:"counted,omitempty"`
	CountedAt time.Time `json:"countedAt,omitzero"`
	// Spread looks have been queued in the minute that began at SpreadAt.
	Spread   int       `json:"spread,omitempty"`
	SpreadAt time.Time `json:"spreadAt,omitzero"`
	// Resumes is when the tally is due that was queued for the members who have to wait.
	Resumes time.Time `json:"resumes,omitzero"`
}

const (
	// A tally reads every member, so a group that is larger than largeGroup waits for
	// pausePerMember between tallies. Those of a burst of reports then merge.
	largeGroup     = 100
	pausePerMember = 10 * time.Millisecond
)

// edition changes whenever members' reports have to.
func (t *tally) edition() string {
	if t.Gist() == "" && t.Departures == 0 {
		return ""
	}
	return digestOf(t.Gist(), t.Standing, t.Departures)
}

// hostID is that of the bug that is told of an outbreak.
func (t *tally) hostID() string { return cmp.Or(t.IDs[t.Host], t.OriginalID) }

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
	_, change, err := store.Load[time.Time](ctx, p.Store, p.groupChangeKey(job.Group))
	if err != nil || job.Tally == queue.AfterChange && change == old.Counted {
		return err
	}
	pause := time.Duration(old.Size)*pausePerMember - p.Now().Sub(old.CountedAt)
	if job.Tally == queue.AfterChange && old.Size > largeGroup && pause > 0 {
		return p.Queue.Send(ctx, job, max(pause, time.Second))
	}
	return p.recount(ctx, job, old, change)
}

func (p *project) recount(ctx context.Context, job queue.Job, old tally, change int64) error {
	members, err := p.members(ctx, job.Group)
	if err != nil {
		return err
	}
	if len(members) == 0 {
		if err := errors.Join(p.listQuotable(ctx, old, false), p.lookAtOriginals(ctx, old.hostID(), old.OriginalID)); err != nil {
			return err
		}
		return errors.Join(p.Store.Delete(ctx, p.groupKey(job.Group)), p.Store.Delete(ctx, p.groupChangeKey(job.Group)))
	}
	t := old
	t.Readers = members[0].Readers
	if job.Tally == queue.AfterDeparture {
		t.Departures++
	}
	if err := p.count(ctx, &t, job.Group, members); err != nil {
		return err
	}
	// An outbreak's comment stays where it begins, so a look's own tally leaves it to a queued one,
	// by when the bugs that were filed together have had their looks.
	widespread := t.Clusters >= group.OutbreakSize
	if t.Outbreak = widespread && (old.Outbreak || job.Tally != queue.WithinLook); widespread && !t.Outbreak {
		if err := p.Queue.Send(ctx, p.tallyOf(job.Group, queue.ToSpread), 0); err != nil {
			return err
		}
	}
	if t.Edition = t.edition(); t.hostID() != old.hostID() {
		t.FormerID = old.hostID()
	}
	if old.Lesson != nil && old.Lesson.Digest() != t.Lesson.Digest() {
		t.FormerTeacher = old.Lesson.Bug
	}
	due, waiting := t.takeDue(members, p.Config.Limits.GroupLooks, p.Now())
	if err := store.Set(ctx, p.Store, p.groupKey(job.Group), t); err != nil {
		return err
	}
	if err := errors.Join(p.listQuotable(ctx, t, true), p.spread(ctx, t, members, due)); err != nil {
		return err
	}
	if waiting {
		if err := p.resumeLater(ctx, &t); err != nil {
			return err
		}
	}
	t.Counted, t.CountedAt, t.FormerID, t.FormerTeacher = change, p.Now(), "", ""
	return store.Set(ctx, p.Store, p.groupKey(job.Group), t)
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
		m.Incumbent = t.Outbreak && m.Key == t.OutbreakOn()
		plain = append(plain, m.Member)
	}
	forgot := t.Forgot
	t.Group, t.OriginalID, t.Standing = group.Tally(key, plain), "", ""
	t.Forget(forgot) // the bug on which the team said so may have left
	if t.Gist() == "" {
		return nil
	}
	original, err := p.otherBug(ctx, t.Original)
	if err != nil || original == nil {
		return err
	}
	t.Standing = standing(original)
	inScope := hasMember(members, original.ID)
	if !inScope {
		inScope, err = p.inScope(ctx, original.ID)
	}
	if err != nil || !inScope {
		return err
	}
	t.OriginalID = original.ID
	if err := p.deliver(ctx, triage.Request{Kind: triage.Lead, To: original.ID, Group: key}); err != nil {
		return err
	}
	// Whoever sees the original stay fresh learns that the group grows.
	if t.Last.IsZero() || t.Split() || group.Key(original.Realm, original.Audience, t.Print) != key {
		return nil
	}
	return p.noteSighting(ctx, triage.RecurrenceOf(original, t.Last, p.Project))
}

// takeDue returns the members that are out of date, as many as this minute has room for,
// and whether others have to wait.
func (t *tally) takeDue(members []membership, perMinute int, now time.Time) (due []membership, waiting bool) {
	if now.Sub(t.SpreadAt) >= time.Minute {
		t.Spread, t.SpreadAt = 0, now
	}
	// Whoever still waits for an answer comes first.
	var open, closed []membership
	for _, m := range members {
		switch {
		case m.Told == t.Edition:
		case m.Closed:
			closed = append(closed, m)
		default:
			open = append(open, m)
		}
	}
	outOfDate := slices.Concat(open, closed)
	due = outOfDate[:min(len(outOfDate), max(perMinute-t.Spread, 0))]
	t.Spread += len(due)
	return due, len(due) < len(outOfDate)
}

// spread queues the looks that a tally calls for.
func (p *project) spread(ctx context.Context, t tally, members, due []membership) error {
	for _, m := range due {
		if err := p.queueLook(ctx, m.ID, triggerGroup, 0); err != nil {
			return err
		}
		if err := p.noteTold(ctx, t, m.ID); err != nil {
			return err
		}
	}
	return errors.Join(p.lookAtOriginals(ctx, t.FormerID, t.hostID(), t.OriginalID), p.lookAtLearners(ctx, t.FormerTeacher, members))
}

// resumeLater queues a tally for the next minute, unless one is on its way. Each tally
// of a burst would otherwise start a series of its own.
func (p *project) resumeLater(ctx context.Context, t *tally) error {
	const clocksDiffer = 10 * time.Second
	if t.Resumes.Sub(p.Now()) > clocksDiffer {
		return nil
	}
	t.Resumes = p.Now().Add(time.Minute)
	return p.Queue.Send(ctx, p.tallyOf(t.Key, queue.ToSpread), time.Minute)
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

// lookAtLearners reaches the reports that carry a bug's lesson, though they are no member's.
// A restricted bug or source learns from a group that it may not join.
func (p *project) lookAtLearners(ctx context.Context, teacher string, members []membership) error {
	if teacher == "" {
		return nil
	}
	s, err := p.otherBug(ctx, teacher)
	if err != nil || s == nil { // its mentions are recalled when it goes
		return err
	}
	for one, err := range store.All[mention](ctx, p.Store, p.mentionKey(s.ID, bug.Ref{}).Partition) {
		if err == nil && one.By.Project == p.Name && !hasMember(members, one.By.ID) {
			err = p.queueLook(ctx, one.By.ID, triggerMention, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func hasMember(members []membership, id string) bool {
	return slices.ContainsFunc(members, func(m membership) bool { return m.ID == id })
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
