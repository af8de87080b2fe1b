package sqlite

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
)

// A folder is a bucket of plain files. Inside the database, writing one large
// search index would keep every webhook waiting.
type folder string

// path hashes a name, which may be longer than a file's or hold any character.
func (f folder) path(name string) string {
	dir := string(f)
	if strings.HasPrefix(name, store.Scans) {
		dir = f.scans()
	}
	return filepath.Join(dir, fmt.Sprintf("%x", sha256.Sum256([]byte(name))))
}

// drafts holds writes until they are whole.
func (f folder) drafts() string { return filepath.Join(string(f), "drafts") }

// prepare creates the folder, and removes the drafts of killed processes.
func (f folder) prepare() error {
	if err := errors.Join(os.MkdirAll(f.drafts(), 0o700), os.MkdirAll(f.scans(), 0o700)); err != nil {
		return err
	}
	return errors.Join(removeOlder(f.drafts(), time.Hour), f.moveEarlierScans())
}

func (f folder) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	file, err := os.Open(f.path(name))
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, store.ErrNotFound
	case err != nil:
		return nil, err
	}
	return file, nil
}

func (f folder) Write(ctx context.Context, name string, content io.ReadSeeker) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	draft, err := os.CreateTemp(f.drafts(), "")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = io.Copy(draft, content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), f.path(name)); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(f.path(name)))
}

// syncFolder makes a rename survive a power cut.
func syncFolder(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func (f folder) Remove(ctx context.Context, name string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := os.Remove(f.path(name)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}
