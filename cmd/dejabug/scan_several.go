package main

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

var errSeveralInputs = errors.New("several inputs must be the parts of one split archive, such as mg.tar.gz.001 and mg.tar.gz.002, " +
	"or one cluster's loose files from one folder, such as co.yaml and nodes.yaml: scan anything else one at a time")

// openLooseFiles gives the files as one tar, so that they are judged together.
func openLooseFiles(paths []string) (*input, error) {
	in := &input{name: english.Plural(len(paths), "file", "")}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("cannot scan %s: %w", in.name, &finding.Failure{Cause: finding.Unreadable, Detail: err.Error()})
		}
		if !info.Mode().IsRegular() || link.IsArchive(path) || filepath.Dir(path) != filepath.Dir(paths[0]) {
			return nil, errSeveralInputs
		}
		in.size += info.Size()
	}
	r, w := io.Pipe()
	go func() { w.CloseWithError(writeTar(w, paths)) }()
	in.stream = r
	return in, nil
}

func writeTar(w io.Writer, paths []string) error {
	archive := tar.NewWriter(w)
	for _, path := range paths {
		if err := addFile(archive, path); err != nil {
			return &finding.Failure{Cause: finding.Unreadable, Detail: err.Error()}
		}
	}
	return archive.Close()
}

func addFile(archive *tar.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	size := sizeOf(path)
	if err := archive.WriteHeader(&tar.Header{Name: filepath.Base(path), Size: size}); err != nil {
		return err
	}
	_, err = io.CopyN(archive, f, size)
	return err
}

// wholeOf returns the one archive that all the names are parts of.
func wholeOf(names []string) (string, bool) {
	whole, _, _ := link.Part(names[0])
	return whole, !slices.ContainsFunc(names, func(name string) bool {
		other, _, ok := link.Part(name)
		return !ok || other != whole
	})
}

func openParts(ctx context.Context, whole string, paths []string) (*input, error) {
	paths = slices.Compact(slices.SortedFunc(slices.Values(paths), func(a, b string) int {
		return cmp.Compare(partIndex(a), partIndex(b))
	}))
	in := &input{name: filepath.Base(whole)}
	var opens []func(context.Context) (io.ReadCloser, error)
	for i, path := range paths {
		if err := checkPart(path, paths[:i]); err != nil {
			return nil, fmt.Errorf("cannot scan %s: %w", in.name, &finding.Failure{Cause: finding.Unreadable, Detail: err.Error()})
		}
		in.size += sizeOf(path)
		opens = append(opens, func(context.Context) (io.ReadCloser, error) { return os.Open(path) })
	}
	in.stream = download.Concat(ctx, opens...)
	return in, nil
}

func partIndex(name string) int {
	_, index, _ := link.Part(name)
	return index
}

// checkPart checks that path exists, and comes straight after the earlier parts.
func checkPart(path string, earlier []string) error {
	next := 0
	if len(earlier) > 0 {
		next = partIndex(earlier[len(earlier)-1]) + 1
	} else if strings.HasSuffix(path, "1") {
		next = 1 // Numbers may start at 1, but letters start at "aa".
	}
	if partIndex(path) > next {
		return fmt.Errorf("the part before %s is missing", filepath.Base(path))
	}
	_, err := os.Stat(path)
	return err
}
