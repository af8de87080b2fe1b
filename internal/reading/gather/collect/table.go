package collect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A table holds the objects of some kinds. It has a small row for every one, which
// keeps the counts true, and the objects themselves as far as there is room.
type table[T any] struct {
	rows map[cluster.Ref]*row
	// The healthy are kept apart, so that they cannot crowd out the others.
	unwell, well shortlist[objectCopy[T]]
}

// A row describes the best copy of an object.
type row struct {
	cluster.Ref
	rank
	owner   cluster.Ref
	trouble trouble
	kept    bool
}

type objectCopy[T any] struct {
	row *row
	rank
	value T
}

// A rank orders an object's copies: the newest wins, and then the one that is
// easiest to find in its file.
type rank struct {
	revision string
	cluster.Place
}

func (r rank) beats(other rank) bool {
	return cmp.Or(
		cmp.Compare(len(r.revision), len(other.revision)), cmp.Compare(r.revision, other.revision),
		cmp.Compare(other.Line, r.Line), cmp.Compare(other.File, r.File),
	) > 0
}

func (t *table[T]) add(o *cluster.Object, revision string, trouble trouble, value T) {
	this := row{Ref: o.Ref, rank: rank{revision, o.Place}, owner: o.Owner, trouble: trouble}
	r := t.rows[o.Ref]
	switch {
	case r == nil && len(t.rows) == maxRows:
		return
	case r == nil:
		if t.rows == nil {
			t.rows = map[cluster.Ref]*row{}
		}
		r = new(this)
		t.rows[o.Ref] = r
	case this.beats(r.rank):
		*r = this
	}
	// A copy that has lost takes its room all the same, as it would had it come first.
	list := &t.unwell
	if trouble.reason == "" {
		list = &t.well
	}
	list.add(this.seat(), objectCopy[T]{r, this.rank, value}, heldBytes[T]())
}

func (r *row) seat() seat {
	return seat{r.Namespace, r.Kind + "/" + r.owner.Name + "/" + r.trouble.reason, r.Name, r.Place}
}

// keep marks the objects that are wanted in the snapshot, as far as a budget allows,
// and returns those that it had not marked before.
func (t *table[T]) keep(alike, budget int, wanted func(*row, *T) bool) []T {
	var chosen shortlist[objectCopy[T]]
	for _, c := range t.best() {
		if !c.row.kept && wanted(c.row, &c.value) {
			chosen.held = append(chosen.held, &candidate[objectCopy[T]]{seat: c.row.seat(), value: *c, size: weighOf(&c.value)})
		}
	}
	var values []T
	for _, c := range chosen.values(alike, budget) {
		c.row.kept, values = true, append(values, c.value)
	}
	return values
}

// keepUnwell keeps a few of each sort of unhealthy object.
func (t *table[T]) keepUnwell(now time.Time, budget int) []T {
	return t.keep(keptAlike, budget, func(r *row, _ *T) bool { return r.trouble.lasts(now) })
}

// keepAll keeps every object, the unhealthy first, and returns them in order.
func (t *table[T]) keepAll(budget int) []T {
	t.keep(anyNumber, budget, func(r *row, _ *T) bool { return r.trouble.reason != "" })
	t.keep(anyNumber, budget, func(*row, *T) bool { return true })
	return t.kept()
}

// kept returns the marked objects in order of namespace and name.
func (t *table[T]) kept() []T {
	copies := slices.DeleteFunc(t.best(), func(c *objectCopy[T]) bool { return !c.row.kept })
	slices.SortFunc(copies, func(a, b *objectCopy[T]) int { return compareRefs(a.row.Ref, b.row.Ref) })
	var values []T
	for _, c := range copies {
		values = append(values, c.value)
	}
	return values
}

// best returns the best copy of each object for which there was room.
func (t *table[T]) best() []*objectCopy[T] {
	var copies []*objectCopy[T]
	seen := map[*row]bool{}
	for _, list := range []*shortlist[objectCopy[T]]{&t.unwell, &t.well} {
		if list.size > heldBytes[T]() || list.cutoff != nil {
			list.trim(anyNumber, heldBytes[T]())
		}
		for _, held := range list.held {
			if c := &held.value; c.rank == c.row.rank && !seen[c.row] {
				copies, seen[c.row] = append(copies, c), true
			}
		}
	}
	return copies
}

func compareRefs(a, b cluster.Ref) int {
	return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name), strings.Compare(a.Kind, b.Kind))
}
