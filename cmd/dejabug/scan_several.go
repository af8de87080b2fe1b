package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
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

// openLooseFiles gives the files as one folder, so that they are judged together.
func openLooseFiles(paths []string) (*input, error) {
	in := &input{name: english.Plural(len(paths), "file", "")}
	folder := someFiles{FS: os.DirFS(filepath.Dir(paths[0]))}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("cannot scan %s: %w", in.name, &finding.Failure{Cause: finding.Unreadable, Detail: err.Error()})
		}
		if !info.Mode().IsRegular() || link.IsArchive(path) || filepath.Dir(path) != filepath.Dir(paths[0]) {
			return nil, errSeveralInputs
		}
		in.size += info.Size()
		folder.entries = append(folder.entries, fs.FileInfoToDirEntry(info))
	}
	in.folder = folder
	return in, nil
}

// someFiles is a folder that lists only some of its files.
type someFiles struct {
	fs.FS
	entries []fs.DirEntry
}

func (f someFiles) ReadDir(string) ([]fs.DirEntry, error) { return f.entries, nil }

// openParts joins the parts of a split archive, which are in order.
func openParts(ctx context.Context, paths []string) (*input, error) {
	whole, _, _ := link.Part(paths[0])
	in := &input{name: filepath.Base(whole), firstPart: paths[0]}
	var opens []func(context.Context) (io.ReadCloser, error)
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("cannot scan %s: %w", in.name, &finding.Failure{Cause: finding.Unreadable, Detail: err.Error()})
		}
		in.size += sizeOf(path)
		opens = append(opens, func(context.Context) (io.ReadCloser, error) { return os.Open(path) })
	}
	in.stream = download.Concat(ctx, opens...)
	return in, nil
}

// withZipParts adds the .z01 and its kin that lie beside a zip, as unzipping tools do.
func withZipParts(path string) []string {
	paths := []string{path}
	stem, isZip := strings.CutSuffix(path, ".zip")
	for isZip {
		part := fmt.Sprintf("%s.z%02d", stem, len(paths))
		if sizeOf(part) == 0 {
			break
		}
		paths = append(paths, part)
	}
	return paths
}
