package bot

import (
	"context"
	"slices"

	"github.com/dejabug/dejabug/internal/deciding/fingerprint"
	"github.com/dejabug/dejabug/internal/running/store"
)

// A look cannot ask the store for every group that a text might quote. So one item for
// each set of readers lists the prints that are worth searching for.

// maxQuotable bounds that list, and so the cost of a look.
const maxQuotable = 500

// quotable are such prints, those that changed last at the end. Taught ones are dropped last.
type quotable struct {
	Taught []string `json:"taught,omitempty"`
	Others []string `json:"others,omitempty"`
}

func (p *project) quotablePrints(ctx context.Context, readers string) ([]string, error) {
	q, _, err := store.Load[quotable](ctx, p.Store, p.quotableKey(readers))
	return append(q.Taught, q.Others...), err
}

// listQuotable puts a group's print on its readers' list, or takes it off.
func (p *project) listQuotable(ctx context.Context, t tally, listed bool) error {
	if t.Signature || !fingerprint.IsQuotable(t.Print) {
		return nil
	}
	_, err := store.Update(ctx, p.Store, p.quotableKey(t.Readers), func(q *quotable) (bool, error) {
		next := q.with(t, listed)
		changed := !slices.Equal(next.Taught, q.Taught) || !slices.Equal(next.Others, q.Others)
		*q = next
		return changed, nil
	})
	return err
}

// with returns the list with a group's print last, or without it.
func (q quotable) with(t tally, listed bool) quotable {
	isIt := func(text string) bool { return text == t.Print }
	q.Taught, q.Others = slices.DeleteFunc(slices.Clone(q.Taught), isIt), slices.DeleteFunc(slices.Clone(q.Others), isIt)
	if listed && t.Lesson != nil {
		q.Taught = append(q.Taught, t.Print)
	} else if listed {
		q.Others = append(q.Others, t.Print)
	}
	q.Taught = q.Taught[max(len(q.Taught)-maxQuotable, 0):]
	q.Others = q.Others[max(len(q.Taught)+len(q.Others)-maxQuotable, 0):]
	return q
}
