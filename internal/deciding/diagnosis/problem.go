package diagnosis

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/component"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Problem is one thing that is wrong. It has a finding, a cause, or both.
type Problem struct {
	// Finding names the problem. It is a symptom only where nothing deeper is known.
	Finding *finding.Finding
	// Causes are the chains that lead to it. There are several where one finding
	// names them all, as when three nodes each fail in their own words.
	Causes []rootcause.Cause
	// Effects are the findings that follow from it, the deepest first.
	Effects []finding.Finding
	// Component is its owner, if that is known.
	Component string
}

// Verdict says how much is known of the problem.
func (p Problem) Verdict() Verdict {
	switch {
	case p.Finding != nil && !p.Finding.Symptom:
		return Known
	case len(p.Causes) > 0 && p.Causes[0].Explained() && (p.Finding == nil || !p.Causes[0].Adrift()):
		return Traced
	}
	return Symptom
}

// Cause returns the problem's first cause, or nil.
func (p Problem) Cause() *rootcause.Cause {
	if len(p.Causes) == 0 {
		return nil
	}
	return &p.Causes[0]
}

// Title says what is wrong, as a clause.
func (p Problem) Title() string {
	if p.Finding != nil {
		return p.Finding.Title
	}
	return p.Cause().Summary
}

// Subject identifies the problem: its signature, or its reason and where it lies. A pod's
// name is left out, since a newer gather may show its successor.
func (p Problem) Subject() string {
	if p.Finding != nil {
		return p.Finding.ID
	}
	culprit := p.Cause().Culprit()
	return string(p.Cause().Reason) + " in " + cmp.Or(culprit.Namespace, culprit.Name, culprit.Kind)
}

// Confirmed reports whether cluster data satisfies a signature that names the cause.
func (p Problem) Confirmed() bool {
	return p.Verdict() == Known && p.Finding.Confidence == finding.Confirmed
}

// Since returns when the problem began, or the zero time.
func (p Problem) Since() time.Time {
	var found, traced time.Time
	if p.Finding != nil {
		found = p.Finding.Since
	}
	if c := p.Cause(); c != nil {
		traced = c.Since
	}
	return cmp.Or(found, traced)
}

// Workaround returns the way out that a signature gives, unless the cause's next step is the better one.
func (p Problem) Workaround() (finding.Workaround, bool) {
	c := cmp.Or(p.Cause(), &rootcause.Cause{})
	byWords := slices.Contains(worded, c.Reason)
	if f := p.Finding; f != nil && strings.TrimSpace(f.Workaround.Steps) != "" {
		// What is merely suggested for a whole class yields to what the state of the pod selects.
		selected := c.Culprit().Kind == "Pod" && c.Explained() && !byWords && c.NextStep != ""
		return f.Workaround, !selected || !f.Workaround.Suggested || f.Kind != finding.Class
	}
	for _, f := range p.Effects {
		if byWords && c.Stage == "" && f.Workaround.Steps != "" && !f.Workaround.Suggested && quotes(f, c.Error) {
			return f.Workaround, true
		}
	}
	return finding.Workaround{}, false
}

// worded are the reasons that rest on an error's words alone, so that their advice is general.
var worded = []rootcause.Reason{
	rootcause.Error, rootcause.Crash, rootcause.Connection, rootcause.DNS, rootcause.Certificate, rootcause.Credentials,
}

// borrowAdvice takes the next step from a symptom's signature, where the cause only
// says that something failed, and in the words that the signature matched.
func (p *Problem) borrowAdvice() {
	c := p.Cause()
	if p.Finding != nil || c.Reason != rootcause.Connection && c.Reason != rootcause.Error {
		return
	}
	for _, f := range p.Effects {
		if f.Workaround.Risk == finding.Safe && f.Workaround.Steps != "" && quotes(f, c.Error) {
			c.NextStep = f.Workaround.Steps
			return
		}
	}
}

// catchAll is the component that a signature gives when it cannot tell.
const catchAll = "Unknown"

func hasOwner(f finding.Finding) bool { return f.Component != "" && f.Component != catchAll }

// route names the culprit's owner. A signature knows better if it names a product
// bug, or a cause that the chain follows no further than an operator or a node.
func (p *Problem) route(owners component.Map) {
	var found, traced string
	if p.Finding != nil && hasOwner(*p.Finding) {
		found = owners.Name(p.Finding.Component)
	} else if p.Finding != nil && len(p.Finding.Objects) == 1 {
		found = owners.Of(p.Finding.Objects[0])
	}
	for i := range p.Causes {
		p.Causes[i].Component = ownerOf(p.Causes[i], owners)
		traced = cmp.Or(traced, p.Causes[i].Component)
	}
	switch c := p.Cause(); {
	case c != nil && c.Culprit().Told && p.Finding != nil:
		p.Component = found // a guess from the reporter's words is not worth a comment
	case p.Verdict() == Known && (p.Finding.Kind == finding.Bug || c == nil || c.Culprit().Namespace == ""):
		p.Component = cmp.Or(found, traced)
	default:
		p.Component = cmp.Or(traced, found)
	}
}

// ownerOf returns the owner of the deepest link that has one. Whose a node is
// depends on what is wrong with it.
func ownerOf(c rootcause.Cause, owners component.Map) string {
	if !c.Platform {
		return owners.Of(c.Culprit().Ref()) // a team may own users' namespaces
	}
	if c.Blames != (cluster.Ref{}) {
		return cmp.Or(owners.Of(c.Blames), owners.OfReason(string(c.Reason)))
	}
	for _, l := range slices.Backward(c.Chain) {
		owner := owners.Of(l.Ref())
		if l.Kind == "Node" || c.Reason == rootcause.NodeNetwork {
			owner = cmp.Or(owners.OfReason(string(c.Reason)), owner)
		}
		if owner != "" {
			return owner
		}
	}
	return owners.OfReason(string(c.Reason))
}
