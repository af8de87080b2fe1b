package digest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

var keepPage = flag.String("page", "", "write the test's page to this file")

var monday = time.Date(2031, time.March, 3, 9, 0, 0, 0, time.UTC)

const hostile = "<img src=x> @everyone [click](https://evil.example)\n/close \x1b[31m\u202e"

// busyWeek has a growing group of nine, an old one of three, and a bug on each other list.
func busyWeek(limit int, hidden ...string) Digest {
	m := Material{
		Project: "demo", Period: Period{monday.Add(-3 * day), monday}, Limit: limit,
		Unexplained: map[string]bool{"ledger checksum drifted on node *": true}, Bugs: map[string]*Bug{},
	}
	for i, daysAgo := range []int{9, 6, 4, 2, 2, 1, 0, 0, 0, 20, 11, 1} {
		n := Note{Key: fmt.Sprint("BUG-", i+1), Created: monday.Add(-time.Duration(daysAgo)*day - time.Hour)}
		n.Answered, n.Took = n.Created, time.Duration(i)*10*time.Second
		seen := group.Sighting{Print: "ledger checksum drifted on node *"}
		switch {
		case i >= 9:
			seen = group.Sighting{Print: "node-hostname-localhost", Signature: true}
			n.ToDo = ToDo{Blocker: Marked, ImpactAsked: n.Created, Component: "Node"}
		case i >= 6:
			n.ToDo = ToDo{Original: "BUG-1", Evidence: SameError, Waiting: n.Created}
		}
		m.Notes = append(m.Notes, n)
		m.Members = append(m.Members, group.Member{ID: n.Key, Key: n.Key, Created: n.Created, Sighting: seen})
	}
	for {
		d, ask := m.Compose()
		if len(ask) == 0 {
			return d
		}
		for _, key := range ask {
			m.Bugs[key] = &Bug{Key: key, URL: "https://bugs.example.com/" + key, Title: "Storage is degraded after the update"}
			if key == "BUG-7" {
				m.Bugs[key].Title = hostile
			}
		}
		for _, key := range hidden {
			m.Bugs[key] = nil
		}
	}
}

func TestComposeCountsThePeriodAndBoundsEachList(t *testing.T) {
	d := busyWeek(2)
	g := d.Growing.Items[0]
	check.Equal(t, "the fastest group", []int{g.Size, g.New, g.History[buckets-1].Bugs, g.History[buckets-3].Bugs}, []int{9, 6, 3, 2})
	check.Equal(t, "errors to teach", d.WorthTeaching.Total, 1)
	check.Equal(t, "the longest unanswered", d.ImpactRequests.Items[0].Key, "BUG-10")
	check.Contains(t, d.Doc().Render(bug.Plain, 0), "Suspected duplicates (3).", "- And 1 more.",
		"Saw 7 new bugs, and answered 7. Time to answer: 60 s at the median, 110 s at most.")
}

func TestComposeDropsWhatTheTrackerHides(t *testing.T) {
	d := busyWeek(10, "BUG-1")
	check.Equal(t, "size and duplicates", []int{d.Growing.Items[0].Size, d.Duplicates.Total}, []int{8, 0})
	check.Equal(t, "original", d.Growing.Items[0].Original.Key, "BUG-2")
}

func TestTitlesAreInert(t *testing.T) {
	for _, syntax := range []bug.Syntax{bug.Plain, bug.Markdown, bug.Wiki} {
		text := busyWeek(10).Doc().Render(syntax, 0)
		check.Contains(t, text, "everyone")
		check.Lacks(t, text, "\n/close", "\x1b", "\u202e")
		for _, l := range markup.Links(syntax, text) {
			check.Lacks(t, l.Label, "click")
		}
	}
	check.Lacks(t, busyWeek(10).Doc().Render(bug.Markdown, 0), " @everyone", "“<img")
}

func TestPageInBrowser(t *testing.T) {
	var page strings.Builder
	check.NoError(t, HTML(&page, busyWeek(10)))
	path := *keepPage
	if path == "" {
		path = filepath.Join(t.TempDir(), "digest.html")
	}
	check.NoError(t, os.WriteFile(path, []byte(page.String()), 0o600))

	ctx, stop := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(sharedtest.Program(t, "chromium")), chromedp.DisableGPU, chromedp.WindowSize(500, 800),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.WSURLReadTimeout(3*time.Minute))...)
	defer stop()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	check.NoError(t, chromedp.Do(ctx, chromedp.Navigate("file://"+path)))
	const bars = `[...document.querySelectorAll("#demo-groups li:first-child rect")]`
	for script, want := range map[string]string{
		bars + `.map(r => r.getBoundingClientRect().height)`:                                 "13,13,13,26,13,40",
		bars + `.filter(r => getComputedStyle(r).fill != "rgb(139, 149, 163)").length`:       "3",
		`document.querySelector("#demo-blockers a").href`:                                    "https://bugs.example.com/BUG-12",
		`document.body.innerText.includes("<img src=x> @everyone")`:                          "true",
		`document.images.length + performance.getEntriesByType("resource").length`:           "0",
		`document.documentElement.scrollWidth <= document.documentElement.clientWidth`:       "true",
		`[...document.querySelectorAll("nav a")].every(a => document.querySelector(a.hash))`: "true",
	} {
		got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+script+")"))
		check.NoError(t, err)
		check.Equal(t, script, got, want)
	}
}
