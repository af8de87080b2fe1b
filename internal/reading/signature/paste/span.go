package paste

import (
	"cmp"
	"slices"
	"sort"
)

type span struct{ start, end int }

func (s span) holds(offset int) bool { return s.start <= offset && offset < s.end }

func (s span) extent() span { return s }

// covering returns the last of the sorted items to begin by offset, if it holds it.
func covering[T interface{ extent() span }](items []T, offset int) (item T, ok bool) {
	i := sort.Search(len(items), func(i int) bool { return items[i].extent().start > offset })
	if i == 0 {
		return item, false
	}
	return items[i-1], items[i-1].extent().holds(offset)
}

func covers(spans []span, offset int) bool {
	_, ok := covering(spans, offset)
	return ok
}

// union returns sorted spans that cover the same text, and do not overlap.
func union(groups ...[]span) []span {
	var merged []span
	all := slices.Concat(groups...)
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, s := range all {
		if last := len(merged) - 1; last >= 0 && s.start <= merged[last].end {
			merged[last].end = max(merged[last].end, s.end)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// widened returns the union of spans that each reach further.
func widened(spans []span, before, after int) []span {
	wider := make([]span, len(spans))
	for i, s := range spans {
		wider[i] = span{s.start - before, s.end + after}
	}
	return union(wider)
}
