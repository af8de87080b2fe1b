package triage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// Only new data or a person's action is news. A report also changes when a release
// or a signature does, and that must notify nobody. The report's text cannot tell the
// two apart, so the record keeps a mark of each source as it was last judged.

// newsFinder tells whether anything that people did has changed an assessment.
type newsFinder struct{ *decision }

// markLength keeps the record of a bug with thousands of comments small.
const markLength = 8

// mark stands for a source as it is now, and for what people have said about it.
func (n newsFinder) mark(src Source) string {
	var read string
	if src.Kind != Paste {
		s := n.scan(src)
		read = fmt.Sprint(s.Result != nil, s.Result != nil && s.Result.Partial == "", s.Failure == nil || s.Retrying())
	}
	parts := [...]string{src.Key, src.Text, read, fmt.Sprint(n.record.Round, n.record.Rejected)}
	return noted(n.facts.Notes.marks, parts, func() string { return digest(parts[:]...)[:markLength] })
}

// markAll stands for several sources as they are now.
func (n newsFinder) markAll(sources []Source) string { return digest(n.marks(sources)...)[:markLength] }

func (n newsFinder) marks(sources []Source) (marks []string) {
	for _, src := range sources {
		marks = append(marks, n.mark(src))
	}
	return marks
}

// hasNews reports whether a source that bears on the report is not as it was last judged.
func (n newsFinder) hasNews(a *assessment) bool {
	posted := n.record.Reports[a.audience].Sources
	bears := func(src Source) bool {
		isIt := func(r reading) bool { return r.Key == src.Key }
		// Similar bugs are found from the description.
		return src.isDescription() || slices.Contains(posted, src.Key) ||
			slices.ContainsFunc(a.readings, isIt) || slices.ContainsFunc(a.unspoken, isIt)
	}
	isNew := func(src Source) bool { return n.isNew(a.audience, src) }
	taught := a.view.Lesson != nil && n.record.Lessons[a.audience] == "" && posted == nil
	return taught || a.lacks(posted) || slices.ContainsFunc(a.leftOut, isNew) ||
		slices.ContainsFunc(a.sources, func(src Source) bool { return bears(src) && isNew(src) })
}

// hasNewReading reports whether a source that shows anything is not as it was last judged.
func (n newsFinder) hasNewReading(a *assessment) bool {
	return slices.ContainsFunc(slices.Concat(a.readings, a.unspoken), func(r reading) bool {
		return n.isNew(a.audience, r.Source)
	})
}

// isNew goes by the record as the look found it, so every feature gets the same answer.
func (n newsFinder) isNew(audience bug.Audience, src Source) bool {
	return !slices.Contains(n.facts.Record.Judged[audience], n.mark(src)) && !n.judgedByOlderRelease(src)
}

// judgedByOlderRelease reports whether a release that kept no marks had its say on a source.
func (n newsFinder) judgedByOlderRelease(src Source) bool {
	if n.whyQuietUnasked() != "" || !cmp.Or(src.written, src.Added).Before(n.record.JudgedUntil) {
		return false
	}
	return src.Kind == Paste || n.scan(src).Inherited
}

// noteJudged records that the report has had its chance to speak of every source.
func (n newsFinder) noteJudged(a *assessment) {
	isReport := func(key string) bool { return strings.Contains(key, reportMarker(a.audience)+"/") }
	if n.whyQuiet() != "" || slices.ContainsFunc(slices.Collect(maps.Keys(n.record.Refused)), isReport) {
		return
	}
	if n.record.Judged == nil {
		n.record.Judged = map[bug.Audience][]string{}
	}
	n.record.Judged[a.audience] = n.marks(slices.Concat(a.sources, a.leftOut))
}
