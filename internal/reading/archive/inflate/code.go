package inflate

import (
	"math/bits"
	"slices"
)

const (
	longestCode = 15
	// tableBits is the length of the codes that one look into a table finds. Longer ones are rare.
	tableBits = 11
)

// An entry is what a symbol means, and in a code, also how many bits it takes.
// From the lowest up, its bytes are: all its bits, its code's bits, its kind, and its base.
type entry uint64

// The kinds of entry.
const (
	invalid = iota
	literal
	match // its length, or its distance
	endOfBlock
)

// meaning returns the entry of a symbol whose code is followed by extra bits, which add to its base.
func meaning(kind, base, extra int) entry { return entry(extra | kind<<16 | base<<24) }

func (e entry) withCodeOf(length int) entry { return e + entry(length|length<<8) }

func (e entry) size() uint { return uint(e & 63) }
func (e entry) kind() byte { return byte(e >> 16) }
func (e entry) base() int  { return int(e >> 24) }

// value returns the number that the entry stands for, from the input at its start.
func (e entry) value(bits uint64) int { return e.base() + int(bits&(1<<e.size()-1)>>(e>>8&63)) }

// ranges returns the symbols for lengths or distances from base on. After the first two
// groups of them, each group has one more extra bit.
func ranges(count, group, base int) []entry {
	symbols := make([]entry, count)
	for i := range symbols {
		extra := max(i/group-1, 0)
		symbols[i] = meaning(match, base, extra)
		base += 1 << extra
	}
	return symbols
}

func literalSymbols(last entry) []entry {
	symbols := make([]entry, 256)
	for i := range symbols {
		symbols[i] = meaning(literal, i, 0)
	}
	return slices.Concat(symbols, []entry{meaning(endOfBlock, 0, 0)}, ranges(28, 4, 3), []entry{last})
}

// A code is a canonical Huffman code: the codes of a length are consecutive numbers,
// which start where the shorter ones end.
type code struct {
	// table is indexed by the next bits of the input. It has 0 for a longer code.
	table [1 << tableBits]entry
	// byLength holds the symbols of each length, in order.
	byLength [longestCode + 1][]entry
}

// set makes the code in which each symbol has a length, or 0 if it is not used. It reports
// whether those use up all codes, as they must unless there is at most one, of one bit.
func (c *code) set(lengths []byte, symbols []entry) bool {
	for length := range c.byLength {
		c.byLength[length] = c.byLength[length][:0]
	}
	for i, length := range lengths {
		var e entry // a fixed code has a few symbols that mean nothing
		if i < len(symbols) {
			e = symbols[i]
		}
		c.byLength[length] = append(c.byLength[length], e.withCodeOf(int(length)))
	}
	c.table[0] = 0
	next := 0
	for length := 1; length <= longestCode; length++ {
		if next *= 2; length <= tableBits {
			// What has been entered holds whatever the next bit is.
			copy(c.table[1<<(length-1):], c.table[:1<<(length-1)])
			for i, e := range c.byLength[length] {
				c.table[bits.Reverse16(uint16(next+i))>>(16-length)] = e
			}
		}
		next += len(c.byLength[length])
	}
	used := len(lengths) - len(c.byLength[0])
	return next == 1<<longestCode || used == 0 || used == 1 && len(c.byLength[1]) == 1
}

// lookUp returns the entry for the code that some bits start with.
func (c *code) lookUp(bits uint64) entry {
	if e := c.table[bits%(1<<tableBits)]; e != 0 {
		return e
	}
	return c.search(bits)
}

func (c *code) search(bits uint64) entry {
	n := 0
	for _, symbols := range c.byLength[1:] {
		if n = n<<1 | int(bits&1); n < len(symbols) {
			return symbols[n]
		}
		n, bits = n-len(symbols), bits>>1
	}
	return invalid
}

func times(n int, length byte) []byte { return slices.Repeat([]byte{length}, n) }

var (
	fixedLiterals  = slices.Concat(times(144, 8), times(112, 9), times(24, 7), times(8, 8))
	fixedDistances = times(32, 5)
	// lengthOrder is that in which a block lists the code for its own codes' lengths.
	lengthOrder = [...]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
)

// readCodes reads the codes at the start of a block that has its own, and reports whether they are valid.
func (d *decoder) readCodes() bool {
	literals, distances, listed := 257+d.take(5), 1+d.take(5), 4+d.take(4)
	if literals > len(d.literals) || distances > len(d.distances) {
		return false
	}
	var ofLengths [len(lengthOrder)]byte
	for _, symbol := range lengthOrder[:listed] {
		ofLengths[symbol] = byte(d.take(3))
	}
	lengthCode := &d.literalCode // which is not in use yet
	if !lengthCode.set(ofLengths[:], d.literals) {
		return false
	}
	lengths := make([]byte, 0, literals+distances)
	for len(lengths) < literals+distances {
		e := lengthCode.lookUp(d.peek())
		switch d.skip(e.size()); {
		case e.kind() == invalid || e.base() == 16 && len(lengths) == 0:
			return false
		case e.base() == 16:
			lengths = append(lengths, times(3+d.take(2), lengths[len(lengths)-1])...)
		case e.base() == 17:
			lengths = append(lengths, make([]byte, 3+d.take(3))...)
		case e.base() == 18:
			lengths = append(lengths, make([]byte, 11+d.take(7))...)
		default:
			lengths = append(lengths, byte(e.base()))
		}
	}
	return len(lengths) == literals+distances &&
		d.literalCode.set(lengths[:literals], d.literals) && d.distanceCode.set(lengths[literals:], d.distances)
}
