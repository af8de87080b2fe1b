package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/echo"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// speaks reports whether the diagnosis is worth a comment that nobody asked for.
// A planned reboot is not: whoever gathered during one knows of it.
func (t telling) speaks() bool {
	if t.Diagnosis.Verdict == diagnosis.Settling {
		return t.UnderWay != diagnosis.Reboot && len(t.SideEffects) > 0
	}
	return t.Troubled()
}

// headline is the conclusion, or nil if the report does not speak.
func (t telling) headline() phrase {
	lead := t.Lead()
	switch verdict := t.Diagnosis.Verdict; {
	case !t.speaks():
		return nil
	case t.groupHeadline() != nil:
		return t.groupHeadline()
	case verdict == diagnosis.Known:
		return slices.Concat(t.knownHeadline(lead.Finding), t.installStage())
	case verdict == diagnosis.Traced:
		return labelled("Cause", join(" ", sentence(lead.Cause().Summary), echo.NoKnownBug))
	case verdict == diagnosis.Settling:
		return labelled(echo.Settling, t.activity())
	}
	return labelled("Symptom", join(" ", sentence(t.symptom()), echo.NoCause))
}

func (t telling) knownHeadline(f *finding.Finding) phrase {
	naming := func(claim string) phrase {
		return slices.Concat(phrase{markup.Strong(claim + " ")}, t.original.link(), words(": "+sentence(f.Title)))
	}
	switch {
	case t.original.Self:
		return labelled(byConfidence(f, "Matches", "May match")+" the problem that this bug tracks", sentence(f.Title))
	case t.original.URL == "":
		return labelled(byConfidence(f, "Known ", "Possibly a known ")+kindNoun(f.Kind), sentence(f.Title))
	case f.Regression:
		return naming("Possible regression of")
	}
	return naming(byConfidence(f, "Likely duplicate of", "Possible duplicate of"))
}

// installStage follows a signature's title, which does not say how far an install got.
func (t telling) installStage() phrase {
	if stage := t.InstallStage(); stage != "" {
		return words(" " + sentence(capitalized(stage)))
	}
	return nil
}

func (t telling) symptom() string {
	switch lead := t.Lead(); {
	case lead.Finding != nil || lead.Cause() != nil:
		return lead.Title()
	case len(t.Unexplained) > 0:
		r := byReporter(t.Unexplained)[0]
		return fmt.Sprintf("the %s operator is %s", r.name, r.state())
	}
	return "the update has stalled"
}

func (t telling) activity() string {
	minutes := int(t.UnderWay.Patience().Minutes())
	switch t.UnderWay {
	case diagnosis.Install:
		return fmt.Sprintf("the install is under %d minutes old, and operators are often unhealthy for that long.", minutes)
	case diagnosis.Update:
		return fmt.Sprintf("an update is under way, and no trouble has lasted %d minutes.", minutes)
	}
	return "a planned reboot is under way."
}

// patience says when trouble that is still settling would be worth another look.
func (t telling) patience() section {
	if t.Diagnosis.Verdict != diagnosis.Settling || !t.speaks() {
		return section{}
	}
	text := fmt.Sprintf("If the cluster is still unhealthy %d minutes after this data was taken, attach a new must-gather.",
		int(t.UnderWay.Patience().Minutes()))
	if t.Result.Snapshot.Clock != cluster.Recorded {
		text += " The data does not say when that was, so the trouble may have lasted longer."
	}
	return section{Label: nextStep, Steps: text}
}

// conclusion is the headline for a reader who asked, and so is answered even
// when nothing is wrong.
func (t telling) conclusion() string {
	switch {
	case t.speaks():
		return plain(t.headline())
	case t.Diagnosis.Verdict == diagnosis.Settling:
		return "No known problem matches: " + t.activity()
	case t.Result.Partial != "":
		return "No known problem matches the part that could be read."
	case t.allHealthy():
		return "No known problem matches, and every operator is healthy."
	}
	return "No known problem matches."
}

// basis says what the headline rests on.
func (t telling) basis() phrase {
	verb := "Seen in "
	switch t.Diagnosis.Verdict {
	case diagnosis.Known:
		verb = byConfidence(t.Lead().Finding, "Confirmed in ", "Suggested by ")
	case diagnosis.Traced:
		verb = "Traced in "
	}
	rest := join(" ", aside(release(t.Status()))+".", t.doubt(), progress(t.Status()))
	return slices.Concat(words(verb), t.Sources[0].credit(), words(rest))
}

// doubt says why the verdict is only possible, and what would settle it. It does
// not ask a reporter for the must-gather that they already gave.
func (t telling) doubt() string {
	lead := t.Lead().Finding
	switch {
	case lead == nil || lead.Confidence == finding.Confirmed:
		return ""
	case t.Result.Input.Provides().WholeCluster:
		return "The data that would confirm it is missing."
	case t.Result.Snapshot.Install != nil:
		return "" // there may be no cluster to gather from
	}
	var lacking string
	for _, s := range t.Sources[1:] {
		if s.Reporter && s.Failure == nil && s.Diagnosis.Result.Input.Provides().WholeCluster && !s.Diagnosis.Shows(lead.ID) {
			lacking = cmp.Or(lacking, "The must-gather"+aside(clip(s.Name, 120))+" does not show it.")
		}
	}
	return cmp.Or(lacking, "A must-gather would confirm it or rule it out.")
}
