// Package trackertest starts stand-in trackers for tests. Its own tests are the
// conformance suite, which holds every tracker to the same behaviour.
package trackertest

import (
	"path/filepath"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
)

// Start serves a World until the test ends. A webhook that is not accepted fails
// the test, and so does traffic that breaks an OpenAPI spec, where ../shared has those.
func Start(tb testing.TB, flavor string, w *standin.World) *sites.Site {
	tb.Helper()
	o := sites.Options{Problem: func(err error) { tb.Error(err) }}
	if dir, ok := sharedtest.Dir(); ok {
		o.Specs = filepath.Join(dir, "contracts", "specs")
	}
	site, err := sites.Start(flavor, w, o)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(site.Close)
	return site
}
