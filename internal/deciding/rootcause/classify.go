package rootcause

import (
	"slices"
	"strings"
)

// Classify returns the reason that an error's words give. That is Error for a
// failure of no known kind, and Unknown for text that names none, or only
// restates a symptom, as "timed out waiting for the condition" does.
func Classify(message string) Reason { return interpret(message).reason }

// A meaning is what the words of an error amount to.
type meaning struct {
	reason Reason
	// says is a clause to follow "because". It and advice are set if a rule matched.
	says, advice string
	// what is the object that the rule picked out, such as a secret's name.
	what string
	// line is the line that decided, without its log header, and at is where the phrase starts in it.
	line string
	at   int
}

func interpret(message string) meaning {
	return interpretLines(errorLines(message), phrases().pulling.MatchString(message))
}

func interpretLines(lines []string, pulling bool) meaning {
	p := phrases()
	for _, r := range p.rules {
		if r.Pulling && !pulling {
			continue
		}
		for _, line := range slices.Backward(lines) {
			if m, ok := r.apply(line); ok {
				return m
			}
		}
	}
	for _, line := range slices.Backward(lines) {
		if p.failure.MatchString(line) && !p.vague.MatchString(line) && !p.shortfall.MatchString(line) {
			return meaning{reason: Error, line: line, at: len(line)}
		}
	}
	if len(lines) == 0 {
		return meaning{reason: Unknown}
	}
	return meaning{reason: Unknown, line: lines[0]}
}

func (r rule) apply(line string) (meaning, bool) {
	at := r.match.FindStringSubmatchIndex(line)
	if at == nil || r.unless.MatchString(line) {
		return meaning{}, false
	}
	group := func(name string) string { return string(r.match.ExpandString(nil, "${"+name+"}", line, at)) }
	what, kind := group("what"), group("kind")
	return meaning{
		reason: r.Reason,
		says:   strings.NewReplacer("{what}", what, "{kind}", kind).Replace(r.Says),
		advice: fill(fill(r.Advice, "{what}", what), "{kind}", strings.ToLower(kind)),
		what:   what,
		line:   line,
		at:     at[0],
	}, true
}

// How much a reason says. A refusal stands by itself, while a failed connection
// may be the effect of almost anything.
const (
	saysNothing = iota
	saysFailure
	saysUnreachable
	saysWhy
)

func (r Reason) weight() int {
	switch r {
	case Unknown:
		return saysNothing
	case Error:
		return saysFailure
	case Connection, DNS:
		return saysUnreachable
	default:
		return saysWhy
	}
}
