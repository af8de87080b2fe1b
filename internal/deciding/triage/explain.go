package triage

import (
	"slices"
	"strings"
)

// This file is what /dejabug explain says of a report.

func (a *assessment) describe() string {
	switch {
	case len(a.readings) == 0:
		return "No source holds cluster data or a known message."
	case a.readings[0].report.Failure != nil:
		return "No source could be read."
	}
	var problems []string
	for _, p := range a.lead().Problems {
		if p.Finding != nil {
			problems = append(problems, p.Finding.ID+" ("+string(p.Finding.Confidence)+")")
		} else {
			problems = append(problems, p.Title())
		}
	}
	if problems == nil {
		return "No signature matches " + a.readings[0].Name + ", and no failure was traced in it."
	}
	return "The verdict rests on " + a.readings[0].Name + ": " + strings.Join(problems, "; ") + "."
}

// whyNoBug says why the report names no original, or returns "".
func (rf reportFeature) whyNoBug(a *assessment) string {
	lead := a.lead().Lead().Finding
	specific := slices.ContainsFunc(a.prints, func(p seenPrint) bool { return !p.General })
	rejected := slices.ContainsFunc(rf.record.Outcome.Fired, func(f Fired) bool { return f.Rejected })
	switch {
	case len(a.prints) == 0 && lead == nil, lead != nil && len(lead.Bugs) > 0, a.view.Original.Key != "":
		return ""
	case rejected || a.turnedDown:
		return "No bug is named, since the team has turned down those that match."
	case !rf.project.Report.Related:
		return "No bug is named, since this project does not link bugs to each other."
	case !specific:
		return "No bug is named, since the error is too general to tie this bug to another."
	case a.group == nil:
		return "No bug is named, since no other bug that everyone here can see has the same error."
	case a.group.Split():
		return "No original is named, since the team's marks on the bugs with this error disagree."
	case strings.EqualFold(a.group.Original, rf.bug.Key):
		return "No original is named, since this bug is the original of those with its error."
	}
	return "No original is named, since none of the bugs with this error can stand for this one."
}
