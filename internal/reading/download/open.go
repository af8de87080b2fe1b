package download

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"mime"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// sniffLength is how much of an answer is read to tell a page from a file.
const sniffLength = 512

// A File is a download under way.
type File struct {
	io.ReadCloser
	// Name is for showing. The server chooses it, so it says nothing of the format.
	Name string
	// Size is -1 when it is not known.
	Size int64
}

// Open finds the file behind a link, and starts to download it. Several links are
// the parts of one split archive. An error from Open or from Read is a
// [finding.Failure], unless it is ctx's own.
func (c *Client) Open(ctx context.Context, links ...string) (*File, error) {
	if len(links) == 0 {
		return nil, fail(finding.DeadLink, "there is no link")
	}
	var urls []*url.URL
	for _, l := range links {
		u, err := url.Parse(strings.TrimSpace(l))
		if err != nil || u.Scheme == "" || u.Hostname() == "" && checkScheme(u) == nil {
			return nil, fail(finding.DeadLink, "the link is not a valid URL")
		}
		urls = append(urls, u)
	}
	jar, err := cookiejar.New(nil)
	if err != nil {
		return nil, err
	}
	signer := &signer{client: c}
	v := &visit{c, &http.Client{Transport: signer, CheckRedirect: checkRedirect, Jar: jar}}
	file, err := v.join(ctx, urls, v.open)
	if err = signer.explain(err); hasCause(err, finding.NeedsLogin) && link.IsJob(urls[0]) {
		err = fail(finding.ClosedJob, "%v", err) // whoever posted it cannot change who may read it
	}
	return file, err
}

// A visit is the requests for one file. They share cookies with each other only.
type visit struct {
	*Client
	http *http.Client
}

// An opener gets the file at a URL.
type opener func(context.Context, *url.URL) (*File, error)

// join opens the parts of an archive as one file.
func (v *visit) join(ctx context.Context, urls []*url.URL, open opener) (*File, error) {
	urls, err := inOrder(urls)
	if err != nil {
		return nil, err
	}
	first, err := open(ctx, urls[0])
	if err != nil || len(urls) == 1 {
		return first, err
	}
	// The first part is open already, and must be closed even if it is never read.
	ctx, cancel := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { _ = first.Close() })
	opens := []func(context.Context) (io.ReadCloser, error){
		func(context.Context) (io.ReadCloser, error) { return first, nil },
	}
	for _, u := range urls[1:] {
		opens = append(opens, func(ctx context.Context) (io.ReadCloser, error) { return open(ctx, u) })
	}
	name, _, _ := link.Part(first.Name)
	whole := &concat{ctx: ctx, cancel: cancel, opens: opens}
	return &File{ReadCloser: v.Bound(whole), Name: cmp.Or(name, first.Name), Size: -1}, nil
}

// inOrder sorts parts by the numbers in their names, if all have one, and fails on a gap.
func inOrder(urls []*url.URL) ([]*url.URL, error) {
	var names []string
	for _, u := range urls {
		names = append(names, u.String())
	}
	sorted, err := link.InOrder(names)
	if sorted == nil {
		return urls, err
	}
	var parts []*url.URL
	for _, name := range sorted {
		parts = append(parts, urls[slices.Index(names, name)])
	}
	return parts, nil
}

func (v *visit) request(ctx context.Context, u *url.URL, header http.Header) (*http.Response, error) {
	if err := checkScheme(u); err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, fail(finding.DeadLink, "the link is not a valid URL")
	}
	maps.Copy(req.Header, header)
	req.Header.Set("User-Agent", "dejabug")
	if strings.HasSuffix("."+u.Host, "."+gcsHost) && !strings.HasPrefix(u.Path, gcsAPI) {
		// Otherwise an object stored as gzip comes inflated, with no size or ranges.
		req.Header.Set("Accept-Encoding", "gzip")
	}
	resp, err := v.http.Do(req)
	if err != nil {
		return nil, requestFailure(ctx, u, err)
	}
	return resp, nil
}

// fetch returns what is at u, which is either a file or a web page.
func (v *visit) fetch(ctx context.Context, u *url.URL) (file *File, p *page, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		if file == nil {
			cancel()
		}
	}()
	resp, err := v.request(ctx, u, nil) //nolint:bodyclose // cancel ends the request
	if err != nil {
		return nil, nil, err
	}
	if resp.StatusCode == http.StatusOK && resp.ContentLength > int64(v.limit) {
		return nil, nil, overLimit(v.limit)
	}
	stream := v.Bound(&transfer{
		ctx: ctx, cancel: cancel, visit: v, url: u,
		version: versionOf(resp.Header), size: resp.ContentLength, body: resp.Body,
	})
	body := bufio.NewReader(stream)
	head, err := body.Peek(sniffLength)
	switch {
	case resp.StatusCode != http.StatusOK:
		return nil, nil, statusFailure(resp.Request.URL, resp.StatusCode, head)
	case err != nil && !errors.Is(err, io.EOF):
		return nil, nil, err
	case len(head) == 0:
		return nil, nil, fail(finding.Unreadable, "the file is empty")
	case isHTML(head):
		p, err = readPage(resp.Request.URL, body)
		return nil, p, err
	}
	return &File{ReadCloser: readCloser{body, stream}, Name: fileName(u, resp.Header), Size: resp.ContentLength}, nil, nil
}

// file returns what is at u, and fails on a web page.
func (v *visit) file(ctx context.Context, u *url.URL) (*File, error) {
	file, p, err := v.fetch(ctx, u)
	if p != nil {
		return nil, p.failure()
	}
	return file, err
}

type readCloser struct {
	io.Reader
	io.Closer
}

func fileName(u *url.URL, h http.Header) string {
	if _, params, _ := mime.ParseMediaType(h.Get("Content-Disposition")); params["filename"] != "" {
		return link.Tidy(path.Base(params["filename"]))
	}
	return link.Name(u.String())
}
