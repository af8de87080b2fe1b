package archive

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// FS walks the regular files of a folder, and joins the parts of any split archive.
// Their names start with name, if it is set.
func FS(ctx context.Context, name string, fsys fs.FS, limits config.Limits, sink Sink) (Outcome, error) {
	ctx, w := newWalk(ctx, limits, sink)
	defer w.abort(nil)
	if err := (folder{w, fsys, name}).readAll(ctx, "."); err != nil && ctx.Err() == nil {
		return Outcome{}, &finding.Failure{Cause: finding.Unreadable, Detail: "the folder " + describe(err)}
	}
	return w.end(ctx)
}

type folder struct {
	*walk
	fsys fs.FS
	name string
}

func (f folder) entry(file string) entry {
	return entry{name: path.Join(f.name, clean(file)), member: true}
}

func (f folder) readAll(ctx context.Context, dir string) error {
	entries, err := fs.ReadDir(f.fsys, dir)
	joined := f.readSplit(ctx, dir, entries)
	for _, d := range entries {
		file := path.Join(dir, d.Name())
		if err := f.readOne(ctx, file, d, joined[file]); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			f.sink.Skip(f.entry(file).name, why(err))
		}
	}
	return err
}

func (f folder) readOne(ctx context.Context, file string, d fs.DirEntry, joined bool) error {
	info, err := d.Info()
	if err != nil || joined {
		return err
	}
	f.expansion.take(info.Size())
	err = f.member(ctx, f.entry(file), info, func() (fs.File, error) { return f.fsys.Open(file) })
	if err != nil || !d.IsDir() {
		return err
	}
	return f.readAll(ctx, file)
}

// readSplit reads the split archives among some files, and returns their parts.
func (f folder) readSplit(ctx context.Context, dir string, entries []fs.DirEntry) map[string]bool {
	var files []string
	for _, d := range entries {
		if d.Type().IsRegular() && link.IsArchive(d.Name()) {
			files = append(files, path.Join(dir, d.Name()))
		}
	}
	byWhole := map[string][]string{}
	for _, file := range files {
		if whole, _, ok := link.PartAmong(file, files); ok {
			byWhole[whole] = append(byWhole[whole], file)
		}
	}
	joined := map[string]bool{}
	for _, whole := range slices.Sorted(maps.Keys(byWhole)) {
		// Rotated logs are numbered too.
		parts := byWhole[whole]
		if len(parts) == 1 || !slices.ContainsFunc(parts, func(part string) bool { return f.startsArchive(ctx, part) }) {
			continue
		}
		for _, part := range parts {
			joined[part] = true
		}
		f.readParts(ctx, whole, parts)
	}
	return joined
}

func (f folder) startsArchive(ctx context.Context, file string) bool {
	r, err := f.fsys.Open(file)
	if err != nil {
		return false
	}
	defer r.Close()
	head, _ := io.ReadAll(io.LimitReader(r, sniffed))
	return identify(ctx, head) != nil
}

func (f folder) readParts(ctx context.Context, whole string, names []string) {
	var parts []io.Reader
	e := f.entry(whole)
	e.split = true
	names, err := link.InOrder(names)
	for _, name := range names {
		var part fs.File
		if part, err = f.fsys.Open(name); err != nil {
			break
		}
		defer part.Close()
		parts = append(parts, part)
	}
	joined := &meter{ctx: ctx, r: io.MultiReader(parts...), charge: f.expansion.take}
	f.read(ctx, e, func() (io.ReadCloser, error) { return io.NopCloser(joined), err })
}
