package bot

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// This file is the work that a person asks for and waits on. It goes past the
// queues, but takes the same leases as they do.

// An Outcome is a bug, and the plan that was made for it.
type Outcome struct {
	Bug  *bug.Bug
	Plan triage.Plan
	// Refused are the writes that the tracker declined.
	Refused []Entry
	// Stored are the scans that Triage answered from without reading their sources.
	Stored []StoredScan
}

// A StoredScan is the result of an earlier scan of the source with this name.
type StoredScan struct {
	Name   string
	Result *finding.Result
}

const triggerCommandLine = "command line"

// Triage takes one look at a bug, scans included, whatever its age or state.
// Unless write is set it changes neither the tracker nor the store.
func (b *Bot) Triage(ctx context.Context, projectName, name string, write bool) (Outcome, error) {
	p, err := b.project(projectName)
	if err != nil {
		return Outcome{}, err
	}
	f, err := p.peek(ctx, name)
	if err != nil {
		return Outcome{}, err
	}
	o, err := p.decideWithScans(ctx, f, write)
	if err != nil || !write {
		return o, err
	}
	l := &look{project: p, id: f.Bug.ID, trigger: triggerCommandLine, asked: true}
	written, err := l.runWhenFree(ctx)
	written.Stored = o.Stored
	return written, err
}

// decideWithScans does the scans that a decision wants on the spot, and stores them if asked to.
func (p *project) decideWithScans(ctx context.Context, f *triage.Facts, keep bool) (o Outcome, err error) {
	o.Bug, f.Asked = f.Bug, true
	f.Record.ForgetRefusals()
	if o.Plan, err = p.decide(ctx, f, triage.Decide); err != nil {
		return o, err
	}
	// The scans belong to the round that the plan's /retriage, if any, begins.
	planned := *f
	planned.Record = o.Plan.Record
	read := map[string]bool{}
	for _, src := range o.Plan.Scans {
		var s triage.Scan
		if keep {
			s, err = whenFree(ctx, func() (triage.Scan, error) { return p.scanAndStore(ctx, &planned, src, true) })
		} else {
			s, err = p.try(ctx, &planned, src, f.Scans[src.Key])
		}
		if err != nil {
			return o, err
		}
		s.Result = p.Scanner.Again(s.Result) // A failed try leaves the stored one.
		f.Scans[src.Key], read[src.Key] = s, s.Failure == nil
	}
	for _, src := range triage.Sources(&planned, p.Project) {
		if r := f.Scans[src.Key].Result; r != nil && src.Kind != triage.Paste && !read[src.Key] {
			o.Stored = append(o.Stored, StoredScan{src.Name, r})
		}
	}
	f.Similar = nil
	o.Plan, err = p.decide(ctx, f, triage.Decide)
	return o, err
}

// runWhenFree is run, after waiting for any other holder of the lease. The
// outcome's actions are those that were made, and those that are off.
func (l *look) runWhenFree(ctx context.Context) (Outcome, error) {
	plan, err := whenFree(ctx, func() (triage.Plan, error) { return l.run(ctx) })
	if err != nil {
		return Outcome{}, err
	}
	dry := slices.DeleteFunc(plan.Actions, func(a triage.Action) bool { return !a.DryRun })
	plan.Actions = slices.Concat(l.done, dry)
	return Outcome{Bug: l.facts.Bug, Plan: plan, Refused: l.refused}, nil
}

// whenFree calls do until no other worker holds its lease.
func whenFree[T any](ctx context.Context, do func() (T, error)) (T, error) {
	for {
		value, err := do()
		if !errors.Is(err, store.ErrHeld) {
			return value, err
		}
		select {
		case <-ctx.Done():
			return value, ctx.Err()
		case <-time.After(busyDelay()):
		}
	}
}

// Sweep yields what tonight's sweep does to each bug on its list. Unless write
// is set it changes nothing, and includes the features whose writing is off.
func (b *Bot) Sweep(ctx context.Context, projectName string, write bool) iter.Seq2[Outcome, error] {
	return func(yield func(Outcome, error) bool) {
		p, err := b.project(projectName)
		var n night
		if err == nil {
			n, err = p.tonight(ctx, write)
		}
		if err != nil {
			yield(Outcome{}, err)
			return
		}
		for _, id := range n.bugs() {
			var o Outcome
			if write {
				o, err = (&look{project: p, id: id, trigger: triggerSweep}).runWhenFree(ctx)
				o.Plan.Actions = slices.DeleteFunc(o.Plan.Actions, func(a triage.Action) bool { return a.DryRun })
			} else {
				o.Bug, o.Plan, err = p.chores(ctx, id, n.choresFor(id, p.Now()))
			}
			if !isGone(err) && !yield(o, err) {
				return
			}
		}
	}
}

func (p *project) tonight(ctx context.Context, write bool) (night, error) {
	if write {
		return p.sweep(ctx, true)
	}
	s := &sweep{project: p, dry: true}
	err := s.rank(ctx)
	return s.night, err
}
