package bot

import (
	"context"
	"iter"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A Trial is what the bot would have said about an existing bug.
type Trial struct {
	Bug    bug.Summary
	Report report.Report
	// Originals are the keys along the chain of duplicates that people marked.
	Originals []string
}

// Suggestions returns the keys of the bugs that the report names.
func (t Trial) Suggestions() []string {
	var keys []string
	if original, ok := t.Report.Duplicate(); ok {
		keys = append(keys, original.Key)
	}
	for _, r := range t.Report.Related {
		keys = append(keys, r.Key)
	}
	return keys
}

// Agrees reports whether the report names a bug that people chose as the original.
func (t Trial) Agrees() bool {
	return slices.ContainsFunc(t.Suggestions(), func(key string) bool { return slices.Contains(t.Originals, key) })
}

// Try judges each bug that a query finds, and writes nothing. An error about
// one bug comes with that bug, and the rest follow.
func (b *Bot) Try(ctx context.Context, projectName, query string) iter.Seq2[Trial, error] {
	return func(yield func(Trial, error) bool) {
		p, err := b.project(projectName)
		if err != nil {
			yield(Trial{}, err)
			return
		}
		seen := map[string]bool{}
		for cursor, more := "", true; more; {
			page, err := p.tracker.Search(ctx, tracker.Query{Native: query}, cursor)
			if err != nil {
				yield(Trial{}, err)
				return
			}
			for _, row := range page.Bugs {
				if !seen[row.ID] && !yield(p.trial(ctx, row)) {
					return
				}
				seen[row.ID] = true
			}
			cursor, more = page.Next, page.Next != ""
		}
	}
}

func (p *project) trial(ctx context.Context, row bug.Summary) (Trial, error) {
	t := Trial{Bug: row}
	f, err := p.peek(ctx, row.ID)
	if err != nil {
		return t, err
	}
	o, err := p.decideWithScans(ctx, f, false)
	plan := o.Plan
	t.Bug, t.Report = f.Bug.Summary, plan.Report
	for s := &t.Bug; err == nil && s != nil && s.DuplicateOf != "" && !slices.Contains(t.Originals, s.DuplicateOf); {
		t.Originals = append(t.Originals, s.DuplicateOf)
		s, err = p.otherBug(ctx, s.DuplicateOf)
	}
	return t, err
}
