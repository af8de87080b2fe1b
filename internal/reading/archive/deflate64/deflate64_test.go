package deflate64_test

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/archive/deflate64"
	"github.com/dejabug/dejabug/internal/testkit/check"
)

// squares has no long repeats, so its DEFLATE is also Deflate64.
func squares(tb testing.TB, count, level int) (text, packed []byte) {
	for i := range count {
		text = fmt.Appendln(text, "square", i*i)
	}
	var buf bytes.Buffer
	w, err := flate.NewWriter(&buf, level)
	check.NoError(tb, err)
	_, err = w.Write(text)
	check.NoError(tb, errors.Join(err, w.Close()))
	return text, buf.Bytes()
}

func TestDeflate64ReadsEachKindOfBlockAndNoFurther(t *testing.T) {
	for _, level := range []int{flate.NoCompression, flate.HuffmanOnly, flate.DefaultCompression} {
		text, packed := squares(t, 40_000, level)
		in := bytes.NewReader(append(packed, "next"...))
		got, err := io.ReadAll(deflate64.NewReader(in))
		check.NoError(t, err)
		check.Equal(t, "text", string(got), string(text))
		check.Equal(t, "bytes left", in.Len(), len("next"))
	}
}

// stream packs bits, which are written in the order in which they are read.
func stream(bits string) io.Reader {
	bits = strings.ReplaceAll(bits, " ", "")
	packed := make([]byte, (len(bits)+7)/8)
	for i := range len(bits) {
		packed[i/8] |= (bits[i] - '0') << (i % 8)
	}
	return bytes.NewReader(packed)
}

const lastFixedBlock, a, b, longMatch, end = "1 10", "10010001", "10010010", "11000101", "0000000"

func TestDeflate64HasLongMatchesAndFarDistances(t *testing.T) {
	const (
		length65534, length3     = longMatch + "1101111111111111", longMatch + "0000000000000000"
		distance1, distance65536 = "00000", "11111 11111111111111"
	)
	in := stream(lastFixedBlock + a + b + length65534 + distance1 + length3 + distance65536 + end)
	got, err := io.ReadAll(deflate64.NewReader(in))
	check.NoError(t, err)
	check.Equal(t, "text", string(got), "a"+strings.Repeat("b", 65535)+"abb")
}

func TestDeflate64NamesDamage(t *testing.T) {
	for bits, want := range map[string]string{
		lastFixedBlock + a:                         "unexpected EOF",
		lastFixedBlock + a + "0000001 00001" + end: "invalid Deflate64 data", // from before the start
		"1 11": "invalid Deflate64 data",
	} {
		_, err := io.ReadAll(deflate64.NewReader(stream(bits)))
		check.Equal(t, bits, fmt.Sprint(err), want)
	}
}

func FuzzDeflate64GivesNoWrongBytesWhenCutOff(f *testing.F) {
	_, packed := squares(f, 100, flate.DefaultCompression)
	f.Add(packed, uint(200))
	f.Fuzz(func(t *testing.T, packed []byte, cut uint) {
		decode := func(in []byte) []byte {
			out, _ := io.ReadAll(io.LimitReader(deflate64.NewReader(bytes.NewReader(in)), 1<<20))
			return out
		}
		if !bytes.HasPrefix(decode(packed), decode(packed[:cut%uint(len(packed)+1)])) {
			t.Error("a part of the stream gave what the whole does not")
		}
	})
}
