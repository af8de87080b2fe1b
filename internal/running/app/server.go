package app

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
)

// Workers hand the jobs of one kind to a handler, until ctx ends.
type Workers interface {
	Work(ctx context.Context, kind queue.Kind, workers int, h queue.Handler) error
}

// A Server is a bot with everything that sets it to work.
type Server struct {
	Bot      *bot.Bot
	Queue    Workers
	Webhooks http.Handler
	Metrics  http.Handler
	// Expire removes the scans that have been kept for long enough.
	Expire func(context.Context) error
}

const (
	// sweepCheckEvery lets a sweep that failed, or was missed, run the same day.
	sweepCheckEvery = 10 * time.Minute
	publishEvery    = time.Hour
	expireEvery     = 24 * time.Hour
	shutdownGrace   = 10 * time.Second
)

// Run serves until ctx ends, and then lets requests and jobs finish.
func (s *Server) Run(ctx context.Context, listener net.Listener) error {
	settings := s.Bot.Config.Server
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error { return s.serveHTTP(ctx, listener) })
	g.Go(func() error { return Work(ctx, s.Bot, s.Queue, s.Bot.Handle) })
	g.Go(func() error { return s.every(ctx, settings.PollEvery.Std(), "poll", s.Bot.PollAll) })
	g.Go(func() error { return s.every(ctx, publishEvery, "index", s.Bot.PublishIndexes) })
	g.Go(func() error { return s.every(ctx, expireEvery, "expiry", s.Expire) })
	g.Go(func() error {
		return s.every(ctx, sweepCheckEvery, "sweep", func(ctx context.Context) error {
			if s.Bot.Now().UTC().Hour() < settings.SweepHour {
				return nil
			}
			return s.Bot.SweepAll(ctx)
		})
	})
	return g.Wait()
}

// Work runs the configured workers on both queues until ctx ends.
func Work(ctx context.Context, b *bot.Bot, q Workers, h queue.Handler) error {
	var g errgroup.Group
	g.Go(func() error { return q.Work(ctx, queue.Look, b.Config.Server.LookWorkers, h) })
	g.Go(func() error { return q.Work(ctx, queue.Scan, b.Config.Server.ScanWorkers, h) })
	return g.Wait()
}

// every runs a job now, and then at intervals, until ctx ends.
func (s *Server) every(ctx context.Context, interval time.Duration, name string, job func(context.Context) error) error {
	for ticks := time.Tick(interval); ; {
		if err := job(ctx); err != nil && ctx.Err() == nil {
			s.Bot.Log.Error("a scheduled job failed, and will run again", zap.String("job", name), zap.Error(err))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
	}
}

func (s *Server) serveHTTP(ctx context.Context, listener net.Listener) error {
	mux := http.NewServeMux()
	mux.Handle("/webhook/", s.Webhooks)
	mux.Handle("GET /metrics", s.Metrics)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", s.ready)

	srv := &http.Server{
		Handler:           mux,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          zap.NewStdLog(s.Bot.Log),
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := srv.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return srv.Close()
}

// ready says whether a webhook could be made durable. The tracker has no say:
// the queue is there to outlast its outages.
func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	if err := store.Probe(r.Context(), s.Bot.Store); err != nil {
		s.Bot.Log.Error("not ready", zap.Error(err))
		http.Error(w, "the store cannot be written", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ready")
}
