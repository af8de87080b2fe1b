package archive

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
	"github.com/mholt/archiver/v4"

	"github.com/dejabug/dejabug/internal/reading/archive/deflate64"
)

const (
	zipEncrypted     = 1 << 0 // flag
	zipSizesFollow   = 1 << 3 // flag: the sizes are after the data
	zipEntryMagic    = "PK\x03\x04"
	zipIndexMagic    = "PK\x01\x02"
	zipSplitMagic    = "PK\x07\x08" + zipEntryMagic
	zipMaxDescriptor = 24
	zipDeflate64     = 9 // method
)

func init() { zip.RegisterDecompressor(zipDeflate64, deflate64.NewReader) }

// A splitZip is the parts that zip -s makes, joined. Its index counts from the start
// of each part, so it is of no use.
type splitZip struct{ archiver.Zip }

// A zipHeader comes before each entry's data.
type zipHeader struct {
	Magic                  [4]byte
	Version, Flags, Method uint16
	Modified, CRC          uint32
	Packed, Size           uint32
	NameSize, ExtraSize    uint16
}

// readZipInOrder reads a zip from the front, as far as it goes. Zip libraries start
// from the index, and read nothing without it.
func (w *walk) readZipInOrder(ctx context.Context, e entry, file io.Reader) error {
	r := bufio.NewReaderSize(file, Window)
	for ctx.Err() == nil {
		ahead, _ := r.Peek(zipMaxDescriptor + len(zipEntryMagic))
		if bytes.Contains(ahead, []byte(zipIndexMagic)) {
			return nil
		}
		name, data, err := nextZipEntry(r, bytes.Index(ahead, []byte(zipEntryMagic)))
		if err != nil {
			return err
		}
		m := &meter{ctx: ctx, r: data, charge: func(n int64) { w.charge(n); w.expansion.give(n) }}
		if w.count(); !strings.HasSuffix(name, "/") {
			w.read(ctx, e.child(name), func() (io.ReadCloser, error) { return io.NopCloser(m), nil })
		}
		if _, err := io.Copy(io.Discard, m); err != nil {
			break
		}
	}
	return io.ErrUnexpectedEOF
}

// nextZipEntry reads the header that starts after gap bytes.
func nextZipEntry(r *bufio.Reader, gap int) (name string, data io.Reader, err error) {
	if _, err := r.Discard(gap); err != nil {
		return "", nil, io.ErrUnexpectedEOF
	}
	var h zipHeader
	if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
		return "", nil, err
	}
	if h.Flags&zipEncrypted != 0 {
		return "", nil, errEncrypted
	}
	names := make([]byte, int(h.NameSize)+int(h.ExtraSize))
	if _, err := io.ReadFull(r, names); err != nil {
		return "", nil, err
	}
	name = string(names[:h.NameSize])
	switch {
	case h.Method == zip.Deflate:
		return name, flate.NewReader(r), nil // it reads no further than its own end
	case h.Method == zipDeflate64:
		return name, deflate64.NewReader(r), nil
	case h.Method == zip.Store && (h.Flags&zipSizesFollow == 0 || h.Packed > 0 || strings.HasSuffix(name, "/")):
		return name, &exactReader{io.LimitedReader{R: r, N: int64(h.Packed)}}, nil
	}
	return "", nil, errMethod
}

// An exactReader fails if its bytes run out early.
type exactReader struct{ io.LimitedReader }

func (r *exactReader) Read(p []byte) (int, error) {
	n, err := r.LimitedReader.Read(p)
	if errors.Is(err, io.EOF) && r.N > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
