package triage

import (
	"testing"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func TestWildcardMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, value string
		want           bool
	}{
		{"post", "post", true},
		{"post", "posted", false},
		{"*", "anything", true},
		{"*urgent*", "priority/critical-urgent", true},
		{"cve-*", "a cve-1", false},
		{"*-info", "needs-information", false},
		{"a*b*c", "a-b-c", true},
		{"a*b*c", "a-c-b", false},
		{"ab*ba", "aba", false},
		{"[a]?", "[a]?", true},
	} {
		if got := wildcardMatch(c.pattern, c.value); got != c.want {
			t.Errorf("%q on %q is %v", c.pattern, c.value, got)
		}
	}
}

func TestMatchRules(t *testing.T) {
	s := &bug.Summary{
		Title: "Slow disk", Status: "POST", Keywords: []string{"Triaged", "SecurityTracking"},
		Fields: map[string][]string{"cases": {"Acme 0123"}, "severity": {""}},
	}
	for _, c := range []struct {
		rule config.Rule
		want string
	}{
		{config.Rule{Field: "status", Is: []string{"new", "post"}}, `its status matches "post"`},
		{config.Rule{Field: "keyword", Is: []string{"*Security*"}}, `its keyword matches "*Security*"`},
		{config.Rule{Field: "cases"}, "its cases field is set"},
		{config.Rule{Field: "cases", Is: []string{"a*"}}, `its cases matches "a*"`},
		{config.Rule{Field: "title", Is: []string{"slow"}}, ""},
		{config.Rule{Field: "severity"}, ""},
		{config.Rule{Field: "priority", Is: []string{"*"}}, ""},
		{config.Rule{Field: "absent"}, ""},
	} {
		if got := matchRules([]config.Rule{c.rule}, s); got != c.want {
			t.Errorf("%+v gives %q, want %q", c.rule, got, c.want)
		}
	}
}
