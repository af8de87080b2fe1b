package collect

import (
	"cmp"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A container that is ready is unhealthy all the same for a while after each
// restart, once it has had a few.
const (
	repeatedRestarts = 2
	restartsCountFor = 10 * time.Minute
)

// A trouble is what is wrong with an object, in a word. It is zero for a healthy one.
type trouble struct {
	reason string
	// until is set if it passes with time. The source's own time may come last of all.
	until time.Time
}

func (t trouble) lasts(now time.Time) bool {
	return t.reason != "" && (t.until.IsZero() || !now.After(t.until))
}

func troubleIf(bad bool, reason string) trouble {
	if bad {
		return trouble{reason: reason}
	}
	return trouble{}
}

func podTrouble(p *cluster.Pod) trouble {
	switch {
	case p.Phase == "Succeeded":
		return trouble{}
	case !p.Deleted.IsZero():
		return trouble{reason: "Terminating"}
	case p.Phase == "Failed":
		return trouble{reason: cmp.Or(p.Reason, p.Phase)}
	}
	ready := p.Conditions.Get("Ready")
	t := troubleIf(ready.Status != "" && !ready.IsTrue(), "NotReady")
	if p.Phase != "" && p.Phase != "Running" {
		t.reason = cmp.Or(p.Conditions.Get("PodScheduled").Reason, p.Phase)
	}
	for _, c := range p.Containers {
		if done := c.Init && c.State.Phase == cluster.Terminated && c.State.ExitCode == 0; !c.Ready && !done {
			return trouble{reason: cmp.Or(c.State.Reason, t.reason, "NotReady")}
		}
	}
	return cmp.Or(t, restartTrouble(p))
}

func restartTrouble(p *cluster.Pod) (t trouble) {
	for _, c := range p.Containers {
		restarted := cmp.Or(c.State.Started, c.Last.Finished)
		if until := restarted.Add(restartsCountFor); c.Restarts >= repeatedRestarts && !restarted.IsZero() && until.After(t.until) {
			t = trouble{"Restarting", until}
		}
	}
	return t
}

func workloadTrouble(w *cluster.Workload) trouble {
	for _, c := range w.Conditions {
		if c.IsTrue() && (c.Type == "ReplicaFailure" || c.Type == "Failed") || c.IsFalse() && c.Type == "Progressing" {
			return trouble{reason: cmp.Or(c.Reason, c.Type)}
		}
	}
	return troubleIf(w.Ready < w.Desired, "Unavailable")
}

func nodeTrouble(n *cluster.Node) trouble {
	for _, c := range n.Conditions {
		if c.Type == "Ready" && !c.IsTrue() {
			return trouble{reason: "NotReady"}
		}
	}
	for _, kind := range []string{"NetworkUnavailable", "DiskPressure", "MemoryPressure", "PIDPressure"} {
		if n.Conditions.Get(kind).IsTrue() {
			return trouble{reason: kind}
		}
	}
	// A node on which the daemon is still working may be the one that holds its pool back.
	return troubleIf(n.Config != "" && n.Config != "Done", n.Config)
}

func claimTrouble(c *cluster.Claim) trouble {
	return troubleIf(c.Phase != "" && c.Phase != "Bound", c.Phase)
}
