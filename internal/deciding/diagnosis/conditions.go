package diagnosis

import (
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// sortConditions parts the unhealthy conditions that no finding accounts for into
// side effects and the unexplained.
func (d *Diagnosis) sortConditions(findings []finding.Finding) {
	d.Unexplained = []finding.Condition{}
	for _, c := range finding.Unhealthy(d.Result.Snapshot) {
		remark := d.Result.RemarkOn(c.Ref())
		switch {
		case slices.ContainsFunc(findings, func(f finding.Finding) bool { return slices.Contains(f.AccountsFor, c.Ref()) }):
		case remark.SideEffect || d.excuses(c.Since, true) && !d.Covers(c.Operator):
			d.SideEffects = append(d.SideEffects, c)
		default:
			c.Gist = remark.Gist
			d.Unexplained = append(d.Unexplained, c)
		}
	}
}

// Untraced returns the unexplained conditions that no cause covers either.
func (d Diagnosis) Untraced() []finding.Condition {
	return slices.DeleteFunc(slices.Clone(d.Unexplained), func(c finding.Condition) bool { return d.Covers(c.Operator) })
}

// Reaches reports whether some problem's culprit is in a namespace.
func (d Diagnosis) Reaches(namespace string) bool {
	return slices.ContainsFunc(d.Causes(), func(c rootcause.Cause) bool { return c.Culprit().Namespace == namespace })
}

// Covers reports whether an operator is on the way to some problem's cause.
func (d Diagnosis) Covers(operator string) bool {
	return slices.ContainsFunc(d.Causes(), func(c rootcause.Cause) bool {
		return c.Covers(cluster.Ref{Kind: "ClusterOperator", Name: operator})
	})
}

// isSideEffect reports whether a chain ends at an operator that has only side effects to tell.
func (d *Diagnosis) isSideEffect(c rootcause.Cause) bool {
	culprit := c.Culprit()
	if culprit.Kind != "ClusterOperator" || isStaged(c) || c.ErrorAt.File != culprit.File && c.Reason != rootcause.Unknown {
		return false // its log says more
	}
	own := slices.DeleteFunc(finding.Unhealthy(d.Result.Snapshot), func(u finding.Condition) bool { return u.Operator != culprit.Name })
	return len(own) > 0 && !slices.ContainsFunc(own, func(u finding.Condition) bool { return !d.Result.RemarkOn(u.Ref()).SideEffect })
}
