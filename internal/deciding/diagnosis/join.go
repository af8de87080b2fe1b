package diagnosis

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// join makes one problem of each cause, with the finding that names it and the
// symptoms along its chain, and one of each finding that is left. Problems with a
// cause keep the tracer's order.
func join(findings []finding.Finding, causes []rootcause.Cause) []Problem {
	loose := fold(findings)
	var problems []Problem
	for _, c := range causes {
		names := func(p Problem) bool { return p.names(c) }
		if i := slices.IndexFunc(problems, names); i >= 0 {
			problems[i].Causes = append(problems[i].Causes, c)
			continue
		}
		var p Problem
		if i := slices.IndexFunc(loose, names); i >= 0 {
			p = loose[i]
			loose = slices.Delete(loose, i, i+1)
		}
		p.Causes = []rootcause.Cause{c}
		problems = append(problems, p)
	}
	for i := range problems {
		loose = problems[i].takeEffects(loose)
	}
	// A symptom that also shows where no signature knows the cause is not explained.
	for _, named := range []bool{false, true} {
		for i := range problems {
			if (problems[i].Verdict() == Known) == named {
				loose = problems[i].takeSymptoms(loose, len(problems) == 1)
			}
		}
	}
	problems = append(problems, loose...)
	// An error that names nobody is most likely part of what a signature has found.
	if len(findings) > 0 {
		problems = slices.DeleteFunc(problems, func(p Problem) bool {
			return p.Finding == nil && len(p.Effects) == 0 && p.Cause().Adrift()
		})
	}
	return problems
}

// fold returns a problem for each finding that no other explains, with all that
// it explains, directly or not. An effect of several goes under the first.
func fold(findings []finding.Finding) []Problem {
	slices.SortFunc(findings, compareFindings)
	isGone := func(id string) bool {
		return !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.ID == id })
	}
	var problems []Problem
	var effects []finding.Finding
	for _, f := range findings {
		f.ExplainedBy = slices.DeleteFunc(append([]string{}, f.ExplainedBy...), isGone)
		if len(f.ExplainedBy) == 0 {
			problems = append(problems, Problem{Finding: &f})
		} else {
			effects = append(effects, f)
		}
	}
	// The catalogue has no circles, so every effect is reached.
	for i := range problems {
		p := &problems[i]
		for at := slices.IndexFunc(effects, p.explains); at >= 0; at = slices.IndexFunc(effects, p.explains) {
			p.Effects = append(p.Effects, effects[at])
			effects = slices.Delete(effects, at, at+1)
		}
	}
	return problems
}

func (p *Problem) explains(f finding.Finding) bool {
	isCause := func(other finding.Finding) bool { return slices.Contains(f.ExplainedBy, other.ID) }
	return isCause(*p.Finding) || slices.ContainsFunc(p.Effects, isCause)
}

// names reports whether the problem's signature knows the very failure that was traced.
func (p Problem) names(c rootcause.Cause) bool {
	f := p.Finding
	switch {
	case f == nil || f.Symptom:
		return false
	case quotes(*f, c.Error):
		return true
	case c.Permanent && c.Culprit().Kind == "ClusterOperator":
		return false // one operator reports many things, and this one is news
	case !c.Explained() || f.Kind == finding.Bug:
		return depth(*f, c) >= 0 || p.reaches(c)
	}
	return p.reaches(c)
}

// reaches reports whether the problem's finding, or an effect of it, is about the culprit.
// That a signature explains some crash loops does not make it the cause of one whose last words differ.
func (p Problem) reaches(c rootcause.Cause) bool {
	atCulprit := func(f finding.Finding) bool { return depth(f, c) == len(c.Chain) }
	isAbove := c.Reason == rootcause.Crash && c.Explained() && depth(*p.Finding, c) >= 0
	return atCulprit(*p.Finding) || !isAbove && slices.ContainsFunc(p.Effects, atCulprit)
}

// takeEffects folds in the findings whose very error has been traced further, and returns the other problems.
func (p *Problem) takeEffects(loose []Problem) []Problem {
	if p.Verdict() != Traced {
		return loose
	}
	var others []Problem
	for _, other := range loose {
		f := *other.Finding
		isQuoted := func(l rootcause.Link) bool { return quotes(f, rootcause.Innermost(l.Evidence)) }
		if c := p.Cause(); !f.Symptom && f.Kind != finding.Bug && slices.ContainsFunc(slices.Concat(c.Chain, c.Effects), isQuoted) {
			p.Effects = slices.Concat(p.Effects, []finding.Finding{f}, other.Effects)
		} else {
			others = append(others, other)
		}
	}
	return others
}

// takeSymptoms folds in the symptoms that lie on the problem's chains, and returns
// the other problems. The deepest one names a problem that has nothing better.
// The only problem of a paste also takes those that name no object and no other owner.
func (p *Problem) takeSymptoms(loose []Problem, only bool) []Problem {
	deepest := func(f *finding.Finding) int {
		most := -1
		for _, c := range p.Causes {
			most = max(most, depth(*f, c))
		}
		return most
	}
	var symptoms, others []Problem
	for _, other := range loose {
		f := other.Finding
		unplaced := only && f.Confidence == finding.Possible && len(f.Objects) == 0 && !hasOwner(*f) && p.Cause().Platform
		if f.Symptom && (deepest(f) >= 0 || unplaced) {
			symptoms = append(symptoms, other)
		} else {
			others = append(others, other)
		}
	}
	slices.SortStableFunc(symptoms, func(a, b Problem) int { return cmp.Compare(deepest(b.Finding), deepest(a.Finding)) })
	for _, s := range symptoms {
		// The chain says which finding follows from which, so no signature has to.
		switch above := cmp.Or(p.Finding, symptoms[0].Finding); {
		case above != s.Finding:
			s.Finding.ExplainedBy = []string{above.ID}
		case p.Verdict() == Symptom || p.Cause().Adrift():
			p.Finding, p.Effects = s.Finding, s.Effects
			continue
		}
		p.Effects = slices.Concat(p.Effects, []finding.Finding{*s.Finding}, s.Effects)
	}
	return others
}

// depth says how far down a cause's chain a finding reaches: 1 for its top, its
// length for the culprit and its like, 0 for another effect, and -1 for nowhere.
func depth(f finding.Finding, c rootcause.Cause) int {
	culprit := c.Culprit()
	isLike := func(l rootcause.Link) bool {
		return l.Kind == culprit.Kind && l.Namespace == culprit.Namespace && l.Kind != "ClusterOperator" && isAbout(f, l)
	}
	if quotes(f, c.Error) || slices.ContainsFunc(c.Effects, isLike) {
		return len(c.Chain)
	}
	for i, l := range slices.Backward(c.Chain) {
		if isAbout(f, l) {
			return i + 1
		}
	}
	if slices.ContainsFunc(c.Effects, func(l rootcause.Link) bool { return isAbout(f, l) }) {
		return 0
	}
	return -1
}

// isAbout reports whether a finding concerns a link's object. One from pasted text
// names no objects, but may rest on the same line.
func isAbout(f finding.Finding, l rootcause.Link) bool {
	isOperator := func(c finding.ConditionRef) bool { return l.Kind == "ClusterOperator" && c.Operator == l.Name }
	isLine := func(e finding.Evidence) bool { return l.Line > 0 && e.File == l.File && e.Line == l.Line }
	return slices.Contains(f.Objects, l.Ref()) ||
		slices.ContainsFunc(f.AccountsFor, isOperator) || slices.ContainsFunc(f.Evidence, isLine)
}

const (
	// shortestQuote keeps an error such as "EOF" from tying everything together.
	shortestQuote = 20
	// longestQuote is how much of an error is compared, since long ones are cut in different places.
	longestQuote = 100
)

// quotes reports whether a finding's evidence has an error in it.
func quotes(f finding.Finding, message string) bool {
	message = letters(message)
	message = message[:min(len(message), longestQuote)]
	return len(message) >= shortestQuote && slices.ContainsFunc(f.Evidence, func(e finding.Evidence) bool {
		return strings.Contains(letters(e.Text), message)
	})
}

// letters reduces a message to what survives quoting and wrapping.
func letters(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}
