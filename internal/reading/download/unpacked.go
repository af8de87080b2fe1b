package download

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// filesAhead is how many requests wait their turn. A gather has hundreds of small files.
const filesAhead = 8

// unpacked returns the files to read of a gather that lies in a folder as it is.
func unpacked(entries []entry) (finding.Input, []*url.URL) {
	sizes, urls := map[string]int64{}, map[string]*url.URL{}
	for _, e := range entries {
		sizes[e.url.Path], urls[e.url.Path] = e.size, e.url
	}
	kind, names := layout.Unpacked(sizes)
	var files []*url.URL
	for _, name := range names {
		files = append(files, urls[name])
	}
	return kind, files
}

// pack downloads files as one zip, which needs no size before a file's content. A server
// that inflates what it has stored gives none.
func (v *visit) pack(ctx context.Context, name string, files []*url.URL) *File {
	ctx, cancel := context.WithCancel(ctx)
	r, w := io.Pipe()
	go func() {
		defer cancel()
		w.CloseWithError(v.writeZip(ctx, w, files))
	}()
	stop := closerFunc(func() error { cancel(); return r.Close() })
	return &File{ReadCloser: v.Bound(readCloser{r, stop}), Name: name, Size: -1}
}

type closerFunc func() error

func (f closerFunc) Close() error { return f() }

// An answer is the outcome of a request for a file.
type answer struct {
	file *File
	err  error
}

// writeZip leaves it to the end of ctx to close what is open when it fails.
func (v *visit) writeZip(ctx context.Context, w io.Writer, files []*url.URL) error {
	packed, top := zip.NewWriter(w), commonParent(files)
	answers := make([]chan answer, len(files))
	asked := 0
	for i, u := range files {
		for ; asked < min(i+filesAhead, len(files)); asked++ {
			answers[asked] = v.ask(ctx, files[asked])
		}
		got := <-answers[i]
		if hasCause(got.err, finding.Unreadable) {
			continue // it is empty, as many logs are
		}
		if got.err != nil {
			return got.err
		}
		entry, err := packed.CreateHeader(&zip.FileHeader{Name: strings.TrimPrefix(u.Path, top)})
		if err == nil {
			_, err = io.Copy(entry, got.file)
		}
		if err := errors.Join(err, got.file.Close()); err != nil {
			return err
		}
	}
	return packed.Close()
}

func (v *visit) ask(ctx context.Context, u *url.URL) chan answer {
	got := make(chan answer, 1)
	go func() {
		file, err := v.file(ctx, u)
		got <- answer{file, err}
	}()
	return got
}

// commonParent returns the folder above the gather's root, whose own name may tell what it is.
func commonParent(files []*url.URL) string {
	root := layout.Locate(files[0].Path).Root
	for _, u := range files {
		root = min(root, layout.Locate(u.Path).Root) // its timestamp may lie one folder up
	}
	return strings.TrimSuffix(path.Dir(root), "/") + "/"
}
