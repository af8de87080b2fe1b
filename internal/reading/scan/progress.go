package scan

import (
	"io"
	"io/fs"
	"sync"
)

// A progress counts the bytes that one scan has read.
type progress struct {
	mu     sync.Mutex
	report func(int64)
	read   int64
}

func (p *progress) add(n int, err error) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.read += int64(n); p.report != nil {
		p.report(p.read)
	}
	return n, err
}

// stop silences a read of the source that outlives the scan.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.report = nil
}

// A randomAccess source spares a zip from being copied to a temporary file.
type randomAccess interface {
	io.ReaderAt
	io.Seeker
}

func (p *progress) reader(r io.Reader) io.Reader {
	if p.report == nil {
		return r
	}
	if random, ok := r.(randomAccess); ok {
		return countedRandomAccess{countedReader{r, p}, random}
	}
	return countedReader{r, p}
}

func (p *progress) folder(fsys fs.FS) fs.FS {
	if p.report == nil {
		return fsys
	}
	return countedFolder{fsys, p}
}

type countedReader struct {
	r io.Reader
	p *progress
}

func (c countedReader) Read(b []byte) (int, error) { return c.p.add(c.r.Read(b)) }

type countedRandomAccess struct {
	countedReader
	randomAccess
}

func (c countedRandomAccess) ReadAt(b []byte, offset int64) (int, error) {
	return c.p.add(c.randomAccess.ReadAt(b, offset))
}

type countedFolder struct {
	fsys fs.FS
	p    *progress
}

func (c countedFolder) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(c.fsys, name) }

func (c countedFolder) Open(name string) (fs.File, error) {
	f, err := c.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	return countedFile{f, c.p}, nil
}

type countedFile struct {
	fs.File
	p *progress
}

func (c countedFile) Read(b []byte) (int, error) { return c.p.add(c.File.Read(b)) }
