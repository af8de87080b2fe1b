package report

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// A verdict is a kind of conclusion. Its value is stored, as part of Report.Verdict.
type verdict string

const (
	nothing     verdict = ""
	duplicate   verdict = "duplicate"
	regression  verdict = "regression"
	tracked     verdict = "tracked" // the bug in hand is the original
	known       verdict = "known"
	unexplained verdict = "unexplained"
	stalled     verdict = "stalled" // with no operator to blame
)

const (
	// tie is the gap within which two failures have no order.
	tie = time.Minute
	// headStart is how much earlier than a finding an operator must have failed to
	// lead instead of it. It may only have been quicker to notice the same fault.
	headStart = 10 * time.Minute
)

// A diagnosis is a result, arranged in the order in which it is told.
type diagnosis struct {
	*finding.Result
	verdict verdict
	// causes are the findings that nothing else explains, with lead first.
	causes []*finding.Finding
	// lead is told in full, even when an unexplained failure came before it.
	lead       *finding.Finding
	original   Bug
	advisories []*finding.Finding
	ailments   []ailment
}

func diagnose(r *finding.Result, bugs map[string]Bug) diagnosis {
	d := diagnosis{Result: r, ailments: ailments(r.Unexplained)}
	for i := range r.Findings {
		switch f := &r.Findings[i]; {
		case f.Advisory:
			d.advisories = append(d.advisories, f)
		case len(d.explainers(f)) == 0:
			d.causes = append(d.causes, f)
		}
	}
	d.adoptOrphans()
	if len(d.causes) > 0 {
		d.lead = slices.MinFunc(d.contenders(), precedence)
		others := slices.DeleteFunc(d.causes, func(f *finding.Finding) bool { return f == d.lead })
		d.causes = slices.Insert(others, 0, d.lead)
		d.original, _ = original(d.lead, bugs)
	}
	d.verdict = d.conclude()
	return d
}

func (d diagnosis) conclude() verdict {
	switch {
	case d.original.Self:
		return tracked
	case d.original.URL != "" && d.lead.Regression:
		return regression
	case d.original.URL != "":
		return duplicate
	case len(d.ailments) > 0 && (d.lead == nil || earlierBy(headStart, d.ailments[0].since(), d.lead.Since)):
		return unexplained
	case d.lead != nil:
		return known
	case d.Cluster.Stalled:
		return stalled
	}
	return nothing
}

// contenders returns the causes that may lead: those that nothing outranks, or all
// of them if there is none.
func (d diagnosis) contenders() []*finding.Finding {
	free := slices.DeleteFunc(slices.Clone(d.causes), func(f *finding.Finding) bool {
		return slices.ContainsFunc(d.Findings, func(other finding.Finding) bool { return slices.Contains(f.OutrankedBy, other.ID) })
	})
	if len(free) == 0 {
		return d.causes
	}
	return free
}

// precedence puts a bug to name first, unless it is the less certain, and
// otherwise what clearly broke first. Ties keep the scan's ranking.
func precedence(a, b *finding.Finding) int {
	_, aNamesBug := original(a, nil)
	_, bNamesBug := original(b, nil)
	switch {
	case !aNamesBug && !bNamesBug && (earlierBy(tie, a.Since, b.Since) || earlierBy(tie, b.Since, a.Since)):
		return a.Since.Compare(b.Since)
	case a.Confidence != b.Confidence:
		return trueFirst(a.Confidence == finding.Confirmed)
	case aNamesBug != bNamesBug:
		return trueFirst(aNamesBug)
	}
	return 0
}

// earlierBy is false if either time is unknown.
func earlierBy(gap time.Duration, a, b time.Time) bool { return !a.IsZero() && a.Add(gap).Before(b) }

func trueFirst(first bool) int {
	if first {
		return -1
	}
	return 1
}

// explainers returns the findings that explain f. One may be gone from the
// result, because a person rejected it, and an advisory explains nothing.
func (d diagnosis) explainers(f *finding.Finding) []*finding.Finding {
	var found []*finding.Finding
	for i := range d.Findings {
		if e := &d.Findings[i]; !e.Advisory && slices.Contains(f.ExplainedBy, e.ID) {
			found = append(found, e)
		}
	}
	return found
}

// effects returns what cause explains, directly or not. An effect of several
// causes is told once, under the first.
func (d diagnosis) effects(cause *finding.Finding) []*finding.Finding {
	var effects []*finding.Finding
	for i := range d.Findings {
		if f := &d.Findings[i]; f != cause && !f.Advisory && d.causeOf(f) == cause {
			effects = append(effects, f)
		}
	}
	return effects
}

func (d diagnosis) causeOf(f *finding.Finding) *finding.Finding {
	ancestry := []*finding.Finding{f}
	for i := 0; i < len(ancestry); i++ {
		for _, e := range d.explainers(ancestry[i]) {
			if !slices.Contains(ancestry, e) {
				ancestry = append(ancestry, e)
			}
		}
	}
	for _, cause := range d.causes {
		if slices.Contains(ancestry, cause) {
			return cause
		}
	}
	return nil
}

// adoptOrphans makes a cause of one of any findings that explain only each other.
func (d *diagnosis) adoptOrphans() {
	for i := range d.Findings {
		if f := &d.Findings[i]; !f.Advisory && d.causeOf(f) == nil {
			d.causes = append(d.causes, f)
		}
	}
}
