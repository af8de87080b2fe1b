package archive

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"math"
	"path"

	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archiver/v4"
)

const (
	// Window is the size of the buffer that a sink can peek into.
	Window = 64 << 10
	// sniffed is enough for a tar header after a long name.
	sniffed = 8 << 10
	// maxDecoderWindow is what the strongest presets of xz and zip tools ask for,
	// and what archiver's xz decoder allows.
	maxDecoderWindow = 64 << 20
)

// formats are tried one by one. archiver.Identify would also try brotli and zlib,
// which have no magic number to speak of and so claim some text files.
var formats = []archiver.Format{
	archiver.Gz{}, archiver.Bz2{}, archiver.Xz{},
	archiver.Zstd{DecoderOptions: []zstd.DOption{
		zstd.WithDecoderMaxWindow(maxDecoderWindow), zstd.WithDecoderMaxMemory(maxDecoderWindow), zstd.WithDecoderConcurrency(1),
	}},
	archiver.Zip{}, archiver.SevenZip{}, archiver.Tar{},
}

func identify(ctx context.Context, head []byte) archiver.Format {
	if bytes.HasPrefix(head, []byte(zipSplitMagic)) {
		return splitZip{}
	}
	r := bytes.NewReader(head)
	for _, format := range formats {
		if _, isTar := format.(archiver.Tar); isTar && bytes.IndexByte(head, 0) < 0 {
			continue // a header is padded with zeros, and trying to read one is slow
		}
		r.Reset(head)
		if m, err := format.Match(ctx, "", r); err == nil && m.ByStream {
			return format
		}
	}
	return nil
}

// open identifies a stream, and reads it as what it is.
func (w *walk) open(ctx context.Context, e entry, r io.Reader) error {
	m := &meter{ctx: ctx, r: r}
	buffered := w.buffer(m)
	defer func() { w.spare = append(w.spare, buffered) }()
	head, _ := buffered.Peek(sniffed) // the meter repeats an error to the next reader

	switch format := identify(ctx, head).(type) {
	case archiver.Decompressor:
		return e.explain(w.decompress(ctx, e, format, buffered))
	case archiver.Extractor:
		err := e.explain(w.extract(ctx, e, format, buffered))
		if err != nil && e.member {
			w.stopped(ctx, e, err)
		}
		return err
	}
	if err := impostor(e, head); err != nil {
		return err
	}
	if e.layers > 0 || !e.member {
		m.charge = w.charge // no header declared this size
	}
	if !e.member {
		w.outcome.Single = true
	}
	return w.sink.File(e.name, buffered)
}

func (w *walk) buffer(r io.Reader) *bufio.Reader {
	if len(w.spare) == 0 {
		return bufio.NewReaderSize(r, Window)
	}
	buffered := w.spare[len(w.spare)-1]
	w.spare = w.spare[:len(w.spare)-1]
	buffered.Reset(r)
	return buffered
}

func (w *walk) decompress(ctx context.Context, e entry, format archiver.Decompressor, r io.Reader) error {
	if e.layers++; e.layers > w.limits.Depth {
		return overLimit("it is compressed more than %d times over, the limit", w.limits.Depth)
	}
	e.direct = nil
	own := expansion{abort: w.abort}
	packed := bufio.NewReader(&meter{ctx: ctx, r: r, charge: own.take})
	plain, err := format.OpenReader(packed)
	if err != nil {
		return err
	}
	defer plain.Close()
	m := &meter{ctx: ctx, r: plain, charge: func(n int64) { own.give(n); w.expansion.give(n) }}
	if err := w.open(ctx, e, m); err != nil || !isTrailingJunk(m.err) {
		return err
	}
	if rest, err := packed.Peek(tarBlock); err == nil && !isPadding(rest) {
		return errTrailing
	}
	return nil
}

func (w *walk) extract(ctx context.Context, e entry, format archiver.Extractor, r io.Reader) error {
	if e.depth >= w.limits.Depth {
		return overLimit("it has archives inside archives more than %d deep, the limit", w.limits.Depth)
	}
	switch format.(type) {
	case archiver.Tar:
		return w.extractTar(ctx, e, r)
	case splitZip:
		return w.readZipInOrder(ctx, e, r)
	}
	return w.extractIndexed(ctx, e, format, r)
}

func (w *walk) handler(archive entry, packed bool) archiver.FileHandler {
	own := expansion{abort: w.abort}
	return func(ctx context.Context, f archiver.FileInfo) error {
		if h, ok := f.Header.(zip.FileHeader); ok {
			if h.Flags&zipEncrypted != 0 {
				return errEncrypted
			}
			own.take(int64(min(h.CompressedSize64, math.MaxUint32)))
			own.give(min(f.Size(), math.MaxUint32))
		}
		e := archive.child(f.NameInArchive)
		e.packed = packed
		return w.member(ctx, e, f, f.Open)
	}
}

func (e entry) child(name string) entry {
	if name = clean(name); e.folder() != "" {
		name = path.Join(e.folder(), name)
	}
	return entry{name: name, member: true, depth: e.depth + 1}
}

// folder is what the names of an archive's entries start with.
func (e entry) folder() string {
	if e.member {
		return e.name
	}
	return ""
}
