package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func onEachTracker(t *testing.T, settings string, test func(*testing.T, *play)) {
	t.Parallel()
	for _, flavor := range []string{"jira-cloud", "github", "bugzilla-mozilla"} {
		t.Run(flavor, func(t *testing.T) {
			t.Parallel()
			test(t, newPlay(t, flavor, settings))
		})
	}
}

// lastSaid returns the bot's newest comment on a bug, once it has nothing left to do.
func (p *play) lastSaid(number int) string {
	p.tb.Helper()
	p.must(p.Settle(p.ctx))
	comments := p.World.Bug(number).CommentsBy(standin.Bot)
	if len(comments) == 0 {
		return ""
	}
	return comments[len(comments)-1].Body
}

func TestStaleSweepWeighsTheLastComment(t *testing.T) {
	onEachTracker(t, "  stale: {write: true}\n", func(t *testing.T, p *play) {
		daysAgo := func(n int) time.Time { return time.Now().AddDate(0, 0, -n) }
		quietBut := func(author, body string, age int) int {
			comment := standin.Comment{Author: author, Body: body, Created: daysAgo(age)}
			return file(p.World, standin.Bug{Title: "Old", Created: daysAgo(90), Comments: []standin.Comment{comment}})
		}
		putOff := quietBut("engineer", "Adding UpcomingSprint.", 2)
		active := quietBut("engineer", "Reproduced today, PR tomorrow. Adding UpcomingSprint.", 2)
		nudged := quietBut("reporter", "Any update?", 40)
		p.run("sweep", "--write")

		check.Equal(t, "an active bug is stale", p.World.Bug(active).Has("LifecycleStale"), false)
		for number, want := range map[int]string{putOff: "no activity", nudged: "waited on the team"} {
			check.Contains(t, fmt.Sprint(p.World.Bug(number).CommentsBy(standin.Bot)), want, "the team can add")
		}
	})
}

func TestBlockerAndCommandsOnARunningServer(t *testing.T) {
	onEachTracker(t, reporting+"  upgradeBlocker: {write: true}\n", func(t *testing.T, p *play) {
		host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write(knownGather)
		}))
		defer host.Close()
		w := p.World
		reporter, triager := w.Person("reporter"), w.Triager("triager")
		original, middle := file(w, standin.Bug{Title: "One"}), file(w, standin.Bug{Title: "Two"})
		triager.MarkDuplicate(middle, original)
		p.must(p.Serve(p.ctx))

		n := file(w, standin.Bug{Title: "Three"})
		suspected := func() bool {
			p.must(p.Settle(p.ctx))
			return w.Bug(n).Has("UpgradeBlocker")
		}
		w.Person("passerby").Comment(n, host.URL+"/a/must-gather.tar.gz")
		check.Equal(t, "suspected on a passer-by's word", suspected(), false)
		check.Contains(t, p.lastSaid(n), "the team can comment /upgrade", "Only the team can use")
		link := reporter.Comment(n, host.URL+"/b/must-gather.tar.gz")
		check.Equal(t, "suspected on the reporter's", suspected(), true)
		reporter.DeleteComment(n, link)
		reporter.Comment(n, "/dejabug help")
		check.Equal(t, "suspected once that is gone", suspected(), false)
		check.Contains(t, p.lastSaid(n), "For the team:")

		copied := "`/not-duplicate 1817769`"
		if p.Site.Project.Jira != nil {
			copied = "{{/not-duplicate 1817769}}"
		}
		triager.Comment(n, copied)
		p.must(p.Settle(p.ctx))
		check.Contains(t, fmt.Sprint(w.Bug(n).CommentsBy(standin.Bot)), "Thanks.")
		triager.Comment(n, fmt.Sprint("/duplicate ", middle))
		check.Contains(t, p.lastSaid(n), "is itself closed as a duplicate")
		check.Equal(t, "the original", w.Bug(n).DuplicateOf, original)
	})
}
