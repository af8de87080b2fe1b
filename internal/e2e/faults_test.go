package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestALateReportIsPostedOnce(t *testing.T) {
	onEachTracker(t, reporting, func(_ *testing.T, p *play) {
		p.must(p.Serve(p.ctx))
		p.World.Inject(standin.Fault{Writes: true, Late: true, Status: http.StatusGatewayTimeout})
		n := fileUnpolled(p.World, knownBug())
		p.await("the bot has looked again", func() bool {
			return strings.Contains(p.Log(), "the tracker may still make it") || len(p.World.Writes()) > 0
		})
		check.Equal(p.tb, "late writes", p.World.Land(), 1)
		p.must(p.Settle(p.ctx))
		p.expectOneReport(p.World, n)
	})
}

func TestARateLimitPausesEveryJobAndProcess(t *testing.T) {
	onEachTracker(t, reporting, func(_ *testing.T, p *play) {
		const bugs = 30
		p.World.Inject(standin.Fault{Status: http.StatusTooManyRequests, RetryAfter: 10 * time.Minute})
		p.must(p.Serve(p.ctx))
		p.await("the first poll has met the limit", func() bool { return strings.Contains(p.Log(), "limiting requests") })
		for range bugs {
			fileUnpolled(p.World, knownBug())
		}
		p.await("each look has had its turn", func() bool {
			metrics := p.get("/metrics", http.StatusOK)
			return strings.Contains(metrics, `{outcome="paused",project="demo"} 30`) || len(p.World.Writes()) > 0
		})
		_, err := p.Run(p.ctx, "sweep")
		if err == nil || !strings.Contains(err.Error(), "limiting requests") {
			p.tb.Errorf("a sweep during the pause gave %v", err)
		}
		check.Equal(p.tb, "requests", p.World.Requests(), 1)
		check.Contains(p.tb, p.run("queue", "--json"), `"waiting": 30`, `"started": 0`)
	})
}

func (p *play) filesFolder() string { return filepath.Join(p.Dir, "dejabug.db-files") }

func TestReadinessAndDoctorCheckTheFilesFolder(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", reporting)
	p.must(p.Serve(p.ctx))
	p.get("/readyz", http.StatusOK)

	// No permission stops root, but nobody can rename a file over a folder.
	for _, path := range p.storedFiles() {
		p.must(os.Remove(path))
		p.must(os.Mkdir(path, 0o700))
	}
	p.get("/readyz", http.StatusServiceUnavailable)
	out, _ := p.Run(p.ctx, "doctor")
	check.Contains(t, out, "FAIL  store", "-files folder")
}

func (p *play) storedFiles() []string {
	var paths []string
	for _, folder := range []string{"", "scans"} {
		found, err := filepath.Glob(filepath.Join(p.filesFolder(), folder, strings.Repeat("?", 64)))
		p.must(err)
		paths = append(paths, found...)
	}
	if len(paths) == 0 {
		p.tb.Fatal("the store has no files")
	}
	return paths
}

func TestADamagedResultIsScannedAgain(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "jira-cloud", reporting)
	p.must(p.Serve(p.ctx))
	n := fileUnpolled(p.World, knownBug())
	p.must(p.Settle(p.ctx))
	for _, damage := range []string{"", `{"format":1,"val`} {
		p.must(p.Stop(syscall.SIGTERM))
		for _, path := range p.storedFiles() {
			p.must(os.WriteFile(path, []byte(damage), 0o600))
		}
		p.must(p.Serve(p.ctx))
		p.World.Person("reporter").Comment(n, "Any news?")
		p.await("the look has ended", func() bool { return strings.Contains(p.get("/metrics", http.StatusOK), "looks_total") })
		check.Lacks(t, p.get("/metrics", http.StatusOK), `outcome="error"`)
		if t.Failed() {
			return
		}
		p.must(p.Settle(p.ctx))
		check.Contains(t, p.Log(), "scanned a source")
		p.expectOneReport(p.World, n)
	}
}
