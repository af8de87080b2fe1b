package download

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"syscall"

	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

func fail(cause finding.Cause, format string, args ...any) error {
	return &finding.Failure{Cause: cause, Detail: fmt.Sprintf(format, args...)}
}

func hasCause(err error, cause finding.Cause) bool {
	f, ok := errors.AsType[*finding.Failure](err)
	return ok && f.Cause == cause
}

func overLimit(limit config.Size) error {
	return fail(finding.OverLimit, "it is larger than the download limit of %s (limits.download)", limit)
}

// requestFailure explains a request that got no answer. It never quotes err,
// whose text may hold a signed URL.
func requestFailure(ctx context.Context, u *url.URL, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if f, ok := errors.AsType[*finding.Failure](err); ok {
		return f
	}
	host := u.Hostname()
	if e, ok := errors.AsType[*url.Error](err); ok {
		if last, err := url.Parse(e.URL); err == nil && last.Host != "" {
			host = last.Hostname()
		}
	}
	if e, ok := errors.AsType[*net.DNSError](err); ok && e.IsNotFound {
		return fail(finding.DeadLink, "the host %s is unknown%s", host, proxyNote())
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fail(finding.Unfetchable, "the certificate of %s is not trusted", host)
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return fail(finding.DeadLink, "%s does not speak https on that port", host)
	}
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return fail(finding.Temporary, "%s did not answer in time%s", host, proxyNote())
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return fail(finding.Temporary, "%s could not be reached: %v%s", host, errno, proxyNote())
	}
	return fail(finding.Temporary, "the connection to %s failed%s", host, proxyNote())
}

// proxyNote tells someone behind a proxy why a link that they can open failed.
func proxyNote() string {
	for _, name := range []string{"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"} {
		if os.Getenv(name) != "" {
			return " (downloads do not go through " + name + ")"
		}
	}
	return ""
}

// statusFailure explains an answer that is not the file. body is how it starts.
func statusFailure(u *url.URL, status int, body []byte) error {
	host := u.Hostname()
	switch {
	case status >= 500, status == http.StatusTooManyRequests, status == http.StatusRequestTimeout:
		return fail(finding.Temporary, "%s answered %d", host, status)
	case u.RawQuery != "" && bytes.Contains(body, []byte("<Error>")) && bytes.Contains(bytes.ToLower(body), []byte("expired")):
		return fail(finding.DeadLink, "the signed link to %s has expired", host)
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fail(finding.NeedsLogin, "%s answered %d", host, status)
	case status == http.StatusNotFound && host == "github.com" && link.ShapeOf(u) == link.Attachment:
		return fail(finding.DeadLink, "%s answered %d, as it also does for a private repository's files", host, status)
	}
	return fail(finding.DeadLink, "%s answered %d", host, status)
}
