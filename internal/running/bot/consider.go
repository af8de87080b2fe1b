package bot

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// An activity is an entry of sweep.active.
type activity struct {
	ID string `json:"id"`
	// At is the bug's last activity, which only ever moves forward.
	At time.Time `json:"at"`
	// Rested is when the bug was found to have no stale chore coming, and Updated
	// is its last change before that.
	Rested  time.Time `json:"rested,omitzero"`
	Updated time.Time `json:"updated,omitzero"`
}

// restTime is how long such a bug is left unread, if it does not change.
const restTime = 14 * config.Day

func (s *sweep) loadActivity(ctx context.Context) error {
	s.active = map[string]activity{}
	for a, err := range store.All[activity](ctx, s.Store, s.activityKey("").Partition) {
		if err != nil {
			return err
		}
		s.active[a.ID] = a
	}
	return nil
}

// worthReading reports whether a search row could have a chore that makes the list.
func (s *sweep) worthReading(row *bug.Summary) bool {
	return s.mayListStale(row) || s.mayListBlocker(row)
}

func (s *sweep) mayListStale(row *bug.Summary) bool {
	known := s.active[row.ID]
	if resting := known.Updated.Equal(row.Updated) && s.Now().Sub(known.Rested) < restTime; resting || !s.dry && !s.Stale.Write {
		return false
	}
	active := latest(row.Created, known.At)
	return triage.MayGoStale(row, active, s.Project, s.Now()) && s.night.hasRoom(triage.Stale, active, s.Stale.PerNight)
}

func (s *sweep) mayListBlocker(row *bug.Summary) bool {
	return (s.dry || s.UpgradeBlocker.Write) && triage.MayNeedBlockerTask(row, s.Project, s.Now()) &&
		s.night.hasRoom(triage.UpgradeBlocker, latest(row.Created, row.ClosedAt), s.Stale.PerNight)
}

// consider offers a bug's chores to the list.
func (s *sweep) consider(ctx context.Context, row *bug.Summary) error {
	if !s.worthReading(row) {
		return nil
	}
	_, plan, err := s.chores(ctx, row.ID, nil)
	if err != nil && !isGone(err) && !stopsSweep(ctx, err) {
		// One lost request should not cost the bug its place tonight.
		_, plan, err = s.chores(ctx, row.ID, nil)
	}
	if err != nil {
		return s.tolerate(ctx, row, err)
	}
	for _, c := range plan.SweepTasks {
		if s.dry || !c.DryRun {
			s.night.offer(pick{row.ID, c.Kind, c.Since}, s.Stale.PerNight)
		}
	}
	return s.remember(ctx, row, plan)
}

// remember stores what will spare later sweeps from reading the bug.
func (s *sweep) remember(ctx context.Context, row *bug.Summary, plan triage.Plan) error {
	seen := activity{ID: row.ID, At: plan.LastActivity}
	if plan.NothingDue {
		seen.Rested, seen.Updated = s.Now(), row.Updated
	}
	if news := plan.NothingDue || seen.At.After(latest(row.Created, s.active[row.ID].At)); s.dry || !news {
		return nil
	}
	return store.Set(ctx, s.Store, s.activityKey(row.ID), seen)
}

// tolerate keeps a bug that failed twice from stopping every night's sweep.
func (s *sweep) tolerate(ctx context.Context, row *bug.Summary, err error) error {
	if stopsSweep(ctx, err) {
		return err
	}
	if !isGone(err) {
		s.log.Warn("passed over a bug tonight", zap.String("bug", row.Key), zap.Error(err))
	}
	return nil
}

// stopsSweep reports whether time is up, or the tracker has asked for a pause.
func stopsSweep(ctx context.Context, err error) bool {
	_, throttled := errors.AsType[queue.Throttled](err)
	return throttled || ctx.Err() != nil
}

// chores decides a bug's chores as if the sweep had listed it for the given ones.
func (p *project) chores(ctx context.Context, id string, listed []triage.SweepTaskKind) (*bug.Bug, triage.Plan, error) {
	f, err := p.peek(ctx, id)
	if err != nil {
		return nil, triage.Plan{}, err
	}
	seen, err := p.lastSighting(ctx, f.Bug)
	if err != nil {
		return nil, triage.Plan{}, err
	}
	f.SweepFacts = &triage.SweepFacts{Chosen: listed, LastRecurrence: seen}
	plan, err := p.decide(ctx, f, triage.DecideSweep)
	return f.Bug, plan, err
}
