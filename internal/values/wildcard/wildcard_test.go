package wildcard_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/wildcard"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, value string
		want           bool
	}{
		{"post", "post", true},
		{"post", "posted", false},
		{"", "post", false},
		{"*", "", true},
		{"*urgent*", "priority/critical-urgent", true},
		{"cve-*", "a cve-1", false},
		{"*-info", "needs-information", false},
		{"a*b*c", "a-b-c", true},
		{"a*b*c", "a-c-b", false},
		{"ab*ba", "aba", false},
		{"[a]?", "[a]?", true},
	} {
		check.Equal(t, c.pattern+" on "+c.value, wildcard.Match(c.pattern, c.value), c.want)
	}
}
