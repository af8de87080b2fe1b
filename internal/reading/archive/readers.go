package archive

import (
	"context"
	"errors"
	"io"

	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	chunkSize     = 256 << 10
	sourceBuffers = 8
	// inflateBuffers lets the inflater run on while a stretch of objects is parsed.
	// With more, a chunk has left the processor's cache before it is read.
	inflateBuffers = 32
)

// A meter stops at the end of its context, and repeats its first error.
type meter struct {
	ctx   context.Context
	r     io.Reader
	err   error
	total int64
	// charge, if set, is told the size of each read.
	charge func(int64)
}

func (m *meter) Read(p []byte) (n int, err error) {
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err != nil {
		return 0, m.err
	}
	n, err = m.r.Read(p)
	m.total += int64(n)
	if m.charge != nil {
		m.charge(int64(n))
	}
	if n > 0 && err == io.EOF {
		return n, nil // so that m.err is set only by a read past the end
	}
	m.err = err
	return n, err
}

// A sourceReader ends the walk when the source itself refuses to go on, as a
// download does. A decoder would report that as damage.
type sourceReader struct {
	r     io.Reader
	abort context.CancelCauseFunc
}

func (s sourceReader) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	if _, ok := errors.AsType[*finding.Failure](err); ok {
		s.abort(err)
	}
	return n, err
}

// An aheadReader reads from another reader on a goroutine of its own, at most a
// fixed number of chunks ahead.
type aheadReader struct {
	ctx    context.Context
	cancel context.CancelFunc
	full   chan chunk
	free   chan []byte

	current chunk
	offset  int
}

type chunk struct {
	data []byte
	err  error
}

// readAhead starts reading. With fill, it hands over only full chunks, which
// spares wake-ups, but would hold back the bytes of a slow source.
func readAhead(ctx context.Context, r io.Reader, buffers int, fill bool) *aheadReader {
	ctx, cancel := context.WithCancel(ctx)
	a := &aheadReader{ctx: ctx, cancel: cancel, full: make(chan chunk, buffers), free: make(chan []byte, buffers+2)}
	go a.produce(r, fill)
	return a
}

func (a *aheadReader) produce(r io.Reader, fill bool) {
	defer close(a.full)
	for a.ctx.Err() == nil {
		var buf []byte
		select {
		case buf = <-a.free:
		default:
			buf = make([]byte, chunkSize)
		}
		n, err := r.Read(buf)
		for fill && err == nil && n < len(buf) {
			var more int
			more, err = r.Read(buf[n:])
			n += more
		}
		select {
		case a.full <- chunk{buf[:n], err}:
		case <-a.ctx.Done():
		}
		if err != nil {
			return
		}
	}
}

func (a *aheadReader) Read(p []byte) (int, error) {
	for a.offset == len(a.current.data) {
		if a.current.err != nil {
			return 0, a.current.err
		}
		if a.current.data != nil {
			a.free <- a.current.data[:chunkSize]
		}
		a.current, a.offset = a.next(), 0
	}
	n := copy(p, a.current.data[a.offset:])
	a.offset += n
	return n, nil
}

func (a *aheadReader) next() chunk {
	select {
	case c, ok := <-a.full:
		if ok {
			return c
		}
	case <-a.ctx.Done():
	}
	return chunk{err: a.ctx.Err()}
}

// stop waits until the other reader is no longer in use.
func (a *aheadReader) stop() {
	a.cancel()
	for range a.full { //nolint:revive // draining is the wait
	}
}

// abandon is stop for a reader that may block for ever. One read of it may still
// be under way, until its owner closes it.
func (a *aheadReader) abandon() { a.cancel() }
