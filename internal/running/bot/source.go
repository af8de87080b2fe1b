package bot

import (
	"context"
	"io"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func (p *project) read(ctx context.Context, id string, src triage.Source) (*finding.Result, error) {
	if src.URLs != nil {
		file, err := p.Downloads.Open(ctx, src.URLs...)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return p.Scanner.Stream(ctx, src.Name, file)
	}

	var size int64
	var parts []func(context.Context) (io.ReadCloser, error)
	var limited error
	for _, a := range src.Attachments {
		size += a.Size
		parts = append(parts, func(ctx context.Context) (io.ReadCloser, error) {
			part, err := p.openAttachment(ctx, id, a)
			if rest.IsRateLimit(err) {
				limited = err
			}
			return part, err
		})
	}
	if limit := p.Config.Limits.Download; size > int64(limit) {
		return nil, &finding.Failure{Cause: finding.OverLimit, Detail: "it is larger than the download limit of " + limit.String()}
	}
	content := p.Downloads.Bound(download.Concat(ctx, parts...))
	defer content.Close()
	result, err := p.Scanner.Stream(ctx, src.Name, content)
	if limited != nil {
		// The scanner takes a part that it cannot have for the end of the archive.
		return nil, limited
	}
	return result, err
}

func (p *project) openAttachment(ctx context.Context, id string, a bug.Attachment) (io.ReadCloser, error) {
	content, err := p.tracker.Open(ctx, id, a)
	switch {
	case err == nil, rest.IsRateLimit(err):
		return content, err
	case isGone(err):
		return nil, &finding.Failure{Cause: finding.DeadLink, Detail: "the tracker no longer has it"}
	}
	p.log.Warn("could not open an attachment", zap.String("bug", id), zap.Error(err))
	return nil, &finding.Failure{Cause: finding.Temporary, Detail: "the tracker did not hand it over"}
}
