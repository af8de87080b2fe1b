package rootcause

import (
	"cmp"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// hostCauses returns what the obstacles in the machines' journals amount to, the
// deepest first. Workers come last, since they wait for all the rest.
func (in install) hostCauses() []testimony {
	var all, workers []testimony
	for _, r := range in.book.Obstacles {
		for _, o := range in.Obstacles {
			if o.Kind != r.Obstacle || !r.pattern().MatchString(o.Text+"\n"+o.Error.Text) || in.isBeside(o) {
				continue
			}
			if t := in.obstructed(o, r); o.Role == cluster.WorkerHost {
				workers = append(workers, t)
			} else {
				all = append(all, t)
			}
		}
	}
	return append(all, workers...)
}

// isBeside reports whether a host has no part in the stage at which the installer is.
func (in install) isBeside(o cluster.Obstacle) bool {
	if in.stage() == cluster.Operators {
		return o.Role == cluster.BootstrapHost
	}
	return in.stage() != "" && o.Role == cluster.WorkerHost
}

var roleNouns = map[cluster.HostRole]string{
	cluster.BootstrapHost: "the bootstrap machine", cluster.ControlPlaneHost: "a control-plane machine",
	cluster.WorkerHost: "a worker", "": "a machine",
}

func (in install) obstructed(o cluster.Obstacle, r *installRule) testimony {
	host := o.Host
	if host == "" || o.Role == cluster.BootstrapHost || strings.HasPrefix(host, "localhost") {
		host = roleNouns[o.Role]
	}
	what, why := r.capture("what", o.Text), cmp.Or(o.Error, o.Quote)
	says := strings.NewReplacer("{host}", host, "{unit}", o.Unit, "{what}", what).Replace(r.Says)
	culprit := Link{Kind: "Node", Name: o.Host, Problem: says, Place: o.Place, Evidence: shorten(o.Text, evidenceLimit)}
	switch r.Culprit {
	case "Unit":
		culprit.Kind, culprit.Name = r.Culprit, cmp.Or(r.Blames, o.Unit)
	case "Pod":
		culprit.Kind, culprit.Namespace, culprit.Name = r.Culprit, r.capture("namespace", o.Text), r.capture("pod", o.Text)
	}
	c := Cause{
		Reason: r.Reason, Stage: in.stageOf(o, r), Summary: says, Chain: []Link{culprit},
		Error: installError(interpret(why.Text)), ErrorAt: why.Place, NextStep: fill(r.Advice, "{unit}", o.Unit),
	}
	if r.Refined && (r.Reason != Unknown || o.Error.Text != "") {
		in.refine(&c, why)
	}
	switch {
	case c.Reason == Unknown:
		return testimony{Cause: c, worth: descriptive}
	case r.Follows:
		return testimony{Cause: c, worth: typical}
	}
	return testimony{Cause: c, worth: decisive}
}

// refine lets an obstacle's error give the reason, and say what to do first.
func (in install) refine(c *Cause, why cluster.Quote) {
	inner := in.explain("", []cluster.Quote{why})
	if inner.Reason == Unknown {
		return
	}
	c.Error = inner.Error
	if inner.Reason != Error || c.Reason == Unknown {
		c.Reason = inner.Reason
	}
	if inner.Reason != Error && inner.Reason != Connection || inner.NextStep != "" {
		c.Summary += " because " + inner.Summary
		c.NextStep = cmp.Or(inner.NextStep, c.NextStep)
	}
}

// stageOf returns the stage that an obstacle holds up. A node may fail in the same
// words years after its install, and then there is none.
func (in install) stageOf(o cluster.Obstacle, r *installRule) cluster.Stage {
	switch joining := r.Joining || in.Certain; {
	case o.Role == cluster.WorkerHost && joining:
		return cluster.WorkersJoining
	case in.Stage != "":
		return in.Stage
	case r.Stage != "":
		return r.Stage
	case o.Role == cluster.BootstrapHost && !o.APIUp:
		return cluster.BootstrapAPI
	case in.Certain || o.Unit == "ignition":
		return cluster.Bootstrapping
	case o.Role == "" && joining && r.Reason != Unknown: // a node that has lost its API says as little
		return cluster.WorkersJoining
	}
	return ""
}
