package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// An input is what the command line names to be scanned: a path, some files of a folder, or a stream.
type input struct {
	name   string
	path   string
	folder fs.FS
	stream io.ReadCloser
	// firstPart is set for a split archive.
	firstPart string
	// size is not positive when it is unknown.
	size int64
}

func openInput(cmd *cobra.Command, args []string) (*input, error) {
	if len(args) == 1 {
		args = withZipParts(args[0])
	}
	parts, gap := link.InOrder(args)
	switch urls := slices.DeleteFunc(slices.Clone(args), isPath); {
	case len(args) > 1 && gap != nil:
		return nil, fmt.Errorf("cannot join the parts: %w", gap)
	case len(urls) == len(args) && parts != nil:
		return openURLs(cmd.Context(), parts)
	case len(urls) == 1 && len(args) == 1:
		return openURLs(cmd.Context(), urls)
	case len(urls) > 0:
		return nil, errSeveralInputs
	case len(parts) > 1:
		return openParts(cmd.Context(), parts)
	case len(args) > 1:
		return openLooseFiles(args)
	case args[0] == "-":
		return &input{name: "standard input", stream: io.NopCloser(cmd.InOrStdin())}, nil
	}
	full, err := filepath.Abs(args[0]) // so that "." has a name
	return &input{name: filepath.Base(full), path: args[0], size: sizeOf(args[0])}, err
}

func isPath(arg string) bool {
	u, err := url.Parse(arg)
	return err != nil || u.Scheme == "" || u.Host == ""
}

// sizeOf leaves any error for the scan to report.
func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}

// clientFor trusts the hosts that a person typed, wherever they are. A redirect
// to any other private address is still refused.
func clientFor(urls ...string) *download.Client {
	var d config.Downloads
	for _, raw := range urls {
		if u, err := url.Parse(raw); err == nil && u.Host != "" {
			d.AllowHosts = append(d.AllowHosts, u.Host)
		}
	}
	return download.New(d, config.DefaultLimits(), nil)
}

func openURLs(ctx context.Context, urls []string) (*input, error) {
	file, err := clientFor(urls...).Open(ctx, urls...)
	if err != nil {
		return nil, fmt.Errorf("cannot fetch %s: %w", link.Name(urls[0]), err)
	}
	in := &input{name: file.Name, stream: file, size: file.Size}
	if _, _, ok := link.Part(urls[0]); ok {
		in.firstPart = link.Name(urls[0])
	}
	return in, nil
}

func (in *input) scan(cmd *cobra.Command, scanner *scan.Scanner) (result *finding.Result, err error) {
	bar := newProgressBar(cmd.ErrOrStderr(), "Reading").inBytes()
	defer bar.close()
	scanner.Progress = func(read int64) { bar.set(read, in.size) }

	switch {
	case in.folder != nil:
		result, err = scanner.FS(cmd.Context(), in.name, in.folder)
	case in.stream == nil:
		result, err = scanner.Path(cmd.Context(), in.path)
	default:
		defer in.stream.Close()
		result, err = scanner.Stream(cmd.Context(), cmp.Or(in.firstPart, in.name), in.stream)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot scan %s: %w", cmp.Or(in.path, in.name), err)
	}
	return result, nil
}
