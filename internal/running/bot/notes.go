package bot

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"sync"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// Every look needs every comment parsed, judged and traced, which for a long thread of
// logs takes seconds. So a look stores what it worked out, as one value beside the bug's
// scans. Each note is under a digest of the comment and of what judged it: an edit, a
// changed catalogue or a new release finds nothing there. Losing the value loses only time.

// worthStoring is how much text takes longer to judge than the store takes to answer.
const worthStoring = 16 << 10

// A note is what is known of one comment. A look that leaves the sources alone has no result.
type note struct {
	Parsed *triage.Comment   `json:"parsed"`
	Result *finding.Result   `json:"result"`
	Causes []rootcause.Cause `json:"causes"`
}

// notes are by digest.
type notes map[string]note

// hasLongThread reports whether a bug's notes are kept in the store.
func hasLongThread(f *triage.Facts) bool {
	size := 0
	for _, c := range f.Bug.Comments {
		size += len(c.Body)
	}
	return size >= worthStoring
}

// recallNotes fills in the facts' notes from the store, and returns what that had.
func (p *project) recallNotes(ctx context.Context, f *triage.Facts) notes {
	if !hasLongThread(f) {
		return nil
	}
	stored, err := store.ReadValue[notes](ctx, p.Store, p.notesName(f.Bug.ID))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		p.log.Warn("could not read the notes on a bug's comments", zap.String("bug", f.Bug.ID), zap.Error(err))
	}
	for _, c := range f.Bug.Comments {
		n := stored[p.noteDigest(c.Body)]
		if n.Parsed != nil {
			f.Notes.Comments[c.Body] = n.Parsed
		}
		if n.Result != nil {
			f.Notes.Results[c.Body] = n.Result
		}
		if n.Result != nil && n.Causes != nil {
			f.Notes.Causes[n.Result.Snapshot] = n.Causes
		}
	}
	return stored
}

// keepNotes replaces the stored notes if they have changed. Those on a deleted comment go with it.
func (p *project) keepNotes(ctx context.Context, f *triage.Facts, stored notes) {
	if !hasLongThread(f) {
		return
	}
	kept := notes{}
	for _, c := range f.Bug.Comments {
		n := note{Parsed: f.Notes.Comments[c.Body], Result: f.Notes.Results[c.Body]}
		if n.Result != nil {
			n.Causes = f.Notes.Causes[n.Result.Snapshot]
		}
		if n.Parsed != nil || n.Result != nil {
			kept[p.noteDigest(c.Body)] = n
		}
	}
	// What was recalled is at the same address.
	same := func(a, b note) bool { return a.Parsed == b.Parsed && a.Result == b.Result }
	if maps.EqualFunc(kept, stored, same) {
		return
	}
	if err := store.WriteValue(ctx, p.Store, p.notesName(f.Bug.ID), kept); err != nil {
		p.log.Warn("could not store the notes on a bug's comments", zap.String("bug", f.Bug.ID), zap.Error(err))
	}
}

// judgePaste returns the result for a description or a comment.
func (p *project) judgePaste(f *triage.Facts, body string) *finding.Result {
	if f.Notes.Results[body] == nil {
		result := p.Scanner.Text(markup.Paste(f.Tracker.Syntax, body))
		result.Edition.Signatures = nil // A note's digest says as much, in less room.
		f.Notes.Results[body] = result
	}
	return f.Notes.Results[body]
}

func (p *project) noteDigest(body string) string {
	sum := sha256.New()
	fmt.Fprintln(sum, programSize(), p.Scanner.Digest(), p.Config.Limits.UpdateIdle, body)
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// programSize tells one release from another, even where a build has no version, as on Lambda.
var programSize = sync.OnceValue(func() int64 {
	path, _ := os.Executable()
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
})
