package triage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/fingerprint"
	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// grouper joins the bug to the groups of its failures, and finds what those groups
// have to tell it. Package group says what a group is.
type grouper struct{ otherBugs }

const (
	// maxPrints bounds the groups that one bug is in, and so what a look reads.
	maxPrints = 5
	// maxOthers is how many other members a report names.
	maxOthers = 3
)

// A seenPrint is a print, and where the bug shows it.
type seenPrint struct {
	fingerprint.Print
	reading reading
	// leads is set if it is of its reading's first problem, and known if a signature names that.
	leads, known bool
}

func (a *assessment) hasPrint(text string) bool {
	return slices.ContainsFunc(a.prints, func(p seenPrint) bool { return p.Text == text })
}

// prints returns those of an assessment, the likeliest first. A passer-by's "me too"
// is often another failure, so only the reporter's and the team's sources count.
func (g grouper) prints(a *assessment) []seenPrint {
	var all []seenPrint
	for _, r := range slices.Concat(a.readings, a.unspoken) {
		for i, p := range r.report.Diagnosis.Problems {
			for _, found := range g.printsOf(r.report.Diagnosis, p) {
				seen := slices.ContainsFunc(all, func(s seenPrint) bool { return s.Text == found.Text })
				if !seen && len(all) < maxPrints && g.trust(r.Source) == Allowed {
					all = append(all, seenPrint{found, r, i == 0, p.Verdict() == diagnosis.Known})
				}
			}
		}
	}
	return g.withQuoted(a, all)
}

// printsOf returns a problem's prints. A signature does not part a bug from a group that
// its error already has, or a new catalogue would take away what the team has taught.
func (g grouper) printsOf(d diagnosis.Diagnosis, p diagnosis.Problem) []fingerprint.Print {
	prints, beneath := fingerprint.Of(d, diagnosis.Problem{Finding: p.Finding}), g.causePrints(d, p)
	if len(prints) == 0 {
		return beneath
	}
	return append(prints, slices.DeleteFunc(beneath[:min(len(beneath), maxPrints)], func(found fingerprint.Print) bool {
		return found.General || len(g.groupsOf(found.Text)) == 0
	})...)
}

// maxQuoting is how many of the reporter's texts, from the first, are searched for known prints.
const maxQuoting = 5

// withQuoted adds the prints of other bugs that the reporter quotes, in whatever form.
func (g grouper) withQuoted(a *assessment, all []seenPrint) []seenPrint {
	if !g.project.Report.Related {
		return all
	}
	known := g.quotablePrints()
	texts := slices.DeleteFunc(slices.Clone(a.sources), func(s Source) bool {
		return s.Kind != Paste || s.By.ID != g.bug.Reporter.ID
	})
	for _, src := range texts[max(len(texts)-maxQuoting, 0):] {
		result := g.scan(src).Result
		if len(known) == 0 || result == nil {
			continue
		}
		for _, text := range fingerprint.Find(echo.Strip(markup.Text(g.facts.Tracker.Syntax, src.Text)), known) {
			if len(all) < maxPrints && !slices.ContainsFunc(all, func(s seenPrint) bool { return s.Text == text }) {
				d := diagnosis.OfQuotation(result, text)
				r := reading{src, report.Source{Name: src.Name, By: src.By, Reporter: true, Diagnosis: d}}
				all = append(all, seenPrint{Print: fingerprint.Print{Text: text}, reading: r, leads: true})
			}
		}
	}
	return all
}

func (g grouper) quotablePrints() []string {
	known := g.quotable(g.keyOf(""))
	if g.bug.Audience != bug.Open {
		known = slices.Concat(known, g.quotable(group.Key(g.bug.Realm, bug.Open, "")))
	}
	return known
}

// sightings returns what the record keeps of the public prints that make groups.
func (g grouper) sightings() []group.Sighting {
	var all []group.Sighting
	for _, p := range g.public().prints {
		if p.General {
			continue
		}
		s := sightingOf(p.Print, p.reading.report.Diagnosis)
		known := last(g.facts.Record.Outcome.Sightings, func(old group.Sighting) bool { return old.Print == s.Print })
		s.News = known != nil && known.News || g.whyQuiet() == "" && newsFinder{g.decision}.isNew(bug.Open, p.reading.Source)
		all = append(all, s)
	}
	return all
}

func sightingOf(p fingerprint.Print, d diagnosis.Diagnosis) group.Sighting {
	status := d.Status()
	s := group.Sighting{
		Print: p.Text, Signature: p.Signature,
		Version: status.Version, From: cmp.Or(status.UpdatingFrom, status.UpdatedFrom), Platform: status.Platform,
	}
	if v := d.Result.Snapshot.Version; v != nil && v.ClusterID != "" {
		s.Cluster = digest(v.ClusterID)
	}
	return s
}

// keyOf returns the key of the group that the bug joins for a print.
func (g grouper) keyOf(text string) string { return group.Key(g.bug.Realm, g.bug.Audience, text) }

// join describes the bug to its groups, as the plan will leave it.
func (g grouper) join() {
	g.plan.Memberships, g.plan.Leads = map[string]group.Member{}, g.ledKeys()
	if !g.project.Report.Related {
		return
	}
	for _, s := range g.record.Outcome.Sightings {
		g.plan.Memberships[g.keyOf(s.Print)] = group.Member{
			ID: g.bug.ID, Key: g.bug.Key, Created: g.bug.Created, Closed: g.bug.Closed, ClosedAt: g.bug.ClosedAt.UTC(),
			DuplicateOf: g.markedOriginal(), Rejected: g.record.Rejected,
			Sighting: s, Lesson: learner{g}.ownLesson(s.Print), Forgot: g.record.Forgot,
		}
	}
}

// markedOriginal returns the key at the end of the bug's own chain of duplicates, or "".
func (g grouper) markedOriginal() string {
	if chain := g.chain(g.bug.DuplicateOf); len(chain) > 0 {
		return chain[len(chain)-1].Key
	}
	return g.bug.DuplicateOf
}

// groupsOf returns the groups that the bug may learn from about a print: its own, and
// for a restricted bug the unrestricted one too.
func (g grouper) groupsOf(text string) []*group.Group {
	if !g.project.Report.Related {
		return nil
	}
	var found []*group.Group
	for _, key := range slices.Compact([]string{g.keyOf(text), group.Key(g.bug.Realm, bug.Open, text)}) {
		if known := g.group(key); known != nil {
			found = append(found, known)
		}
	}
	return found
}

// consult gives an assessment the group that has most to tell it: one with a lesson,
// or else that of its likeliest failure.
func (g grouper) consult(a *assessment) {
	var from seenPrint
	for _, p := range a.prints {
		if p.General {
			continue
		}
		for _, known := range g.groupsOf(p.Text) {
			view := g.view(a, known)
			if !view.IsZero() && (a.view.IsZero() || view.Lesson != nil && a.view.Lesson == nil) {
				a.group, a.view, from = known, view, p
			}
		}
	}
	if a.view.IsZero() {
		return
	}
	// A paste that told its author nothing new now does.
	isFrom := func(r reading) bool { return r.Key == from.reading.Key }
	if !a.lead().Troubled() && !slices.ContainsFunc(a.readings, isFrom) {
		a.readings, a.unspoken = slices.Insert(a.readings, 0, from.reading), slices.DeleteFunc(a.unspoken, isFrom)
	}
	a.view.Leads = from.leads && isFrom(a.readings[0]) && len(a.lead().Problems) > 0 &&
		a.lead().Lead().Title() == from.reading.report.Diagnosis.Lead().Title()
}

// view returns what of a group the report may say.
func (g grouper) view(a *assessment, known *group.Group) report.Group {
	chain := g.chain(known.Original)
	rejects := func(s *bug.Summary) bool { return containsFold(g.record.Rejected, s.Key) }
	if slices.ContainsFunc(chain, rejects) {
		a.turnedDown = true
		return report.Group{}
	}
	view := report.Group{Print: known.Print, Signature: known.Signature, Marked: known.Marked, Dissent: known.Dissent}
	if l := known.Lesson; l != nil && !strings.EqualFold(l.Bug, g.bug.Key) && g.nameable(l.Bug) != nil {
		view.Lesson = l
	}
	if known.Signature && len(a.originals) > 0 {
		return report.Group{Lesson: view.Lesson} // the signature names a bug on this tracker itself
	}
	if g.isOriginal(known, chain) {
		view.Original = reportBug(chain[len(chain)-1])
	}
	others := slices.DeleteFunc(slices.Clone(known.Keys), func(key string) bool { return strings.EqualFold(key, g.bug.Key) })
	others = others[:min(len(others), maxOthers)]
	// A clone is the same report again.
	isClone := func(key string) bool { s := g.otherBug(key); return s != nil && g.isFamily(s) }
	view.Others = g.listed(slices.DeleteFunc(slices.Clone(others), isClone), maxOthers)
	if view.Size = known.Size - (len(others) - len(view.Others)); g.isCounted(known) {
		view.Size--
	}
	view.Size = max(view.Size, len(view.Others))
	return view
}

// isOriginal reports whether the end of a chain may be offered as this bug's original.
func (g grouper) isOriginal(known *group.Group, chain []*bug.Summary) bool {
	unfit := func(s *bug.Summary) bool { return !g.mayName(s) || g.isFamily(s) }
	if len(chain) == 0 || known.Split() || slices.ContainsFunc(chain, unfit) {
		return false
	}
	// Without marks it is the oldest open one, which a bug that has yet to be tallied may itself be.
	end := chain[len(chain)-1]
	return known.Marked > 0 || !end.Closed && (g.bug.Closed || !end.Created.After(g.bug.Created))
}

// isCounted reports whether a group's tally includes the bug in hand. Past the keys
// that it lists, the time of its newest member tells.
func (g grouper) isCounted(known *group.Group) bool {
	return known.Key == g.keyOf(known.Print) &&
		(containsFold(known.Keys, g.bug.Key) || known.Size > len(known.Keys) && !g.bug.Created.After(known.Last))
}

// nameable returns a member of a group, or nil if it may not be named. A tally may be
// out of date, so the tracker has the last word.
func (g grouper) nameable(key string) *bug.Summary {
	s := g.otherBug(key)
	if s == nil || !g.mayName(s) || containsFold(g.record.Rejected, key) {
		return nil
	}
	return s
}

// listed returns those of the first few keys that may be named.
func (g grouper) listed(keys []string, most int) []report.Bug {
	var bugs []report.Bug
	for _, key := range keys[:min(len(keys), most)] {
		if s := g.nameable(key); s != nil {
			bugs = append(bugs, reportBug(s))
		}
	}
	return bugs
}
