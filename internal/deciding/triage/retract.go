package triage

import (
	"regexp"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// DecideRetractions is the part of Decide that matters to a closed bug: it takes back what
// has ceased to be public, and tells its groups how it ended. It notifies nobody.
func DecideRetractions(f *Facts, p *config.Project, now time.Time) Plan {
	d := newDecision(f, p, now)
	assessor{d.others()}.assess()
	d.run(Report, reportFeature{decision: d}.replaceLessons)
	d.run(Report, retractor{d.others()}.retract)
	grouper{d.others()}.join()
	takeNote(d)
	return d.finish()
}

// retractor edits out of the bot's comments the bugs that have been restricted, moved
// or deleted since. It goes by the text on the tracker, so it also reaches what no
// look would write again: a muted bug's report, a replaced one, or a note of a change.
type retractor struct{ otherBugs }

const retractedLine = "Dejabug removed a line here, since it named a bug that not everyone can see."

// retract runs after the report is up to date, and lists the bugs that stay named.
func (r retractor) retract() {
	if !r.facts.Tracker.EditComments {
		return
	}
	for _, c := range r.bug.Comments {
		if !r.isSelf(c.Author) {
			continue
		}
		visible, hidden := r.namedIn(r.plannedBody(c))
		r.plan.Named = append(r.plan.Named, visible...)
		if len(hidden) > 0 && c.ID != "" {
			r.rewrite(c, r.without(r.plannedBody(c), hidden), "it names a bug that not everyone here can see")
		}
	}
}

// plannedBody returns a comment's text as the plan will leave it.
func (r retractor) plannedBody(c bug.Comment) string {
	if edit := last(r.plan.Actions, func(a Action) bool { return a.Op == EditComment && a.Value == c.ID }); edit != nil {
		return edit.Comment.Body
	}
	return c.Body
}

// namedIn returns the bugs that a report links to by name, and the names of those
// that it may not. Where links have labels, one without is part of a quotation.
func (r retractor) namedIn(body string) (visible []*bug.Summary, hidden []string) {
	for _, l := range r.linksIn(body) {
		name, onThisTracker := r.facts.Name(l.URL, r.bug.ID)
		if !onThisTracker || l.Label == "" && r.facts.Tracker.Syntax != bug.Plain {
			continue
		}
		if s := r.otherBug(name); s != nil && r.mayName(s) {
			visible = append(visible, s)
		} else {
			hidden = append(hidden, name)
		}
	}
	return visible, hidden
}

// without replaces the first line that has one of the names, and drops the others.
func (r retractor) without(body string, names []string) string {
	var quoted, lines []string
	for _, name := range names {
		quoted = append(quoted, regexp.QuoteMeta(name))
	}
	named := regexp.MustCompile(`(?i)\b(?:` + strings.Join(quoted, "|") + `)\b`)
	replacement := []string{r.render(plainText(retractedLine))}
	for line := range strings.SplitSeq(body, "\n") {
		if _, hidden := r.namedIn(line); len(hidden) > 0 || named.MatchString(markup.Text(r.facts.Tracker.Syntax, line)) {
			lines, replacement = append(lines, replacement...), nil
		} else {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// touches reports whether a report has had a retraction, or is due one.
func (r retractor) touches(c bug.Comment) bool {
	_, hidden := r.namedIn(c.Body)
	return len(hidden) > 0 || strings.Contains(markup.Text(r.facts.Tracker.Syntax, c.Body), retractedLine)
}

// retractNotes takes the verdicts out of the notes on an audience's report.
func (r retractor) retractNotes(audience bug.Audience) {
	for _, c := range r.bug.Comments {
		isNote := r.isSelf(c.Author) && strings.HasPrefix(c.Marker, notePrefix+reportMarker(audience)+"/")
		if isNote && strings.TrimSpace(markup.Text(r.facts.Tracker.Syntax, c.Body)) != changedWords {
			r.rewrite(c, r.render(plainText(changedWords)), "its source was restricted or deleted")
		}
	}
}

// rewrite edits a comment, in a batch of its own so that no other refusal holds it back.
func (r retractor) rewrite(c bug.Comment, body, why string) {
	defer func(batch string) { r.batch = batch }(r.batch)
	r.batch = "retract/" + c.ID
	r.act(Action{Op: EditComment, Value: c.ID, Why: why, Comment: bug.Draft{Marker: c.Marker, Body: body, Audience: c.Audience}})
}
