package bot

import (
	"maps"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

const (
	// pollOverlap covers trackers whose search lags behind their writes.
	pollOverlap = 10 * time.Minute
	// maxSkew is how far the tracker's clock may be behind the bot's.
	maxSkew = time.Hour
	// settleTime is the age at which a timestamp can no longer hide a second change.
	settleTime = time.Minute
	// maxSeen keeps a cursor within the size of an item.
	maxSeen = 2000
)

// A pollCursor is how far polling has got.
type pollCursor struct {
	// Since is a time before which every change has had its look.
	Since time.Time `json:"since"`
	// Seen holds the changes in the overlap that have had theirs, by bug.
	Seen map[string]time.Time `json:"seen,omitempty"`

	// The rest describes a pass that is under way.
	Began  time.Time `json:"began,omitzero"`
	Newest time.Time `json:"newest,omitzero"`
	Page   string    `json:"page,omitempty"`
}

// begin starts a pass, unless one is under way whose page token can still be trusted.
func (c *pollCursor) begin(start, now time.Time) {
	if c.Since.IsZero() {
		c.Since = start
	}
	if c.Page == "" || now.Sub(c.Began) > 24*time.Hour {
		c.Began, c.Newest, c.Page = now, time.Time{}, ""
	}
	if c.Seen == nil {
		c.Seen = map[string]time.Time{}
	}
}

// isNew notes a search row, and reports whether its change needs a look.
func (c *pollCursor) isNew(s bug.Summary, now time.Time) bool {
	c.Newest = latest(c.Newest, s.Updated)
	if c.Seen[s.ID].Equal(s.Updated) {
		return false
	}
	if now.Sub(s.Updated) > settleTime && len(c.Seen) < maxSeen {
		c.Seen[s.ID] = s.Updated
	}
	return true
}

// turn moves to the next page, and reports whether there is one.
func (c *pollCursor) turn(next string) bool {
	if c.Page = next; next != "" {
		return true
	}
	// A bug on an early page may have changed again during the pass, so the cursor
	// stops where the pass began. The newest row vouches for the tracker's clock.
	reached := c.Began
	if c.Newest.Before(reached) {
		reached = latest(c.Newest, c.Began.Add(-maxSkew))
	}
	c.Since = latest(c.Since, reached)
	maps.DeleteFunc(c.Seen, func(_ string, at time.Time) bool { return c.Since.Sub(at) > 2*pollOverlap })
	return false
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
