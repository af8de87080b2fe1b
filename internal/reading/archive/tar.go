package archive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/mholt/archiver/v4"

	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	tarBlock = 512
	// maxPadding is how many zeros are read after a tar's end, to reach the checksum or another tar.
	maxPadding = 1 << 20
)

var errTrailing = &finding.Failure{Cause: finding.Unreadable, Detail: "a file in another format is joined to its end"}

// extractTar reads a tar, and any that cat has joined to it. Each of those gets a
// folder of its own, since two clusters' files may have the same names.
func (w *walk) extractTar(ctx context.Context, e entry, r io.Reader) error {
	if e.layers > 0 {
		// Inflating is most of a scan's work, so it gets a goroutine to itself.
		ahead := readAhead(ctx, r, inflateBuffers, true)
		defer ahead.stop()
		r = ahead
	}
	var header []byte
	for n, each := 2, e; ; n++ {
		m := &meter{ctx: ctx, r: io.MultiReader(bytes.NewReader(header), r)}
		err := (archiver.Tar{}).Extract(ctx, m, w.weighingHoles(m, w.handler(each, false)))
		if err != nil {
			return err
		}
		if m.err != nil {
			return io.ErrUnexpectedEOF // it ended between two entries, with no end marker
		}
		if header, err = nextTar(r); header == nil {
			return err
		}
		each.name, each.member = path.Join(e.folder(), fmt.Sprint("archive-", n)), true
	}
}

// nextTar passes over the padding after a tar, and returns the first block of another, if any.
func nextTar(r io.Reader) ([]byte, error) {
	const magicAt = 257
	var block bytes.Buffer
	for range maxPadding / tarBlock {
		block.Reset()
		switch _, err := io.CopyN(&block, r, tarBlock); {
		case errors.Is(err, io.EOF) || isTrailingJunk(err):
			return nil, nil
		case err != nil:
			return nil, err
		case bytes.HasPrefix(block.Bytes()[magicAt:], []byte("ustar")):
			return block.Bytes(), nil
		case !isPadding(block.Bytes()):
			return nil, errTrailing
		}
	}
	return nil, nil
}

func isPadding(data []byte) bool { return len(bytes.Trim(data, "\x00")) == 0 }
