// Package scan judges a source: it reads it once for the signatures and the
// cluster's state together, and returns a result that is safe to show.
package scan

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/reading/updaterisk"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Scanner is safe for concurrent use.
//
// Its results are redacted, and their required lists are never nil. Reaching the
// context's deadline or Limits.ScanTime gives a partial result, and cancellation
// gives an error. An error about the source is a *finding.Failure.
type Scanner struct {
	Catalogue *signature.Catalogue
	Limits    config.Limits
	// Risks may be nil.
	Risks *updaterisk.Set
	// Progress, if set, is told how many bytes of the source have been read so
	// far. One scan never calls it twice at once, but may use any goroutine.
	Progress func(read int64)
	// Explain, if set, is the id of a signature whose checks the result's
	// Explanation shows.
	Explain string

	// adjust, which only tests set, changes how the source is read.
	adjust func(*gather.Reader)
}

// Stream scans an archive, a file of objects, or text. The name appears in the
// evidence from a source that is a single file.
func (s *Scanner) Stream(ctx context.Context, name string, r io.Reader) (*finding.Result, error) {
	p := &progress{report: s.Progress}
	defer p.stop()
	return s.scan(ctx, func(ctx context.Context, reader *gather.Reader, visit gather.Visit) (*gather.Contents, error) {
		return reader.Stream(ctx, name, p.reader(r), visit)
	})
}

// Path scans a file or a folder.
func (s *Scanner) Path(ctx context.Context, path string) (*finding.Result, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, cannotOpen(err)
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || !info.IsDir() {
		return s.Stream(ctx, filepath.Base(path), f)
	}
	// A root cannot be left, even through a link that appears during the scan.
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, cannotOpen(err)
	}
	defer root.Close()
	if full, err := filepath.Abs(path); err == nil {
		path = full // so that "." has a name
	}
	return s.FS(ctx, filepath.Base(path), root.FS())
}

// FS scans a folder. Its name can mark it as a log bundle or a sosreport.
func (s *Scanner) FS(ctx context.Context, name string, fsys fs.FS) (*finding.Result, error) {
	p := &progress{report: s.Progress}
	return s.scan(ctx, func(ctx context.Context, reader *gather.Reader, visit gather.Visit) (*gather.Contents, error) {
		return reader.FS(ctx, name, p.folder(fsys), visit)
	})
}

// Text scans pasted text. Its findings are at best possible.
func (s *Scanner) Text(text string) *finding.Result {
	text = present(text, "")
	result := &finding.Result{Input: finding.Text, Snapshot: s.pasted(text)}
	return s.conclude(result, s.Catalogue.JudgeText(pastedFile, text))
}

func cannotOpen(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err // the caller names the source
	}
	return &finding.Failure{Cause: finding.Unreadable, Detail: "it cannot be opened: " + err.Error()}
}

type readFunc func(context.Context, *gather.Reader, gather.Visit) (*gather.Contents, error)

func (s *Scanner) scan(ctx context.Context, read readFunc) (*finding.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, s.Limits.ScanTime.Std())
	defer cancel()
	catalogue := s.Catalogue.Explaining(s.Explain)
	reader := gather.NewReader(s.Limits, catalogue.Plan(), collect.Plan())
	if s.adjust != nil {
		s.adjust(reader)
	}
	candidates := map[*gather.Gather]*candidate{}
	contents, err := read(ctx, reader, func(g *gather.Gather) []gather.Visitor {
		c := &candidate{Gather: g, evaluation: catalogue.NewEvaluation()}
		candidates[g] = c
		return []gather.Visitor{c.evaluation, &c.collector}
	})
	if err != nil {
		return nil, err
	}
	var all []*candidate
	for _, g := range contents.Gathers {
		c := candidates[g]
		c.snapshot = c.collector.Snapshot(g.Time, cluster.Recorded, s.Limits.UpdateIdle.Std())
		all = append(all, c)
	}
	return s.judge(all, contents.Partial), nil
}
