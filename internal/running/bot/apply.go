package bot

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// commit stores a plan's record and its intent, before any of it is carried out.
func (l *look) commit(ctx context.Context, plan triage.Plan) error {
	for _, a := range plan.Actions {
		if !a.DryRun {
			l.state.Entries++
			e := Entry{Seq: l.state.Entries, At: l.Now(), Trigger: l.trigger, Action: a, Progress: triage.Pending}
			l.state.Pending = append(l.state.Pending, e)
		}
	}
	if marked := l.noteReviewed(plan); !marked && len(l.state.Pending) == 0 && reflect.DeepEqual(plan.Record, l.state.Record) {
		return nil
	}
	l.state.Record, l.state.Planned = plan.Record, plan.Baseline
	return l.save(ctx)
}

// A checker says how far an entry has got.
type checker func(context.Context, Entry) (Entry, error)

// fresh is the checker for entries that this look has just planned.
func fresh(_ context.Context, e Entry) (Entry, error) { return e, nil }

// ErrUnanswered means that an earlier write is not on the bug, and may yet appear.
var ErrUnanswered = errors.New("the write got no answer, and the tracker may still make it")

// recheck is the checker for entries that an earlier look left behind. The
// journal may know their outcome, and otherwise the bug shows it. A proxy can give
// up on a write that the tracker goes on to make, so one that does not show is
// neither repeated nor dropped until it has had time to.
func (l *look) recheck(ctx context.Context, e Entry) (Entry, error) {
	logged, _, err := store.Load[Entry](ctx, l.Store, l.journalKey(l.id, e.Seq))
	if err != nil || logged.Progress != "" && logged.Progress != triage.Pending {
		return logged, err
	}
	e.Progress = triage.Recheck(e.Action, l.state.Planned, l.facts, l.Project)
	left := logged.Unanswered.Add(l.Config.Limits.LateWrite.Std()).Sub(l.Now())
	if e.Progress != triage.Done && left > 0 {
		return e, fmt.Errorf("%s: %w; try again in %s", e.Action, ErrUnanswered, left.Round(time.Second))
	}
	return e, nil
}

// apply gives each pending action its turn, and reports whether any was refused.
// After an error the actions stay pending, for the next look to recheck.
func (l *look) apply(ctx context.Context, check checker) (refused bool, err error) {
	if len(l.state.Pending) == 0 {
		return false, nil
	}
	stopped := map[string]bool{}
	for _, e := range l.state.Pending {
		if e, err = check(ctx, e); err != nil {
			return false, err
		}
		if e.Progress == triage.Pending && stopped[e.Action.Batch] {
			e.Progress = triage.Dropped
		}
		if e, err = l.carryOut(ctx, e); err != nil {
			return false, err
		}
		if e.Progress != triage.Done {
			stopped[e.Action.Batch] = true
			l.state.Record.Undo(e.Action)
		}
		if e.Progress == triage.Refused {
			refused = true
			l.state.Record.Refuse(e.Action, l.Now())
		}
	}
	if refused {
		if err := l.noteRefusal(ctx); err != nil {
			return false, err
		}
	}
	l.state.Pending = nil
	return refused, l.save(ctx)
}

// carryOut makes an entry's write if that is still to do, and journals the outcome.
func (l *look) carryOut(ctx context.Context, e Entry) (Entry, error) {
	key := l.journalKey(l.id, e.Seq)
	if e.Progress == triage.Pending {
		if err := l.noteUnanswered(ctx, e); err != nil {
			return e, err
		}
		switch err := l.write(ctx, e.Action); {
		case errors.Is(err, tracker.ErrRefused):
			e.Progress, e.Error = triage.Refused, redact.String(err.Error())
			l.refused = append(l.refused, e)
			l.log.Warn("the tracker refused to "+e.Action.String(), append(l.fields(e.Action), zap.String("error", e.Error))...)
		case err != nil:
			return e, errors.Join(fmt.Errorf("%s: %w", e.Action, err), l.noteFailure(ctx, e, err))
		default:
			e.Progress = triage.Done
			l.done = append(l.done, e.Action)
			l.log.Info("done: "+e.Action.String(), l.fields(e.Action)...)
			l.timeReport(ctx, e.Action)
		}
	}
	return e, store.Set(ctx, l.Store, key, e)
}

// noteUnanswered journals that an entry's write is under way as of now.
func (l *look) noteUnanswered(ctx context.Context, e Entry) error {
	e.Unanswered = l.Now()
	return store.Set(ctx, l.Store, l.journalKey(l.id, e.Seq), e)
}

// noteFailure starts the wait for a late write, however long its failure took.
// Only a rate limit is sure to have turned the write away.
func (l *look) noteFailure(ctx context.Context, e Entry, failure error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if rest.IsRateLimit(failure) {
		return store.Set(ctx, l.Store, l.journalKey(l.id, e.Seq), e)
	}
	return l.noteUnanswered(ctx, e)
}

// timeReport measures from the bug's last change, which is what led to the report.
func (l *look) timeReport(ctx context.Context, a triage.Action) {
	if a.Op == triage.AddComment && strings.HasPrefix(a.Key, string(triage.Report)+"/") {
		l.metricsFor(ctx, l.facts.Bug, a.Comment.Audience).TimeToComment(l.Name, l.Now().Sub(l.facts.Bug.Updated))
	}
}

func (l *look) write(ctx context.Context, a triage.Action) error {
	switch a.Op {
	case triage.AddComment:
		return l.tracker.AddComment(ctx, l.id, a.Comment)
	case triage.EditComment:
		return l.tracker.EditComment(ctx, l.id, a.Value, a.Comment)
	case triage.AddKeyword:
		return l.tracker.AddKeyword(ctx, l.id, a.Value)
	case triage.RemoveKeyword:
		return l.tracker.RemoveKeyword(ctx, l.id, a.Value)
	case triage.SetPriority:
		return l.tracker.SetPriority(ctx, l.id, a.Value)
	case triage.SetComponent:
		return l.tracker.SetComponent(ctx, l.id, a.Value)
	case triage.CloseStale:
		return l.tracker.CloseStale(ctx, l.id)
	case triage.CloseDuplicate:
		original, err := l.otherBug(ctx, a.Value)
		if err != nil {
			return err
		}
		if original == nil {
			return fmt.Errorf("%w: %s is gone", tracker.ErrRefused, a.Value)
		}
		return l.tracker.CloseDuplicate(ctx, l.id, *original)
	}
	return fmt.Errorf("%w: this release does not know the action %q", tracker.ErrRefused, a.Op)
}
