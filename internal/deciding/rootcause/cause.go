package rootcause

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A Cause is one problem, with the way down to it from what it breaks.
type Cause struct {
	Reason Reason `json:"reason"`
	// Stage is that at which it stops an install, if it does.
	Stage cluster.Stage `json:"stage,omitempty"`
	// Summary is a sentence of our own, to follow "Cause: ". It has no capital and no full stop.
	Summary string `json:"summary"`
	// Error is the cluster's own words: one line of at most 300 characters, or none.
	Error string `json:"error"`
	// ErrorAt is where Error stands.
	ErrorAt cluster.Place `json:"errorAt,omitzero"`
	// Component is the culprit's owner. Trace leaves it empty.
	Component string `json:"component"`
	// Blames is what answers for the cause where the culprit only suffers it, as a pod does a storage driver's failure.
	Blames cluster.Ref `json:"-"`
	// Chain runs from the top to the culprit.
	Chain []Link `json:"chain"`
	// Effects are the other objects whose chains end here, the topmost first.
	Effects []Link `json:"effects,omitempty"`
	// Since is when the trouble began, if the source says.
	Since time.Time `json:"since,omitzero"`
	// Permanent is set for what cannot heal by itself: an invalid object or a panic.
	Permanent bool `json:"permanent,omitempty"`
	// Platform is set unless the cause concerns only a user's workload.
	Platform bool `json:"platform,omitempty"`
	// NextStep is the advice that this evidence selects. Lines indented by two spaces are commands.
	NextStep string `json:"nextStep,omitempty"`
}

// Culprit returns the last link of the chain.
func (c Cause) Culprit() Link {
	if len(c.Chain) == 0 {
		return Link{}
	}
	return c.Chain[len(c.Chain)-1]
}

// Explained reports whether the source says why. It does not where the reason is
// Unknown, or where a container crashes and its last words are not there.
func (c Cause) Explained() bool { return c.Reason != Unknown && (c.Reason != Crash || c.Error != "") }

// Nameless reports whether the source does not say whose the trouble is, so that it may be the platform's.
func (c Cause) Nameless() bool { return !c.Platform && c.Culprit().Namespace == "" || c.Culprit().Told }

// Adrift reports whether the cause is only an error, with no object and no author.
func (c Cause) Adrift() bool { return c.Nameless() && c.Culprit().Kind == "Log" || c.Culprit().Told }

// Covers reports whether an object is on the chain, or among the effects.
func (c Cause) Covers(object cluster.Ref) bool {
	is := func(l Link) bool { return l.Ref() == object }
	return slices.ContainsFunc(c.Chain, is) || slices.ContainsFunc(c.Effects, is)
}

// A Link is one object on a chain. A pasted log that does not say whose it is
// has the kind Log, and a host's service the kind Unit.
type Link struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Problem is a clause that names the object: "worker-2 has been NotReady for 42 min".
	Problem string `json:"problem"`
	cluster.Place
	// Evidence is the cluster's words at that place.
	Evidence string    `json:"evidence,omitempty"`
	Since    time.Time `json:"since,omitzero"`
	// Told is set where only the reporter's account says that the trouble is this object's.
	Told bool `json:"-"`
}

// Ref names the link's object.
func (l Link) Ref() cluster.Ref {
	return cluster.Ref{Kind: l.Kind, Namespace: l.Namespace, Name: l.Name}
}

// A Reason is the kind of a cause. docs/causes.md says when each is given.
type Reason string

// The reasons.
const (
	InsufficientResources Reason = "insufficient-resources"
	NodeSelector          Reason = "node-selector"
	AntiAffinity          Reason = "anti-affinity"
	Taint                 Reason = "taint"
	Cordoned              Reason = "cordoned"
	HostPort              Reason = "host-port"
	Volume                Reason = "volume"
	ImageNotFound         Reason = "image-not-found"
	ImageUnauthorized     Reason = "image-unauthorized"
	RegistryUnreachable   Reason = "registry-unreachable"
	RegistryUntrusted     Reason = "registry-untrusted"
	Quota                 Reason = "quota"
	Forbidden             Reason = "forbidden"
	Webhook               Reason = "webhook"
	InvalidObject         Reason = "invalid-object"
	MissingReference      Reason = "missing-reference"
	Crash                 Reason = "crash"
	OutOfMemory           Reason = "out-of-memory"
	Probe                 Reason = "probe"
	NodeDown              Reason = "node-down"
	NodeNetwork           Reason = "node-network"
	NodePressure          Reason = "node-pressure"
	NoEndpoints           Reason = "no-endpoints"
	DNS                   Reason = "dns"
	Connection            Reason = "connection"
	Certificate           Reason = "certificate"
	Credentials           Reason = "credentials"
	Error                 Reason = "error"
	// Unknown is for a chain that ends where the data ends.
	Unknown Reason = "unknown"
)
