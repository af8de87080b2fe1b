package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	// afterScan starts the trigger of the look that follows a scan.
	afterScan = "scan, after "
	// maxUnfinished bounds the tries at a source that kills its worker.
	maxUnfinished = 5
	// shutdownTime bounds the one write that a cancelled job still makes.
	shutdownTime = 3 * time.Second
)

// scanJob scans one source, and asks for the look that will report on it.
func (p *project) scanJob(ctx context.Context, job queue.Job) error {
	// Reading the bug again proves that the source is still there to be read.
	f, err := p.peek(ctx, job.Bug.ID)
	if err != nil {
		return err
	}
	sources := triage.Sources(f, p.Project)
	if i := slices.IndexFunc(sources, func(s triage.Source) bool { return s.Key == job.Source }); i >= 0 {
		s, err := p.scanAndStore(ctx, f, sources[i], false)
		if err != nil {
			return err
		}
		// A job that comes back before the next try is due only waits again.
		if s.Retrying() {
			if err := p.Queue.Send(ctx, job, min(max(s.RetryAt.Sub(p.Now()), time.Second), queue.MaxDelay)); err != nil {
				return err
			}
		}
	}
	return p.queueLook(ctx, job.Bug.ID, afterScan+strings.TrimPrefix(job.Trigger, afterScan), 0)
}

// scanAndStore makes one try at a source that is due, or that has failed if
// again is set.
func (p *project) scanAndStore(ctx context.Context, f *triage.Facts, src triage.Source, again bool) (triage.Scan, error) {
	id, round := f.Bug.ID, f.Record.Round
	held, release, err := p.hold(ctx, "scan/"+id+"/"+src.Key)
	if err != nil {
		return triage.Scan{}, err
	}
	defer release()

	s, err := p.loadScan(held, id, src)
	if wanted := s.Due(round, p.Now()) || again && s.Failure != nil; err != nil || !wanted {
		return s, err
	}
	keep := func(ctx context.Context, s triage.Scan) (triage.Scan, error) {
		return s, store.WriteValue(ctx, p.Store, p.scanName(id, src.Key), s)
	}
	if s.Unfinished >= maxUnfinished {
		return keep(held, s.With(round, p.Now(), nil, &finding.Failure{Cause: finding.OverLimit, Detail: "every try at reading it was cut short"}))
	}
	// The try is counted first, so that a source which kills the worker runs out of them.
	begun := s
	begun.Unfinished++
	if _, err := keep(held, begun); err != nil {
		return s, err
	}
	ended, err := p.try(held, f, src, s)
	if err == nil {
		return keep(held, ended)
	}
	if errors.Is(ctx.Err(), context.Canceled) || rest.IsRateLimit(err) {
		// A shutdown or a pause is no fault of the source's, so the try is given back.
		brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
		defer cancel()
		_, keepErr := keep(brief, s)
		err = errors.Join(err, keepErr)
	}
	return s, err
}

// try downloads and judges a source, and returns s with the outcome.
func (p *project) try(ctx context.Context, f *triage.Facts, src triage.Source, s triage.Scan) (triage.Scan, error) {
	if deadline, ok := ctx.Deadline(); ok {
		// A partial result is only of use if there is time left to store it.
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-min(wrapUpTime, time.Until(deadline)/4)))
		defer cancel()
	}
	log := p.log.With(zap.String("bug", f.Bug.Key), zap.String("source", src.Name))
	recorder := p.metricsFor(ctx, f.Bug, src.Audience)
	began := time.Now()
	result, err := p.read(ctx, f.Bug.ID, src)
	if failure, ok := errors.AsType[*finding.Failure](err); ok && !errors.Is(ctx.Err(), context.Canceled) {
		log.Info("could not read a source", zap.String("cause", string(failure.Cause)), zap.Error(err))
		recorder.DownloadFailure(p.Name, string(failure.Cause))
		s = s.With(f.Record.Round, p.Now(), nil, failure)
		s.Posters = len(src.Posters)
		return s, nil
	}
	if err != nil {
		return s, fmt.Errorf("reading %s: %w", src.Name, err)
	}
	log.Info("scanned a source", zap.Int("findings", len(result.Findings)), zap.Duration("took", time.Since(began)))
	for _, found := range result.Findings {
		recorder.Finding(p.Name, found.ID)
	}
	return s.With(f.Record.Round, p.Now(), result, nil), nil
}
