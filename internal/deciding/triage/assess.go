package triage

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/component"
	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/group"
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
	// unspoken are the pastes that show trouble, but nothing that their authors did not write.
	unspoken []reading
	// originals holds the bugs that the findings name, by URL.
	originals map[string]report.Bug
	// scanning is set while a source has yet to be read.
	scanning bool
	// prints stand for its failures. The group is the one that has most to say of them, and view what that is.
	prints []seenPrint
	group  *group.Group
	view   report.Group
	// frozen is set if its report cannot be written again, since a result behind it has expired.
	frozen bool
	// turnedDown is set if the team has rejected the original of one of its groups.
	turnedDown bool
	// changed is set once the plan has changed its report's verdict.
	changed bool
}

// A reading is a source, and what came of it.
type reading struct {
	Source
	report report.Source
}

// diagnosis returns the reading's, if the source could be read.
func (r reading) diagnosis() (diagnosis.Diagnosis, bool) {
	return r.report.Diagnosis, r.report.Failure == nil
}

// lead returns the diagnosis that decides the verdict, or an empty one.
func (a *assessment) lead() diagnosis.Diagnosis {
	if len(a.readings) == 0 || a.readings[0].report.Failure != nil {
		return diagnosis.Empty()
	}
	return a.readings[0].report.Diagnosis
}

// hasClusterData reports whether any source was more than text.
func (a *assessment) hasClusterData() bool {
	return slices.ContainsFunc(a.readings, func(r reading) bool {
		d, ok := r.diagnosis()
		return ok && d.Result.Input.Provides().Data
	})
}

// public returns the assessment of the unrestricted sources. Nothing else may
// feed a keyword, the index or a public comment.
func (d *decision) public() *assessment { return &d.assessments[0] }

// assessmentFor returns an audience's assessment if it has a source that says anything,
// and otherwise the public one.
func (d *decision) assessmentFor(audience bug.Audience) *assessment {
	own := last(d.assessments, func(a assessment) bool { return a.audience == audience && (a.scanning || len(a.readings) > 0) })
	return cmp.Or(own, d.public())
}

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
	active := as.whyQuiet() == "" || as.record.Teaching != nil
	if a.read = active || reported || counted; !a.read {
		return a
	}
	for _, src := range a.sources {
		if active && src.Kind != Paste && as.awaits(src) {
			a.scanning = true
		}
		as.read(&a, src)
	}
	a.rank()
	groups := grouper(as)
	a.prints = groups.prints(&a)
	groups.consult(&a)
	if a.frozen = as.expired(&a, as.record.Reports[audience].Sources); a.frozen && a.view.Lesson == nil {
		a.view.Lesson = groups.rememberedLesson(&a)
	}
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

// read adds what a source shows to the assessment, if it shows anything.
func (as assessor) read(a *assessment, src Source) {
	s := as.scan(src)
	r := reading{src, report.Source{Name: src.Name, By: src.By, Reporter: src.By.ID == as.bug.Reporter.ID}}
	if s.Result == nil || src.Kind == Archive && s.whyUnusable() != nil {
		// Only a person who meant to give a must-gather needs telling that it failed.
		r.report.Failure, r.report.Retrying = s.whyUnusable(), s.Retrying()
		if r.report.Failure != nil && as.isGather(src) && as.isPerson(src.By) {
			a.readings = append(a.readings, r)
		}
		return
	}
	d := as.diagnose(as.nameOriginals(a, s.Result))
	// A file is seldom read to its end by whoever attaches it.
	switch r.report.Diagnosis = d; {
	case d.Adds(), src.Kind != Paste && d.Verdict == diagnosis.Traced && !d.Lead().Cause().Nameless():
		a.readings = append(a.readings, r)
	case d.Troubled():
		a.unspoken = append(a.unspoken, r)
	}
}

// diagnose draws the conclusion from a result, as it applies to this bug.
func (d *decision) diagnose(r *finding.Result) diagnosis.Diagnosis {
	return diagnosis.Of(r, diagnosis.Options{
		Rejected: d.record.Rejected, PlatformOnly: true, Components: component.Map(d.project.Components),
		Causes: d.causes(r),
	})
}

// resultKeys returns the keys of the sources that the assessment rests on.
func (a *assessment) resultKeys() []string {
	var keys []string
	for _, r := range a.readings {
		if r.report.Failure == nil {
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

// expired reports whether a conclusion from these sources knew more than the
// store now does, because a result is gone and its source cannot be read again.
func (d *decision) expired(a *assessment, keys []string) bool {
	newer := slices.ContainsFunc(a.readings, func(r reading) bool {
		return r.Kind != Paste && r.report.Failure == nil && !slices.Contains(keys, r.Key)
	})
	return !newer && !a.lacks(keys) && slices.ContainsFunc(keys, func(key string) bool { return d.facts.Scans[key].Result == nil })
}
