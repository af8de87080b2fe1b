package rootcause

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// GuidesInstall reports whether the cause places some trouble in an install, and says what to do there.
func (c Cause) GuidesInstall() bool { return c.Stage != "" && (c.Error != "" || len(c.Chain) > 1) }

// withInstall returns the causes of a cluster whose install may have failed.
//
// Three witnesses may say why: the machines' journals (installhost.go), the operators,
// whose causes have been traced as in any cluster, and the installer (installerror.go).
// Whichever says most leads, and its chain starts at the stage that failed. Half of a
// cluster is missing until an install ends, so most other trouble is only its effect.
func withInstall(s *cluster.Snapshot, traced []Cause) []Cause {
	if s.Install == nil {
		return traced
	}
	in := install{Install: s.Install, operators: s.Operators, book: installKnowledge()}
	others := filter(traced, func(c Cause) bool { return !c.Platform && !isQuoted(c) })
	byHosts, byInstaller := in.hostCauses(), in.installerCauses()
	if len(byHosts)+len(byInstaller) == 0 {
		return traced
	}
	witnessed := slices.Concat(byHosts, in.operatorCauses(traced), byInstaller)
	slices.SortStableFunc(witnessed, func(a, b testimony) int { return int(a.worth - b.worth) })
	lead, causes := witnessed[0], []Cause{}
	for _, w := range witnessed[1:] {
		switch {
		case w.byOperator && (in.stage() == "" || w.worth == decisive && w.Reason != lead.Reason):
			causes = append(causes, in.staged(w))
		case w.worth == typical && w.byOperator && lead.worth < typical && len(causes) == 0:
			lead.Summary += ", and " + w.Summary
			causes = append(causes, in.staged(w))
		default:
			lead.absorb(w.Cause)
		}
	}
	return slices.Concat([]Cause{in.staged(lead)}, causes, others)
}

type install struct {
	*cluster.Install
	operators []cluster.Operator
	book      *installBook
}

// A testimony is a cause before its stage is put at the top of its chain.
type testimony struct {
	Cause
	worth worth
	// byOperator is set for what comes from the cluster's objects, and not from a journal or the installer.
	byOperator bool
}

// A worth is how much a testimony says, the most first.
type worth int

const (
	decisive    worth = iota // a refusal, a crash or the like, which stands by itself
	typical                  // a state in which installs are known to stick
	suggestive               // an error that may follow from another
	descriptive              // only what is unhealthy
	premature                // what an operator says until others have started
	positional               // only where the install is
	incidental               // trouble that holds no install up
)

// stage returns where the install is known to be, apart from what its obstacles imply.
func (in install) stage() cluster.Stage {
	if in.Stage == "" && in.Bundled {
		return cluster.Bootstrapping
	}
	return in.Stage
}

// absorb makes another cause's objects the effects of this one.
func (c *Cause) absorb(other Cause) {
	for _, l := range slices.Concat(other.Chain, other.Effects) {
		if !c.Covers(l.Ref()) && l.Name != "" {
			c.Effects = append(c.Effects, l)
		}
	}
}

// staged puts a cause under its stage, if it has one.
func (in install) staged(t testimony) Cause {
	c := t.Cause
	c.Platform = true
	if c.Stage = cmp.Or(c.Stage, in.stage()); c.Stage == "" {
		return c
	}
	stage := in.book.Stages[c.Stage]
	top := Link{Kind: "Install", Name: string(c.Stage), Problem: stage.Failed}
	if in.Agent {
		top.Kind = "AgentInstall"
	}
	if !in.GaveUp && !in.Bundled {
		top.Problem = stage.Stuck
	}
	if top.Place, top.Evidence = in.Shown.Place, shorten(in.Shown.Text, evidenceLimit); len(c.Chain) == 0 && c.Error != "" {
		top.Place, top.Evidence = c.ErrorAt, c.Error
	}
	c.Summary = strings.TrimSuffix(top.Problem+": "+c.Summary, ": ")
	c.Chain = append([]Link{top}, c.Chain...)
	c.NextStep = in.nextStep(c.NextStep, stage)
	return c
}

// nextStep falls back on the stage's own advice, which asks for nothing that is already at hand.
func (in install) nextStep(advice string, stage stageAdvice) string {
	switch {
	case advice != "":
	case in.Bundled && stage.Bundled != "":
		advice = stage.Bundled
	case in.Agent && stage.Agent != "":
		advice = stage.Agent
	default:
		advice = stage.Advice
	}
	steps := []string{strings.TrimSpace(advice), strings.TrimSpace(stage.Then)}
	for _, aside := range in.book.Asides {
		if slices.ContainsFunc(in.Errors, func(q cluster.Quote) bool { return aside.pattern().MatchString(q.Text) }) {
			steps = append(steps, strings.TrimSpace(aside.Advice))
		}
	}
	return strings.Join(filter(steps, func(step string) bool { return step != "" }), "\n")
}

// operatorCauses weighs the platform's traced causes, and adds the states in which installs stick.
func (in install) operatorCauses(traced []Cause) []testimony {
	var all []testimony
	for _, r := range in.book.Conditions {
		if t, ok := in.stuckOperator(r); ok && in.stage() != "" {
			all = append(all, t)
		}
	}
	for _, c := range traced {
		switch {
		case !isQuoted(c) && c.Platform:
			all = append(all, in.weigh(c))
		case isQuoted(c) && c.Reason.weight() == saysWhy && !slices.Contains(in.book.Chatty, c.Chain[0].Name):
			all = append(all, testimony{Cause: c, worth: suggestive})
		}
	}
	return all
}

// isQuoted reports whether a cause rests only on some lines that a person chose.
func isQuoted(c Cause) bool { return c.Chain[0].Kind == "Log" || c.Chain[0].Kind == "Unit" }

// passing are the reasons that operators give while they wait for each other, or for workers.
var passing = []Reason{Error, Connection, DNS, MissingReference, NoEndpoints, Probe, Taint, NodeSelector, AntiAffinity}

// weigh judges a cause that was traced as in a cluster that once worked. Its chain is
// cut to start at an operator that the stage needs.
func (in install) weigh(c Cause) testimony {
	t := testimony{Cause: c, worth: decisive, byOperator: true}
	first := slices.IndexFunc(c.Chain, func(l Link) bool { return l.Kind != "ClusterOperator" || in.needs(l.Name) })
	switch {
	case in.stage() == "":
	case first < 0:
		t.worth = incidental
	case c.Culprit().Kind == "ClusterOperator" && c.Reason.weight() < saysWhy && in.book.premature().MatchString(c.Error):
		t.worth, t.Reason, t.NextStep = premature, Unknown, ""
		t.Summary = "the " + c.Culprit().Name + " operator is waiting for others to start"
	case !c.Explained():
		t.worth = descriptive
		if c.Culprit().Kind == "ClusterOperator" {
			t.NextStep = "" // the stage's is better
		}
		if c.Error == "" && slices.ContainsFunc(in.Errors, func(q cluster.Quote) bool { return reportsFailure().MatchString(q.Text) }) {
			t.worth = premature // the installer names one that does say something
		}
	case slices.Contains(passing, c.Reason):
		t.worth = suggestive
	}
	if first > 0 {
		t.Chain, t.Effects = c.Chain[first:], slices.Concat(c.Chain[:first], c.Effects)
	}
	return t
}

// needs reports whether the stage cannot end without an operator.
func (in install) needs(operator string) bool {
	if needs := in.book.Stages[in.stage()].Needs; needs != nil {
		return slices.Contains(needs, operator)
	}
	return !slices.Contains(in.book.Incidental, operator) || slices.Contains(in.awaited(), operator)
}

// awaited returns the operators for which the installer says that it waited.
func (in install) awaited() []string {
	for _, q := range slices.Concat(in.Errors, in.Retries) {
		if names := cluster.AwaitedIn(q.Text); names != nil {
			return names
		}
	}
	return nil
}

// stuckOperator finds an operator that says what a rule knows, best the one that the rule blames.
func (in install) stuckOperator(r *installRule) (testimony, bool) {
	operators := slices.Clone(in.operators)
	slices.SortStableFunc(operators, func(a, b cluster.Operator) int { return order(a.Name == r.Blames, b.Name == r.Blames) })
	for _, o := range operators {
		for _, c := range complaints(filter(o.Conditions, isComplaint)) {
			cause, ok := r.explain(in.stage(), words(c))
			if !ok {
				continue
			}
			witness := Link{Kind: o.Kind, Name: o.Name, Place: c.Place, Evidence: cause.Error, Problem: cause.Summary}
			if o.Name != r.Blames {
				witness.Problem = "the " + o.Name + " operator is held up"
				cause.Effects = []Link{witness}
			}
			if witness.Name, witness.Problem = r.Blames, cause.Summary; r.Blames != "" {
				cause.Chain = []Link{witness}
			}
			return testimony{cause, typical, true}, true
		}
	}
	return testimony{}, false
}

func isComplaint(c cluster.Condition) bool {
	return c.Type == "Available" && c.IsFalse() || (c.Type == "Degraded" || c.Type == "Progressing") && c.IsTrue()
}
