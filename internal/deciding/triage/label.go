package triage

import (
	"cmp"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// keepTriageLabel keeps one searchable label on the bug.
func keepTriageLabel(d *decision) {
	k := d.project.Keywords
	labels := []string{k.Known, k.Unexplained, k.NeedsData}
	if !d.project.TriageLabel.Write || d.whyQuiet() != "" || d.public().scanning {
		return
	}
	if d.expired(d.public(), d.record.Outcome.Sources) {
		d.because("The label stays, since the source behind it can no longer be read.")
		return
	}
	if slices.ContainsFunc(d.bug.History, func(c bug.Change) bool {
		return !d.isSelf(c.By) && c.Field == bug.Keyword && containsFold(labels, c.From+c.To)
	}) {
		d.because("Someone changed the triage label, so it is theirs now.")
		return
	}

	want, why := k.NeedsData, "there is no cluster data"
	switch lead := d.public().lead(); {
	case lead.Lead().Confirmed():
		want, why = k.Known, "a signature is confirmed"
	case d.public().view.Lesson != nil && d.public().view.Leads, d.record.Taught != nil:
		want, why = k.Known, "the team has taught its failure"
	case !d.public().hasClusterData():
	case lead.Troubled():
		want, why = k.Unexplained, "no signature is confirmed in the cluster data"
	case lead.Verdict == diagnosis.Healthy, lead.Verdict == diagnosis.Settling:
		want, why = "", "the cluster data shows nothing wrong that has lasted"
	default:
		why = "the data does not show the cluster's state"
	}
	d.because("The label is %s: %s.", cmp.Or(want, "off"), why)
	if want != "" && !d.add(want, why) {
		return
	}
	for _, label := range labels {
		if label != want {
			d.remove(label, why)
		}
	}
}
