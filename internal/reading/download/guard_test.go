package download_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const public = "203.0.113.1"

// A network sends every connection to one loopback server, whatever its address,
// and notes what was asked of it.
type network struct {
	server *httptest.Server
	// names has the addresses of a host, apart from those that are simply public.
	names map[string]string

	mu       sync.Mutex
	dialled  []string
	requests []*http.Request
}

// newNetwork serves the archive, or redirects to the parameter "to".
func newNetwork(t *testing.T, names map[string]string, start func(http.Handler) *httptest.Server) *network {
	n := &network{names: names}
	n.server = start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n.mu.Lock()
		n.requests = append(n.requests, r.Clone(r.Context()))
		n.mu.Unlock()
		if to := r.FormValue("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		_, _ = w.Write(archive)
	}))
	t.Cleanup(n.server.Close)
	return n
}

func (n *network) client(d config.Downloads, options ...download.Option) *download.Client {
	return download.New(d, config.DefaultLimits(), func(name string) string { return "value of " + name }, append(options,
		download.WithResolver(func(_ context.Context, host string) (addrs []netip.Addr, _ error) {
			answer, ok := n.names[host]
			if !ok {
				answer = public
			}
			for addr := range strings.FieldsSeq(answer) {
				addrs = append(addrs, netip.MustParseAddr(addr))
			}
			return addrs, nil
		}),
		download.WithDialer(func(_ context.Context, _, address string) (net.Conn, error) {
			n.mu.Lock()
			defer n.mu.Unlock()
			n.dialled = append(n.dialled, address)
			return net.Dial("tcp", n.server.Listener.Addr().String())
		}))...)
}

func (n *network) wantDialled(t *testing.T, want ...string) {
	t.Helper()
	n.mu.Lock()
	defer n.mu.Unlock()
	if diff := cmp.Diff(want, n.dialled); diff != "" {
		t.Errorf("connections: %s", diff)
	}
}

func (n *network) wantHeader(t *testing.T, name string, want ...string) {
	t.Helper()
	n.mu.Lock()
	defer n.mu.Unlock()
	var got []string
	for _, r := range n.requests {
		got = append(got, r.Header.Get(name))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s, request by request: %s", name, diff)
	}
}

func TestInternalAddressesAreRefusedBeforeAnyConnection(t *testing.T) {
	for addr := range strings.FieldsSeq(`127.0.0.1 127.8.8.8 10.0.0.1 172.16.0.1 192.168.0.1 169.254.0.1 100.64.0.1
		0.0.0.0 0.1.2.3 224.0.0.1 255.255.255.255 198.18.0.1 :: ::1 fd00::1 fe80::1 fec0::1 ff02::1
		::ffff:127.0.0.1 ::ffff:100.64.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1`) {
		t.Run(addr, func(t *testing.T) {
			n := newNetwork(t, map[string]string{"inner.test": addr, "both.test": public + " " + addr}, httptest.NewServer)
			c := n.client(config.Downloads{})
			links := []string{"http://" + net.JoinHostPort(addr, "80") + "/a?sig=1", "https://inner.test/a", "http://both.test/a"}
			for _, u := range links {
				_, err := get(t, c, u)
				wantFailure(t, err, finding.NotAllowed, "downloads.allowHosts")
			}
			n.wantDialled(t)

			_, err := get(t, c, "http://outer.test/?to="+links[0])
			wantFailure(t, err, finding.NotAllowed, "downloads.allowHosts")
			n.wantDialled(t, public+":80")
		})
	}
}

func TestPublicAddressesAreDialledAsChecked(t *testing.T) {
	for addr, want := range map[string]string{
		"::ffff:" + public:   public + ":80",
		"2001:db8::1":        "[2001:db8::1]:80",
		"64:ff9b::" + public: "[64:ff9b::cb00:7101]:80",
	} {
		n := newNetwork(t, map[string]string{"outer.test": addr}, httptest.NewServer)
		wantArchive(t, n.client(config.Downloads{}), "http://outer.test/a")
		n.wantDialled(t, want)
	}
}

func TestAllowHosts(t *testing.T) {
	names := map[string]string{"files.test": "10.0.0.1", "a.files.test": "10.0.0.1", "port.test": "10.0.0.2"}
	c := newNetwork(t, names, httptest.NewServer).client(config.Downloads{AllowHosts: []string{"Files.Test", "port.test:8080", "::1"}})
	for _, u := range []string{"http://files.test/a", "http://files.test:81/a", "http://port.test:8080/a", "http://[::1]:81/a"} {
		wantArchive(t, c, u)
	}
	for _, u := range []string{"http://a.files.test/a", "http://port.test/a", "http://10.0.0.1/a", "http://files.test/?to=http://port.test/a"} {
		_, err := get(t, c, u)
		wantFailure(t, err, finding.NotAllowed, "private network")
	}
}

func TestProxyIsNotUsed(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "http://proxy.test:3128")
	t.Setenv("HTTP_PROXY", "http://proxy.test:3128")
	n := newNetwork(t, map[string]string{"inner.test": "10.0.0.1", "unknown.test": ""}, httptest.NewServer)
	_, err := get(t, n.client(config.Downloads{}), "http://inner.test/a")
	wantFailure(t, err, finding.NotAllowed, "inner.test")
	_, err = get(t, n.client(config.Downloads{}), "http://unknown.test/a")
	wantFailure(t, err, finding.DeadLink, "do not go through HTTPS_PROXY")
	n.wantDialled(t)
}

func TestRedirectToAnotherScheme(t *testing.T) {
	_, err := get(t, newNetwork(t, nil, httptest.NewServer).client(config.Downloads{}), "http://outer.test/?to=ftp://outer.test/a")
	wantFailure(t, err, finding.NotAllowed, "ftp")
}

var credentials = config.Downloads{Credentials: []config.Credential{{Host: "example.com", TokenEnv: "FILES"}}}

func TestCredentialsStayWithTheirHost(t *testing.T) {
	for _, other := range []string{"other.test", "sub.example.com", "example.com:8443"} {
		n := newNetwork(t, nil, httptest.NewTLSServer)
		trust := n.server.Client().Transport.(*http.Transport).TLSClientConfig
		trust.ServerName = "example.com"
		c := n.client(credentials, download.WithTLS(trust))
		wantArchive(t, c, "https://example.com/?to=https://"+other+"/?to=https://example.com/a")
		n.wantHeader(t, "Authorization", "Bearer value of FILES", "", "Bearer value of FILES")
		n.wantHeader(t, "Referer", "", "", "")
	}
}

func TestCredentialsNeedTLS(t *testing.T) {
	n := newNetwork(t, nil, httptest.NewServer)
	wantArchive(t, n.client(credentials), "http://example.com/a")
	n.wantHeader(t, "Authorization", "")
}

func TestPasswordInALinkStaysWithItsHost(t *testing.T) {
	n := newNetwork(t, nil, httptest.NewServer)
	wantArchive(t, n.client(config.Downloads{}), "http://a:b@outer.test/?to=http://sub.outer.test/a")
	n.wantHeader(t, "Authorization", "Basic YTpi", "")
}

func TestUntrustedCertificate(t *testing.T) {
	_, err := get(t, newNetwork(t, nil, httptest.NewTLSServer).client(config.Downloads{}), "https://example.com/a?sig=1")
	wantFailure(t, err, finding.Unfetchable, "certificate")
}

func TestHTTPIsGuardedToo(t *testing.T) {
	n := newNetwork(t, map[string]string{"inner.test": "10.0.0.1"}, httptest.NewServer)
	req := httptest.NewRequest(http.MethodGet, "http://example.com/?to=http://example.com:81/?to=http://inner.test/", nil)
	req.RequestURI = ""
	req.Header.Set("X-Bugzilla-Api-Key", "a")
	resp, err := n.client(credentials).HTTP().Do(req)
	if err == nil {
		resp.Body.Close()
	}
	if f, ok := errors.AsType[*finding.Failure](err); !ok || f.Cause != finding.NotAllowed {
		t.Errorf("got %v", err)
	}
	n.wantHeader(t, "X-Bugzilla-Api-Key", "a", "")
}
