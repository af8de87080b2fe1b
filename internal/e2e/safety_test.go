package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// reconfigure replaces a piece of the configuration, as a user would in an editor.
func (p *play) reconfigure(old, replacement string) {
	p.tb.Helper()
	text, err := os.ReadFile(p.ConfigPath())
	p.must(err)
	check.Contains(p.tb, string(text), old)
	p.must(os.WriteFile(p.ConfigPath(), []byte(strings.Replace(string(text), old, replacement, 1)), 0o600))
}

// allSaid returns the text of the bot's comments on a bug, once it has nothing left to do.
func (p *play) allSaid(number int) string {
	p.tb.Helper()
	p.must(p.Settle(p.ctx))
	var bodies []string
	for _, c := range p.World.Bug(number).CommentsBy(standin.Bot) {
		bodies = append(bodies, c.Body)
	}
	return strings.Join(bodies, "\n")
}

// driftingBug has a fault that no signature knows, so bugs with it name each other.
func driftingBug(title string) standin.Bug {
	fault := sample.Operator{Name: "storage", Reason: "Auditor_Drift", Message: "AuditorDegraded: ledger checksum drifted"}
	gather := sample.Cluster{Degraded: []sample.Operator{fault}}.Archive()
	return standin.Bug{Title: title, Attachments: []standin.Attachment{{Name: "must-gather.tar.gz", Data: gather}}}
}

func TestSafetyAnUploadTakesTheAudienceOfItsComment(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", reporting)
	n := file(p.World, standin.Bug{Title: "Stuck", Created: time.Now().Add(-time.Hour)})
	reporter := p.World.Person("reporter")
	reporter.Attach(n, "must-gather.tar.gz", knownGather)
	check.Contains(t, p.run("triage", "--write", p.Site.Key(n)), "An upload waits")
	check.Equal(t, "writes while the comment is typed", len(p.World.Writes()), 0)

	p.World.Advance(5 * time.Minute)
	reporter.CommentTo(standin.Triagers, n, "That is from the customer.")
	p.run("triage", "--write", p.Site.Key(n))
	p.expectOneReport(p.World, n)
	check.Equal(t, "the report's group", p.World.Bug(n).CommentsBy(standin.Bot)[0].Group, standin.Triagers)
}

func TestSafetyABugIsNamedOnlyWhileItsReadersAreTheSame(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", reporting)
	p.reconfigure("project = OCPBUGS", "project = OCPBUGS OR project = OTHER")
	p.must(p.Serve(p.ctx))
	private := driftingBug("Initech loses writes")
	private.Moved = true
	p.allSaid(file(p.World, private))
	embargoed := file(p.World, driftingBug("Keys leak overnight"))
	p.allSaid(embargoed)

	n := file(p.World, driftingBug("Red banner"))
	check.Contains(t, p.allSaid(n), p.Site.BugURL(embargoed))
	check.Lacks(t, p.allSaid(n), "Initech", "OTHER")
	p.World.Triager("triager").Restrict(embargoed, standin.Triagers)
	check.Lacks(t, p.allSaid(n), "Keys leak", p.Site.BugURL(embargoed))
	check.Contains(t, p.allSaid(n), "checksum drifted")
}

func TestSafetyACredentialServesOnlyTheTeamsLinks(t *testing.T) {
	onEachTracker(t, reporting, func(t *testing.T, p *play) {
		var signedIn atomic.Int32
		host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer case-token" {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			signedIn.Add(1)
			_, _ = w.Write(knownGather)
		}))
		defer host.Close()
		p.Site.Secrets["CASES"] = "case-token"
		p.reconfigure("downloads: {", fmt.Sprintf("downloads: {credentials: [{host: %q, tokenEnv: CASES}], ", host.Listener.Addr()))
		p.must(p.Serve(p.ctx))

		n := file(p.World, standin.Bug{Title: "Stuck"})
		p.World.Person("passerby").Comment(n, host.URL+"/case/7/must-gather.tar.gz")
		check.Contains(t, p.allSaid(n), "can vouch")
		check.Equal(t, "requests with the token", signedIn.Load(), 0)
		p.World.Triager("triager").Comment(n, "/retriage")
		check.Contains(t, p.allSaid(n), "1817769")
	})
}

func TestSafetyMetricsCountNothingRestricted(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "bugzilla-mozilla", reporting)
	p.must(p.Serve(p.ctx))
	n := file(p.World, standin.Bug{Title: "Stuck"})
	p.World.Person("reporter").AttachTo("insiders", n, "must-gather.tar.gz", knownGather)
	check.Contains(t, p.allSaid(n), "1817769")
	check.Lacks(t, p.get("/metrics", http.StatusOK)+p.run("stats"), "node-hostname-localhost")
}

func TestSafetyWordsAloneStartNoComment(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "github", reporting)
	p.must(p.Serve(p.ctx))
	for i := range 30 {
		file(p.World, standin.Bug{Title: fmt.Sprintf("Wish number%d for widget%d", i, i)})
	}
	b := standin.Bug{
		Title:       "Tooltip flickers on the quota gauge in the dark theme",
		Description: "Hover over the quota gauge with the dark theme chosen, and its tooltip flickers endlessly.",
	}
	first := file(p.World, b)
	p.allSaid(first)
	n := p.World.Person("colleague").File(b)
	check.Equal(t, "comments", p.allSaid(n), "")
	p.World.Triager("triager").Comment(n, "/retriage")
	check.Contains(t, p.allSaid(n), p.Site.Key(first))
}

func TestSafetyDoctorNoticesATokenThatCannotWrite(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "github", reporting)
	p.World.Inject(standin.Fault{Writes: true, Status: http.StatusForbidden, Times: forever})
	out, _ := p.Run(p.ctx, "doctor")
	check.Contains(t, out, "the token cannot write", "resource owner")
}

func TestRoutingOnARunningServer(t *testing.T) {
	const settings = "  route: {write: true, from: [Unknown]}\n  components: {names: {kube-apiserver: Etcd}}\n"
	onEachTracker(t, reporting+settings, func(t *testing.T, p *play) {
		p.must(p.Serve(p.ctx))
		gather := standin.Attachment{Name: "must-gather.tar.gz", Data: sample.Cluster{Deadlock: true}.Archive()}
		n := file(p.World, standin.Bug{Title: "Stuck", Component: "Unknown", Attachments: []standin.Attachment{gather}})
		check.Lacks(t, p.allSaid(n), "Suggested component")
		check.Equal(t, "component", p.World.Bug(n).Component, "Etcd")

		p.World.Triager("triager").Comment(n, "/component unknown")
		check.Contains(t, p.allSaid(n), "Moved to Unknown.")
		check.Equal(t, "component", p.World.Bug(n).Component, "Unknown")
		check.Contains(t, p.run("doctor"), "on for report, commands, route")
	})
}
