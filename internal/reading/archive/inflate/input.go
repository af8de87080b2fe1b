package inflate

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
)

// lookahead is enough bytes for a match, and for reading a word at any bit of it.
const lookahead = 16

// An input reads bits, lowest first, straight from a source's buffer. It takes from
// the source only the bytes that it has used.
type input struct {
	src *bufio.Reader
	// data is what src has buffered. At the end of src, zeros are added to it.
	data []byte
	// at is the next bit of data, and end the first that is not from src.
	at, end uint
	// before counts the bytes that came before data.
	before int64
	// srcErr is why src has ended. It becomes err once a bit beyond the end is used.
	srcErr, err error
}

// fill makes sure that data has lookahead bytes from the next bit on.
func (in *input) fill() {
	used := int(in.at / 8)
	if used+lookahead <= len(in.data) {
		return
	}
	_, _ = in.src.Discard(used) // they are buffered
	in.before, in.at = in.before+int64(used), in.at%8
	_, in.srcErr = in.src.Peek(lookahead)
	in.data, _ = in.src.Peek(in.src.Buffered())
	if in.end = 8 * uint(len(in.data)); in.srcErr != nil {
		in.data = append(make([]byte, 0, 2*lookahead), in.data...)[:2*lookahead]
	}
}

// peek returns the next 57 bits or more.
func (in *input) peek() uint64 {
	in.fill()
	return binary.LittleEndian.Uint64(in.data[in.at/8:]) >> (in.at % 8)
}

// skip uses some bits. It fails if these, or any before them, lie beyond the end.
func (in *input) skip(bits uint) {
	if in.at += bits; in.at <= in.end {
		return
	}
	if in.at = in.end; in.err != nil {
		return
	}
	if in.err = in.srcErr; errors.Is(in.err, io.EOF) {
		in.err = io.ErrUnexpectedEOF
	}
}

func (in *input) take(bits uint) int {
	value := in.peek() & (1<<bits - 1)
	in.skip(bits)
	return int(value)
}

// align skips the rest of a byte.
func (in *input) align() { in.skip(-in.at % 8) }

// takeBytes returns up to n bytes of an aligned input, or else fails.
func (in *input) takeBytes(n int) []byte {
	in.fill()
	data := in.data[in.at/8 : in.end/8]
	data = data[:min(len(data), n)]
	in.skip(8 * uint(max(len(data), 1)))
	return data
}

// offset returns the number of bytes that have been used, if only in part.
func (in *input) offset() int64 { return in.before + int64(in.at+7)/8 }

// finish leaves the source at the end of the stream.
func (in *input) finish() {
	in.align()
	_, _ = in.src.Discard(int(in.at / 8)) // they are buffered
	in.err = io.EOF
}
