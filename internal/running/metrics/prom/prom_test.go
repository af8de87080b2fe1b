package prom_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/dejabug/dejabug/internal/running/metrics"
	"github.com/dejabug/dejabug/internal/running/metrics/prom"
	"github.com/dejabug/dejabug/internal/running/queue"
)

var _ metrics.Recorder = (*prom.Recorder)(nil)

func TestMetricsAreServed(t *testing.T) {
	r := prom.New()
	r.Look("ocp", "ok")
	r.Look("ocp", "ok")
	r.Finding("ocp", "etcd-slow")
	r.DownloadFailure("okd", "login")
	r.TimeToComment("ocp", 45*time.Second)
	expectLines(t, scrape(r),
		`dejabug_looks_total{outcome="ok",project="ocp"} 2`,
		`dejabug_findings_total{project="ocp",signature="etcd-slow"} 1`,
		`dejabug_download_failures_total{cause="login",project="okd"} 1`,
		`dejabug_time_to_comment_seconds_bucket{project="ocp",le="30"} 0`,
		`dejabug_time_to_comment_seconds_bucket{project="ocp",le="60"} 1`,
	)
}

func TestTheQueueIsCountedAtEachScrape(t *testing.T) {
	depth, failure := queue.Depth{Waiting: 3, Started: 2, Dead: 1}, error(nil)
	core, logs := observer.New(zap.ErrorLevel)
	r := prom.New()
	r.WatchQueue(func(context.Context) (queue.Depth, error) { return depth, failure }, zap.New(core))
	expectLines(t, scrape(r), `dejabug_queue_jobs{state="waiting"} 3`, `dejabug_queue_jobs{state="started"} 2`, `dejabug_queue_jobs{state="dead"} 1`)

	depth.Dead = 0
	expectLines(t, scrape(r), `dejabug_queue_jobs{state="dead"} 0`)

	failure = errors.New("the database is locked")
	if page := scrape(r); strings.Contains(page, "dejabug_queue_jobs") || !strings.Contains(page, "go_goroutines") || logs.Len() != 1 {
		t.Errorf("a failed count gave %d log lines, and the page:\n%s", logs.Len(), page)
	}
}

func scrape(r *prom.Recorder) string {
	page := httptest.NewRecorder()
	r.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

func expectLines(t *testing.T, page string, lines ...string) {
	t.Helper()
	for _, want := range lines {
		if !strings.Contains(page, want+"\n") {
			t.Errorf("the page lacks %s", want)
		}
	}
}
