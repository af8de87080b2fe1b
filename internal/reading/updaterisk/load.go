package updaterisk

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/values/redact"
)

const (
	folder = "blocked-edges"
	// maxUnpacked is many times the size of the whole upstream repository.
	maxUnpacked = 256 << 20
)

// Load reads the data from a folder, a tar.gz file, or the URL of one. Each may
// hold the blocked-edges folder alone, or its whole repository. c is for URLs only.
func Load(ctx context.Context, pathOrURL string, c *download.Client) (*Set, error) {
	set, err := load(ctx, pathOrURL, c)
	if err != nil {
		return nil, fmt.Errorf("reading update risks from %s: %w", redact.URL(pathOrURL), err)
	}
	return set, nil
}

func load(ctx context.Context, pathOrURL string, c *download.Client) (*Set, error) {
	var file io.ReadCloser
	var err error
	if strings.Contains(pathOrURL, "://") {
		file, err = c.Open(ctx, pathOrURL)
	} else if info, _ := os.Stat(pathOrURL); info != nil && info.IsDir() {
		return fromFolder(os.DirFS(pathOrURL))
	} else {
		file, err = os.Open(pathOrURL)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return fromArchive(file)
}

func fromFolder(root fs.FS) (*Set, error) {
	names, err := fs.Glob(root, folder+"/*")
	if err == nil && names == nil {
		names, err = fs.Glob(root, "*")
	}
	if err != nil {
		return nil, err
	}
	b := newBuilder()
	for _, name := range names {
		if !isDeclaration(name) {
			continue
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return nil, err
		}
		if err := b.add(name, bytes.NewReader(text)); err != nil {
			return nil, err
		}
	}
	return b.finish()
}

func fromArchive(r io.Reader) (*Set, error) {
	inflated, err := gzip.NewReader(r)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) {
		return nil, errors.New("it is not a tar.gz file; give that, or a folder")
	} else if err != nil {
		return nil, err
	}
	unpacked := &io.LimitedReader{R: inflated, N: maxUnpacked}
	b, archive := newBuilder(), tar.NewReader(unpacked)
	for {
		h, err := archive.Next()
		if err == nil && h.Typeflag == tar.TypeReg && path.Base(path.Dir(h.Name)) == folder && isDeclaration(h.Name) {
			err = b.add(h.Name, archive)
		}
		switch {
		case unpacked.N == 0:
			return nil, fmt.Errorf("it unpacks to more than %d MiB", maxUnpacked>>20)
		case errors.Is(err, io.EOF):
			return b.finish()
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, errors.New("the archive is cut off; fetch it again")
		case err != nil:
			return nil, err
		}
	}
}

func isDeclaration(name string) bool {
	return (path.Ext(name) == ".yaml" || path.Ext(name) == ".yml") && !strings.HasPrefix(path.Base(name), ".")
}
