// Package prom serves the bot's metrics to Prometheus.
package prom

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// A Recorder is a metrics.Recorder, and the handler for /metrics.
type Recorder struct {
	http.Handler
	registry                          *prometheus.Registry
	looks, findings, downloadFailures *prometheus.CounterVec
	timeToComment                     *prometheus.HistogramVec
}

// New returns a Recorder that also reports on the process and the Go runtime.
func New() *Recorder {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	register := promauto.With(registry)
	counter := func(name, help, label string) *prometheus.CounterVec {
		return register.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{"project", label})
	}
	return &Recorder{
		Handler:          promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		registry:         registry,
		looks:            counter("dejabug_looks_total", "Looks at a bug.", "outcome"),
		findings:         counter("dejabug_findings_total", "Signatures that matched.", "signature"),
		downloadFailures: counter("dejabug_download_failures_total", "Sources that could not be fetched.", "cause"),
		timeToComment: register.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "dejabug_time_to_comment_seconds",
			Help:    "How long reporters waited for a report.",
			Buckets: []float64{1, 5, 15, 30, 60, 120, 300, 900, 3600},
		}, []string{"project"}),
	}
}

// Look implements metrics.Recorder.
func (r *Recorder) Look(project, outcome string) { r.looks.WithLabelValues(project, outcome).Inc() }

// Finding implements metrics.Recorder.
func (r *Recorder) Finding(project, id string) { r.findings.WithLabelValues(project, id).Inc() }

// DownloadFailure implements metrics.Recorder.
func (r *Recorder) DownloadFailure(project, cause string) {
	r.downloadFailures.WithLabelValues(project, cause).Inc()
}

// TimeToComment implements metrics.Recorder.
func (r *Recorder) TimeToComment(project string, d time.Duration) {
	r.timeToComment.WithLabelValues(project).Observe(d.Seconds())
}
