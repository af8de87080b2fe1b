package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
)

// onEachSender runs a test, with a server, on each tracker that sends webhooks.
func onEachSender(t *testing.T, test func(*play)) {
	for _, flavor := range []string{"jira-cloud", "jira-dc", "github", "github-app", "bugzilla-mozilla"} {
		t.Run(flavor, func(t *testing.T) {
			t.Parallel()
			p := newPlay(t, flavor, reporting)
			p.must(p.ServeWith(p.ctx, p.Command(context.Background(), "serve", "--verbose")))
			test(p)
		})
	}
}

func TestASignedWebhookLeadsToAComment(t *testing.T) {
	onEachSender(t, func(p *play) {
		n := fileUnpolled(p.World, knownBug())
		p.must(p.Settle(p.ctx))
		p.expectOneReport(p.World, n)
		if writes := p.World.Writes(); len(writes) != 1 {
			p.tb.Errorf("the bot's own comment led to more: %+v", writes)
		}
		p.expectText(p.run("log", p.Site.Key(n)), "done", "after webhook")
		p.expectText(p.get("/metrics", http.StatusOK),
			`dejabug_looks_total{outcome="ok",project="demo"}`,
			`dejabug_findings_total{project="demo",signature="node-hostname-localhost"} 1`,
			`dejabug_queue_jobs{state="dead"} 0`,
			`dejabug_time_to_comment_seconds_count{project="demo"} 1`)
		for name, secret := range p.Site.Secrets {
			if strings.Contains(p.Log(), secret) {
				p.tb.Errorf("the log holds the value of %s", name)
			}
		}
	})
}

func TestTheSameEventTenTimesAtOnceGivesOneComment(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", reporting)
	n := fileUnpolled(p.World, knownBug())
	p.must(p.Configure("lease: 2s, lookWorkers: 10, scanWorkers: 2"))
	p.must(p.Serve(p.ctx))
	var senders sync.WaitGroup
	event := filing(p.Site, n)
	for range 10 {
		senders.Go(func() { p.expectAnswer(event, http.StatusAccepted) })
	}
	senders.Wait()
	p.must(p.Settle(p.ctx))
	p.expectOneReport(p.World, n)
}

func TestForgedAndUnsignedWebhooksQueueNothing(t *testing.T) {
	onEachSender(t, func(p *play) {
		p.Site.Deliver("")
		n := fileUnpolled(p.World, knownBug())
		genuine := filing(p.Site, n)
		p.expectAnswer(signedFiling(p.Site, n, "another secret"), http.StatusUnauthorized)
		p.expectAnswer(signedFiling(p.Site, n, ""), http.StatusUnauthorized)
		p.expectAnswer(delivery{http.Header{}, genuine.body}, http.StatusUnauthorized)
		if p.Site.Project.Bugzilla == nil { // Bugzilla signs nothing.
			p.expectAnswer(delivery{genuine.header, append(bytes.Clone(genuine.body), ' ')}, http.StatusUnauthorized)
		}
		p.must(p.Settle(p.ctx))
		if strings.Contains(p.get("/metrics", http.StatusOK), "dejabug_looks_total") || len(p.World.Writes()) > 0 {
			p.tb.Errorf("a refused webhook led to a look:\n%s", p.Log())
		}
	})
}

func TestHealthDoesNotDependOnTheTracker(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", "")
	p.World.Inject(standin.Fault{Status: http.StatusBadGateway, Times: forever})
	p.must(p.Serve(p.ctx))
	p.await("a poll has failed", func() bool { return strings.Contains(p.Log(), "a scheduled job failed") })
	p.expectText(p.get("/healthz", http.StatusOK), "ok")
	p.expectText(p.get("/readyz", http.StatusOK), "ready")
	p.expectText(p.get("/metrics", http.StatusOK), "go_goroutines")
	p.get("/", http.StatusNotFound)
	p.get("/webhook/demo", http.StatusMethodNotAllowed)
}

func TestAShutdownInTheMiddleOfAScanLosesNothing(t *testing.T) {
	t.Parallel()
	var downloads atomic.Int32
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if downloads.Add(1) == 1 {
			<-r.Context().Done()
		}
		_, _ = w.Write(knownGather)
	}))
	t.Cleanup(host.Close)
	p := newPlay(t, "jira-cloud", reporting)
	// With such a lease, the scan comes back only if the server hands it back.
	p.must(p.Configure("lease: 1h"))
	p.must(p.Serve(p.ctx))
	n := fileUnpolled(p.World, standin.Bug{Description: host.URL + "/must-gather.tar.gz"})
	p.await("the download has begun", func() bool { return downloads.Load() > 0 })

	p.must(p.Stop(syscall.SIGTERM))
	var last struct{ Msg string }
	for line := range strings.Lines(p.Log()) {
		p.must(json.Unmarshal([]byte(line), &last))
	}
	if last.Msg != "stopped" {
		t.Errorf("the log does not end with the stop:\n%s", p.Log())
	}

	p.must(p.Serve(p.ctx))
	p.must(p.Settle(p.ctx))
	p.expectOneReport(p.World, n)
}

func TestOneServerServesThreeTrackers(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", reporting)
	all := []*sites.Site{p.Site}
	for _, flavor := range []string{"github", "bugzilla"} {
		site, err := p.Add("on-"+flavor, flavor, reporting)
		p.must(err)
		all = append(all, site)
	}
	p.must(p.Serve(p.ctx))
	// Each tracker's first bug has the same number.
	for _, site := range all {
		file(site.World, knownBug())
	}
	p.must(p.Settle(p.ctx))
	for _, site := range all {
		p.expectOneReport(site.World, standin.FirstNumber)
		p.expectText(p.run("log", site.BugURL(standin.FirstNumber)), "done")
		p.expectText(p.run("stats", "--project", site.Project.Name), "node-hostname-localhost")
	}
	p.expectAnswer(filing(all[1], standin.FirstNumber), http.StatusUnauthorized)
}
