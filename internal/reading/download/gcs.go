package download

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

const (
	gcsHost = "storage.googleapis.com"
	gcsAPI  = "/storage/v1/b/"
	// maxListPages is for a link to a whole bucket. A page names 1,000 objects.
	maxListPages = 50
	// smallestGather is more than is left when gathering fails, or CI removes an archive.
	smallestGather = 1 << 10
)

func (v *visit) prowJob(ctx context.Context, u *url.URL) (*File, error) {
	_, rest, _ := strings.Cut(strings.TrimPrefix(u.Path, "/view/"), "/")
	bucket, job, _ := strings.Cut(rest, "/")
	return v.gcsFolder(ctx, bucket, path.Join(job, "artifacts"))
}

func (v *visit) gcs(ctx context.Context, u *url.URL) (*File, error) {
	location := strings.TrimPrefix(u.Path, "/")
	switch {
	case u.Host == gcsHost && u.RawQuery != "": // it may be signed
		return v.file(ctx, u)
	case u.Scheme == "gs":
		location = u.Host + u.Path
	case link.ShapeOf(u) == link.GCSWeb:
		location = strings.TrimPrefix(location, "gcs/")
	}
	bucket, object, _ := strings.Cut(location, "/")
	if object == "" || strings.HasSuffix(object, "/") {
		return v.gcsFolder(ctx, bucket, object)
	}
	file, err := v.file(ctx, gcsObject(bucket, object))
	if hasCause(err, finding.DeadLink) && !link.IsArchive(path.Base(object)) {
		return v.gcsFolder(ctx, bucket, object)
	}
	return file, err
}

func gcsObject(bucket, name string) *url.URL {
	return &url.URL{Scheme: "https", Host: gcsHost, Path: "/" + bucket + "/" + name}
}

// gcsFolder opens the gather that tells most, anywhere below a folder.
func (v *visit) gcsFolder(ctx context.Context, bucket, folder string) (*File, error) {
	prefix := strings.TrimLeft(strings.TrimRight(folder, "/")+"/", "/")
	query := url.Values{"prefix": {prefix}, "fields": {"items(name,size),nextPageToken"}}
	var entries []entry
	for range maxListPages {
		list, err := v.gcsList(ctx, bucket, query)
		if err != nil {
			return nil, err
		}
		for _, item := range list.Items {
			entries = append(entries, entry{gcsObject(bucket, item.Name), item.Size})
		}
		if list.NextPageToken == "" {
			return v.gcsPick(ctx, entries)
		}
		query.Set("pageToken", list.NextPageToken)
	}
	return nil, fail(finding.OverLimit, "the folder holds too many files to search")
}

func (v *visit) gcsPick(ctx context.Context, entries []entry) (*File, error) {
	if len(entries) == 0 {
		return nil, fail(finding.DeadLink, "the folder is empty or has been removed")
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.size == 0 })
	kind, files := unpacked(entries)
	// A CI job leaves many archives, such as metrics and audit logs.
	archives := slices.DeleteFunc(entries, func(e entry) bool {
		isHusk := files != nil && e.size < smallestGather && e.whole() == e.url.String()
		isLess := kind.Provides().WholeCluster && e.rank() < dump
		return e.rank() == unknown || isHusk || isLess
	})
	if parts := pick(archives); parts != nil {
		return v.join(ctx, parts, v.file)
	}
	if files == nil {
		return nil, fail(finding.NotArchive, "there is no must-gather, gather-extra or log bundle among its files")
	}
	return v.pack(ctx, string(kind), files), nil
}

type objectList struct {
	Items []struct {
		Name string `json:"name"`
		Size int64  `json:"size,string"`
	} `json:"items"`
	NextPageToken string `json:"nextPageToken"`
}

func (v *visit) gcsList(ctx context.Context, bucket string, query url.Values) (list objectList, err error) {
	file, err := v.file(ctx, &url.URL{Scheme: "https", Host: gcsHost, Path: gcsAPI + bucket + "/o", RawQuery: query.Encode()})
	if err != nil {
		return list, err
	}
	defer file.Close()
	err = json.NewDecoder(io.LimitReader(file, maxPage)).Decode(&list)
	if _, explained := errors.AsType[*finding.Failure](err); err == nil || explained || ctx.Err() != nil {
		return list, err
	}
	return list, fail(finding.Temporary, "%s sent a list of files that cannot be read", gcsHost)
}
