// Package downloadtest imitates the places where people put must-gathers, on
// loopback, so that a test can follow real links without leaving the machine.
package downloadtest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/download"
)

// A Shape is one way in which people link to an archive.
type Shape struct {
	Name string
	// URLs has several entries for a split archive.
	URLs []string
}

const (
	job    = "ci-results/logs/periodic-e2e-aws/1875681394676207616"
	gather = job + "/artifacts/e2e/gather-must-gather/artifacts/must-gather.tar"
	oldJob = "old-results/logs/launch-aws/1275681394676207617"
)

// Shapes lists links that all lead to the archive given to [Serve].
var Shapes = []Shape{
	{"plain", []string{"https://files.example.com/must-gather.tar.gz"}},
	{"short link", []string{"https://short.example.com/must-gather"}},
	{"drive", []string{"https://drive.google.com/file/d/small/view?usp=sharing"}},
	{"drive, with an account", []string{"https://drive.google.com/file/u/0/d/small/edit"}},
	{"drive, open", []string{"https://drive.google.com/open?id=small"}},
	{"drive, resource key", []string{"https://drive.google.com/uc?id=keyed&resourcekey=0-k"}},
	{"drive, large file", []string{"https://drive.google.com/file/d/large/view"}},
	{"dropbox", []string{"https://www.dropbox.com/scl/fi/x1/must-gather.tar.gz?rlkey=k1&dl=0"}},
	{"dropbox, old", []string{"https://www.dropbox.com/s/x1/must-gather.tar.gz"}},
	{"prow", []string{"https://prow.ci.openshift.org/view/gs/" + job + "#1:build-log.txt%3A12"}},
	{"prow, old", []string{"https://deck-ci.apps.ci.l2s4.p1.openshiftapps.com/view/gcs/" + oldJob}},
	{"gcsweb, file", []string{"https://gcsweb-ci.apps.ci.l2s4.p1.openshiftapps.com/gcs/" + gather}},
	{"gcsweb, folder", []string{"https://gcs.ci.openshift.org/gcs/" + job + "/artifacts/"}},
	{"gcs", []string{"https://storage.googleapis.com/" + gather}},
	{"gcs, folder", []string{"https://storage.googleapis.com/" + job}},
	{"gcs, gs", []string{"gs://" + gather}},
	{"s3, signed", []string{"https://cases.s3.amazonaws.com/must-gather.tar.gz?" + signature}},
	{"s3, public", []string{"s3://open/must-gather.tar.gz"}},
	{"github", []string{"https://github.com/user-attachments/files/12/must-gather.tar.gz"}},
	{"github, old", []string{"https://github.com/okd-project/okd/files/12/must-gather.tar.gz"}},
	{"jira", []string{"https://jira.example.com/secure/attachment/12/must-gather.tar.gz"}},
	{"bugzilla", []string{"https://bugzilla.example.com/attachment.cgi?id=12&action=edit"}},
	{"listing", []string{"https://files.example.com/must-gathers"}},
	{"listing of parts", []string{"https://files.example.com/must-gather-parts/"}},
	{"parts", []string{
		"https://files.example.com/must-gather-parts/mg.tar.gz.partac",
		"https://files.example.com/must-gather-parts/mg.tar.gz.partaa",
		"https://files.example.com/must-gather-parts/mg.tar.gz.partab",
	}},
}

// Serve starts the hosts, and returns the options that make a client reach them
// and nothing else. A name that ends in ".invalid" is unknown.
func Serve(tb testing.TB, archive []byte) []download.Option {
	tb.Helper()
	return ServeAll(tb, sites(archive))
}

// ServeAll is Serve with one handler in the place of every host.
func ServeAll(tb testing.TB, h http.Handler) []download.Option {
	tb.Helper()
	server := httptest.NewTLSServer(h)
	tb.Cleanup(server.Close)
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return []download.Option{
		download.WithTLS(&tls.Config{RootCAs: roots, ServerName: server.Certificate().DNSNames[0]}),
		download.WithResolver(func(_ context.Context, host string) ([]netip.Addr, error) {
			if strings.HasSuffix(host, ".invalid") {
				return nil, &net.DNSError{Name: host, IsNotFound: true}
			}
			return []netip.Addr{netip.MustParseAddr("203.0.113.1")}, nil
		}),
		download.WithDialer(func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		}),
	}
}
