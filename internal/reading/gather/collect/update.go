package collect

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

const (
	// recently is how long after an update its risks are still worth a look.
	recently = 24 * time.Hour
	// poolLag is how long after an update has completed a pool may still start on it.
	poolLag = 10 * time.Minute
)

func (c *view) update(now time.Time, idle time.Duration) cluster.Status {
	cluster := cluster.Status{Version: c.version.Status.Desired.Version, GatheredAt: now}
	history := c.version.Status.History
	if len(history) == 0 {
		if cluster.Version == "" {
			cluster.Version = c.agreedVersion()
		}
		return cluster
	}
	newest, older := history[0], history[1:]
	if newest.Version != "" {
		cluster.Version = newest.Version
	}
	switch {
	case !slices.ContainsFunc(older, release.completed):
		cluster.Installing = !newest.completed()
	case !newest.completed() || slices.ContainsFunc(c.pools, newest.awaits):
		cluster.UpdatingFrom = older[0].Version
		if cluster.Stalled = c.isFailing() || !newest.completed() && c.isIdle(newest, now, idle); cluster.Stalled {
			cluster.StuckOn = c.stuckOn(cluster.Version)
		}
	case !newest.Ended.IsZero() && now.Sub(newest.Ended.Time) < recently:
		cluster.UpdatedFrom = older[0].Version
	}
	return cluster
}

// agreedVersion returns the version that all operators report, if they agree.
func (c *view) agreedVersion() string {
	var versions []string
	for _, o := range c.operators {
		if v := o.version(); v != "" {
			versions = append(versions, v)
		}
	}
	if versions = slices.Compact(versions); len(versions) == 1 {
		return versions[0]
	}
	return ""
}

// awaits reports whether a pool has yet to finish a completed update. A pool that
// fell behind after that is rolling out some other change.
func (r release) awaits(p pool) bool {
	updated := p.Status.Conditions.get("Updated")
	return updated.isFalse() && p.Status.Updated < p.Status.Machines && updated.Since.Before(r.Ended.Add(poolLag))
}

func (c *view) isFailing() bool {
	return c.version.failing != nil || c.degradedPools() != nil
}

// isIdle reports whether no operator has started or finished anything for a while.
func (c *view) isIdle(r release, now time.Time, idle time.Duration) bool {
	progress := r.Started.Time
	for _, o := range c.operators {
		progress = later(progress, o.Status.Conditions.get("Progressing").Since.Time)
	}
	return len(c.operators) > 0 && !progress.IsZero() && now.Sub(progress) > idle
}

// rebooting returns the nodes that a rollout is draining, has just taken down or has
// just brought back. It returns none if any other node is down, which is no routine.
func (c *view) rebooting(now time.Time) []string {
	var names []string
	rolling := false
	for _, n := range c.nodes {
		taken, lately := n.Cordoned && n.Config == "Working", now.Sub(n.ready.Since.Time) < cluster.RebootTime
		switch {
		case !n.Ready && (!taken || !lately):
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

func (c *view) degradedPools() []string {
	var names []string
	for _, p := range c.pools {
		if p.degraded != nil {
			names = append(names, "the "+p.degraded.Operator)
		}
	}
	return names
}

// awaited matches the lists of operators in the cluster-version operator's messages.
var awaited = sync.OnceValue(func() *regexp.Regexp {
	const names = `([a-z][a-z0-9-]*(?:, [a-z][a-z0-9-]*)*)`
	return regexp.MustCompile(`(?:[Cc]luster operators? ` + names + ` (?:is|are|has|have|did)\b|(?:these operators:|still updating:|waiting (?:up to \d+ minutes )?on) ` + names + `)`)
})

func awaitedIn(message string) []string {
	var names []string
	for _, m := range awaited().FindAllStringSubmatch(message, -1) {
		names = append(names, strings.Split(m[1]+m[2], ", ")...)
	}
	return names
}

func (c *view) stuckOn(target string) []string {
	var names []string
	for _, kind := range []string{"Failing", "Progressing"} {
		if status := c.version.Status.Conditions.get(kind); names == nil && status.isTrue() {
			names = awaitedIn(string(status.Message))
		}
	}
	if names == nil {
		for _, o := range c.operators {
			if o.version() != target && (o.unhealthy != nil || o.Status.Conditions.get("Progressing").isTrue()) {
				names = append(names, o.Metadata.Name)
			}
		}
	}
	slices.Sort(names)
	return append(slices.Compact(names), c.degradedPools()...)
}
