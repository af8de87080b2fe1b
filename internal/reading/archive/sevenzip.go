package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/bodgit/sevenzip"
	"github.com/ulikunitz/xz/lzma"
)

// The 7z library gives a decoder whatever memory the archive asks for, up to
// 4 GiB, and has no setting for it. These decoders take the place of its own.
func init() {
	sevenzip.RegisterDecompressor([]byte{0x03, 0x01, 0x01}, openLZMA)
	sevenzip.RegisterDecompressor([]byte{0x21}, openLZMA2)
	sevenzip.RegisterDecompressor([]byte{0x03, 0x04, 0x01}, refusePPMd)
}

var errCoder = errors.New("invalid 7z coder")

func openLZMA(properties []byte, size uint64, in []io.ReadCloser) (io.ReadCloser, error) {
	if len(properties) != 5 || len(in) != 1 {
		return nil, errCoder
	}
	window, err := lzmaWindow(uint64(binary.LittleEndian.Uint32(properties[1:])), size)
	if err != nil {
		return nil, err
	}
	header := binary.LittleEndian.AppendUint32([]byte{properties[0]}, uint32(window))
	header = binary.LittleEndian.AppendUint64(header, size)
	r, err := lzma.NewReader(bufio.NewReader(io.MultiReader(bytes.NewReader(header), in[0])))
	return readCloser{r, in[0]}, err
}

func openLZMA2(properties []byte, size uint64, in []io.ReadCloser) (io.ReadCloser, error) {
	if len(properties) != 1 || properties[0] > 40 || len(in) != 1 {
		return nil, errCoder
	}
	window, err := lzmaWindow(uint64(2|properties[0]&1)<<(properties[0]/2+11), size)
	if err != nil {
		return nil, err
	}
	r, err := lzma.Reader2Config{DictCap: window}.NewReader2(in[0])
	return readCloser{r, in[0]}, err
}

func refusePPMd([]byte, uint64, []io.ReadCloser) (io.ReadCloser, error) {
	return nil, errMethod
}

// lzmaWindow returns the window to decode with: none need be larger than the data.
func lzmaWindow(declared, size uint64) (int, error) {
	window := max(min(declared, size), lzma.MinDictCap)
	if window > maxDecoderWindow {
		return 0, errWindow
	}
	return int(window), nil
}

type readCloser struct {
	io.Reader
	io.Closer
}
