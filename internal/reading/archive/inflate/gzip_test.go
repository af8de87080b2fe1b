package inflate_test

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"pgregory.net/rapid"

	"github.com/dejabug/dejabug/internal/reading/archive/inflate"
	"github.com/dejabug/dejabug/internal/testkit/check"
)

var levels = []int{gzip.NoCompression, gzip.HuffmanOnly, gzip.BestSpeed, gzip.BestCompression}

func gzipped(tb testing.TB, text []byte, level int) []byte {
	var buf bytes.Buffer
	w, err := gzip.NewWriterLevel(&buf, level)
	check.NoError(tb, err)
	_, err = w.Write(text)
	check.NoError(tb, errors.Join(err, w.Close()))
	return buf.Bytes()
}

func drain(r io.Reader, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// wantAsTheLibrary allows for what the library does at a cut: it wants more bits than the
// next symbol has, so it may miss the last few, and any damage in them.
func wantAsTheLibrary(fail func(string, ...any), packed []byte) {
	want, wantErr := drain(gzip.NewReader(bytes.NewReader(packed)))
	isCorrupt := func(err error) bool { return errors.As(err, new(flate.CorruptInputError)) }
	for _, src := range []io.Reader{bytes.NewReader(packed), iotest.OneByteReader(bytes.NewReader(packed))} {
		got, err := drain(inflate.Gzip(src))
		same := bytes.Equal(got, want) && (fmt.Sprint(err) == fmt.Sprint(wantErr) || isCorrupt(err) && isCorrupt(wantErr))
		if errors.Is(wantErr, io.ErrUnexpectedEOF) {
			same = bytes.HasPrefix(got, want) && (errors.Is(err, io.ErrUnexpectedEOF) || isCorrupt(err))
		}
		if !same {
			fail("got %d bytes and %v, want %d and %v", len(got), err, len(want), wantErr)
		}
	}
}

func TestGzipReadsLongStreamsOneAfterAnother(t *testing.T) {
	text, _ := squares(t, 40_000, flate.NoCompression)
	for distance := range 40 {
		text = append(text, bytes.Repeat(text[:distance], 300)...)
	}
	for rare := range 20 { // so that some codes are longer than a table's
		text = append(text, bytes.Repeat([]byte{byte(200 + rare)}, 1<<(rare/2))...)
	}
	for _, level := range levels {
		packed := slices.Concat(gzipped(t, text, level), gzipped(t, nil, level), gzipped(t, text[:99], level))
		got, err := drain(inflate.Gzip(bytes.NewReader(packed)))
		check.NoError(t, err)
		check.Equal(t, "the text is whole", bytes.Equal(got, slices.Concat(text, text[:99])), true)
	}
}

func TestGzipSaysThatItWasCutOffAtAnyByte(t *testing.T) {
	text, _ := squares(t, 100, flate.NoCompression)
	for _, level := range levels {
		packed := gzipped(t, text, level)
		for cut := 1; cut < len(packed); cut++ {
			got, err := drain(inflate.Gzip(bytes.NewReader(packed[:cut])))
			if !errors.Is(err, io.ErrUnexpectedEOF) || !bytes.HasPrefix(text, got) {
				t.Fatalf("level %d, cut at %d: got %q and %v", level, cut, got, err)
			}
			wantAsTheLibrary(t.Fatalf, packed[:cut])
		}
	}
}

func TestGzipPassesOnTheErrorOfItsSource(t *testing.T) {
	text, _ := squares(t, 1000, flate.NoCompression)
	lost := errors.New("the connection was lost")
	for _, level := range levels {
		packed := gzipped(t, text, level)
		_, err := drain(inflate.Gzip(io.MultiReader(bytes.NewReader(packed[:len(packed)/2]), iotest.ErrReader(lost))))
		check.Equal(t, "error", fmt.Sprint(err), lost.Error())
	}
}

func TestGzipEqualsTheLibraryOnDamage(t *testing.T) {
	piece := rapid.Custom(func(t *rapid.T) []byte {
		return bytes.Repeat(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"), rapid.IntRange(1, 40).Draw(t, "times"))
	})
	rapid.Check(t, func(rt *rapid.T) {
		text := slices.Concat(rapid.SliceOf(piece).Draw(rt, "text")...)
		packed := gzipped(t, text, rapid.SampledFrom(levels).Draw(rt, "level"))
		wantAsTheLibrary(rt.Fatalf, packed)
		for _, bit := range rapid.SliceOfN(rapid.IntRange(0, 8*len(packed)-1), 20, 20).Draw(rt, "bits") {
			damaged := slices.Clone(packed)
			damaged[bit/8] ^= 1 << (bit % 8)
			wantAsTheLibrary(rt.Fatalf, damaged)
		}
	})
}

func FuzzGzipEqualsTheLibrary(f *testing.F) {
	const headerSize = 10
	text, _ := squares(f, 30, flate.NoCompression)
	header := gzipped(f, nil, gzip.BestSpeed)[:headerSize]
	for _, level := range levels {
		f.Add(gzipped(f, text, level)[headerSize:])
	}
	f.Fuzz(func(t *testing.T, data []byte) { wantAsTheLibrary(t.Fatalf, slices.Concat(header, data)) })
}
