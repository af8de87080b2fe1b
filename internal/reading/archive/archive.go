// Package archive streams the files out of an archive or a folder, through any
// compression and nested archives, within limits.
//
// Formats are told from their bytes. A name serves only to join the parts of a split
// archive, and to say why a file is unusable. Nothing is written to a path that an
// archive names. This is the only package that imports archiver.
package archive

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// A Sink receives files, on the caller's goroutine. Names are clean, relative and
// slash-separated, and a nested archive is a folder in them.
type Sink interface {
	// Wants is asked before a file is opened.
	Wants(name string) bool
	// File gets a file's bytes, decompressed, and returns any error in reading them.
	File(name string, r *bufio.Reader) error
	// Skip reports a wanted file that could not be read to its end.
	Skip(name, why string)
}

// An Outcome says how a walk went.
type Outcome struct {
	// Single is set when the source was one file, not an archive or a folder.
	Single bool
	// Partial says why the walk, or that of a nested archive, stopped early.
	Partial string
	// Refusal is the failure to give if nothing else was read. It is set when
	// something was left for a reason other than damage, such as a limit or a password.
	Refusal *finding.Failure
}

// Stream walks the files in src. A source that is no archive is one file, with
// the given name. A split archive's parts, joined, go by the name of the first. Damage and ctx's deadline end the walk with a partial outcome.
// A broken limit, a cancellation, or a *finding.Failure from src is an error.
func Stream(ctx context.Context, name string, src io.Reader, limits config.Limits, sink Sink) (Outcome, error) {
	ctx, w := newWalk(ctx, limits, sink)
	defer w.abort(nil)
	e := entry{name: clean(path.Base(name)), direct: seekable(src)}
	if whole, _, ok := link.Part(e.name); ok {
		e.name, e.split = whole, true
	}
	if e.direct != nil {
		w.expansion.take(e.direct.Size())
	} else {
		// A read from a pipe or a socket can block past any deadline.
		ahead := readAhead(ctx, src, sourceBuffers, false)
		defer ahead.abandon()
		src = &meter{ctx: ctx, r: ahead, charge: w.expansion.take}
	}
	if err := w.open(ctx, e, sourceReader{src, w.abort}); err != nil {
		w.stopped(ctx, e, err)
	}
	return w.end(ctx)
}

// A walk is the state of one pass over a source.
type walk struct {
	limits config.Limits
	sink   Sink
	// abort ends the walk with an error, whatever the decoders make of it.
	abort   context.CancelCauseFunc
	outcome Outcome

	entries   int
	unpacked  int64
	expansion expansion
	spare     []*bufio.Reader
}

// An entry is a stream of bytes that has yet to be identified.
type entry struct {
	name string
	// member is false for the source itself.
	member bool
	// depth counts the archives around it, and layers its own compressions.
	depth, layers int
	// packed is set in a zip or a 7z, which compresses its entries itself.
	packed bool
	// split is set for the joined parts of a split archive, under the name of the whole.
	split bool
	// direct is set where the same bytes can be read at any offset.
	direct *io.SectionReader
}

func newWalk(ctx context.Context, limits config.Limits, sink Sink) (context.Context, *walk) {
	ctx, abort := context.WithCancelCause(ctx)
	return ctx, &walk{limits: limits, sink: sink, abort: abort, expansion: expansion{abort: abort}}
}

func (w *walk) end(ctx context.Context) (Outcome, error) {
	switch err := ctx.Err(); {
	case errors.Is(err, context.DeadlineExceeded):
		w.outcome.Partial = "the time limit was reached before the end"
		w.outcome.Refusal = overLimit("the time limit was reached before any cluster data")
		if w.expansion.in.Load() == 0 { // which says nothing against the source
			w.outcome.Refusal = &finding.Failure{Cause: finding.Temporary, Detail: "the time limit was reached before any of it arrived"}
		}
	case err != nil:
		return Outcome{}, context.Cause(ctx)
	}
	return w.outcome, nil
}

// member handles one entry of an archive or a folder. Its error ends the walk.
func (w *walk) member(ctx context.Context, e entry, info fs.FileInfo, open func() (fs.File, error)) error {
	w.count()
	// Sizes are charged as declared, which refuses a bomb without inflating it.
	w.charge(info.Size())
	if e.packed {
		w.expansion.give(info.Size())
	}
	if info.Mode().IsRegular() {
		w.read(ctx, e, func() (io.ReadCloser, error) { return open() })
	}
	return ctx.Err()
}

func (w *walk) read(ctx context.Context, e entry, open func() (io.ReadCloser, error)) {
	if ctx.Err() != nil || isLitter(e.name) || !w.sink.Wants(e.name) {
		return
	}
	f, err := open()
	if err == nil {
		defer f.Close()
		e.direct = seekable(f)
		err = w.open(ctx, e, f)
	}
	if err != nil && ctx.Err() == nil {
		w.sink.Skip(e.name, why(err))
		w.noteRefusal(err)
	}
}

func (w *walk) count() {
	if w.entries++; w.entries > w.limits.Entries {
		w.abort(overLimit("it has more than %d entries, the limit", w.limits.Entries))
	}
}

func (w *walk) charge(size int64) {
	if size < 0 || size > int64(w.limits.Unpacked)-w.unpacked {
		w.abort(overLimit("it unpacks to more than %s, the limit", w.limits.Unpacked))
		return
	}
	w.unpacked += size
}

// stopped records that the source, or an archive in it, could not be finished.
func (w *walk) stopped(ctx context.Context, e entry, err error) {
	if ctx.Err() != nil {
		return
	}
	w.noteRefusal(err)
	subject := "the archive"
	if e.member {
		subject = e.name
	} else if w.outcome.Single {
		subject = "the file"
	}
	// The outermost trouble is the cause. Among equals, take the same one in any order.
	if partial := subject + " " + describe(err); !e.member || w.outcome.Partial == "" || partial < w.outcome.Partial {
		w.outcome.Partial = partial
	}
}

func (w *walk) noteRefusal(err error) {
	if f := refusal(err); f != nil && (w.outcome.Refusal == nil || f.Detail < w.outcome.Refusal.Detail) {
		w.outcome.Refusal = f
	}
}

// clean gives a name that cannot point outside its archive.
func clean(name string) string {
	return strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), "/")
}

// isLitter picks out the resource forks that macOS adds to archives.
func isLitter(name string) bool {
	return strings.HasPrefix(path.Base(name), "._")
}

func overLimit(format string, args ...any) *finding.Failure {
	return &finding.Failure{Cause: finding.OverLimit, Detail: fmt.Sprintf(format, args...)}
}
