package similar

import (
	"encoding/binary"
	"iter"

	"github.com/dejabug/dejabug/internal/values/vocabulary"
)

// titleWeight is how many words of a body one word of a title is worth.
const titleWeight = 3

// A usage says how one document uses one term: how often, and whether in its title.
type usage uint8

const (
	inTitle  usage = 1 << 7
	maxCount usage = inTitle - 1
)

func (u usage) count() int   { return int(u & maxCount) }
func (u usage) titled() bool { return u&inTitle != 0 }

func (u usage) plus(n usage) usage { return u&inTitle | min(u&maxCount+n, maxCount) }

// A tally is a packed list of usages, each with a number: a document's terms,
// or a term's documents. Tallies are nearly all of an index's memory.
type tally []byte

func (t tally) with(n int, u usage) tally {
	return append(binary.AppendUvarint(t, uint64(n)), byte(u))
}

func (t tally) all() iter.Seq2[int, usage] {
	return func(yield func(int, usage) bool) {
		for rest := t; len(rest) > 0; {
			n, size := binary.Uvarint(rest)
			if !yield(int(n), usage(rest[size])) {
				return
			}
			rest = rest[size+1:]
		}
	}
}

// A bag is a document's distinct terms, in order of first use.
type bag []bagTerm

type bagTerm struct {
	vocabulary.Word
	usage usage
}

func bagOf(d Doc) bag {
	var b bag
	position := map[string]int{}
	count := func(text string, weight, flag usage) {
		for w := range vocabulary.Words(text) {
			i, seen := position[w.Term]
			if !seen {
				i = len(b)
				position[w.Term] = i
				b = append(b, bagTerm{Word: w})
			}
			b[i].usage = b[i].usage.plus(weight) | flag
		}
	}
	count(d.Title, titleWeight, inTitle)
	count(withoutForm(d.Body), 1, 0)
	return b
}
