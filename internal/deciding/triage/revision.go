package triage

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A PostedReport is the last version of a report that was written.
type PostedReport struct {
	Revision int `json:"revision"`
	// Digest stands for its text, and Verdict for its conclusion, if it has one.
	Digest  string `json:"digest,omitempty"`
	Verdict string `json:"verdict,omitempty"`
	// Sources are the keys of the results that it was made from.
	Sources []string `json:"sources,omitempty"`
	// Before is the version to go back to, should the write fail. It has no
	// Digest, since a write that seemed to fail may have changed the text.
	Before *PostedReport `json:"before,omitempty"`
}

// verdictLength keeps markers short, since some trackers show them.
const verdictLength = 6

func (p PostedReport) next(verdict, text string, sources []string) PostedReport {
	next := PostedReport{Revision: p.Revision + 1, Digest: digest(text), Sources: sources}
	if verdict != "" {
		next.Verdict = digest(verdict)[:verdictLength]
	}
	if p.Revision > 0 {
		next.Before = &PostedReport{Revision: p.Revision, Verdict: p.Verdict, Sources: p.Sources}
	}
	return next
}

// marker holds enough for a bot that lost its record to carry on.
func (p PostedReport) marker(audience bug.Audience) string {
	return strings.TrimSuffix(fmt.Sprintf("%s/%d-%s", reportMarker(audience), p.Revision, p.Verdict), "-")
}

// postedAs undoes marker.
func postedAs(marker string) PostedReport {
	number, verdict, _ := strings.Cut(path.Base(marker), "-")
	revision, _ := strconv.Atoi(number)
	return PostedReport{Revision: max(revision, 1), Verdict: verdict}
}

func reportMarker(audience bug.Audience) string {
	if audience == bug.Open {
		return "report/open"
	}
	return "report/" + digest(string(audience))
}

// existingReport returns the comment that holds an audience's report, or nil.
func (d *decision) existingReport(audience bug.Audience) *bug.Comment {
	return last(d.bug.Comments, func(c bug.Comment) bool {
		return d.isSelf(c.Author) && strings.HasPrefix(c.Marker, reportMarker(audience)+"/")
	})
}

// A revision is a report that is about to be written.
type revision struct {
	PostedReport
	audience bug.Audience
	existing *bug.Comment
	// note announces a change of verdict.
	text, note markup.Doc
}

// writeReport posts or edits a report that has changed, and reports whether it did.
func (d *decision) writeReport(r revision) bool {
	marker, audience := r.marker(r.audience), r.audience
	if r.existing != nil {
		// A restriction that a person put on a public report stays.
		audience = cmp.Or(audience, r.existing.Audience)
	}
	draft := bug.Draft{Marker: marker, Body: d.render(r.text), Audience: audience}
	// Rather than post a late report on old facts, the next look decides afresh.
	write := Action{Op: AddComment, Key: marker, Comment: draft, IfQuiet: true}
	news := d.isNews(r)
	switch {
	case r.Before == nil:
		write.Why = "there is something to report"
		return d.whyQuiet() == "" && d.act(write)
	case r.existing == nil || r.existing.Audience != audience || !d.facts.Tracker.EditComments:
		// Someone deleted the report or gave it to others, or the tracker cannot change it.
		write.Why = "the verdict changed"
		return news && d.act(write)
	}
	write.Op, write.Value, write.Why = EditComment, r.existing.ID, "the report changed"
	if !d.act(write) {
		return false
	}
	if news && r.Verdict != "" {
		d.say("note/"+marker, audience, r.note, "the verdict changed, and an edit notifies nobody")
	}
	return true
}

// verdictsPerDay bounds the comments that a wavering verdict can cause.
const verdictsPerDay = 5

// isNews reports whether a revision is worth notifying people about.
func (d *decision) isNews(r revision) bool {
	// A verdict that a command has just removed needs no second announcement.
	answered := r.Verdict == "" && len(d.answers) > 0 && d.mayWrite(Commands)
	if r.Before == nil || r.Verdict == r.Before.Verdict || answered || d.whyQuiet() != "" {
		return false
	}
	recent := 0
	for _, c := range d.bug.Comments {
		if d.isSelf(c.Author) && strings.Contains(c.Marker, reportMarker(r.audience)+"/") && d.now.Sub(c.Created) < config.Day {
			recent++
		}
	}
	return recent < verdictsPerDay
}
