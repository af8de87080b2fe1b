package triage

import (
	"slices"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

func (d *decision) explain(c call) result {
	r := done("This is how the bot sees the bug now.")
	r.more = func() markup.Doc {
		var items [][]markup.Inline
		for _, reason := range d.account() {
			if reason.Audience == bug.Open || reason.Audience == c.comment.Audience {
				items = append(items, []markup.Inline{markup.Strong(string(reason.Feature) + ":"), markup.Words(" " + reason.Text)})
			}
		}
		return markup.Doc{markup.List(items...)}
	}
	return r
}

// account gives the plan's reasons, and what it will do of its own accord.
func (d *decision) account() []Reason {
	reasons := slices.Clone(d.plan.Reasons)
	for _, a := range d.plan.Actions {
		verb := "Will "
		if a.DryRun {
			verb = "Writing is off, or it would "
		}
		if a.Feature != Commands {
			reasons = append(reasons, Reason{a.Feature, verb + a.String() + ": " + a.Why + ".", a.Comment.Audience})
		}
	}
	if len(d.record.Rejected) > 0 {
		reasons = append(reasons, Reason{Report, "People have turned down some suggestions, which are left out.", bug.Open})
	}
	return reasons
}
