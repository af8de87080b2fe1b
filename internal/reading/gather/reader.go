package gather

import (
	"context"
	"io"
	"io/fs"
	"time"

	"github.com/dejabug/dejabug/internal/reading/archive"
	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Reader reads sources by a set of plans. It is safe for concurrent use.
type Reader struct {
	limits config.Limits
	index  *index
	// oracle is set only by tests.
	oracle *oracle
}

// NewReader compiles plans.
func NewReader(limits config.Limits, plans ...Plan) *Reader {
	return &Reader{limits: limits, index: newIndex(plans)}
}

// Visit is called once for each gather in a source. It returns a visitor for
// each of the reader's plans, in their order.
type Visit func(*Gather) []Visitor

// Contents is what a source held.
type Contents struct {
	// Gathers has at least one entry, and is ordered by root.
	Gathers []*Gather
	// Partial says why reading stopped early. It is empty after a whole read.
	Partial string
}

// A Gather is the data from one cluster at one time: a must-gather's root, a log
// bundle, a sosreport, or a folder of loose files. Its fields are complete once
// reading has ended.
type Gather struct {
	// Root is its folder in the source.
	Root string
	Kind finding.Input
	// Time is when gathering ended, or zero if the gather does not say.
	Time time.Time
	// Texts are the files that are not part of a must-gather and hold no objects,
	// ordered by name. They are to be judged as pasted text is.
	Texts []Text
	// Skipped lists what was wanted and could not be read, ordered by name.
	Skipped []finding.Skip

	// folders has Root and those of other gather images. anchored is set once Root is settled.
	folders  []string
	anchored bool
	// laidOut is set once a path has proved its layout, and hasObjects once one has been seen.
	laidOut, hasObjects bool

	visitors []Visitor
	coverage Coverage
	skips    skipList
}

// Stream reads an archive, a file of objects, or text. The name is used only in
// evidence and messages. When ctx's deadline passes, the contents are partial.
// An error about the source is a *finding.Failure.
func (r *Reader) Stream(ctx context.Context, name string, src io.Reader, visit Visit) (*Contents, error) {
	p := r.newPass(visit)
	return p.finish(archive.Stream(ctx, name, src, r.limits, p))
}

// FS reads a folder, as Stream reads an archive. It follows no symbolic links.
// The folder's name can mark it as a log bundle or a sosreport.
func (r *Reader) FS(ctx context.Context, name string, fsys fs.FS, visit Visit) (*Contents, error) {
	if !layout.IsRootName(name) {
		name = ""
	}
	p := r.newPass(visit)
	return p.finish(archive.FS(ctx, name, fsys, r.limits, p))
}
