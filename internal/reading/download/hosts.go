package download

import (
	"context"
	"net/url"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// open takes the way to the file that suits the link's shape.
func (v *visit) open(ctx context.Context, u *url.URL) (*File, error) {
	switch link.ShapeOf(u) {
	case link.DriveFile:
		return v.drive(ctx, u)
	case link.Dropbox:
		return v.file(ctx, withQuery(u, func(q url.Values) { q.Set("dl", "1") }))
	case link.ProwJob:
		return v.prowJob(ctx, u)
	case link.GCS, link.GCSWeb:
		return v.gcs(ctx, u)
	case link.Attachment:
		if u.Query().Has("action") { // Bugzilla's page about the attachment
			u = withQuery(u, func(q url.Values) { q.Del("action") })
		}
		return v.file(ctx, u)
	case link.Browser:
		if strings.Contains(u.Path, "/folders/") {
			return nil, fail(finding.Unfetchable, "it is a folder on %s, not a file", u.Hostname())
		}
		return nil, fail(finding.Unfetchable, "%s gives files only to a browser", u.Hostname())
	}
	if u.Scheme == "s3" {
		return v.file(ctx, &url.URL{Scheme: "https", Host: u.Host + ".s3.amazonaws.com", Path: u.Path})
	}
	return v.plain(ctx, u)
}

func (v *visit) plain(ctx context.Context, u *url.URL) (*File, error) {
	file, p, err := v.fetch(ctx, u)
	switch {
	case p == nil:
		return file, err
	case link.ShapeOf(p.url) != link.Plain: // u was a short link
		return v.open(ctx, p.url)
	}
	return v.listing(ctx, p)
}

func (v *visit) drive(ctx context.Context, u *url.URL) (*File, error) {
	id := u.Query().Get("id")
	if _, rest, ok := strings.Cut(u.Path, "/d/"); ok {
		id, _, _ = strings.Cut(rest, "/")
	}
	query := url.Values{"id": {id}, "export": {"download"}, "confirm": {"t"}}
	if key := u.Query().Get("resourcekey"); key != "" {
		query.Set("resourcekey", key)
	}
	file, p, err := v.fetch(ctx, &url.URL{Scheme: "https", Host: "drive.usercontent.google.com", Path: "/download", RawQuery: query.Encode()})
	if p == nil {
		return file, err
	}
	// A file that is too large for Drive's virus scan needs a confirmation.
	if confirmed := p.form("download-form"); confirmed != nil {
		return v.file(ctx, confirmed)
	}
	return nil, p.failure()
}

func withQuery(u *url.URL, change func(url.Values)) *url.URL {
	changed, query := *u, u.Query()
	change(query)
	changed.RawQuery = query.Encode()
	return &changed
}
