package cluster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// recently is how long after an update its risks are still worth a look.
	recently = 24 * time.Hour
	// poolLag is how long after an update has completed a pool may still start on it.
	poolLag = 10 * time.Minute
)

// Assess works out the status from the snapshot's objects and its time. An update
// that has made no progress for idle is stalled.
func (s *Snapshot) Assess(idle time.Duration) Status {
	status := s.updateStatus(idle)
	status.Platform = s.platform()
	// Pods and events alone may be far older than the source, and say nothing of its time.
	if s.Clock == Recorded || s.Clock == Inferred && (s.Version != nil || s.Operators != nil) {
		status.GatheredAt = s.Now
	}
	// With an inferred time, a node that hung hours ago can look as if it had just left.
	if s.Clock == Recorded && !status.Stalled {
		status.Rebooting = s.rebooting()
	}
	return status
}

// platform looks beyond Infrastructure, which people seldom attach on its own.
func (s *Snapshot) platform() string {
	platform := s.Platform
	for _, o := range s.Operators {
		platform = cmp.Or(platform, o.Platform)
	}
	for _, n := range s.Nodes {
		platform = cmp.Or(platform, n.Platform)
	}
	return platform
}

func (s *Snapshot) updateStatus(idle time.Duration) Status {
	version := cmp.Or(s.Version, &Version{})
	if len(version.History) == 0 {
		return Status{Version: cmp.Or(version.Desired, s.agreedVersion())}
	}
	newest, older := version.History[0], version.History[1:]
	status := Status{Version: cmp.Or(newest.Version, version.Desired)}
	switch {
	case !slices.ContainsFunc(older, func(r Release) bool { return r.Completed }):
		status.Installing = !newest.Completed
	case !newest.Completed || slices.ContainsFunc(s.Pools, newest.awaits):
		status.UpdatingFrom = older[0].Version
		failing := version.Conditions.Get("Failing").IsTrue() || s.degradedPools() != nil
		if status.Stalled = failing || !newest.Completed && s.isIdle(newest, idle); status.Stalled {
			status.StuckOn = s.stuckOn(status.Version)
		}
	case !newest.Ended.IsZero() && s.Now.Sub(newest.Ended) < recently:
		status.UpdatedFrom = older[0].Version
	}
	return status
}

// agreedVersion returns the version that all operators report, if they agree.
func (s *Snapshot) agreedVersion() string {
	var versions []string
	for _, o := range s.Operators {
		if o.Version != "" {
			versions = append(versions, o.Version)
		}
	}
	if versions = slices.Compact(versions); len(versions) == 1 {
		return versions[0]
	}
	return ""
}

// awaits reports whether a pool has yet to finish a completed update. A pool that
// fell behind after that is rolling out some other change.
func (r Release) awaits(p Pool) bool {
	updated := p.Conditions.Get("Updated")
	return updated.IsFalse() && p.Updated < p.Machines && updated.Since.Before(r.Ended.Add(poolLag))
}

// isIdle reports whether no operator has started or finished anything for a while.
func (s *Snapshot) isIdle(r Release, idle time.Duration) bool {
	progress := r.Started
	for _, o := range s.Operators {
		if since := o.Conditions.Get("Progressing").Since; since.After(progress) {
			progress = since
		}
	}
	return len(s.Operators) > 0 && !progress.IsZero() && s.Now.Sub(progress) > idle
}

// rebooting returns the nodes that a rollout is draining, has just taken down or has
// just brought back. It returns none if any other node is down, which is no routine.
func (s *Snapshot) rebooting() []string {
	var names []string
	rolling := false
	for _, n := range s.Nodes {
		ready := n.Conditions.Get("Ready")
		taken, lately := n.Cordoned && n.Config == "Working", s.Now.Sub(ready.Since) < RebootTime
		switch {
		case !ready.IsTrue() && (!taken || !lately):
			return nil
		case taken || lately:
			names, rolling = append(names, n.Name), rolling || taken
		}
	}
	if !rolling {
		return nil
	}
	return names
}

func (s *Snapshot) degradedPools() []string {
	var names []string
	for _, p := range s.Pools {
		if _, degraded := p.Degradation(); degraded {
			names = append(names, "the "+p.Name+" pool")
		}
	}
	return names
}

var awaited = sync.OnceValue(func() *regexp.Regexp {
	const names = `([a-z][a-z0-9-]*(?:, [a-z][a-z0-9-]*)*)`
	return regexp.MustCompile(`[Cc]luster operators? ` + names + ` (?:is|are|has|have|did)\b|` +
		`(?:these operators:|still updating:|waiting (?:up to \d+ minutes )?on) ` + names)
})

// AwaitedIn returns the operators that a message of the ClusterVersion names.
func AwaitedIn(message string) []string {
	var names []string
	for _, m := range awaited().FindAllStringSubmatch(message, -1) {
		names = append(names, strings.Split(m[1]+m[2], ", ")...)
	}
	return names
}

func (s *Snapshot) stuckOn(target string) []string {
	var names []string
	for _, kind := range []string{"Failing", "Progressing"} {
		if c := s.Version.Conditions.Get(kind); names == nil && c.IsTrue() {
			names = AwaitedIn(c.Message)
		}
	}
	if names == nil {
		for _, o := range s.Operators {
			if o.Version != target && (len(o.Unhealthy()) > 0 || o.Conditions.Get("Progressing").IsTrue()) {
				names = append(names, o.Name)
			}
		}
	}
	slices.Sort(names)
	return append(slices.Compact(names), s.degradedPools()...)
}
