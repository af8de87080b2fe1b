package triage

import (
	"testing"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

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
		{config.Rule{Field: "status", Not: []string{"new", "on_*"}}, "its status is not new or on_*"},
		{config.Rule{Field: "status", Is: []string{"p*"}, Not: []string{"post"}}, ""},
		{config.Rule{Field: "type", Not: []string{"bug"}}, ""},
		{config.Rule{Field: "absent"}, ""},
	} {
		if got := matchRules([]config.Rule{c.rule}, s); got != c.want {
			t.Errorf("%+v gives %q, want %q", c.rule, got, c.want)
		}
	}
}
