package bot

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// This file opens what format 1 of the store holds. That format has no snapshots,
// and its records do not say which sources were judged.

// loadState returns a bug's state and its version, which is zero if it has none.
func (p *project) loadState(ctx context.Context, id string) (state, int64, error) {
	s, version, err := store.Load[state](ctx, p.Store, p.stateKey(id))
	if err == nil && version != 0 && !s.Marked {
		s.Record.JudgedUntil, err = p.upgradeTime(ctx)
	}
	s.Marked = true
	return s, version, err
}

// upgradeTime returns when a release that keeps marks first served the project.
func (p *project) upgradeTime(ctx context.Context) (time.Time, error) {
	at, version, err := store.Load[time.Time](ctx, p.Store, p.upgradeKey())
	if version == 0 {
		at = p.Now()
	}
	return at, err
}

// noteUpgrade stores that time, if it is now.
func (p *project) noteUpgrade(ctx context.Context) error {
	if _, noted := p.upgraded.Load(p.Name); noted {
		return nil
	}
	if _, err := store.Save(ctx, p.Store, p.upgradeKey(), p.Now(), 0); err != nil && !errors.Is(err, store.ErrConflict) {
		return err
	}
	p.upgraded.Store(p.Name, true)
	return nil
}

// A storedScan is a scan in either format.
type storedScan struct {
	triage.Scan
	Result *storedResult `json:"result,omitempty"`
}

// A storedResult has a snapshot, or else the summary that format 1 kept.
type storedResult struct {
	finding.Result
	Cluster     cluster.Status      `json:"cluster"`
	Unexplained []finding.Condition `json:"unexplained"`
	SideEffects []finding.Condition `json:"sideEffects"`
	Complaints  []finding.Condition `json:"complaints"`
	Crashes     []cluster.Crash     `json:"crashes"`
}

func (s storedScan) current() triage.Scan {
	if s.Result == nil {
		return s.Scan
	}
	s.Scan.Result = &s.Result.Result
	if s.Result.Snapshot == nil {
		s.Inherited = true
		s.Result.restoreSnapshot()
	}
	return s.Scan
}

// restoreSnapshot makes a snapshot of the summary. It lists no kind of object in
// full, so nothing is concluded from what it lacks.
func (r *storedResult) restoreSnapshot() {
	s := &cluster.Snapshot{Status: r.Cluster, Now: r.Cluster.GatheredAt, Clock: cluster.Inferred, Crashes: r.Crashes}
	for _, c := range r.Unexplained {
		addCondition(s, c)
		if c.Gist != "" {
			r.Remarks = append(r.Remarks, finding.Remark{ConditionRef: c.Ref(), Gist: c.Gist})
		}
	}
	for _, c := range r.SideEffects {
		addCondition(s, c)
		r.Remarks = append(r.Remarks, finding.Remark{ConditionRef: c.Ref(), SideEffect: true})
	}
	for _, c := range r.Complaints {
		if name, isPool := strings.CutSuffix(c.Operator, " pool"); isPool {
			s.Pools = append(s.Pools, cluster.Pool{Object: reporter("MachineConfigPool", name, c)})
		} else {
			s.Version = &cluster.Version{Object: reporter("ClusterVersion", "version", c)}
		}
	}
	r.Snapshot = s
}

func addCondition(s *cluster.Snapshot, c finding.Condition) {
	o := reporter("ClusterOperator", c.Operator, c)
	for i := range s.Operators {
		if s.Operators[i].Name == o.Name {
			s.Operators[i].Conditions = append(s.Operators[i].Conditions, o.Conditions...)
			return
		}
	}
	s.Operators = append(s.Operators, cluster.Operator{Object: o})
}

// reporter returns an object with one unhealthy condition.
func reporter(kind, name string, c finding.Condition) cluster.Object {
	place := cluster.Place{File: c.File, Line: c.Line}
	condition := cluster.Condition{
		Place: place, Type: c.Condition, Status: "True", Reason: c.Reason, Message: c.Message, Since: c.Since,
	}
	if c.Condition == "Available" {
		condition.Status = "False"
	}
	return cluster.Object{Ref: cluster.Ref{Kind: kind, Name: name}, Place: place, Conditions: cluster.Conditions{condition}}
}
