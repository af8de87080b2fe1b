package triage

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	weekly "github.com/dejabug/dejabug/internal/deciding/digest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// This file is the digest's part in a look: the note that every bug leaves for it, and
// the weekly comment on the standing bug.

// noteTaker writes the bug's note, from its unrestricted sources and comments alone.
type noteTaker struct {
	*decision
	note *weekly.Note
}

// takeNote runs last, so that the note shows the bug as the plan will leave it.
func takeNote(d *decision) {
	n, old := noteTaker{d, &d.record.Note}, d.facts.Record.Note
	n.note.Key, n.note.Created, n.note.Gone = d.bug.Key, d.bug.Created.UTC(), false
	n.note.Readers = weekly.Readers{Realm: d.bug.Realm, Audience: d.bug.Audience}
	if d.public().lacks(d.facts.Record.Outcome.Sources) {
		n.note.Offered, n.note.ToDo = weekly.Offers{}, weekly.ToDo{}
		n.note.Withdrawals++
	} else if old.Key != "" && old.Readers != n.note.Readers {
		n.note.Withdrawals++
	}
	n.noteAnswer()
	n.note.Verdicts = slices.Concat(n.onDuplicate(), n.onComponent(), n.onBlocker())
	switch {
	case d.bug.Closed || d.isStanding():
		n.note.ToDo = weekly.ToDo{}
	case !d.public().scanning:
		n.note.ToDo = weekly.ToDo{Blocker: n.blockerStage(), ImpactAsked: n.impactAsked(), Waiting: n.waitingSince()}
		if d.whySettled() == "" && !d.record.Muted {
			n.noteDuplicate()
			n.noteComponent()
		}
		n.noteOffers()
	}
}

// noteAnswer times the first report from the last source or command before it.
func (n noteTaker) noteAnswer() {
	n.note.Answered, n.note.Took = time.Time{}, 0
	i := slices.IndexFunc(n.bug.Comments, func(c bug.Comment) bool {
		return n.isSelf(c.Author) && c.Audience == bug.Open && strings.HasPrefix(c.Marker, reportMarker(bug.Open)+"/")
	})
	if i < 0 {
		return
	}
	answered, asked := n.bug.Comments[i].Created, []time.Time{n.bug.Created}
	for _, src := range n.public().sources {
		asked = append(asked, src.Added)
	}
	for _, c := range n.record.Commands {
		asked = append(asked, c.At)
	}
	n.note.Answered = answered.UTC()
	if asked = slices.DeleteFunc(asked, answered.Before); len(asked) > 0 {
		n.note.Took = answered.Sub(slices.MaxFunc(asked, time.Time.Compare))
	}
}

func (n noteTaker) noteDuplicate() {
	todo := &n.note.ToDo
	if original := (blockerFeature{n.decision}).original(); original != nil {
		todo.Original, todo.Evidence = original.Key, weekly.SameError
		if n.public().lead().Verdict == diagnosis.Known {
			todo.Evidence = weekly.SameSignature
		}
		return
	}
	// The report has fetched all that this needs, even if it then named no bug.
	trial := *n.decision
	trial.plan = Plan{Document: n.plan.Document}
	if alike := related(&trial); len(alike) > 0 {
		todo.Original, todo.Evidence = alike[0].Key, weekly.SimilarWords
	}
}

func (n noteTaker) noteComponent() {
	lead := n.public().lead().Lead()
	overruled := slices.ContainsFunc(n.onComponent(), func(v weekly.Verdict) bool { return !v.Accepted })
	if lead.Component != "" && isSure(lead) && !overruled && !(routeFeature{n.decision}).isIn(lead.Component) &&
		n.trust(n.public().readings[0].Source) == Allowed {
		n.note.ToDo.Component = lead.Component
	}
}

func (n noteTaker) blockerStage() weekly.Stage {
	b, k := blockerFeature{n.decision}, n.project.Keywords
	switch marked := n.bug.HasKeyword(k.UpgradeBlocker); {
	case n.bug.HasKeyword(k.UpdatesBlocked) || marked && b.inherited(k.UpgradeBlocker):
	case marked && b.impactKeyword() == k.ImpactProposed:
		return weekly.Assessed
	case marked:
		return weekly.Marked
	case !n.record.Muted && b.blockerRemark() != "":
		return weekly.Suggested
	}
	return ""
}

func (n noteTaker) impactAsked() time.Time {
	b, keyword := blockerFeature{n.decision}, n.project.Keywords.ImpactRequested
	asked := n.lastAdded(keyword).At
	answered := slices.ContainsFunc(n.bug.Comments, func(c bug.Comment) bool {
		return c.Created.After(asked) && c.Author.ID == n.bug.Assignee.ID && n.isOpenWord(c)
	})
	if b.impactKeyword() != keyword || b.inherited(keyword) || answered {
		return time.Time{}
	}
	return asked.UTC()
}

func (n noteTaker) isOpenWord(c bug.Comment) bool {
	return c.Audience == bug.Open && n.isPerson(c.Author) && !isBoilerplate(n.decision, c)
}

// waitingSince returns the time of the reporter's last word, if nobody has replied to it
// or asked for more.
func (n noteTaker) waitingSince() time.Time {
	reporter, spoke := n.bug.Reporter, n.bug.Created
	latest := last(n.bug.Comments, n.isOpenWord)
	if latest != nil && latest.Author.ID == reporter.ID {
		spoke = latest.Created
	}
	for _, a := range n.bug.Attachments {
		if a.Author.ID == reporter.ID && a.Audience == bug.Open && !a.Undecided.After(n.now) && a.Created.After(spoke) {
			spoke = a.Created
		}
	}
	ask := n.ownComment(askMarker)
	replied := latest != nil && latest.Author.ID != reporter.ID && !latest.Created.Before(spoke)
	owes := ask != nil && ask.Created.After(spoke) || staleFeature{n.decision}.infoRequestedAfter(spoke) ||
		slices.ContainsFunc(n.bug.NeedInfo, func(u bug.User) bool { return u.ID == reporter.ID })
	if replied || owes || !n.isPerson(reporter) || reporter.ID == n.bug.Assignee.ID || n.whySettled() != "" {
		return time.Time{}
	}
	return spoke.UTC()
}

// maxOffers bounds the originals that a note remembers.
const maxOffers = 10

// noteOffers remembers what the posted report suggests.
func (n noteTaker) noteOffers() {
	if n.note.Answered.IsZero() {
		return
	}
	offered, todo := &n.note.Offered, n.note.ToDo
	keys := slices.Clone(offered.Originals)
	for _, r := range n.plan.Report.Related {
		keys = append(keys, r.Key)
	}
	if todo.Original != "" {
		keys = append(keys, todo.Original)
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	offered.Originals = keys[:min(len(keys), maxOffers)]
	if todo.Component != "" && todo.Component != offered.Component {
		offered.Component, offered.From = todo.Component, strings.Join(n.bug.Components, ",")
	}
	offered.Blocker = offered.Blocker || todo.Blocker == weekly.Suggested || n.record.Blocker.Source != ""
}

func verdict(on weekly.Suggestion, accepted bool, at time.Time) []weekly.Verdict {
	return []weekly.Verdict{{On: on, Accepted: accepted, At: at.UTC()}}
}

// command returns the last time that a command was carried out, or nil.
func (n noteTaker) command(verb string) *RanCommand {
	return last(n.record.Commands, func(c RanCommand) bool { return c.Done && c.Verb == verb })
}

func (n noteTaker) onDuplicate() []weekly.Verdict {
	offered, refusal := n.note.Offered.Originals, n.command("not-duplicate")
	isDuplicate := n.bug.Closed && n.bug.DuplicateOf != ""
	isOffered := func(s *bug.Summary) bool { return containsFold(offered, s.Key) }
	switch {
	case n.note.Answered.IsZero():
	case isDuplicate && slices.ContainsFunc(n.record.Outcome.Fired, func(f Fired) bool { return f.Agreed }),
		isDuplicate && offered != nil && slices.ContainsFunc(n.others().chain(n.bug.DuplicateOf), isOffered):
		return verdict(weekly.OfDuplicate, true, n.bug.ClosedAt)
	case refusal != nil && len(n.record.Rejected) > 0:
		return verdict(weekly.OfDuplicate, false, refusal.At)
	case isDuplicate && offered != nil:
		return verdict(weekly.OfDuplicate, false, n.bug.ClosedAt)
	}
	return nil
}

func (n noteTaker) onComponent() []weekly.Verdict {
	offered := n.note.Offered
	move := last(n.bug.History, func(c bug.Change) bool { return c.Field == bug.Component })
	if offered.Component == "" || move == nil || strings.Join(n.bug.Components, ",") == offered.From {
		return nil
	}
	return verdict(weekly.OfComponent, routeFeature{n.decision}.isIn(offered.Component), move.At)
}

// onBlocker goes by people's last word on the keyword. Taking it off a closed bug is only tidying.
func (n noteTaker) onBlocker() []weekly.Verdict {
	if !n.note.Offered.Blocker {
		return nil
	}
	k := n.project.Keywords
	var words []weekly.Verdict
	for _, c := range n.bug.History {
		takenUp := adds(c, k.UpgradeBlocker) || adds(c, k.ImpactRequested) || adds(c, k.ImpactProposed) || adds(c, k.UpdatesBlocked)
		takenOff := removes(c, k.UpgradeBlocker) && (!n.bug.Closed || c.At.Before(n.bug.ClosedAt))
		if n.isPerson(c.By) && (takenUp || takenOff) {
			words = append(words, verdict(weekly.OfBlocker, takenUp, c.At)...)
		}
	}
	for _, verb := range []string{"upgrade-blocker", "impact-statement", "remove-upgrade-blocker"} {
		if c := n.command(verb); c != nil {
			words = append(words, verdict(weekly.OfBlocker, !strings.HasPrefix(verb, "remove-"), c.At)...)
		}
	}
	slices.SortStableFunc(words, func(a, b weekly.Verdict) int { return a.At.Compare(b.At) })
	return words[max(len(words)-1, 0):]
}

// A PostedDigest is what the standing bug's record keeps of its newest digest.
type PostedDigest struct {
	// Served stands for the last requests for one, so that other looks gather nothing.
	Served string `json:"served,omitempty"`
	// Week is the start of its marker.
	Week string `json:"week,omitempty"`
	weekly.Period
}

// digestPoster posts one digest a week on the standing bug. Until the next, each request
// brings that one up to date by an edit, which is how a later restriction leaves its
// counts as well as its lines. Older ones could not be kept true, so they are emptied.
type digestPoster struct{ *decision }

const (
	digestPrefix = "digest/"
	week         = 7 * config.Day
)

// isStanding reports whether the bug is the one that gets the weekly digest.
func (d *decision) isStanding() bool {
	if !d.project.Digest.Write {
		return false
	}
	name, ok := d.facts.Name(d.project.Digest.Bug, "")
	return ok && containsFold([]string{d.bug.ID, d.bug.Key}, name)
}

func (p digestPoster) keepDigest() {
	if !p.isStanding() {
		return
	}
	nightly, mends := p.requests(PostDigest), p.requests(MendDigest)
	posted, served := &p.record.Digest, digest(fmt.Sprint(nightly, mends))
	if len(nightly) == 0 || posted.Served == served {
		return
	}
	// Only the sweep begins a week, so that the digest comes at the sweep's hour.
	if this := digestPrefix + date(p.project.Digest.WeekOf(nightly[0].At)); this > posted.Week && !p.record.Muted {
		p.beginWeek(this)
	}
	if posted.Served = served; posted.Week != "" {
		p.write(*posted)
	}
}

func (p digestPoster) beginWeek(marker string) {
	posted := &p.record.Digest
	p.record.Said = slices.DeleteFunc(slices.Clone(p.record.Said), func(said string) bool { return said == posted.Week })
	since := p.now.Add(-week)
	if posted.Until.Before(since) && since.Sub(posted.Until) < week {
		since = posted.Until // A late digest leaves no gap.
	}
	posted.Week, posted.Period = marker, weekly.Period{Since: since.UTC(), Until: p.now.UTC()}
}

func (p digestPoster) write(posted PostedDigest) {
	isDigest := func(c bug.Comment) bool { return p.isSelf(c.Author) && strings.HasPrefix(c.Marker, digestPrefix) }
	existing := last(p.bug.Comments, func(c bug.Comment) bool { return isDigest(c) && strings.HasPrefix(c.Marker, posted.Week) })
	switch said := slices.Contains(p.record.Said, posted.Week); {
	case existing == nil && (said || p.record.Muted), existing != nil && !p.facts.Tracker.EditComments:
		return
	case p.facts.Digest == nil || !p.facts.Digest.Until.Equal(posted.Until):
		p.plan.Needs.Digest = &posted.Period
		return
	}
	body := p.render(p.facts.Digest.Doc())
	draft := bug.Draft{Marker: posted.Week + "/" + digest(body)[:verdictLength], Body: body}
	if existing == nil && p.act(Action{Op: AddComment, Key: posted.Week, Comment: draft, Why: "the weekly digest is due"}) {
		p.record.Said = append(p.record.Said, posted.Week)
	} else if existing != nil && existing.Marker != draft.Marker {
		p.edit(*existing, draft, "the digest has changed")
	}
	const emptied = "/emptied"
	for _, c := range p.bug.Comments {
		if isDigest(c) && p.facts.Tracker.EditComments && !strings.HasPrefix(c.Marker, posted.Week) && !strings.HasSuffix(c.Marker, emptied) {
			text := plainText("Dejabug's digest of " + date(c.Created) + " has given way to a newer one.")
			p.edit(c, bug.Draft{Marker: c.Marker + emptied, Body: p.render(text)}, "a newer digest replaces it")
		}
	}
}

func (p digestPoster) edit(c bug.Comment, draft bug.Draft, why string) {
	draft.Audience = c.Audience
	p.act(Action{Op: EditComment, Key: draft.Marker, Value: c.ID, Comment: draft, Why: why})
}
