package triage

import (
	"os"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// checkBoilerplate judges comments in each syntax, with a team's phrases added to the defaults.
func checkBoilerplate(t *testing.T, stock, activity []string, phrases ...string) {
	t.Helper()
	for _, syntax := range []bug.Syntax{bug.Plain, bug.Markdown, bug.Wiki} {
		d := decisionOn(syntax)
		d.project.Stale.Boilerplate = append(d.project.Stale.Boilerplate, phrases...)
		for want, bodies := range map[bool][]string{true: stock, false: activity} {
			for _, body := range bodies {
				if got := isBoilerplate(d, bug.Comment{Body: body}); got != want {
					t.Errorf("in syntax %d, %q is boilerplate: %v", syntax, body, got)
				}
			}
		}
	}
}

func TestBoilerplateSaysNothingElse(t *testing.T) {
	checkBoilerplate(t, []string{
		"Adding UpcomingSprint, as other work came first.",
		"No time this sprint, so I've set *UpcomingSprint*.",
		"This BUG is actively\r\nworked on.",
		"UpcomingSprint\n\nPM Score is 12",
		"/Dejabug explain",
		"`/dejabug help`",
	}, []string{
		"/dejabug explain\nIt still happens.",
		"/dejabug mute",
		"/retriage",
		"Reproduced today, PR tomorrow. Adding UpcomingSprint.",
		"Reproduced so adding UpcomingSprint",
		"Why is the PM Score so low? This took our cluster down",
		"Is the PM Score 12?",
		"The PM Score is wrong",
		"the npm score check crashes",
		"the npm score",
		"Moving this to the next sprint.",
		"UpcomingSprint\n\nIt failed again today.",
		"UpcomingSprint\n```\npanic: again\n```",
		"> UpcomingSprint",
		"",
	})
}

func TestBoilerplateOfATeamsOwn(t *testing.T) {
	checkBoilerplate(t, []string{
		"Ping",
		"🤖",
		"Hello, this is the weekly triage ping for 4.9.",
		"Is this still relevant?",
		"Bulk edit. Nothing is needed, ignore it.",
	}, []string{
		"Ping, this took our cluster down.",
		"Ping\nIt failed again",
		"Still relevant but the workaround no longer helps.",
		"The mapping is wrong.",
	}, "ping", "🤖", "still relevant", "Bulk edit. Nothing is needed, ignore it.")
}

func TestBoilerplateInARealThread(t *testing.T) {
	thread, err := os.ReadFile(sharedtest.Path(t, "corpus/threads/1817419.txt"))
	check.NoError(t, err)
	var stock, activity []string
	for paragraph := range strings.SplitSeq(string(thread), "\n\n") {
		// One more names the keyword, but it also says what the bug waits for.
		if strings.Contains(paragraph, "adding UpcomingSprint") {
			stock = append(stock, paragraph)
		} else {
			activity = append(activity, paragraph)
		}
	}
	check.Equal(t, "stock comments", len(stock), 3)
	checkBoilerplate(t, stock, activity)
}
