package deflate64

import "slices"

// A code is a canonical Huffman code. It holds the symbols of each length, in order.
type code [longestCode + 1][]int

func newCode(lengths []int) (c code) {
	for symbol, length := range lengths {
		c[length] = append(c[length], symbol)
	}
	return c
}

func times(n, length int) []int { return slices.Repeat([]int{length}, n) }

var (
	fixedLiterals = newCode(slices.Concat(times(144, 8), times(112, 9), times(24, 7), times(8, 8)))
	fixedDistance = newCode(times(distanceCodes, 5))
	// lengthOrder is that in which a block lists the code for its own codes' lengths.
	lengthOrder = []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
)

// symbol reads one symbol. The codes of a length are consecutive numbers, which
// start where the shorter ones end.
func (r *reader) symbol(c *code) int {
	n := 0
	for length := 1; length <= longestCode; length++ {
		if n = n<<1 | r.take(1); n < len(c[length]) {
			return c[length][n]
		}
		n -= len(c[length])
	}
	r.fail(errCorrupt)
	return 0
}

// readCodes reads the codes at the start of a block that has its own.
func (r *reader) readCodes() {
	literals, distances, listed := 257+r.take(5), 1+r.take(5), 4+r.take(4)
	lengths := make([]int, len(lengthOrder))
	for _, symbol := range lengthOrder[:listed] {
		lengths[symbol] = r.take(3)
	}
	lengthCode := newCode(lengths)
	for lengths = nil; len(lengths) < literals+distances; {
		switch symbol := r.symbol(&lengthCode); {
		case symbol <= longestCode:
			lengths = append(lengths, symbol)
		case symbol == 16 && lengths != nil:
			lengths = append(lengths, times(3+r.take(2), lengths[len(lengths)-1])...)
		case symbol == 17:
			lengths = append(lengths, times(3+r.take(3), 0)...)
		case symbol == 18:
			lengths = append(lengths, times(11+r.take(7), 0)...)
		default:
			r.fail(errCorrupt)
			return
		}
	}
	if len(lengths) > literals+distances {
		r.fail(errCorrupt)
		return
	}
	r.literals, r.distance = newCode(lengths[:literals]), newCode(lengths[literals:])
}
