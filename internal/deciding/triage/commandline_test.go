package triage

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// describeCalls gives each call as it would be typed, or the answer to its mistake.
func describeCalls(syntax bug.Syntax, body string) []string {
	var lines []string
	for _, c := range parseCalls(syntax, bug.Comment{Body: body}) {
		lines = append(lines, cmp.Or(c.mistake, strings.TrimSpace(c.Name+" "+c.argument)))
	}
	return lines
}

var commandCases = []struct {
	syntax bug.Syntax
	body   string
	want   []string
}{
	{bug.Plain, "/retriage", []string{"retriage"}},
	{bug.Plain, "/retriage.", []string{"retriage"}},
	{bug.Plain, "Thanks.\r\n  /LIFECYCLE\u00a0Frozen, please\r\n", []string{"lifecycle frozen"}},
	{bug.Plain, "/dejabug mute\n/dejabug mute\n/dejabug", []string{"dejabug mute", "dejabug help"}},
	{bug.Plain, "/duplicate of bug 1817769.", []string{"duplicate 1817769"}},
	{bug.Markdown, "/duplicate [this one](https://tracker.example/1)", []string{"duplicate https://tracker.example/1"}},
	{bug.Wiki, "/not-duplicate [OCPBUGS-1|https://tracker.example/OCPBUGS-1]", []string{"not-duplicate https://tracker.example/OCPBUGS-1"}},
	{bug.Wiki, `{{/not-duplicate OCPBUGS\-1}}.`, []string{"not-duplicate OCPBUGS-1"}},
	{bug.Wiki, "No.\r\n{{{}/not-duplicate a-b{}}} ", []string{"not-duplicate a-b"}},
	{bug.Markdown, "No.\n`/not-duplicate a/b#1`\n`` /retriage ``", []string{"not-duplicate a/b#1", "retriage"}},
	{bug.Plain, "`/lifecycle frozen`", []string{"lifecycle frozen"}},

	{bug.Plain, "/duplicate", []string{"Something is missing: write /duplicate BUG."}},
	{bug.Plain, "/dupliacte 12", []string{"That is not a command. Did you mean /duplicate BUG?"}},
	{bug.Plain, "/dejabug dance", []string{"That is not a command. See /dejabug help."}},
	{bug.Plain, "/upgrade-blocker cancel", []string{"No command takes cancel, so nothing was done. See /dejabug help."}},
	{bug.Plain, "/lifecycle frozen Cancel", []string{"No command takes cancel, so nothing was done. See /dejabug help."}},

	{bug.Plain, "/triage accepted\n/retest\n/lifecycle rotten\n/remove-lifecycle rotten\n/close", nil},
	{bug.Plain, "/var/log is full\n/dejabug/config.yaml\n/retriage.sh", nil},
	{bug.Plain, "Try /retriage\n> /retriage", nil},
	{bug.Markdown, "`/retriage` rescans\nTry `/retriage`\n`/retriage` or `/dejabug`\n- `/retriage`", nil},
	{bug.Plain, "`/retriage` or `/dejabug`\n> `/retriage`\n```\n`/retriage`\n```", nil},
	{bug.Wiki, "{{/retriage}} or {{/dejabug}}\nbq. {{/retriage}}\n{noformat}\n{{/retriage}}\n{noformat}", nil},
	{bug.Markdown, "> `/retriage`\n\n```\n/retriage\n```\n\n    /retriage", nil},
	{bug.Wiki, "{quote}\n/retriage\n{quote}\n{code}\n/retriage\n{code}", nil},
}

func TestParseCalls(t *testing.T) {
	for _, c := range commandCases {
		if got := describeCalls(c.syntax, c.body); !slices.Equal(got, c.want) {
			t.Errorf("%q gives %q, want %q", c.body, got, c.want)
		}
	}
}

func TestEveryCommandParsesAsHelpShowsIt(t *testing.T) {
	for _, cmd := range AllCommands() {
		if calls := parseCalls(bug.Plain, bug.Comment{Body: cmd.Usage()}); len(calls) != 1 || calls[0].Name != cmd.Name {
			t.Errorf("%s gives %q", cmd.Usage(), describeCalls(bug.Plain, cmd.Usage()))
		}
	}
}

func FuzzParseCalls(f *testing.F) {
	for _, c := range commandCases {
		f.Add(c.body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, syntax := range []bug.Syntax{bug.Plain, bug.Markdown, bug.Wiki} {
			calls := parseCalls(syntax, bug.Comment{Body: body})
			if len(calls) > maxCalls {
				t.Errorf("%d calls", len(calls))
			}
			for _, c := range calls {
				lacksArgument := c.argument == "" && c.Argument != "" && !strings.HasPrefix(c.Argument, "[")
				if (c.run == nil) == (c.mistake == "") || lacksArgument {
					t.Errorf("%+v is neither a whole command nor a mistake", c)
				}
			}
		}
		quoted := "> " + strings.NewReplacer("\n", "\n> ", "\r", "\r> ").Replace(body)
		if got := describeCalls(bug.Plain, quoted); got != nil {
			t.Errorf("a quotation gives %q", got)
		}
	})
}
