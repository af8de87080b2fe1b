package triage

import (
	"slices"
	"time"

	weekly "github.com/dejabug/dejabug/internal/deciding/digest"
	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// Facts are all that a decision may know.
type Facts struct {
	Bug     *bug.Bug
	Record  Record
	Self    bug.User
	Tracker bug.Capabilities
	// Asked is set when a person wants this bug judged now, whatever its age or state.
	Asked bool
	// ArchiveLimit is how many of the bug's archives are read.
	ArchiveLimit int

	// Name and IsSignature are pure lookups: the first is tracker.Reader's.
	Name        func(text, from string) (string, bool)
	IsSignature func(id string) bool

	// Notes may be zero.
	Notes Notes

	// The rest is fetched on demand, as Needs asks for it. A key that is present
	// has been looked up, even if nothing was found.

	// Permissions are by user ID.
	Permissions map[string]Permission
	// Bugs are by name, and nil when missing or hidden.
	Bugs map[string]*bug.Summary
	// Scans are by source key, and zero for a source that has not been scanned.
	Scans map[string]Scan
	// Groups are by key, and nil for one that has no members.
	Groups map[string]*group.Group
	// Quotable holds the prints that a text may quote, by the key of their readers' empty print.
	Quotable map[string][]string
	// Requests are those that other bugs have made of this one.
	Requests *[]Request
	// InScope says, by ID, whether the project's looks reach another bug.
	InScope map[string]bool
	// Similar is the index's answer for the bug.
	Similar *Similar
	// SweepFacts is what the store knows that bears on the sweep's tasks.
	SweepFacts *SweepFacts
	// Shared is whether all who can see any of the project's bugs can see this one.
	Shared *bool
	// Components are those that the bug can be moved to.
	Components *Components
	// Digest is the project's, for this bug's readers.
	Digest *weekly.Digest
}

// Needs names the facts to fetch before deciding again.
type Needs struct {
	Permissions []bug.User
	Bugs        []string
	Scans       []Source
	Groups      []string
	Quotable    []string
	Requests    bool
	InScope     []string
	Similar     *Document
	SweepFacts  bool
	Shared      bool
	Components  bool
	Digest      *weekly.Period
}

// None reports whether the decision had all that it needed.
func (n *Needs) None() bool {
	return len(n.Permissions)+len(n.Bugs)+len(n.Scans)+len(n.Groups)+len(n.Quotable)+len(n.InScope) == 0 &&
		n.Similar == nil && n.Digest == nil && !n.Requests && !n.SweepFacts && !n.Shared && !n.Components
}

// A Permission is whether a user may run the project's commands.
type Permission int

// The answers to a permission check.
const (
	Unknown Permission = iota
	Allowed
	Denied
)

// Similar is the outcome of a search for related bugs.
type Similar struct {
	Matches []RelatedBug
	Failed  bool
}

// SweepFacts holds the facts about a bug that other looks and the sweep stored.
type SweepFacts struct {
	// Chosen are the tasks that the current sweep chose the bug for.
	Chosen []SweepTaskKind
	// LastRecurrence is when another report last confirmed this bug's failure.
	LastRecurrence time.Time
}

// lookUp returns a fact, and notes the need for it if it has not been fetched.
func lookUp[V any](facts map[string]V, key string, needs *[]string) V {
	value, ok := facts[key]
	if !ok && !slices.Contains(*needs, key) {
		*needs = append(*needs, key)
	}
	return value
}

// otherBug returns the named bug, or nil if there is none.
func (d *decision) otherBug(name string) *bug.Summary {
	return lookUp(d.facts.Bugs, name, &d.plan.Needs.Bugs)
}

func (d *decision) group(key string) *group.Group {
	return lookUp(d.facts.Groups, key, &d.plan.Needs.Groups)
}

func (d *decision) quotable(readers string) []string {
	return lookUp(d.facts.Quotable, readers, &d.plan.Needs.Quotable)
}

func (d *decision) inScope(id string) bool { return lookUp(d.facts.InScope, id, &d.plan.Needs.InScope) }

func (d *decision) permission(u bug.User) Permission {
	p, ok := d.facts.Permissions[u.ID]
	if !ok && !slices.Contains(d.plan.Needs.Permissions, u) {
		d.plan.Needs.Permissions = append(d.plan.Needs.Permissions, u)
	}
	return p
}

func (d *decision) scan(src Source) Scan {
	s, ok := d.facts.Scans[src.Key]
	if !ok && !slices.ContainsFunc(d.plan.Needs.Scans, func(n Source) bool { return n.Key == src.Key }) {
		d.plan.Needs.Scans = append(d.plan.Needs.Scans, src)
	}
	return s
}

func (d *decision) sweepFacts() SweepFacts {
	if d.facts.SweepFacts == nil {
		d.plan.Needs.SweepFacts = true
		return SweepFacts{}
	}
	return *d.facts.SweepFacts
}

func (d *decision) isShared() bool {
	if d.facts.Shared == nil {
		d.plan.Needs.Shared = true
		return false
	}
	return *d.facts.Shared
}
