package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/fingerprint"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// Notes hold what is slow to work out, and the same every time. A look decides several
// times, and each decision adds what it finds missing. So they change no plan, and a
// caller may fill them in from an earlier look.
type Notes struct {
	// Comments and Results are by body. The results are the caller's, for [Facts.Scans].
	Comments map[string]*Comment
	Results  map[string]*finding.Result
	// Causes are by the snapshot of a result.
	Causes map[*cluster.Snapshot][]rootcause.Cause

	marks  map[[4]string]string
	links  map[string][]markup.Link
	prints map[tracedIn][]fingerprint.Print
}

// tracedIn stands for some causes in a snapshot.
type tracedIn struct {
	snapshot *cluster.Snapshot
	causes   string
}

// A Comment is what every decision asks of one.
type Comment struct {
	Links    []CommentLink `json:"links,omitempty"`
	HasCalls bool          `json:"hasCalls,omitempty"`
}

// A CommentLink is likely if it seems to lead to a must-gather.
type CommentLink struct {
	URL    string `json:"url"`
	Likely bool   `json:"likely,omitempty"`
}

// NewNotes returns empty notes.
func NewNotes() Notes {
	return Notes{
		Comments: map[string]*Comment{}, Results: map[string]*finding.Result{},
		Causes: map[*cluster.Snapshot][]rootcause.Cause{}, marks: map[[4]string]string{},
		links: map[string][]markup.Link{}, prints: map[tracedIn][]fingerprint.Print{},
	}
}

// noted returns the value under a key, which it works out if need be. A nil map keeps nothing.
func noted[K comparable, V any](notes map[K]V, key K, workOut func() V) V {
	value, ok := notes[key]
	if !ok {
		if value = workOut(); notes != nil {
			notes[key] = value
		}
	}
	return value
}

func (d *decision) parsed(c bug.Comment) *Comment {
	return noted(d.facts.Notes.Comments, c.Body, func() *Comment {
		parsed := &Comment{HasCalls: parseCalls(d.facts.Tracker.Syntax, c) != nil}
		for _, l := range d.linksIn(c.Body) {
			parsed.Links = append(parsed.Links, CommentLink{l.URL, link.Likely(l.URL, l.Label, l.Context)})
		}
		return parsed
	})
}

func (d *decision) linksIn(body string) []markup.Link {
	if !strings.Contains(body, "//") {
		return nil
	}
	return noted(d.facts.Notes.links, body, func() []markup.Link { return markup.Links(d.facts.Tracker.Syntax, body) })
}

// causePrints returns the prints of a problem's causes.
func (d *decision) causePrints(in diagnosis.Diagnosis, p diagnosis.Problem) []fingerprint.Print {
	key := tracedIn{in.Result.Snapshot, fmt.Sprint(p.Causes)}
	return slices.Clone(noted(d.facts.Notes.prints, key, func() []fingerprint.Print { return fingerprint.OfCauses(in, p) }))
}

func (d *decision) causes(r *finding.Result) []rootcause.Cause {
	return noted(d.facts.Notes.Causes, r.Snapshot, func() []rootcause.Cause { return diagnosis.Trace(r) })
}
