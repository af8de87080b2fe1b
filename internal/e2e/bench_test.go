package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// BenchmarkWebhooksDuringAScan sends signed webhooks at a steady rate, each for
// a new bug, while the server scans an archive and works on their looks. A
// latency counts from when its webhook was due, so a stall cannot hide. The
// sender, the tracker and the archive's host share the machine with the server.
func BenchmarkWebhooksDuringAScan(b *testing.B) {
	const perSecond, seconds = 200, 15
	host := newArchiveHost(b)
	p := newPlay(b, "jira-cloud", reporting)
	p.must(p.Configure("")) // The defaults.
	var webhooks []delivery
	for i := range perSecond * seconds {
		webhooks = append(webhooks, filing(p.Site, fileUnpolled(p.World, standin.Bug{Title: fmt.Sprint("Pod ", i, " is slow")})))
	}
	p.must(p.Serve(p.ctx))
	defer host.end.Store(true)
	fileUnpolled(p.World, standin.Bug{Description: host.URL + "/must-gather.tar.gz"})
	p.await("the scan is under way", func() bool { return host.unpacked.Load() > 64<<20 })

	var latencies []time.Duration
	before := host.unpacked.Load()
	for b.Loop() {
		latencies = append(latencies, p.sendSteadily(webhooks, time.Second/perSecond)...)
	}
	if host.dropped.Load() {
		b.Fatalf("the scan ended before the webhooks did:\n%s", p.Log())
	}
	slices.Sort(latencies)
	for name, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99, "max-ms": 100} {
		b.ReportMetric(latencies[(len(latencies)-1)*percent/100].Seconds()*1000, name)
	}
	b.ReportMetric(float64(len(latencies))/b.Elapsed().Seconds(), "webhooks/s")
	b.ReportMetric(float64(host.unpacked.Load()-before)/1e6/b.Elapsed().Seconds(), "scanned-MB/s")
	b.ReportMetric(0, "ns/op")
}

func (p *play) sendSteadily(webhooks []delivery, gap time.Duration) []time.Duration {
	latencies, start := make([]time.Duration, len(webhooks)), time.Now()
	var senders sync.WaitGroup
	inFlight := make(chan struct{}, 100)
	for i, d := range webhooks {
		due := start.Add(time.Duration(i) * gap)
		time.Sleep(time.Until(due))
		inFlight <- struct{}{}
		senders.Go(func() {
			p.expectAnswer(d, http.StatusAccepted)
			latencies[i] = time.Since(due)
			<-inFlight
		})
	}
	senders.Wait()
	return latencies
}

// An archiveHost serves a must-gather of pod logs, which grows until it is told to end.
type archiveHost struct {
	*httptest.Server
	unpacked     atomic.Int64
	end, dropped atomic.Bool
}

func newArchiveHost(b *testing.B) *archiveHost {
	const size = 4 << 20 // Whole blocks, so that tar adds no padding.
	var log bytes.Buffer
	for log.Len() < size {
		fmt.Fprintf(&log, "2020-04-01T10:00:00.%09dZ applied entry %d for member %x\n", rand.N(int(time.Second)), rand.Int32(), rand.Uint64())
	}
	// Gzip streams can be joined, so the log is compressed only once.
	zipped := gathertest.Gzip(b, log.Bytes()[:size])

	h := &archiveHost{}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; !h.end.Load(); i++ {
			name := fmt.Sprintf("must-gather/namespaces/openshift-etcd/pods/etcd-%d/etcd/etcd/logs/current.log", i)
			header := gzip.NewWriter(w)
			// If these fail, so does the next write.
			_ = tar.NewWriter(header).WriteHeader(&tar.Header{Name: name, Size: size})
			_ = header.Close()
			if _, err := w.Write(zipped); err != nil {
				h.dropped.Store(true)
				return
			}
			h.unpacked.Add(size)
		}
	}))
	b.Cleanup(h.Close)
	return h
}
