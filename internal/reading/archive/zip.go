package archive

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

const (
	zipEncrypted     = 1 << 0 // flag
	zipSizesFollow   = 1 << 3 // flag: the sizes are after the data
	zipEntryMagic    = "PK\x03\x04"
	zipMaxDescriptor = 24
)

// A zipHeader comes before each entry's data.
type zipHeader struct {
	Magic                  [4]byte
	Version, Flags, Method uint16
	Modified, CRC          uint32
	Packed, Size           uint32
	NameSize, ExtraSize    uint16
}

// salvageZip reads a zip that has lost its index, from the front, as far as it
// goes. Zip libraries start from the index, so they can read none of it.
func (w *walk) salvageZip(ctx context.Context, e entry, file io.Reader) error {
	r := bufio.NewReaderSize(file, Window)
	for ctx.Err() == nil {
		name, data, ok := nextZipEntry(r)
		if !ok {
			break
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

func nextZipEntry(r *bufio.Reader) (name string, data io.Reader, ok bool) {
	ahead, _ := r.Peek(zipMaxDescriptor + len(zipEntryMagic))
	gap := strings.Index(string(ahead), zipEntryMagic)
	if _, err := r.Discard(gap); err != nil {
		return "", nil, false
	}
	var h zipHeader
	if err := binary.Read(r, binary.LittleEndian, &h); err != nil || h.Flags&zipEncrypted != 0 {
		return "", nil, false
	}
	names := make([]byte, int(h.NameSize)+int(h.ExtraSize))
	if _, err := io.ReadFull(r, names); err != nil {
		return "", nil, false
	}
	name = string(names[:h.NameSize])
	switch {
	case h.Method == zip.Deflate:
		return name, flate.NewReader(r), true // it reads no further than its own end
	case h.Method == zip.Store && (h.Flags&zipSizesFollow == 0 || strings.HasSuffix(name, "/")):
		return name, &exactReader{io.LimitedReader{R: r, N: int64(h.Packed)}}, true
	}
	return "", nil, false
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
