package report

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// A timeline shows what broke first, and all that happened around it.
type timeline struct {
	// Bars has one entry for each subject whose trouble lasted until the gather.
	Bars     []bar
	From, To time.Time
	Moments  []finding.Moment
}

// A bar runs from the start of some trouble to the right edge.
type bar struct {
	finding.Moment
	// Start is a percentage of the width.
	Start float64
	// Lag is how long after the first trouble this began, and empty for the first.
	Lag string
}

// lastStart leaves the latest trouble a bar wide enough to see.
const lastStart = 98

func newTimeline(moments []finding.Moment, gathered time.Time) timeline {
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
