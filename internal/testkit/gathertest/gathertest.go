// Package gathertest builds archives for tests, and plants faults in real ones.
// Everything stays in memory.
package gathertest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/tools/txtar"
)

// An Archive is files in order. Its methods return a changed copy, and share the
// bytes of the files that they leave alone.
type Archive []txtar.File

// Parse reads files written in the txtar format.
func Parse(text string) Archive { return txtar.Parse([]byte(text)).Files }

// Load reads a tar.gz.
func Load(tb testing.TB, file string) Archive {
	tb.Helper()
	z := must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(file))(tb))))(tb)
	var a Archive
	for r := tar.NewReader(z); ; {
		h, err := r.Next()
		if err == io.EOF {
			return a
		}
		if must(h, err)(tb).Typeflag == tar.TypeReg {
			data := make([]byte, h.Size)
			must(io.ReadFull(r, data))(tb)
			a = append(a, txtar.File{Name: h.Name, Data: data})
		}
	}
}

// Root returns the folder, with its final slash, that holds a must-gather's
// cluster-scoped-resources.
func (a Archive) Root() string {
	for _, f := range a {
		if root, _, ok := strings.Cut(f.Name, "cluster-scoped-resources/"); ok {
			return root
		}
	}
	return ""
}

// Plant adds files below the root, in place of any of the same name.
func (a Archive) Plant(files Archive) Archive {
	files = files.Under(a.Root())
	kept := slices.DeleteFunc(slices.Clone(a), func(old txtar.File) bool {
		return slices.ContainsFunc(files, func(f txtar.File) bool { return f.Name == old.Name })
	})
	return append(kept, files...)
}

// Without leaves out the files whose names below the root fit a path.Match pattern.
func (a Archive) Without(pattern string) Archive {
	root := a.Root()
	return slices.DeleteFunc(slices.Clone(a), func(f txtar.File) bool { return fits(pattern, root, f) })
}

// Edit changes the files whose names below the root fit a path.Match pattern, and
// fails the test if that changes nothing.
func (a Archive) Edit(tb testing.TB, pattern string, change func(string) string) Archive {
	tb.Helper()
	a, root, changed := slices.Clone(a), a.Root(), false
	for i, f := range a {
		if fits(pattern, root, f) {
			a[i].Data = []byte(change(string(f.Data)))
			changed = changed || !bytes.Equal(a[i].Data, f.Data)
		}
	}
	if !changed {
		tb.Fatalf("the edit of %s changed nothing", pattern)
	}
	return a
}

func fits(pattern, root string, f txtar.File) bool {
	ok, _ := path.Match(pattern, strings.TrimPrefix(f.Name, root))
	return ok
}

// Line returns a line of a file below the root, or "" if there is none.
func (a Archive) Line(file string, number int) string {
	name := a.Root() + file
	if i := slices.IndexFunc(a, func(f txtar.File) bool { return f.Name == name }); i >= 0 {
		if lines := strings.Split(string(a[i].Data), "\n"); number >= 1 && number <= len(lines) {
			return lines[number-1]
		}
	}
	return ""
}

// Under moves every file into a folder.
func (a Archive) Under(folder string) Archive {
	a = slices.Clone(a)
	for i := range a {
		a[i].Name = path.Join(folder, a[i].Name)
	}
	return a
}

// Shuffled puts the files in an order that the seed decides.
func (a Archive) Shuffled(seed uint64) Archive {
	a = slices.Clone(a)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(a), func(i, j int) { a[i], a[j] = a[j], a[i] })
	return a
}

// FS returns the files as a folder.
func (a Archive) FS() fs.FS {
	fsys := fstest.MapFS{}
	for _, f := range a {
		fsys[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	return fsys
}

// Tar returns the files as a tar.
func (a Archive) Tar(tb testing.TB) []byte {
	tb.Helper()
	size := 0
	for _, f := range a {
		size += len(f.Data) + 2<<10
	}
	buf := bytes.NewBuffer(make([]byte, 0, size))
	w := tar.NewWriter(buf)
	a.AddTo(tb, w)
	check(tb, w.Close())
	return buf.Bytes()
}

// AddTo adds the files to a tar, for one that is too large to keep in memory.
func (a Archive) AddTo(tb testing.TB, w *tar.Writer) {
	tb.Helper()
	for _, f := range a {
		check(tb, w.WriteHeader(&tar.Header{Name: f.Name, Mode: 0o644, Size: int64(len(f.Data))}))
		must(w.Write(f.Data))(tb)
	}
}

// TarGz returns the files as a tar.gz.
func (a Archive) TarGz(tb testing.TB) []byte {
	tb.Helper()
	return Gzip(tb, a.Tar(tb))
}

// Zip returns the files as a zip.
func (a Archive) Zip(tb testing.TB) []byte {
	tb.Helper()
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for _, f := range a {
		must(must(w.Create(f.Name))(tb).Write(f.Data))(tb)
	}
	check(tb, w.Close())
	return buf.Bytes()
}

// Gzip compresses data.
func Gzip(tb testing.TB, data []byte) []byte {
	tb.Helper()
	var buf bytes.Buffer
	w := must(gzip.NewWriterLevel(&buf, gzip.BestSpeed))(tb)
	must(w.Write(data))(tb)
	check(tb, w.Close())
	return buf.Bytes()
}

func must[T any](v T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		check(tb, err)
		return v
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
