package bot

import (
	"context"
	"fmt"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// state is what the store holds for a bug. The record and the actions that it
// assumes are saved together, so a crash can never leave one without the other.
type state struct {
	Record triage.Record `json:"record"`
	// Pending are the last plan's actions, until each has had its turn.
	Pending []Entry `json:"pending,omitempty"`
	// Planned is the bug as it was when they were decided.
	Planned triage.Baseline `json:"planned,omitzero"`
	// Entries counts the bug's journal.
	Entries int `json:"entries,omitempty"`
	// Indexed is a digest of the document that the index has.
	Indexed string `json:"indexed,omitempty"`
	// Groups are the keys of those that the bug may be in, and Grouped a digest of what they know of it.
	Groups  []string `json:"groups,omitempty"`
	Grouped string   `json:"grouped,omitempty"`
	// Withdrawals is that of the note, once the posted digest has been told.
	Withdrawals int `json:"withdrawals,omitempty"`
	// Marked is set on every state but those of format 1, whose records have no marks.
	Marked bool `json:"marked,omitempty"`
	// Reviewed lets a review skip the bug.
	Reviewed reviewed `json:"review,omitzero"`
}

// A look is one visit to a bug, under its lease.
type look struct {
	*project
	id      string
	trigger string
	asked   bool

	state   state
	version int64
	facts   *triage.Facts

	// done and refused are the writes that this look tried.
	done    []triage.Action
	refused []Entry
}

const (
	lookTimeout = 5 * time.Minute
	// maxPasses bounds a look. It reads the bug again after finishing an earlier
	// look's actions, and after each refusal.
	maxPasses = 8

	triggerSweep = "sweep"
)

func (p *project) lookJob(ctx context.Context, job queue.Job) error {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()

	self, err := p.tracker.Self(ctx)
	if err != nil || job.Actor != "" && strings.EqualFold(job.Actor, self.ID) {
		return err
	}
	_, err = (&look{project: p, id: job.Bug.ID, trigger: job.Trigger}).run(ctx)
	return err
}

// run brings the bug up to date, and returns the plan that did so.
func (l *look) run(ctx context.Context) (triage.Plan, error) {
	plan, err := l.settle(ctx)
	if err != nil {
		return plan, err
	}
	return plan, l.queueFollowUps(ctx, plan)
}

// settle is the part of a look that holds the lease.
func (l *look) settle(ctx context.Context) (triage.Plan, error) {
	held, release, err := l.hold(ctx, "look/"+l.id)
	if err != nil {
		return triage.Plan{}, err
	}
	defer release()

	if err := l.noteUpgrade(held); err != nil {
		return triage.Plan{}, err
	}
	if l.state, l.version, err = l.loadState(held, l.id); err != nil {
		return triage.Plan{}, err
	}
	if l.asked {
		l.state.Record.ForgetRefusals()
	}
	for range maxPasses {
		if l.facts, err = l.readFacts(held, l.id, l.state.Record); err != nil {
			return triage.Plan{}, err
		}
		if err := l.noteVisibility(held, l.id, &l.facts.Bug.Summary); err != nil {
			return triage.Plan{}, err
		}
		if id := l.facts.Bug.ID; id != l.id {
			// The bug has moved, and its lease and state go by its new ID. Its
			// comments tell the record there all that it needs.
			if err := l.forget(held); err != nil {
				return triage.Plan{}, err
			}
			l.id = id
			release()
			return l.settle(ctx)
		}
		if plan, settled, err := l.pass(held); settled || err != nil {
			return plan, err
		}
	}
	return triage.Plan{}, fmt.Errorf("the tracker keeps refusing changes; see dejabug log %s", l.facts.Bug.Key)
}

// pass acts on the facts as last read, and reports whether that was enough.
func (l *look) pass(ctx context.Context) (plan triage.Plan, settled bool, err error) {
	if len(l.state.Pending) > 0 {
		_, err = l.apply(ctx, l.recheck)
		return plan, false, err
	}
	l.facts.Asked = l.asked
	recalled := l.recallNotes(ctx, l.facts)
	if plan, err = l.plan(ctx); err != nil {
		return plan, false, err
	}
	l.keepNotes(ctx, l.facts, recalled)
	l.logDryRun(plan)
	if err = l.sendRequests(ctx, plan.Requests); err != nil {
		return plan, false, err
	}
	if err = l.commit(ctx, plan); err != nil {
		return plan, false, err
	}
	refused, err := l.apply(ctx, fresh)
	if refused || err != nil {
		return plan, false, err
	}
	if err = l.noteSightings(ctx, plan.Recurrences); err != nil {
		return plan, false, err
	}
	if err = l.joinGroups(ctx, plan); err != nil {
		return plan, false, err
	}
	if err = l.tellDigest(ctx); err != nil {
		return plan, false, err
	}
	return plan, true, l.index(ctx, plan.Document)
}

// plan decides, and stores whom the reports name before any is posted. A bug that
// changed just before its mention was stored has recalled nobody, so it is read again.
func (l *look) plan(ctx context.Context) (triage.Plan, error) {
	for range maxPasses {
		plan, err := l.decide(ctx, l.facts, l.decider())
		if err != nil {
			return plan, err
		}
		if news, err := l.noteMentions(ctx, plan.Named); !news || err != nil {
			return plan, err
		}
		clear(l.facts.Bugs)
	}
	return triage.Plan{}, fmt.Errorf("the bugs that the report on %s names keep changing", l.facts.Bug.Key)
}

// forget drops what is stored under an ID that the bug no longer has.
func (l *look) forget(ctx context.Context) error {
	if l.version == 0 {
		return nil
	}
	l.removeFromIndex(ctx, l.id)
	if err := l.leaveGroups(ctx, l.id, l.state.Groups); err != nil {
		return err
	}
	return l.Store.Delete(ctx, l.stateKey(l.id))
}

func (l *look) logDryRun(plan triage.Plan) {
	for _, a := range plan.Actions {
		if a.DryRun {
			l.log.Info("writing is off, or the bot would "+a.String(), l.fields(a)...)
		}
	}
}

func (l *look) fields(a triage.Action) []zap.Field {
	return []zap.Field{
		zap.String("bug", l.facts.Bug.Key), zap.String("feature", string(a.Feature)),
		zap.String("why", a.Why), zap.String("trigger", l.trigger),
	}
}

func (l *look) save(ctx context.Context) (err error) {
	l.version, err = store.Save(ctx, l.Store, l.stateKey(l.id), l.state, l.version)
	return err
}

func (l *look) queueFollowUps(ctx context.Context, plan triage.Plan) error {
	ref := bug.Ref{Project: l.Name, ID: l.id}
	if l.trigger != triggerSweep && l.trigger != triggerReview {
		for _, src := range plan.Scans {
			if err := l.Queue.Send(ctx, queue.Job{Kind: queue.Scan, Bug: ref, Trigger: l.trigger, Source: src.Key}, 0); err != nil {
				return err
			}
		}
	}
	if plan.Revisit == 0 {
		return nil
	}
	return l.queueLook(ctx, l.id, l.trigger, plan.Revisit)
}

func (p *project) queueLook(ctx context.Context, id, trigger string, delay time.Duration) error {
	return p.Queue.Send(ctx, queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: p.Name, ID: id}, Trigger: trigger}, delay)
}
