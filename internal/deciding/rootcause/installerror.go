package rootcause

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// installerCauses returns what the installer's own errors say, which may be no more than its stage.
func (in install) installerCauses() []testimony {
	if in.stage() == "" {
		return nil
	}
	// Before there are machines, only the installer can know.
	alone := in.Stage == cluster.InstallConfig || in.Stage == cluster.Infrastructure
	c, retried := in.explain(in.stage(), in.Errors), in.explain(in.stage(), in.Retries)
	if c.Reason == Unknown && c.Summary == "" && retried.Summary != "" || c.Error == "" ||
		retried.Reason.weight() > c.Reason.weight() && (!alone || c.Reason == Unknown) {
		c = retried
	}
	if awaited := in.awaited(); awaited != nil && c.Reason.weight() <= saysFailure {
		in.blameAwaited(&c, awaited)
	}
	switch {
	case c.Reason == Unknown && c.Chain == nil:
		return []testimony{{Cause: c, worth: positional}}
	case c.Reason == Unknown || len(in.operators) > 0 && c.Reason.weight() < saysWhy && !alone:
		return []testimony{{Cause: c, worth: descriptive}}
	case alone || c.Reason.weight() == saysWhy:
		return []testimony{{Cause: c, worth: decisive}}
	}
	return []testimony{{Cause: c, worth: suggestive}}
}

// blameAwaited points at one of the operators that did not become ready: one that says why, or
// else the one that the others need. Where most need none of the rest, all are only effects.
func (in install) blameAwaited(c *Cause, awaited []string) {
	neededBy := func(name string) int {
		return len(filter(awaited, func(other string) bool { return slices.Contains(profiles()[other].Needs, name) }))
	}
	name := slices.MaxFunc(awaited, func(a, b string) int { return neededBy(a) - neededBy(b) })
	if c.Summary = "the " + name + " operator is not ready"; len(awaited) > 1 {
		c.Summary = "the " + list(awaited) + " operators are not ready"
	}
	if failing := submatch(reportsFailure(), c.Error); failing != "" {
		name = failing
	} else if 2*(neededBy(name)+1) <= len(awaited) {
		c.Chain = []Link{}
		return
	}
	c.Chain = []Link{{Kind: "ClusterOperator", Name: name, Place: c.ErrorAt, Problem: "the " + name + " operator is not ready"}}
}

var reportsFailure = lazily(`Cluster operator ([a-z0-9-]+) is reporting a failure`)

// explain returns the meaning of the most telling of some errors, as a cause without a chain.
func (in install) explain(stage cluster.Stage, errors []cluster.Quote) Cause {
	errors = filter(errors, func(q cluster.Quote) bool {
		return !in.book.noise().MatchString(q.Text) &&
			!slices.ContainsFunc(in.book.Asides, func(r *installRule) bool { return r.pattern().MatchString(q.Text) })
	})
	for i := range errors {
		errors[i].Text = in.book.fallback().ReplaceAllString(errors[i].Text, "$1")
	}
	for _, r := range in.book.Errors {
		for _, q := range errors {
			if c, ok := r.explain(stage, q); ok {
				return c
			}
		}
	}
	best := Cause{Reason: Unknown}
	for _, q := range errors {
		if c := in.classify(q); c.Reason.weight() > best.Reason.weight() || best.Error == "" {
			best = c
		}
	}
	return best
}

// classify reads an error that no rule of install.yaml knows. The advice of phrases.yaml
// is for a running cluster, so the stage's stands in for it.
func (in install) classify(q cluster.Quote) Cause {
	text := unwrap(q.Text)
	m := interpret(text)
	c := Cause{Reason: m.reason, Summary: m.says, Error: installError(m), ErrorAt: q.Place}
	if m.reason.weight() > saysFailure {
		return c
	}
	for _, line := range errorLines(text) {
		if line = unwrap(line); !in.book.vague().MatchString(line) && !isFragment(line) {
			c.Reason, c.Error = Error, installError(meaning{line: line, at: len(line)})
			c.Summary = strings.TrimRight(shorten(c.Error, gistLimit), ".: ")
			return c
		}
	}
	c.Reason, c.Error = Unknown, cmp.Or(installError(meaning{line: firstLine(text)}), shorten(q.Text, errorLimit))
	return c
}

// isFragment reports whether a line was cut off before it said what is wrong.
func isFragment(line string) bool {
	const fewestWords = 3
	return len(strings.Fields(line)) < fewestWords && !phrases().failure.MatchString(line)
}

// gistLimit is how much of an unknown error stands in a summary.
const gistLimit = 160

// firstLine includes the first item of a list that the line only announces.
func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.Replace(text, ":\n* ", ": ", 1), "\n")
	return line
}

// unwrap removes what the installer and Terraform put around every error.
func unwrap(text string) string {
	return strings.TrimSpace(installKnowledge().wrapper().ReplaceAllString(text, ""))
}

// installError keeps an error whole if it is short: a cloud's names its object first, and says why last.
func installError(m meaning) string {
	const short = 220
	if len(m.line) <= short {
		return shorten(m.line, errorLimit)
	}
	return m.innermost()
}
