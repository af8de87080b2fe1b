package triage

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// keepReports keeps one true report on the bug for each audience.
func (d *decision) keepReports() {
	if why := d.whyQuiet(); why != "" {
		d.because("The bot starts no scan or report here, since %s. /retriage asks for one.", why)
	}
	for i := range d.assessments {
		a := &d.assessments[i]
		if a.scanning {
			d.confide(a.audience, "The report waits for a scan.")
			continue
		}
		if d.whyQuiet() == "" {
			d.confide(a.audience, "%s", a.describe())
		}
		d.keepReport(a)
	}
}

func (d *decision) keepReport(a *assessment) {
	r := d.compose(a)
	existing := d.existingReport(a.audience)
	doc := r.Comment()
	if len(doc) == 0 {
		if existing == nil {
			return
		}
		doc = withdrawnText()
	}
	posted, remembered := d.record.Reports[a.audience]
	if !remembered && existing != nil {
		posted = postedAs(existing.Marker)
	}
	next := posted.next(r.Verdict(), d.render(doc), a.resultKeys())
	// A report that the record has lost may rest on a source that is now out of reach.
	unsure := !remembered && existing != nil && (!a.read || a.hasFailure() && next.Verdict != posted.Verdict)
	if unsure || next.Digest == posted.Digest || d.expired(a, posted.Sources) {
		return
	}

	d.group = d.reportGroup(a.audience)
	if d.writeReport(revision{next, a.audience, existing, doc, changedText(r)}) {
		if d.record.Reports == nil {
			d.record.Reports = map[bug.Audience]PostedReport{}
		}
		d.record.Reports[a.audience] = next
	}
}

func (a *assessment) hasFailure() bool {
	return slices.ContainsFunc(a.readings, func(r reading) bool { return r.report.Failure != nil })
}

// reportGroup ties a report to any change of UpgradeBlocker, which it speaks of as made.
func (d *decision) reportGroup(audience bug.Audience) string {
	if audience == bug.Open && slices.ContainsFunc(d.plan.Actions, func(a Action) bool { return a.Feature == UpgradeBlocker }) {
		return string(UpgradeBlocker)
	}
	return reportMarker(audience)
}

func (d *decision) compose(a *assessment) report.Report {
	r := report.Report{Bugs: a.originals, Commands: d.project.Commands.Write && !d.bug.Closed}
	for _, reading := range a.readings {
		r.Sources = append(r.Sources, reading.report)
	}
	if a.audience == bug.Open {
		r.Related, r.Blocker = d.related(), d.blockerRemark()
		d.plan.Report = r
	}
	return r
}

func (a *assessment) describe() string {
	var ids []string
	for _, f := range causes(a.lead()) {
		ids = append(ids, f.ID+" ("+string(f.Confidence)+")")
	}
	switch {
	case len(a.readings) == 0:
		return "No source holds cluster data or a known message."
	case a.readings[0].report.Result == nil:
		return "No source could be read."
	case len(ids) == 0:
		return "No signature matches " + a.readings[0].Name + "."
	}
	return "The verdict rests on " + a.readings[0].Name + ": " + strings.Join(ids, ", ") + "."
}
