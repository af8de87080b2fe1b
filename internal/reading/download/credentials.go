package download

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// A Trust says how far a link may draw on the credentials. They reach files that
// the link's poster may have no right to see.
type Trust int

// The degrees of trust.
const (
	// Trusted links come from the team or the operator.
	Trusted Trust = iota
	// Vouched links are a stranger's that the team has approved. Approval covers the
	// address that they saw, and not another host that the stranger's redirects to.
	Vouched
	// Untrusted links get no credential.
	Untrusted
)

// HasCredentials reports whether trust makes any difference.
func (c *Client) HasCredentials() bool { return len(c.credentials) > 0 }

// Trusting returns a client for links that have the given trust. New's is Trusted.
func (c *Client) Trusting(trust Trust) *Client {
	limited := *c
	limited.trust = trust
	return &limited
}

// A signer adds the tokens of one visit hop by hop, so that none can follow a redirect.
type signer struct {
	client *Client

	mu sync.Mutex
	// strayed is set once a host that has no credential has redirected to another.
	strayed bool
	// withheld is the last host whose token was kept back.
	withheld string
}

func (s *signer) RoundTrip(req *http.Request) (*http.Response, error) {
	if token := s.tokenFor(req); token != "" {
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+token)
	}
	return s.client.transport.RoundTrip(req)
}

func (s *signer) tokenFor(req *http.Request) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if req.Response != nil {
		from := req.Response.Request.URL
		s.strayed = s.strayed || from.Host != req.URL.Host && s.client.token(from) == ""
	}
	token, trust := s.client.token(req.URL), s.client.trust
	if token != "" && (trust == Untrusted || trust == Vouched && s.strayed) {
		s.withheld = req.URL.Hostname()
		return ""
	}
	return token
}

// explain blames a refusal on the token that was kept back, if one was. Some hosts
// answer a stranger as if the file did not exist.
func (s *signer) explain(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.withheld == "" || !hasCause(err, finding.NeedsLogin) && !hasCause(err, finding.DeadLink):
		return err
	case s.strayed:
		return fail(finding.Unfetchable, "it redirects to %s, where Dejabug signs in only for a direct link", s.withheld)
	}
	return fail(finding.Unvouched, "Dejabug signs in to %s only for a link that the team posted or vouched for", s.withheld)
}

// token returns the secret that belongs to u's host and port, if any. A stranger
// chooses the scheme, so a token crosses the internet only under TLS.
func (c *Client) token(u *url.URL) string {
	standard := map[string]string{"http": "80", "https": "443"}[u.Scheme]
	host, port := u.Hostname(), cmp.Or(u.Port(), standard)
	if u.Scheme != "https" && !c.guard.allows(host, port) {
		return ""
	}
	for _, cred := range c.credentials {
		if h, p := splitHost(cred.Host); sameHost(h, host) && cmp.Or(p, standard) == port {
			return strings.TrimSpace(c.secrets(cred.TokenEnv))
		}
	}
	return ""
}
