package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/zip"
	"github.com/mholt/archiver/v4"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// maxIndex bounds the index of a zip or 7z, which is held in memory whole, at
// about three times its size. It has room for over 100,000 long names.
const maxIndex = 32 << 20

// extractIndexed reads a zip or a 7z. Their indexes come last, so a stream must
// be put on disk first.
func (w *walk) extractIndexed(ctx context.Context, e entry, format archiver.Extractor, r io.Reader) error {
	file := e.direct
	if file == nil {
		spool, err := os.CreateTemp("", "dejabug-*")
		if err != nil {
			return w.cannotSpool(err)
		}
		// Without a name, it takes no space once a killed process is gone.
		if os.Remove(spool.Name()) != nil {
			defer os.Remove(spool.Name())
		}
		defer spool.Close()
		if file, err = w.spool(ctx, spool, r); err != nil {
			return err
		}
	}
	index := &indexGuard{file: file, left: maxIndex}
	handle := w.handler(e, true)
	err := format.Extract(ctx, io.NewSectionReader(index, 0, file.Size()), func(ctx context.Context, f archiver.FileInfo) error {
		index.passed = true
		return handle(ctx, f)
	})
	if errors.Is(err, zip.ErrFormat) && !index.passed {
		_ = w.readZipInOrder(ctx, e, file) // whatever stops it, the lost index is the cause
		return io.ErrUnexpectedEOF
	}
	return err
}

func (w *walk) spool(ctx context.Context, spool *os.File, r io.Reader) (*io.SectionReader, error) {
	m := &meter{ctx: ctx, r: io.LimitReader(r, int64(w.limits.Download)+1)}
	size, err := io.Copy(spool, m)
	switch {
	case size > int64(w.limits.Download):
		return nil, overLimit("it is a zip or 7z of more than %s, the download limit", w.limits.Download)
	case err != nil && !errors.Is(err, m.err):
		return nil, w.cannotSpool(err)
	}
	// After a read error, what did arrive is treated as an archive that was cut off.
	return io.NewSectionReader(spool, 0, size), ctx.Err()
}

func (w *walk) cannotSpool(err error) error {
	w.abort(&finding.Failure{
		Cause:  finding.Temporary,
		Detail: fmt.Sprintf("a zip or 7z needs a temporary file, which could not be written (%v)", cause(err)),
	})
	return err
}

// An indexGuard limits what is read before an archive's first entry.
type indexGuard struct {
	file   io.ReaderAt
	left   int
	passed bool
}

func (g *indexGuard) ReadAt(p []byte, offset int64) (int, error) {
	if !g.passed {
		if g.left -= len(p); g.left < 0 {
			return 0, overLimit("its list of files is over %d MiB, the limit for zip and 7z; a tar.gz has no such limit", maxIndex>>20)
		}
	}
	return g.file.ReadAt(p, offset)
}

// seekable returns the rest of r, if r is a file or the like and not a pipe.
func seekable(r io.Reader) *io.SectionReader {
	file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil
	}
	if _, err := file.Seek(start, io.SeekStart); err != nil || end <= start {
		return nil
	}
	return io.NewSectionReader(file, start, end-start)
}
