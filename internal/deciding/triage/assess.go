package triage

import (
	"maps"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// An assessment is what the sources of one audience say about a bug.
type assessment struct {
	audience bug.Audience
	// sources are those within the limit, and leftOut the rest.
	sources, leftOut []Source
	// read is unset when the bot is leaving the sources alone.
	read bool
	// readings are ranked, and the first decides the verdict.
	readings []reading
	// originals holds the bugs that the findings name, by URL.
	originals map[string]report.Bug
	// scanning is set while a source has yet to be read.
	scanning bool
}

// A reading is a source, and what came of it.
type reading struct {
	Source
	report report.Source
}

// lead returns the result that decides the verdict, or an empty one.
func (a *assessment) lead() *finding.Result {
	if len(a.readings) == 0 || a.readings[0].report.Result == nil {
		return &finding.Result{}
	}
	return a.readings[0].report.Result
}

// hasClusterData reports whether any source was more than text.
func (a *assessment) hasClusterData() bool {
	return slices.ContainsFunc(a.readings, func(r reading) bool {
		return r.report.Result != nil && r.report.Result.Input != finding.Text
	})
}

// public returns the assessment of the unrestricted sources. Nothing else may
// feed a keyword, the index or a public comment.
func (d *decision) public() *assessment { return &d.assessments[0] }

// assessor works out what a bug's sources say, for the features to act on.
type assessor struct{ otherBugs }

// assess judges the bug's sources, apart for each audience.
func (as assessor) assess() {
	as.feature = Report
	as.record.AskedWhenSettled = as.record.AskedWhenSettled && as.whySettled() != ""

	sources := map[bug.Audience][]Source{bug.Open: nil}
	for audience := range as.record.Reports {
		sources[audience] = nil
	}
	for _, s := range as.sources() {
		sources[s.Audience] = append(sources[s.Audience], s)
	}
	for _, audience := range slices.Sorted(maps.Keys(sources)) {
		as.assessments = append(as.assessments, as.assessFor(audience, sources[audience]))
	}
	as.noteOutcome()
	as.noteRecurrences()
	as.plan.Document = document(as.decision)
}

func (as assessor) assessFor(audience bug.Audience, sources []Source) assessment {
	a := assessment{audience: audience, originals: map[string]report.Bug{}}
	decided := slices.DeleteFunc(sources, func(s Source) bool { return as.isUndecided(&a, s) })
	a.sources, a.leftOut = sourceLimit{as.decision}.divide(decided)
	// What the bot has once said or counted, it keeps true.
	_, reported := as.record.Reports[audience]
	counted := audience == bug.Open && len(as.record.Outcome.Sources) > 0
	active := as.whyQuiet() == ""
	if a.read = active || reported || counted; !a.read {
		return a
	}
	for _, src := range a.sources {
		if active && src.Kind != Paste && as.awaits(src) {
			a.scanning = true
		}
		if r, ok := as.read(&a, src); ok {
			a.readings = append(a.readings, reading{src, r})
		}
	}
	a.rank()
	return a
}

// isUndecided reports whether an upload has to wait until its audience is known.
func (as assessor) isUndecided(a *assessment, src Source) bool {
	var wait time.Duration
	for _, file := range src.Attachments {
		wait = max(wait, file.Undecided.Sub(as.now))
	}
	if wait > 0 && as.whyQuiet() == "" {
		as.because("An upload waits until its uploader comments, or %d more min pass, since a comment may restrict it.",
			(wait+time.Minute-1)/time.Minute)
		as.revisit(wait)
		// The report may rest on the parts that came before.
		a.scanning = a.scanning || src.isSplit()
	}
	return wait > 0
}

// awaits asks for any scan that a file is due, and reports whether the verdict
// should wait for it.
func (as assessor) awaits(src Source) bool {
	s := as.scan(src)
	if s.Due(as.record.Round, as.now) || as.facts.Asked && s.Failure != nil {
		as.plan.Scans = append(as.plan.Scans, src)
	}
	uploading := uploadGrace - as.now.Sub(src.Added)
	switch {
	case !s.current(as.record.Round):
		return true
	case as.facts.Asked:
		return false
	case src.isSplit() && uploading > 0 && (s.Result == nil || s.Result.Partial != ""):
		as.revisit(uploading)
		return true
	}
	return src.Attachments != nil && s.Result == nil && s.Retrying() && s.Attempts <= quietAttempts
}

// read returns a source as the report should show it, if it should.
func (as assessor) read(a *assessment, src Source) (report.Source, bool) {
	s := as.scan(src)
	r := report.Source{Name: src.Name, By: src.By, Reporter: src.By.ID == as.bug.Reporter.ID}
	if s.Result != nil && !isEmptyText(s.Result) {
		r.Result = as.nameOriginals(a, s.Result)
		return r, !isEmptyText(r.Result)
	}
	// Only a person who meant to give a must-gather needs telling that it failed.
	r.Failure, r.Retrying = s.whyUnusable(), s.Retrying()
	return r, r.Failure != nil && as.isGather(src) && as.isPerson(src.By)
}

// resultKeys returns the keys of the sources that the assessment rests on.
func (a *assessment) resultKeys() []string {
	var keys []string
	for _, r := range a.readings {
		if r.report.Result != nil {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

// lacks reports whether any of the sources has been deleted or restricted.
func (a *assessment) lacks(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		return !slices.ContainsFunc(a.sources, func(s Source) bool { return s.Key == key })
	})
}

func isEmptyText(r *finding.Result) bool { return r.Input == finding.Text && len(causes(r)) == 0 }

// causes returns the findings that are neither symptoms nor advisories.
func causes(r *finding.Result) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool { return f.Advisory || len(f.ExplainedBy) > 0 })
}

// expired reports whether a conclusion from these sources knew more than the
// store now does, because a result is gone and its source cannot be read again.
func (d *decision) expired(a *assessment, keys []string) bool {
	newer := slices.ContainsFunc(a.readings, func(r reading) bool {
		return r.Kind != Paste && r.report.Result != nil && !slices.Contains(keys, r.Key)
	})
	return !newer && !a.lacks(keys) && slices.ContainsFunc(keys, func(key string) bool { return d.facts.Scans[key].Result == nil })
}
