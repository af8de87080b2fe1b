package inflate

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/gzip"
)

// Gzip returns a decoder of the gzip streams in r, one after another. Its errors are
// those of the gzip package. If r is a *bufio.Reader, it takes no more than it has used.
func Gzip(r io.Reader) (io.ReadCloser, error) {
	z := &gzipReader{data: newDecoder(&deflate, buffered(r))}
	if err := z.header.Reset(z.data.src); err != nil {
		return nil, err
	}
	return io.NopCloser(z), nil
}

type gzipReader struct {
	// header reads only the header of each stream.
	header    gzip.Reader
	data      *decoder
	sum, size uint32
	err       error
}

func (z *gzipReader) Read(p []byte) (n int, _ error) {
	for n == 0 && len(p) > 0 && z.err == nil {
		n, z.err = z.data.Read(p)
		z.sum, z.size = crc32.Update(z.sum, crc32.IEEETable, p[:n]), z.size+uint32(n)
		if errors.Is(z.err, io.EOF) {
			z.err = z.nextStream()
		}
	}
	return n, z.err
}

// nextStream checks the stream that has ended, and starts another if there is one.
func (z *gzipReader) nextStream() error {
	var trailer [8]byte
	switch _, err := io.ReadFull(z.data.src, trailer[:]); {
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	case err != nil:
		return err
	case binary.LittleEndian.Uint32(trailer[:]) != z.sum || binary.LittleEndian.Uint32(trailer[4:]) != z.size:
		return gzip.ErrChecksum
	}
	z.sum, z.size = 0, 0
	z.data.restart()
	return z.header.Reset(z.data.src)
}
