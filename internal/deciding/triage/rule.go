package triage

import (
	"fmt"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/wildcard"
)

// matchRules describes the first rule that a bug meets, or returns "".
func matchRules(rules []config.Rule, s *bug.Summary) string {
	for _, r := range rules {
		for _, value := range fieldValues(s, r.Field) {
			if value == "" {
				continue
			}
			if len(r.Is) == 0 {
				return fmt.Sprintf("its %s field is set", r.Field)
			}
			for _, pattern := range r.Is {
				if wildcard.Match(strings.ToLower(pattern), strings.ToLower(value)) {
					// The pattern is quoted, since the field may be one that few can see.
					return fmt.Sprintf("its %s matches %q", r.Field, pattern)
				}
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
	case "component":
		return []string{s.Component}
	}
	return s.Fields[field]
}
