// Package deflate64 decodes the compression that Windows chooses for a zip of large files.
//
// It is DEFLATE (RFC 1951) with three changes: the window is 64 KiB, distance codes 30
// and 31 reach into its far half, and length code 285 has 16 extra bits. Codes are read
// a bit at a time, which needs no tables, and takes no byte past the end of the stream.
package deflate64

import (
	"bufio"
	"errors"
	"io"
)

const (
	window        = 64 << 10
	longestCode   = 15
	endOfBlock    = 256
	lastLength    = 285
	distanceCodes = 32
)

var errCorrupt = errors.New("invalid Deflate64 data")

type reader struct {
	in io.ByteReader
	// bits holds the next count bits of the input, lowest first.
	bits, count int
	// err is the first error. After it, the input reads as zeros.
	err error

	// out is the window, and from unread on, what Read has yet to return.
	out    []byte
	unread int

	// step decodes a little of the current block. It is nil between blocks.
	step               func()
	last               bool
	stored             int
	literals, distance code
}

// NewReader returns a decoder of r. If r is an io.ByteReader, it is left at the stream's end.
func NewReader(r io.Reader) io.ReadCloser {
	in, ok := r.(io.ByteReader)
	if !ok {
		in = bufio.NewReader(r)
	}
	return io.NopCloser(&reader{in: in})
}

func (r *reader) Read(p []byte) (int, error) {
	if r.unread == len(r.out) {
		r.decode()
	}
	if r.unread == len(r.out) {
		return 0, r.err
	}
	n := copy(p, r.out[r.unread:])
	r.unread += n
	return n, nil
}

func (r *reader) decode() {
	r.out = append(r.out[:0], r.out[max(len(r.out)-window, 0):]...)
	r.unread = len(r.out)
	for r.err == nil && len(r.out) < 4*window {
		switch {
		case r.step != nil:
			r.step()
		case r.last:
			r.err = io.EOF
		default:
			r.startBlock()
		}
	}
}

func (r *reader) fail(err error) {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if r.err == nil {
		r.err = err
	}
}

// take returns the next n bits.
func (r *reader) take(n int) int {
	for ; r.count < n; r.count += 8 {
		b, err := r.in.ReadByte()
		if err != nil {
			r.fail(err)
		}
		r.bits |= int(b) << r.count
	}
	value := r.bits & (1<<n - 1)
	r.bits, r.count = r.bits>>n, r.count-n
	return value
}

func (r *reader) startBlock() {
	r.last, r.step = r.take(1) == 1, r.decodeSymbol
	switch r.take(2) {
	case 0:
		r.take(r.count) // the rest of this byte
		if r.stored, r.step = r.take(16), r.copyStored; r.stored != r.take(16)^0xffff {
			r.fail(errCorrupt)
		}
	case 1:
		r.literals, r.distance = fixedLiterals, fixedDistance
	case 2:
		r.readCodes()
	default:
		r.fail(errCorrupt)
	}
}

func (r *reader) copyStored() {
	if r.stored--; r.stored < 0 {
		r.step = nil
	} else if b := r.take(8); r.err == nil {
		r.out = append(r.out, byte(b))
	}
}

func (r *reader) decodeSymbol() {
	switch symbol := r.symbol(&r.literals); {
	case r.err != nil:
	case symbol < endOfBlock:
		r.out = append(r.out, byte(symbol))
	case symbol == endOfBlock:
		r.step = nil
	case symbol < lastLength:
		r.repeat(3 + r.extend(symbol-endOfBlock-1, 4))
	case symbol == lastLength:
		r.repeat(3 + r.take(16))
	default:
		r.fail(errCorrupt)
	}
}

// extend adds its extra bits to a length or distance code. After the first two groups
// of codes, each group has one more.
func (r *reader) extend(symbol, group int) int {
	if symbol < 2*group {
		return symbol
	}
	extra := symbol/group - 1
	return (group+symbol%group)<<extra + r.take(extra)
}

// repeat reads a distance, and copies length bytes from that far back.
func (r *reader) repeat(length int) {
	from := len(r.out) - 1 - r.extend(r.symbol(&r.distance), 2)
	if from < 0 {
		r.fail(errCorrupt)
	}
	for end := len(r.out) + length; r.err == nil && len(r.out) < end; {
		n := min(end-len(r.out), len(r.out)-from)
		r.out = append(r.out, r.out[from:from+n]...)
	}
}
