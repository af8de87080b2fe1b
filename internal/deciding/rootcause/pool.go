package rootcause

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// pool returns the fault of a pool that is degraded, or that something waits for in vain.
func (t *tracer) pool(p *cluster.Pool) *fault {
	subject := "the " + p.Name + " pool"
	const ask = "The pool's conditions name the node and the reason."
	if c := p.Conditions.Get("RenderDegraded"); c.IsTrue() {
		f := newFault(p.Object, subject, "cannot render its configuration", c.Since).shows(words(c))
		f.advises("Correct or remove the MachineConfig that changed last.",
			"oc get machineconfigs --sort-by=.metadata.creationTimestamp")
		f.failsWith(words(c), interpret(c.Message))
		f.reason = cmp.Or(known(f.reason), Error)
		return f
	}
	c := p.Conditions.Get("NodeDegraded")
	if !c.IsTrue() {
		c = p.Conditions.Get("Degraded")
	}
	if c.IsTrue() || p.Degraded > 0 {
		f := newFault(p.Object, subject, t.state("degraded", c.Since), c.Since).quotes(words(c))
		f.err.Text = balanced(f.err.Text)
		f.advises(ask, "oc describe machineconfigpool {name}")
		if f.deeper = ofKind(t.mentioned(c.Message, isNothing), "Node"); len(f.deeper) == 0 {
			f.because(t.nodesOf(p)...)
		}
		return f
	}
	if p.Ready >= p.Machines && p.Updated >= p.Machines {
		return nil
	}
	c = p.Conditions.Get("Updating")
	f := newFault(p.Object, subject, fmt.Sprintf("has %d of %d nodes ready and updated", p.Ready, p.Machines), c.Since)
	f.shows(words(c)).advises("The state of its nodes would say more.", "oc get nodes -o yaml").because(t.nodesOf(p)...)
	switch {
	case len(f.deeper) > 0:
		return f
	case !slices.Contains(t.named, p.Ref) && !slices.Contains(t.Status.StuckOn, subject):
		return nil
	case p.Paused:
		return f.is(Error, "is paused").quotes(words(c)).advises("Unpause the pool when its nodes may reboot.")
	default:
		return f
	}
}

func (t *tracer) nodesOf(p *cluster.Pool) []*fault {
	var faults []*fault
	for _, n := range t.Nodes {
		// Control-plane nodes that also take work stay in the master pool.
		if slices.Contains(n.Roles, p.Name) && (p.Name == "master" || !isControlPlane(&n)) {
			faults = append(faults, t.examine(n.Ref)...)
		}
	}
	return faults
}

func isNothing(cluster.Ref) bool { return false }

// known returns a reason, or none for Unknown.
func known(r Reason) Reason {
	if r == Unknown {
		return ""
	}
	return r
}
