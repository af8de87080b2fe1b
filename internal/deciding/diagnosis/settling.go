package diagnosis

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// An Activity is something that makes a sound cluster look ill for a while.
type Activity string

// The activities.
const (
	Install Activity = "install"
	Update  Activity = "update"
	Reboot  Activity = "reboot" // a planned one, outside an update
)

// Patience is how long trouble may last before it is more than the activity's
// usual course. For an install it counts from the install's start.
func (a Activity) Patience() time.Duration {
	if a == Install {
		return 30 * time.Minute
	}
	return cluster.RebootTime
}

// underWay returns the activity, if any, that accounts for all of a cluster's ill health.
func underWay(s *cluster.Snapshot) Activity {
	lasts := func(c finding.Condition) bool { return !isNew(s, c.Since, Update) }
	switch status := s.Status; {
	case s.Install != nil: // it has failed
	case status.Installing:
		if v := s.Version; v != nil && len(v.History) > 0 && isNew(s, v.History[len(v.History)-1].Started, Install) {
			return Install
		}
	case status.Stalled || slices.ContainsFunc(finding.Unhealthy(s), lasts):
	case status.UpdatingFrom != "":
		return Update
	case len(status.Rebooting) > 0:
		return Reboot
	}
	return ""
}

func isNew(s *cluster.Snapshot, since time.Time, a Activity) bool {
	age, known := s.Age(since)
	return known && age < a.Patience()
}

// excuses reports whether trouble that could heal is no older than the activity allows.
// Trouble with no date of its own is as new as the operators that report it.
func (d *Diagnosis) excuses(since time.Time, reported bool) bool {
	switch {
	case d.UnderWay == Install:
		return true
	case d.UnderWay != Update:
		return false
	case since.IsZero():
		return reported
	}
	return isNew(d.Result.Snapshot, since, Update)
}

func (d *Diagnosis) excusesFinding(f finding.Finding) bool {
	return f.Kind != finding.Bug && d.excuses(f.Since, len(f.AccountsFor) > 0)
}

// excusesCause keeps a cause that cannot heal, or that a finding which stands is about.
func (d *Diagnosis) excusesCause(c rootcause.Cause, standing []finding.Finding) bool {
	found := slices.ContainsFunc(standing, func(f finding.Finding) bool { return !f.Advisory && depth(f, c) > 0 })
	return !c.Permanent && !found && d.excuses(c.Since, c.Chain[0].Kind == "ClusterOperator")
}
