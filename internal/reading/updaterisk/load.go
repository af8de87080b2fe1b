package updaterisk

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/archive"
	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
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
	return fromArchive(ctx, file)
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

func fromArchive(ctx context.Context, r io.Reader) (*Set, error) {
	limits := config.DefaultLimits()
	limits.Unpacked = maxUnpacked
	b := newBuilder()
	outcome, err := archive.Stream(ctx, "", r, limits, declarations{b})
	switch err = cmp.Or(err, ctx.Err()); {
	case err != nil:
		return nil, err
	case outcome.Single:
		return nil, errors.New("it is not a tar.gz file; give that, or a folder")
	case outcome.Partial != "":
		return nil, errors.New(outcome.Partial + "; fetch it again")
	}
	return b.finish()
}

// declarations is the archive.Sink that fills a builder.
type declarations struct{ *builder }

func (declarations) Wants(name string) bool {
	return path.Base(path.Dir(name)) == folder && isDeclaration(name)
}

func (d declarations) File(name string, r *bufio.Reader) error { return d.add(name, r) }

func (d declarations) Skip(name, why string) {
	d.Skipped = append(d.Skipped, finding.Skip{File: name, Why: why})
}

func isDeclaration(name string) bool {
	return (path.Ext(name) == ".yaml" || path.Ext(name) == ".yml") && !strings.HasPrefix(path.Base(name), ".")
}
