// Package inflate decodes gzip, and the Deflate64 that Windows chooses for a zip of large files.
//
// Both are DEFLATE (RFC 1951): blocks of Huffman codes, which stand for literal bytes and
// for matches with earlier output. Go's libraries lack Deflate64, and inflating gzip with
// them is a third of a scan. This decoder takes three fifths of their time: it reads whole
// words of the input (input.go), finds a symbol and its extra bits with one look into a
// table (code.go), and copies a match in strides. Tests hold it equal to the gzip package,
// on damaged input too.
package inflate

import (
	"bufio"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
)

const (
	// batch is how much is decoded at a time. It fits the second-level cache.
	batch = 128 << 10
	// stride is how many bytes of a match are copied at once, if need be past its end.
	stride = 16
)

// A dialect is what Deflate64 changes.
type dialect struct {
	window, longestMatch int
	// literals and distances have the meaning of each symbol of a block's two codes.
	literals, distances []entry
	corrupt             func(offset int64) error
}

var (
	deflate = dialect{
		window: 32 << 10, longestMatch: 258, literals: literalSymbols(meaning(match, 258, 0)), distances: ranges(30, 2, 1),
		corrupt: func(offset int64) error { return flate.CorruptInputError(offset) },
	}
	deflate64 = dialect{
		window: 64 << 10, longestMatch: 3 + 0xffff, literals: literalSymbols(meaning(match, 3, 16)), distances: ranges(32, 2, 1),
		corrupt: func(int64) error { return errors.New("invalid Deflate64 data") },
	}
)

// Deflate64 returns a decoder of r. If r is a *bufio.Reader, it is left at the stream's end.
func Deflate64(r io.Reader) io.ReadCloser { return io.NopCloser(newDecoder(&deflate64, buffered(r))) }

func buffered(r io.Reader) *bufio.Reader {
	if b, ok := r.(*bufio.Reader); ok {
		return b
	}
	return bufio.NewReader(r)
}

// A decoder reads one stream.
type decoder struct {
	*dialect
	input
	// out is the window, and from unread on, what Read has yet to return.
	out    []byte
	unread int

	// step decodes some of the current block. It is nil between blocks.
	step                      func()
	last                      bool
	stored                    int
	literalCode, distanceCode code
}

func newDecoder(d *dialect, src *bufio.Reader) *decoder {
	return &decoder{dialect: d, input: input{src: src}, out: make([]byte, 0, d.window+batch+d.longestMatch+stride)}
}

// restart prepares for another stream from the same source.
func (d *decoder) restart() {
	d.input, d.out, d.unread, d.last = input{src: d.src}, d.out[:0], 0, false
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.unread == len(d.out) && d.err == nil {
		d.decode()
	}
	if d.unread == len(d.out) {
		return 0, d.err
	}
	n := copy(p, d.out[d.unread:])
	d.unread += n
	return n, nil
}

func (d *decoder) decode() {
	d.out = append(d.out[:0], d.out[max(len(d.out)-d.window, 0):]...)
	d.unread = len(d.out)
	for d.err == nil && d.room() > 0 {
		switch {
		case d.step != nil:
			d.step()
		case d.last:
			d.finish()
		default:
			d.startBlock()
		}
	}
}

// room returns how much more may be decoded in this batch. A match may go beyond it.
func (d *decoder) room() int { return d.window + batch - len(d.out) }

// reject ends the stream as corrupt, unless the input has already run out.
func (d *decoder) reject() {
	if d.skip(0); d.err == nil {
		d.err = d.corrupt(d.offset())
	}
}

func (d *decoder) startBlock() {
	d.last, d.step = d.take(1) == 1, d.decodeSymbols
	switch d.take(2) {
	case 0:
		d.align()
		if d.stored, d.step = d.take(16), d.copyStored; d.stored != d.take(16)^0xffff {
			d.reject()
		}
	case 1:
		d.literalCode.set(fixedLiterals, d.literals)
		d.distanceCode.set(fixedDistances, d.distances)
	case 2:
		if !d.readCodes() {
			d.reject()
		}
	default:
		d.reject()
	}
}

func (d *decoder) copyStored() {
	if d.stored == 0 {
		d.step = nil
		return
	}
	data := d.takeBytes(min(d.stored, d.room()))
	d.out, d.stored = append(d.out, data...), d.stored-len(data)
}

// decodeSymbols goes on until the block, the batch or the input at hand ends. This loop
// is where the time goes, so it keeps its state in variables, and does its own reading.
func (d *decoder) decodeSymbols() {
	ahead := d.peek()
	in, at := d.data, d.at
	out, n, full := d.out[:cap(d.out)], len(d.out), len(d.out)+d.room()
	// next reads a symbol. It finds it in what is left of the last word, so as not to wait for its own.
	next := func(c *code) (e entry, bits uint64) {
		e, bits = c.lookUp(ahead), binary.LittleEndian.Uint64(in[at/8:at/8+8])>>(at%8)
		ahead, at = bits>>e.size(), at+e.size()
		return e, bits
	}
	valid := true
	for n < full && at/8+lookahead <= uint(len(in)) {
		e, bits := next(&d.literalCode)
		if at > d.end {
			break
		}
		if e.kind() == literal {
			out[n] = byte(e.base())
			n++
			continue
		}
		if e.kind() != match {
			d.step, valid = nil, e.kind() == endOfBlock
			break
		}
		length := e.value(bits)
		e, bits = next(&d.distanceCode)
		from := n - e.value(bits)
		if at > d.end || e.kind() != match || from < 0 {
			valid = false
			break
		}
		repeat(out, from, n, length)
		n += length
	}
	d.out, d.at = out[:n], at
	if d.skip(0); !valid {
		d.reject()
	}
}

// repeat copies a match. One that is longer than its distance repeats its own start.
func repeat(out []byte, from, to, length int) {
	for end := to + length; to < end; {
		if to-from < stride {
			to += copy(out[to:end], out[from:to])
			continue
		}
		*(*[stride]byte)(out[to : to+stride]) = [stride]byte(out[from : from+stride])
		from, to = from+stride, to+stride
	}
}
