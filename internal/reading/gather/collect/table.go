package collect

import (
	"cmp"
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather"
)

// These are several times what the largest clusters have.
const (
	maxNodes  = 10_000
	maxOthers = 200
)

// A table keeps one copy of each object of a kind, in order of name.
type table[T any] []row[T]

type row[T any] struct {
	name  string
	value T
	rank  rank
}

// A rank orders an object's copies: the newest wins, and then the one that is
// easiest to find in its file.
type rank struct {
	revision string
	line     int
	file     string
}

func (r rank) beats(other rank) bool {
	return cmp.Or(
		cmp.Compare(len(r.revision), len(other.revision)), cmp.Compare(r.revision, other.revision),
		cmp.Compare(other.line, r.line), cmp.Compare(other.file, r.file),
	) > 0
}

// add keeps the first names up to a limit, which are the same in any order.
func (t *table[T]) add(o *gather.Object, limit int, read func(*gather.Object) T) {
	metadata, _ := o.Fields["metadata"].(map[string]any)
	revision, _ := metadata["resourceVersion"].(string)
	r := rank{revision, o.Line, o.File}
	i, found := slices.BinarySearchFunc(*t, o.Name, func(r row[T], name string) int { return cmp.Compare(r.name, name) })
	switch {
	case found && r.beats((*t)[i].rank):
		(*t)[i] = row[T]{o.Name, read(o), r}
	case !found && i < limit:
		*t = slices.Insert((*t)[:min(len(*t), limit-1)], i, row[T]{o.Name, read(o), r})
	}
}

func (t table[T]) sorted() []T {
	values := make([]T, len(t))
	for i, r := range t {
		values[i] = r.value
	}
	return values
}
