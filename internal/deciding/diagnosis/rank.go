package diagnosis

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// headStart is how much earlier than another a problem must have begun to lead for
// that reason. Within it, an operator may only have been quicker to notice.
const headStart = 10 * time.Minute

// rank puts first the problem that is likeliest to be why the cluster was reported.
func (d *Diagnosis) rank(problems []Problem) []Problem {
	all := slices.Clone(problems)
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(
			first(a.isBlockingBug(), b.isBlockingBug()),
			first(a.isPlatform(), b.isPlatform()),
			first(!a.isOutranked(all), !b.isOutranked(all)),
			first(d.isCentral(a), d.isCentral(b)),
			first(a.Verdict() != Symptom, b.Verdict() != Symptom),
			first(d.isSure(a), d.isSure(b)),
			first(!d.isBareName(a), !d.isBareName(b)),
			first(a.knowsBetter(all), b.knowsBetter(all)),
		)
	})
	// What broke clearly first leads even with no explanation, since the rest may follow from it.
	i := slices.IndexFunc(problems, func(p Problem) bool {
		onlySymptom := p.Finding != nil && p.Finding.Symptom && problems[0].Verdict() == Traced
		return d.isCentral(p) && p.cameBefore(problems[0]) && !p.isOutranked(all) && !onlySymptom
	})
	if i > 0 && !problems[0].isPermanent() {
		earlier := problems[i]
		problems = slices.Insert(slices.Delete(problems, i, i+1), 0, earlier)
	}
	return problems
}

// compareFindings orders findings where no chain does.
func compareFindings(f, g finding.Finding) int {
	blocks := func(f finding.Finding) bool {
		return f.Blocks == finding.BlocksYes || f.Blocks == finding.BlocksDepends
	}
	return cmp.Or(
		first(f.Confidence == finding.Confirmed, g.Confidence == finding.Confirmed),
		first(!f.Symptom, !g.Symptom),
		first(f.Kind == finding.Bug, g.Kind == finding.Bug),
		first(blocks(f), blocks(g)),
		first(!f.Since.IsZero(), !g.Since.IsZero()),
		f.Since.Compare(g.Since),
		cmp.Compare(f.ID, g.ID),
	)
}

// first orders what has a merit before what lacks it.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (p Problem) isBlockingBug() bool {
	return p.Confirmed() && p.Finding.Kind == finding.Bug && p.Finding.Blocks != finding.BlocksNo
}

func (p Problem) isPlatform() bool {
	return p.Finding != nil || p.Cause().Platform && !p.Cause().Nameless()
}

// isPermanent reports whether the problem cannot heal by itself.
func (p Problem) isPermanent() bool {
	return p.Finding != nil && p.Finding.Kind == finding.Bug || p.Cause() != nil && p.Cause().Permanent
}

func (p Problem) isOutranked(all []Problem) bool {
	outranks := func(f finding.Finding) bool { return slices.Contains(p.Finding.OutrankedBy, f.ID) }
	return p.Finding != nil && slices.ContainsFunc(all, func(other Problem) bool {
		return other.Finding != nil && other.Finding != p.Finding &&
			(outranks(*other.Finding) || slices.ContainsFunc(other.Effects, outranks))
	})
}

// knowsBetter reports whether a signature gives a problem a claim to come before those
// that are only traced. One for a failed connection does not: almost anything causes that.
func (p Problem) knowsBetter(all []Problem) bool {
	unreachable := p.Cause() != nil && p.Cause().Reason == rootcause.Connection
	return p.Verdict() == Known && !p.isAbove(all) && (!unreachable || p.Finding.Kind != finding.Class)
}

// isAbove reports whether the problem's finding lies on the way to another's cause.
func (p Problem) isAbove(all []Problem) bool {
	return len(p.Causes) == 0 && p.Finding.Kind != finding.Bug && slices.ContainsFunc(all, func(other Problem) bool {
		return other.Verdict() == Traced && depth(*p.Finding, *other.Cause()) >= 0
	})
}

// isCentral reports whether a problem breaks an operator or holds up an update. A
// large cluster may well have a full disk while it is stuck on something else.
// What a person pasted is what they mean to report.
func (d *Diagnosis) isCentral(p Problem) bool {
	if !d.Result.Input.Provides().State {
		return true
	}
	isTop := func(l rootcause.Link) bool { return l.Kind == "ClusterOperator" || l.Kind == "ClusterVersion" }
	accounts := func(f finding.Finding) bool { return len(f.AccountsFor) > 0 }
	return p.Finding != nil && accounts(*p.Finding) || slices.ContainsFunc(p.Effects, accounts) ||
		slices.ContainsFunc(p.Causes, func(c rootcause.Cause) bool {
			return slices.ContainsFunc(c.Chain, isTop) || slices.ContainsFunc(c.Effects, isTop)
		})
}

// isSure is false for a finding that the source could have confirmed, and did not.
func (d *Diagnosis) isSure(p Problem) bool {
	return p.Finding == nil || p.Finding.Confidence == finding.Confirmed || !d.Result.Input.Provides().State
}

// isBareName reports whether a text only names what is unhealthy, without a word from it.
func (d *Diagnosis) isBareName(p Problem) bool {
	return !d.Result.Input.Provides().State && p.Finding == nil && len(p.Effects) == 0 &&
		len(p.Cause().Chain) == 1 && p.Cause().Culprit().Evidence == "" && !p.Cause().Explained()
}

func (p Problem) cameBefore(other Problem) bool {
	return !p.Since().IsZero() && p.Since().Add(headStart).Before(other.Since())
}
