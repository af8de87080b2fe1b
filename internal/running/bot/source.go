package bot

import (
	"context"
	"errors"
	"io"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

func (p *project) read(ctx context.Context, id string, src triage.Source) (*finding.Result, error) {
	// One part alone may be a whole file, as wget numbers a second download.
	if _, gap := link.InOrder(src.Parts); gap != nil && len(src.Parts) > 1 {
		return nil, gap
	}
	if src.URLs != nil {
		file, err := p.openLink(ctx, id, src)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return p.Scanner.Stream(ctx, src.FirstName(), file)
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
	result, err := p.Scanner.Stream(ctx, src.FirstName(), content)
	if limited != nil {
		// The scanner takes a part that it cannot have for the end of the archive.
		return nil, limited
	}
	return result, err
}

// openLink lends a link the download credentials as far as the team stands behind it.
func (p *project) openLink(ctx context.Context, id string, src triage.Source) (*download.File, error) {
	trust, unsure := download.Untrusted, false
	if src.Vouched {
		trust = download.Vouched
	}
	for _, poster := range src.Posters {
		if trust == download.Trusted || !p.Downloads.HasCredentials() {
			break
		}
		permission, err := p.permission(ctx, id, poster)
		if err != nil {
			return nil, err
		}
		if unsure = unsure || permission == triage.Unknown; permission == triage.Allowed {
			trust = download.Trusted
		}
	}
	file, err := p.Downloads.Trusting(trust).Open(ctx, src.URLs...)
	if failure, ok := errors.AsType[*finding.Failure](err); ok && unsure && failure.Cause == finding.Unvouched {
		return nil, &finding.Failure{Cause: finding.Temporary, Detail: "the tracker did not say whether the team posted the link"}
	}
	return file, err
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
