package diagnosis

import (
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// InstallStage says where an install has failed or is stuck, as a clause, or returns "".
func (d Diagnosis) InstallStage() string {
	causes := d.Causes()
	if i := slices.IndexFunc(causes, isStaged); i >= 0 {
		return causes[i].Chain[0].Problem
	}
	return ""
}

func isStaged(c rootcause.Cause) bool { return c.Stage != "" }

// joinInstall is join for a cluster whose install may have failed. Signatures of general
// failures, such as a node that is not ready, match any half-built cluster, and their advice
// is for one that once worked. They become effects of what stops the install.
func (d *Diagnosis) joinInstall(findings []finding.Finding, causes []rootcause.Cause) []Problem {
	i := slices.IndexFunc(causes, isStaged)
	if i < 0 {
		return join(findings, causes)
	}
	var own, effects []finding.Finding
	for _, f := range findings {
		if d.followsFromInstall(f, causes[i]) {
			effects = append(effects, f)
		} else {
			own = append(own, f)
		}
	}
	problems := join(own, causes)
	p := &problems[slices.IndexFunc(problems, func(p Problem) bool { return slices.ContainsFunc(p.Causes, isStaged) })]
	p.Effects = append(p.Effects, effects...)
	return problems
}

func (d *Diagnosis) followsFromInstall(f finding.Finding, c rootcause.Cause) bool {
	// Until the control plane is up, no operator is expected to be well.
	early := c.Stage != cluster.Operators && c.Stage != cluster.WorkersJoining
	switch {
	case f.Kind == finding.Bug:
		return false
	case f.Symptom:
		return true
	case early && d.restsOnOperators(f) && (f.Kind == finding.Class || !quotes(f, c.Error)):
		return true
	}
	namesError := c.Culprit().Kind == "ClusterOperator" && quotes(f, c.Error)
	return f.Kind == finding.Class && c.Explained() && !namesError
}

// restsOnOperators reports whether a finding's evidence is what operators say of themselves.
func (d *Diagnosis) restsOnOperators(f finding.Finding) bool {
	return slices.ContainsFunc(d.Result.Snapshot.Operators, func(o cluster.Operator) bool {
		return slices.ContainsFunc(o.Conditions, func(c cluster.Condition) bool {
			return isAbout(f, rootcause.Link{Kind: o.Kind, Name: o.Name, Place: c.Place})
		})
	})
}
