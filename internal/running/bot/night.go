package bot

import (
	"cmp"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/triage"
)

// A night is one project's sweep. Its list is capped, and a finished list loses no
// pick, so no number of workers or sweeps can get past the cap.
type night struct {
	Date  string `json:"date"`
	Picks []pick `json:"picks,omitempty"`
	// Search and Page are where ranking resumes.
	Search int    `json:"search,omitempty"`
	Page   string `json:"page,omitempty"`
	Ranked bool   `json:"ranked,omitempty"`
	Queued bool   `json:"queued,omitempty"`
}

// A pick is a chore on a night's list.
type pick struct {
	ID    string               `json:"id"`
	Chore triage.SweepTaskKind `json:"chore"`
	Since time.Time            `json:"since"`
}

func dateOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// advance makes n tonight's. A ranking that last night could not finish goes on.
func (n *night) advance(now time.Time) {
	if n.Date != dateOf(now) && (n.Ranked || n.Date != dateOf(now.AddDate(0, 0, -1))) {
		*n = night{}
	}
	n.Date = dateOf(now)
}

// reopen lets ranking start again, to fill what room a finished list has left.
// Its picks may be done already, so they become too old to displace.
func (n *night) reopen() {
	for i := range n.Picks {
		n.Picks[i].Since = time.Time{}
	}
	*n = night{Date: n.Date, Picks: n.Picks}
}

func (n *night) choresFor(id string, now time.Time) []triage.SweepTaskKind {
	if !n.Ranked || n.Date != dateOf(now) {
		return nil
	}
	var chores []triage.SweepTaskKind
	for _, p := range n.Picks {
		if p.ID == id {
			chores = append(chores, p.Chore)
		}
	}
	return chores
}

// offer adds a pick, and keeps only the oldest limit of its feature.
func (n *night) offer(p pick, limit int) {
	feature := p.Chore.Feature()
	if slices.ContainsFunc(n.Picks, func(old pick) bool { return old.ID == p.ID && old.Chore.Feature() == feature }) {
		return
	}
	n.Picks = append(n.Picks, p)
	slices.SortFunc(n.Picks, func(a, b pick) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.ID, b.ID)) })
	n.Picks = slices.DeleteFunc(n.Picks, func(p pick) bool {
		if p.Chore.Feature() != feature {
			return false
		}
		limit--
		return limit < 0
	})
}

// hasRoom reports whether a chore of that age could get on the list.
func (n *night) hasRoom(feature triage.Feature, since time.Time, limit int) bool {
	for _, p := range n.Picks {
		if p.Chore.Feature() == feature && !p.Since.After(since) {
			limit--
		}
	}
	return limit > 0
}

// bugs returns the IDs on the list, oldest chore first.
func (n *night) bugs() []string {
	var ids []string
	for _, p := range n.Picks {
		if !slices.Contains(ids, p.ID) {
			ids = append(ids, p.ID)
		}
	}
	return ids
}
