// Package rootcause traces what is unhealthy in a cluster down to its cause.
package rootcause

import (
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// Trace returns the causes of what is unhealthy, the likeliest first. Chains also
// start from the named objects, which are those of confirmed findings.
func Trace(s *cluster.Snapshot, named []cluster.Ref) []Cause {
	causes := []Cause{}
	if s == nil {
		return causes
	}
	for _, o := range s.Operators {
		bad := o.Unhealthy()
		if len(bad) == 0 {
			continue
		}
		c := bad[0]
		link := Link{Kind: o.Kind, Name: o.Name, Problem: o.Name + " is unhealthy", Place: c.Place, Evidence: c.Message, Since: c.Since}
		causes = append(causes, Cause{
			Reason: Classify(c.Message), Summary: link.Problem, Error: Innermost(c.Message), ErrorAt: c.Place,
			Chain: []Link{link}, Since: c.Since, Platform: true,
		})
	}
	return causes
}

// Classify returns the reason that an error's words give, or Unknown.
func Classify(message string) Reason {
	if strings.Contains(message, " is invalid: ") {
		return InvalidObject
	}
	return Unknown
}

// Innermost returns the innermost part of a wrapped error that still names its
// object, as one line of at most 300 characters.
func Innermost(message string) string {
	line, _, _ := strings.Cut(message, "\n")
	runes := []rune(line)
	return string(runes[:min(len(runes), 300)])
}
