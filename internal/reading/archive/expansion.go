package archive

import (
	"context"
	"io/fs"
	"sync/atomic"

	"github.com/mholt/archiver/v4"
)

// Real logs pack some tens to one, and a log of one repeated line a few hundred.
// Below freeExpansion, which inflates in seconds, the ratio does not matter.
const (
	maxRatio      = 500
	freeExpansion = 2 << 30
)

var errBomb = overLimit("it unpacks to more than %d times its own size, the limit beyond %d GiB", maxRatio, freeExpansion>>30)

// An expansion weighs what was unpacked against what it came from, so that a bomb
// is refused long before the limit on size. Each decoder has one, and so has the
// whole walk, against many small bombs and bombs within bombs.
type expansion struct {
	abort   context.CancelCauseFunc
	in, out atomic.Int64 // decoders have goroutines of their own
}

func (x *expansion) take(n int64) { x.in.Add(n) }

func (x *expansion) give(n int64) {
	if out := x.out.Add(n); out > freeExpansion && out/maxRatio > x.in.Load() {
		x.abort(errBomb)
	}
}

// weighingHoles treats each entry of a tar as a decoder, since a sparse one gives
// zeros that the tar does not hold. They count as they are read, not as declared:
// a host's files can have vast holes, which cost nothing unless they are wanted.
func (w *walk) weighingHoles(tar *meter, handle archiver.FileHandler) archiver.FileHandler {
	return func(ctx context.Context, f archiver.FileInfo) error {
		open := f.Open
		f.Open = func() (fs.File, error) {
			file, err := open()
			return &tarEntry{File: file, tar: tar, own: expansion{abort: w.abort}, whole: &w.expansion}, err
		}
		return handle(ctx, f)
	}
}

type tarEntry struct {
	fs.File
	tar   *meter
	own   expansion
	whole *expansion
}

func (e *tarEntry) Read(p []byte) (int, error) {
	before := e.tar.total
	n, err := e.File.Read(p)
	stored := e.tar.total - before
	e.own.take(stored)
	e.own.give(int64(n))
	e.whole.give(int64(n) - stored)
	return n, err
}
