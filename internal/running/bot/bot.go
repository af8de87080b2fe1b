// Package bot is the loop around triage.Decide. It fetches the facts, stores
// what it means to do, does it, and runs the scans, polls and sweeps that lead
// to a look. Lambda and the one-machine server both run this code.
package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/running/metrics"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/similar"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Bot serves every project of one deployment. All of its fields must be set.
// It is safe for concurrent use.
type Bot struct {
	Config *config.Config
	// Trackers are by project name.
	Trackers    map[string]tracker.Tracker
	Store       store.Store
	Queue       queue.Sender
	Scanner     Scanner
	IsSignature func(id string) bool
	Downloads   *download.Client
	Index       Index
	Metrics     metrics.Recorder
	Log         *zap.Logger
	Now         func() time.Time

	// realmAnswers holds a realmAnswer for each project and realm.
	realmAnswers sync.Map
	// upgraded holds the projects whose upgrade time is known to be stored.
	upgraded sync.Map
}

// A Scanner judges one source.
type Scanner interface {
	Stream(ctx context.Context, name string, r io.Reader) (*finding.Result, error)
	Text(text string) *finding.Result
	// Again judges a stored result with the present catalogue, for which Digest stands.
	Again(stored *finding.Result) *finding.Result
	Digest() string
}

// An Index finds the bugs that resemble another.
type Index interface {
	Put(ctx context.Context, project string, d similar.Doc) error
	Remove(ctx context.Context, project, id string) error
	Related(ctx context.Context, project string, d similar.Doc) ([]similar.Match, error)
	Publish(ctx context.Context, project string) error
}

// busyDelay is how long a job waits for another worker to finish with its bug.
// It varies, or the jobs of one burst would all come back together.
func busyDelay() time.Duration { return time.Second + rand.N(3*time.Second) }

// Handle does one job. It is the queue.Handler for both kinds.
func (b *Bot) Handle(ctx context.Context, job queue.Job) error {
	p, err := b.project(job.Bug.Project)
	if err != nil {
		b.Log.Warn("dropped a job", zap.Stringer("bug", job.Bug), zap.Error(err))
		return nil
	}
	outcome, delay := "ok", busyDelay()
	switch {
	case job.Kind == queue.Scan:
		err, delay = p.scanJob(ctx, job), b.Config.Server.Lease.Std()
	case job.Group != "":
		err = p.tallyJob(ctx, job)
	default:
		err = p.lookJob(ctx, job)
		defer func() { b.Metrics.Look(p.Name, outcome) }()
	}

	switch {
	case errors.Is(err, store.ErrHeld):
		// The holder may have read the bug before this job's event, or may be dead.
		outcome = "busy"
		return b.Queue.Send(ctx, job, delay)
	case rest.IsRateLimit(err):
		// A new job has all of its attempts, so no pause makes a dead letter.
		outcome = "paused"
		busy, _ := errors.AsType[*rest.BusyError](err)
		return b.Queue.Send(ctx, job, busy.Wait+busyDelay())
	case isGone(err) && job.Kind == queue.Scan:
		// On AWS only a look may take the bug out of its groups.
		return p.queueLook(ctx, job.Bug.ID, job.Trigger, 0)
	case isGone(err):
		outcome = "gone"
		p.log.Info("left a bug alone", zap.String("bug", job.Bug.ID), zap.Error(err))
		return p.withdraw(ctx, job.Bug.ID)
	case err != nil:
		outcome = "error"
		return fmt.Errorf("%s %s: %w", job.Kind, job.Bug, err)
	}
	return nil
}

func isGone(err error) bool {
	return errors.Is(err, tracker.ErrGone) || errors.Is(err, tracker.ErrOutOfScope)
}

// A project is the bot at work on one project.
type project struct {
	*Bot
	*config.Project
	tracker tracker.Tracker
	log     *zap.Logger
}

func (b *Bot) project(name string) (*project, error) {
	p := b.Config.Project(name)
	if p == nil {
		return nil, fmt.Errorf("the configuration has no project named %q", name)
	}
	return &project{b, p, b.Trackers[name], b.Log.With(zap.String("project", name))}, nil
}

// eachProject goes on after a failure, so that one tracker's outage spares the rest.
func (b *Bot) eachProject(do func(*project) error) error {
	var errs []error
	for _, configured := range b.Config.Projects {
		p, err := b.project(configured.Name)
		if err == nil {
			err = do(p)
		}
		if err != nil && !errors.Is(err, store.ErrHeld) {
			errs = append(errs, fmt.Errorf("project %s: %w", configured.Name, err))
		}
	}
	return errors.Join(errs...)
}

// hold takes one of the project's leases.
func (p *project) hold(ctx context.Context, name string) (context.Context, func(), error) {
	return store.Hold(ctx, p.Store, p.Name+"/"+name, p.Config.Server.Lease.Std())
}

// wrapUpTime is what a long pass leaves itself for saving its place.
const wrapUpTime = 30 * time.Second

func nearDeadline(ctx context.Context) bool {
	deadline, ok := ctx.Deadline()
	return ok && time.Until(deadline) < wrapUpTime
}
