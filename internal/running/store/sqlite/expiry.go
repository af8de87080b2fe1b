package sqlite

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// scans holds the files that expire. Their hashed names would not tell them from the rest.
func (f folder) scans() string { return filepath.Join(string(f), "scans") }

// ExpireScans removes the scans that were written more than some time ago.
func (db *DB) ExpireScans(age time.Duration) error { return removeOlder(db.files.scans(), age) }

func removeOlder(dir string, age time.Duration) error {
	files, err := os.ReadDir(dir)
	errs := []error{err}
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > age {
			errs = append(errs, unlessGone(os.Remove(filepath.Join(dir, file.Name()))))
		}
	}
	return errors.Join(errs...)
}

// moveEarlierScans takes those of format 1 from among the other files. They keep their age.
func (f folder) moveEarlierScans() error {
	files, err := os.ReadDir(string(f))
	errs := []error{err}
	for _, file := range files {
		if path := filepath.Join(string(f), file.Name()); !file.IsDir() && isEarlierScan(path) {
			errs = append(errs, unlessGone(os.Rename(path, filepath.Join(f.scans(), file.Name()))))
		}
	}
	return errors.Join(errs...)
}

// isEarlierScan goes by a file's first field. No other value of format 1 starts with one of these.
func isEarlierScan(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 64))
	return slices.ContainsFunc([]string{"result", "failure", "round"}, func(field string) bool {
		return strings.HasPrefix(string(start), `{"format":1,"value":{"`+field+`":`)
	})
}

// unlessGone allows for another process that is doing the same.
func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
