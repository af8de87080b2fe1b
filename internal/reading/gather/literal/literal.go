// Package literal finds many strings in a text at once, ignoring ASCII case.
//
// It does not look at every byte. A string of length n holds n-q+1 pieces of q
// bytes, so sampling one piece of the text every n-q+1 bytes cannot miss it. A
// sample costs one multiplication and one look into a table, however many
// strings there are, where an automaton would take a dependent step per byte.
package literal

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// shapes trade a longer piece, which is rarer, and a longer stride, against the
// length that a string needs. A string takes the first that fits.
var shapes = []shape{{8, 8}, {4, 4}, {4, 2}, {2, 2}, {1, 1}}

type shape struct{ piece, stride int }

// length is the least that a string needs.
func (sh shape) length() int { return sh.piece + sh.stride - 1 }

const (
	// A table has a byte for each hash, which is quicker to test than a bit. It has at least
	// sparseness of them for each piece, up to what fits the second-level cache. A larger
	// one would seldom spare a closer look, and would crowd other tables out of the cache.
	hashBits   = 18
	sparseness = 128
	// caseBits are cleared in every sampled byte. That also merges some punctuation,
	// which only costs a comparison.
	caseBits = 0x2020202020202020
)

// A Set is a compiled list of strings. It is safe for concurrent use.
type Set struct {
	strings []string // in lower case
	tables  []*table
}

// A table holds the strings of one shape.
type table struct {
	stride int
	mask   uint64
	// The lengths of seen and pieces are powers of two.
	seen []byte
	// pieces are in buckets by their hash.
	pieces [][]piece
}

// A piece is where a sample would lie in a string.
type piece struct {
	sample        uint64
	index, offset int
}

// A Match is one occurrence.
type Match struct {
	// Index is the string's place in the list, and Start its offset in the text.
	Index, Start int
}

// New compiles a list. Empty strings are never found.
func New(list []string) *Set {
	set := &Set{strings: make([]string, len(list))}
	byShape := make([][]int, len(shapes))
	for index, s := range list {
		set.strings[index] = Lower(s)
		if i := slices.IndexFunc(shapes, func(sh shape) bool { return len(s) >= sh.length() }); i >= 0 {
			byShape[i] = append(byShape[i], index)
		}
	}
	for i, indexes := range byShape {
		if len(indexes) == 0 {
			continue
		}
		// A denser pass for pieces of the same length can take these strings along.
		if next := i + 1; next < len(shapes) && shapes[next].piece == shapes[i].piece && byShape[next] != nil {
			byShape[next] = append(byShape[next], indexes...)
			continue
		}
		t := newTable(shapes[i], len(indexes))
		for _, index := range indexes {
			t.add(index, []byte(list[index]), (len(list[index])-shapes[i].length())/2)
		}
		set.tables = append(set.tables, t)
	}
	return set
}

func newTable(sh shape, count int) *table {
	buckets := sh.stride << bits.Len(uint(count))
	return &table{
		stride: sh.stride, mask: (1<<(8*sh.piece) - 1) &^ caseBits,
		seen: make([]byte, min(buckets*sparseness, 1<<hashBits)), pieces: make([][]piece, 2*buckets),
	}
}

// add takes pieces from a string's middle, since messages share their starts.
func (t *table) add(index int, s []byte, first int) {
	for offset := first; offset < first+t.stride; offset++ {
		key := t.sample(s[offset:])
		t.seen[hash(key)&uint64(len(t.seen)-1)] = 1
		*t.bucket(key) = append(*t.bucket(key), piece{key, index, offset})
	}
}

func (t *table) bucket(key uint64) *[]piece { return &t.pieces[hash(key)&uint64(len(t.pieces)-1)] }

func hash(key uint64) uint64 { return key * 0x9e3779b97f4a7c15 >> (64 - hashBits) }

func (t *table) sample(text []byte) uint64 {
	var padded [8]byte
	if len(text) < len(padded) {
		copy(padded[:], text)
		text = padded[:]
	}
	return binary.LittleEndian.Uint64(text) & t.mask
}

// next returns the first offset from i on, in strides, that is worth a closer
// look. The last few always are. This loop is where the time goes, so it takes
// four samples to a branch, and is kept apart to have the registers to itself.
//
//go:noinline
func (t *table) next(text []byte, i int) int {
	stride, mask, table := t.stride&15, t.mask, t.seen // the bound lets the compiler drop checks
	last := uint64(len(table) - 1)
	_ = table[last] // and so does this
	seen := func(text []byte) byte { return table[hash(binary.LittleEndian.Uint64(text)&mask)&last] }
	for ; i+64 <= len(text); i += 4 * stride {
		w := (*[64]byte)(text[i:])
		if seen(w[:])|seen(w[stride:])|seen(w[2*stride:])|seen(w[3*stride:]) != 0 {
			break
		}
	}
	for i+8 <= len(text) && seen(text[i:]) == 0 {
		i += stride
	}
	return i
}

// Append appends every occurrence in text to found, ordered by start and index.
func (s *Set) Append(found []Match, text []byte) []Match {
	first := len(found)
	for _, t := range s.tables {
		for i := t.next(text, 0); i < len(text); i = t.next(text, i+t.stride) {
			key := t.sample(text[i:])
			for _, p := range *t.bucket(key) {
				if start := i - p.offset; p.sample == key && start >= 0 && hasPrefix(text[start:], s.strings[p.index]) {
					found = append(found, Match{p.index, start})
				}
			}
		}
	}
	slices.SortFunc(found[first:], func(a, b Match) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return a.Index - b.Index
	})
	return found
}

func hasPrefix(text []byte, lower string) bool {
	if len(text) < len(lower) {
		return false
	}
	for i := range len(lower) {
		if fold(text[i]) != lower[i] {
			return false
		}
	}
	return true
}

// Lower changes only ASCII letters, so that offsets in the result hold in s.
func Lower(s string) string {
	b := []byte(s)
	for i, c := range b {
		b[i] = fold(c)
	}
	return string(b)
}

func fold(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
