package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Moment is one entry in a cluster's timeline.
type Moment struct {
	At time.Time `json:"at"`
	// Kind is "update", "condition" or "event".
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
	// Bad marks the start of trouble that lasted until the gather.
	Bad bool `json:"bad,omitempty"`
}

// timelineReleases is how many installs and updates a timeline shows.
const timelineReleases = 3

func momentsOf(s *cluster.Snapshot) []Moment {
	var moments []Moment
	if s.Version != nil {
		moments = releaseMoments(s.Version.History)
	}
	for _, e := range s.NodeEvents {
		moments = append(moments, Moment{At: e.Last, Kind: "event", Subject: e.About.Name, Text: e.Text})
	}
	trouble := func(subject, what, why string, since time.Time) {
		if line, _, _ := strings.Cut(why, "\n"); line != "" {
			what += ": " + line
		}
		moments = append(moments, Moment{At: since, Kind: "condition", Subject: subject, Text: what, Bad: true})
	}
	for _, u := range slices.Concat(finding.Failing(s), finding.Unhealthy(s)) {
		what := u.Condition
		if what == "Available" {
			what = "Unavailable"
		}
		trouble(u.Operator, what, u.Message, u.Since)
	}
	for _, n := range s.Nodes {
		if ready := n.Conditions.Get("Ready"); !ready.IsTrue() {
			trouble(n.Name, "Not ready", ready.Message, ready.Since)
		}
	}
	moments = slices.DeleteFunc(moments, func(m Moment) bool { return m.At.IsZero() })
	slices.SortFunc(moments, func(a, b Moment) int {
		return cmp.Or(a.At.Compare(b.At), strings.Compare(a.Subject, b.Subject), strings.Compare(a.Text, b.Text))
	})
	return moments
}

func releaseMoments(history []cluster.Release) []Moment {
	var moments []Moment
	add := func(at time.Time, text string) {
		moments = append(moments, Moment{At: at, Kind: "update", Subject: "cluster", Text: text})
	}
	for i, r := range history[:min(len(history), timelineReleases)] {
		what := "Install of "
		if slices.ContainsFunc(history[i+1:], func(r cluster.Release) bool { return r.Completed }) {
			what = "Update to "
		}
		add(r.Started, what+r.Version+" started")
		if r.Completed {
			add(r.Ended, what+r.Version+" completed")
		}
	}
	return moments
}

// A timeline shows what broke first, and all that happened around it.
type timeline struct {
	// Bars has one entry for each subject whose trouble lasted until the gather.
	Bars     []bar
	From, To time.Time
	Moments  []Moment
}

// A bar runs from the start of some trouble to the right edge.
type bar struct {
	Moment
	// Start is a percentage of the width.
	Start float64
	// Lag is how long after the first trouble this began, and empty for the first.
	Lag string
}

// lastStart leaves the latest trouble a bar wide enough to see.
const lastStart = 98

func newTimeline(moments []Moment, gathered time.Time) timeline {
	t := timeline{Moments: moments, To: gathered}
	for _, m := range moments {
		if m.Bad && !slices.ContainsFunc(t.Bars, func(b bar) bool { return b.Subject == m.Subject }) {
			t.Bars = append(t.Bars, bar{Moment: m})
		}
	}
	if len(t.Bars) == 0 {
		return t
	}
	t.From = t.Bars[0].At
	if last := t.Bars[len(t.Bars)-1].At; last.After(t.To) {
		t.To = last
	}
	for i := 1; i < len(t.Bars); i++ {
		b := &t.Bars[i]
		lag := b.At.Sub(t.From)
		b.Lag = span(lag)
		b.Start = lastStart * lag.Seconds() / max(t.To.Sub(t.From).Seconds(), 1)
	}
	return t
}
