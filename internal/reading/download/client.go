// Package download turns a link from a bug into the bytes of a must-gather.
//
// People link to pages rather than files, so each kind of host has its own way to
// the archive. And links come from strangers, so every connection is checked, every
// stream is bounded, and an error is a [finding.Failure] that is safe to publish.
package download

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const maxRedirects = 10

// A Client downloads under one configuration. It is safe for concurrent use.
type Client struct {
	guard       guard
	transport   *http.Transport
	credentials []config.Credential
	secrets     config.Secrets
	trust       Trust
	limit       config.Size
	idle        time.Duration
}

// An Option changes how a Client reaches the network. None turns a check off.
type Option func(*Client)

// WithResolver replaces DNS.
func WithResolver(lookup func(ctx context.Context, host string) ([]netip.Addr, error)) Option {
	return func(c *Client) { c.guard.lookup = lookup }
}

// WithDialer replaces the dialer. It is given only addresses that passed the check.
func WithDialer(dial func(ctx context.Context, network, address string) (net.Conn, error)) Option {
	return func(c *Client) { c.guard.dial = dial }
}

// WithTLS replaces the TLS configuration.
func WithTLS(cfg *tls.Config) Option {
	return func(c *Client) { c.transport.TLSClientConfig = cfg.Clone() }
}

// New returns a Client. secrets may be nil if d has no credentials.
func New(d config.Downloads, l config.Limits, secrets config.Secrets, options ...Option) *Client {
	defaults := config.DefaultLimits()
	c := &Client{
		guard:       guard{allowed: d.AllowHosts, lookup: lookup, dial: new(net.Dialer).DialContext},
		credentials: d.Credentials,
		secrets:     secrets,
		limit:       cmp.Or(l.Download, defaults.Download),
		idle:        cmp.Or(l.DownloadIdle, defaults.DownloadIdle).Std(),
	}
	c.transport = &http.Transport{
		// A proxy would pick the address itself, out of the guard's sight.
		Proxy:       nil,
		DialContext: c.guard.connect,
		// Sizes and ranges must count the bytes that the server sends.
		DisableCompression:     true,
		TLSHandshakeTimeout:    c.idle,
		ResponseHeaderTimeout:  c.idle,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: 256 << 10,
	}
	for _, option := range options {
		option(c)
	}
	return c
}

// HTTP returns a client that keeps to the rules on addresses and redirects, and
// adds no credentials. As with any [http.Client], its errors quote the whole URL.
func (c *Client) HTTP() *http.Client {
	return &http.Client{Transport: c.transport, CheckRedirect: checkRedirect}
}

func checkRedirect(req *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return fail(finding.DeadLink, "%s redirects without end", req.URL.Hostname())
	}
	// Go would hand a signed URL on as the Referer, and credentials on to a
	// subdomain, another port or plain http.
	req.Header.Del("Referer")
	if first := via[0].URL; req.URL.Scheme != first.Scheme || req.URL.Host != first.Host {
		for name := range req.Header {
			if !slices.Contains([]string{"Accept", "Accept-Encoding", "If-Range", "Range", "User-Agent"}, name) {
				delete(req.Header, name)
			}
		}
	}
	return checkScheme(req.URL)
}

func checkScheme(u *url.URL) error {
	if u.Scheme != "http" && u.Scheme != "https" {
		return fail(finding.NotAllowed, "only http and https links are followed, and this leads to %s", u.Scheme)
	}
	return nil
}
