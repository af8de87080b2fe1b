package triage

import (
	"testing"

	"github.com/dejabug/dejabug/internal/values/bug"
)

func TestBoilerplate(t *testing.T) {
	for body, want := range map[string]bool{
		"Adding UpcomingSprint, as other work came first.": true,
		"This BUG is actively\r\nworked on.":               true,
		"UpcomingSprint\n\nPM Score is 12":                 true,
		"/Dejabug explain":                                 true,
		"/dejabug explain\nIt still happens.":              false,
		"/retriage":                                        false,
		"UpcomingSprint\n\nIt failed again today.":         false,
		"UpcomingSprint\n```\npanic: again\n```":           false,
		"> UpcomingSprint":                                 false,
		"":                                                 false,
	} {
		for _, syntax := range []bug.Syntax{bug.Plain, bug.Markdown} {
			if got := isBoilerplate(decisionOn(syntax), bug.Comment{Body: body}); got != want {
				t.Errorf("in syntax %d, %q is boilerplate: %v", syntax, body, got)
			}
		}
	}
}
