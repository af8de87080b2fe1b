package e2e

import (
	"context"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store/sqlite"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestEveryBugOfABurstGetsOneReportDespiteKillsAndErrors(t *testing.T) {
	bugs, kills := 1000, 20
	if testing.Short() {
		bugs, kills = 60, 4
	}
	p := newPlay(t, "jira-cloud", reporting)
	p.must(p.Configure("lease: 2s, lookWorkers: 16, scanWorkers: 2"))
	faults := spoilRequests(p.World, bugs)
	var unsent []delivery
	for range bugs {
		unsent = append(unsent, filing(p.Site, fileUnpolled(p.World, knownBug())))
	}

	// Kills follow progress, not the clock, so that on any machine the first falls
	// among the webhooks and the rest among the comments.
	for kill := range kills {
		p.must(p.Serve(p.ctx))
		left := make(chan []delivery, 1)
		halfway := make(chan struct{})
		go func() { left <- p.sendUntilRefused(unsent, halfway) }()
		<-halfway
		p.await("more bugs have reports", func() bool { return len(p.World.Writes()) >= bugs*kill/kills })
		time.Sleep(rand.N(20 * time.Millisecond))
		p.must(p.Stop(syscall.SIGKILL))
		unsent = <-left
	}
	p.must(p.Serve(p.ctx))
	for _, d := range unsent {
		p.expectAnswer(d, http.StatusAccepted)
	}
	p.must(p.Settle(p.ctx))

	for _, b := range p.World.Bugs() {
		p.expectOneReport(p.World, b.Number)
	}
	p.expectText(p.run("queue"), "Given up on: 0")
	if unused := p.World.Heal(); unused > 0 {
		t.Errorf("%d of the %d faults never happened", unused, faults)
	}
	t.Logf("%d bugs, %d kills, %d spoilt requests of %d", bugs, kills, faults, p.World.Requests())
}

// spoilRequests spreads faults over a burst, and returns how many.
func spoilRequests(w *standin.World, bugs int) (faults int) {
	kinds := []standin.Fault{
		{Status: http.StatusTooManyRequests, RetryAfter: time.Second},
		{Status: http.StatusInternalServerError, Times: 3},
		{Writes: true, Status: http.StatusTooManyRequests, RetryAfter: time.Second},
		{Writes: true, Status: http.StatusInternalServerError},
		{Writes: true, Status: http.StatusInternalServerError, Applied: true},
		{Writes: true, Applied: true},
	}
	// A bug takes one write, and more than five reads.
	for ; faults < bugs/5; faults++ {
		f := kinds[faults%len(kinds)]
		if f.Skip = faults * 3; !f.Writes {
			f.Skip *= 5
		}
		w.Inject(f)
	}
	return faults
}

// sendUntilRefused returns the webhooks that were not acknowledged. Like a
// tracker, it never repeats one that was.
func (p *play) sendUntilRefused(all []delivery, halfway chan<- struct{}) []delivery {
	send := func(from, to int) int {
		for from < to && p.send(all[from]) == http.StatusAccepted {
			from++
		}
		return from
	}
	sent := send(0, len(all)/2)
	close(halfway)
	return all[send(sent, len(all)):]
}

func TestAFullDiskRefusesWebhooksAndLosesNone(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", reporting)
	p.must(p.Configure("lease: 2s"))
	server := p.Command(context.WithoutCancel(p.ctx), "serve")
	cramped := exec.Command("sh", "-c", `ulimit -f 1024 && exec "$0" serve`, binary)
	cramped.Dir, cramped.Env = server.Dir, server.Env
	p.must(p.ServeWith(p.ctx, cramped))
	p.Site.Deliver("")

	var accepted []int
	for refusals := 0; refusals < 10; {
		n := fileUnpolled(p.World, knownBug())
		switch status := p.send(filing(p.Site, n)); {
		case status == http.StatusServiceUnavailable:
			refusals++
		case status == http.StatusAccepted && len(accepted) < 500:
			accepted = append(accepted, n)
		default:
			t.Fatalf("after %d webhooks, one got %d; the log:\n%s", len(accepted), status, p.Log())
		}
	}
	if len(accepted) == 0 {
		t.Fatal("the disk was full from the start, which proves nothing")
	}
	// A probe is smaller than a job, so a few may still fit.
	p.await("the server is not ready", func() bool {
		resp, err := http.Get(p.URL + "/readyz")
		p.must(err)
		defer resp.Body.Close()
		return resp.StatusCode == http.StatusServiceUnavailable
	})
	p.get("/healthz", http.StatusOK)

	p.must(p.Stop(syscall.SIGKILL))
	p.must(p.Serve(p.ctx))
	p.must(p.Settle(p.ctx))
	for _, n := range accepted {
		p.expectOneReport(p.World, n)
	}
}

func TestWorkThatWasGivenUpOnIsVisibleAndCanBeRetried(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", reporting)
	p.World.Inject(standin.Fault{Status: http.StatusBadGateway, Times: forever})
	p.must(p.Serve(p.ctx))
	n := fileUnpolled(p.World, knownBug())
	p.await("the look has failed", func() bool { return strings.Contains(p.Log(), `"job failed"`) })
	p.must(p.Stop(syscall.SIGTERM))
	p.expectText(p.run("queue"), "pausing after a failure: 1", "Given up on: 0")

	p.skipToLastAttempt()
	p.must(p.Serve(p.ctx))
	p.must(p.Settle(p.ctx))
	p.expectText(p.run("queue"), "Given up on: 1", p.Site.ID(n), "502", "dejabug queue retry")
	p.expectText(p.run("queue", "--json"), `"dead": 1`, `"trigger": "webhook issue_created"`)

	p.World.Heal()
	p.expectText(p.run("queue", "retry"), "Queued again: 1")
	p.must(p.Settle(p.ctx))
	p.expectOneReport(p.World, n)
	p.expectText(p.run("queue"), "Given up on: 0")
}

// skipToLastAttempt stands in for a day of failed attempts at every job.
func (p *play) skipToLastAttempt() {
	db, err := sqlite.Open(filepath.Join(p.Dir, "dejabug.db"))
	p.must(err)
	defer db.Close()
	_, err = db.SQL().Exec("update goqite set timeout = created, received = ?", queue.MaxAttempts-1)
	p.must(err)
}
