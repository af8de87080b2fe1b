package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/wildcard"
)

// matchRules describes the first rule that a bug meets, or returns "".
func matchRules(rules []config.Rule, s *bug.Summary) string {
	for _, r := range rules {
		for _, value := range fieldValues(s, r.Field) {
			matches := func(pattern string) bool { return wildcard.Match(strings.ToLower(pattern), strings.ToLower(value)) }
			// Patterns are quoted and the value is not, since the field may be one that few can see.
			switch i := slices.IndexFunc(r.Is, matches); {
			case value == "" || slices.ContainsFunc(r.Not, matches):
			case i >= 0:
				return fmt.Sprintf("its %s matches %q", r.Field, r.Is[i])
			case len(r.Is) > 0:
			case len(r.Not) > 0:
				return fmt.Sprintf("its %s is not %s", r.Field, strings.Join(r.Not, " or "))
			default:
				return fmt.Sprintf("its %s field is set", r.Field)
			}
		}
	}
	return ""
}

func fieldValues(s *bug.Summary, field string) []string {
	switch field {
	case "keyword":
		return s.Keywords
	case "title":
		return []string{s.Title}
	case "status":
		return []string{s.Status}
	case "priority":
		return []string{s.Priority}
	case "type":
		return []string{s.Type}
	case "component":
		return []string{s.Component}
	}
	return s.Fields[field]
}
