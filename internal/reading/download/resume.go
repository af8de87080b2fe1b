package download

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	// maxResumes counts attempts in a row that bring no byte.
	maxResumes  = 3
	resumePause = 250 * time.Millisecond
)

// A transfer is the body of one file, over as many connections as it takes.
type transfer struct {
	ctx    context.Context
	cancel context.CancelFunc
	visit  *visit
	// url is the one first asked for, because a redirect's target soon expires.
	url *url.URL
	// version tells the server which file the bytes so far came from.
	version string
	size    int64

	body     io.ReadCloser
	offset   int64
	attempts int
}

// versionOf returns a value for If-Range, which takes no weak ETag.
func versionOf(h http.Header) string {
	if etag := h.Get("ETag"); etag != "" && !strings.HasPrefix(etag, "W/") {
		return etag
	}
	return h.Get("Last-Modified")
}

func (t *transfer) Read(p []byte) (int, error) {
	for {
		n, err := t.body.Read(p)
		t.offset += int64(n)
		switch {
		case n > 0:
			t.attempts = 0
			return n, nil // a body repeats its error
		case err == nil, errors.Is(err, io.EOF) && t.offset >= t.size:
			return 0, err
		}
		_ = t.body.Close()
		if err := t.resume(); err != nil {
			return 0, err
		}
	}
}

func (t *transfer) resume() error {
	for t.ctx.Err() == nil && t.version != "" && t.attempts < maxResumes {
		select {
		case <-t.ctx.Done():
		case <-time.After(time.Duration(t.attempts) * resumePause):
		}
		t.attempts++
		resp, err := t.visit.request(t.ctx, t.url, http.Header{
			"Range":    {fmt.Sprintf("bytes=%d-", t.offset)},
			"If-Range": {t.version},
		})
		if err != nil {
			continue
		}
		if t.continues(resp) {
			t.body = resp.Body
			return nil
		}
		_ = resp.Body.Close()
		if resp.StatusCode < http.StatusInternalServerError {
			break
		}
	}
	if err := t.ctx.Err(); err != nil {
		return err
	}
	return fail(finding.Temporary, "the download from %s broke off, and could not be resumed", t.url.Hostname())
}

// continues does not rely on If-Range alone, which some servers ignore.
func (t *transfer) continues(resp *http.Response) bool {
	var first, last, size int64
	_, err := fmt.Sscanf(resp.Header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &size)
	version := versionOf(resp.Header)
	if err != nil || resp.StatusCode != http.StatusPartialContent || first != t.offset ||
		t.size >= 0 && size != t.size || version != "" && version != t.version {
		return false
	}
	t.size = size
	return true
}

// Close leaves the body to the cancelled request, since Read may be replacing it.
func (t *transfer) Close() error {
	t.cancel()
	return nil
}
