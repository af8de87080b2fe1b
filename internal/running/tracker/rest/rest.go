// Package rest is the HTTP client that the trackers share. It holds the rules
// that their SDKs lack: credentials go only to the tracker, rate limits are
// obeyed, reads are retried, and a write that may have happened is never repeated.
package rest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	maxRedirects  = 10
	maxErrorBody  = 64 << 10
	answerTimeout = time.Minute
)

// Options describe one tracker.
type Options struct {
	// URL is any URL of the tracker's API. Only its origin gets credentials.
	URL string
	// Authorize adds credentials to a copy of each request to that origin.
	Authorize func(*http.Request) error
	// Secrets are removed from whatever an error might quote.
	Secrets []string
	// Files makes the reads that lead to another origin. Without it they are refused.
	Files *http.Client
	// Throttled, if set, recognises a rate limit that has no Retry-After header
	// in an answer of 400 or above, and says how long to wait.
	Throttled func(resp *http.Response, body []byte) (wait time.Duration, ok bool)
	// Pause holds back every request to that origin while a rate limit lasts.
	Pause *Pause
}

// NewClient returns a client for a tracker. It has no overall timeout, since
// attachments are large: a request ends with its context, or when it stalls.
func NewClient(o Options) (*http.Client, error) {
	home, err := url.Parse(o.URL)
	if err != nil || home.Host == "" || (home.Scheme != "http" && home.Scheme != "https") {
		return nil, errors.New("the tracker's URL must start with https:// or http:// and name a host")
	}
	base := http.DefaultTransport.(*http.Transport).Clone()
	base.ResponseHeaderTimeout = answerTimeout
	t := &transport{Options: o, origin: origin(home), base: impatient{base}, scrubber: newScrubber(o.Secrets)}
	return &http.Client{Transport: t, CheckRedirect: checkRedirect}, nil
}

// checkRedirect hands a redirected write back to its caller. Go would follow it
// with a GET, whose success would pass for the write's.
func checkRedirect(_ *http.Request, via []*http.Request) error {
	if !isRead(via[0]) {
		return http.ErrUseLastResponse
	}
	if len(via) >= maxRedirects {
		return errors.New("the tracker redirects in a loop")
	}
	return nil
}

type transport struct {
	Options
	origin   string
	base     impatient
	scrubber *strings.Replacer
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Body != nil {
		defer req.Body.Close()
	}
	if origin(req.URL) != t.origin {
		return t.elsewhere(req)
	}
	return t.persist(req)
}

// elsewhere reads from another host, with none of the tracker's headers.
func (t *transport) elsewhere(req *http.Request) (*http.Response, error) {
	if t.Files == nil || !isRead(req) {
		return nil, fmt.Errorf("%s is not the tracker's address, %s; check the project's URL", origin(req.URL), t.origin)
	}
	bare, err := http.NewRequestWithContext(req.Context(), req.Method, req.URL.String(), nil)
	if err != nil {
		return nil, err
	}
	resp, err := t.Files.Do(bare)
	return resp, Cause(err)
}

// send makes one attempt. It also returns the body of an error response.
func (t *transport) send(req *http.Request) (*http.Response, []byte, error) {
	signed, err := t.sign(req)
	if err != nil {
		return nil, nil, err
	}
	resp, err := t.base.RoundTrip(signed)
	if err != nil {
		return nil, nil, err
	}
	// SDKs quote the request in their errors, and a redirect can echo its query.
	resp.Request = req
	if location := resp.Header.Get("Location"); location != "" {
		resp.Header.Set("Location", t.scrubber.Replace(location))
	}
	if resp.StatusCode < http.StatusBadRequest {
		return resp, nil, nil
	}
	defer resp.Body.Close()
	// The status is the answer, even if its explanation is cut short.
	raw, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody))
	body := []byte(t.scrubber.Replace(string(raw)))
	resp.Body, resp.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return resp, body, nil
}

func (t *transport) sign(req *http.Request) (signed *http.Request, err error) {
	signed = req.Clone(req.Context())
	if req.GetBody != nil {
		if signed.Body, err = req.GetBody(); err != nil {
			return nil, err
		}
	}
	signed.Header.Set("User-Agent", "dejabug")
	return signed, t.Authorize(signed)
}

// Cause strips from an error the URL that http.Client adds, which after a
// redirect to a file host is signed.
func Cause(err error) error {
	wrapped, ok := errors.AsType[*url.Error](err)
	switch {
	case !ok:
		return err
	case strings.Contains(wrapped.Err.Error(), "parse Location header"):
		// This error has no type, and quotes the address.
		return errors.New("the answer redirects to a malformed address")
	}
	return wrapped.Err
}

func newScrubber(secrets []string) *strings.Replacer {
	var pairs []string
	for _, s := range secrets {
		if s != "" {
			pairs = append(pairs, s, "REDACTED", url.QueryEscape(s), "REDACTED")
		}
	}
	return strings.NewReplacer(pairs...)
}

func origin(u *url.URL) string {
	usualPort := ":443"
	if u.Scheme == "http" {
		usualPort = ":80"
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
}

func isRead(req *http.Request) bool {
	return req.Method == http.MethodGet || req.Method == http.MethodHead
}
