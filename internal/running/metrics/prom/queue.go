package prom

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
)

// countTimeout is half of the time that Prometheus gives a scrape by default.
const countTimeout = 5 * time.Second

var queueJobs = prometheus.NewDesc("dejabug_queue_jobs", "Jobs that are waiting, started (running, or pausing after a failure) or dead.", []string{"state"}, nil)

// WatchQueue has the jobs counted at each scrape, since other processes share
// the queue. If that fails, the page has the other metrics and no false zero.
func (r *Recorder) WatchQueue(count func(context.Context) (queue.Depth, error), log *zap.Logger) {
	r.registry.MustRegister(queueCollector{count, log})
}

type queueCollector struct {
	count func(context.Context) (queue.Depth, error)
	log   *zap.Logger
}

func (queueCollector) Describe(out chan<- *prometheus.Desc) { out <- queueJobs }

func (c queueCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), countTimeout)
	defer cancel()
	d, err := c.count(ctx)
	if err != nil {
		c.log.Error("the metrics lack the queue's depth", zap.Error(err))
		return
	}
	for state, n := range map[string]int{"waiting": d.Waiting, "started": d.Started, "dead": d.Dead} {
		out <- prometheus.MustNewConstMetric(queueJobs, prometheus.GaugeValue, float64(n), state)
	}
}
