package github_test

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
	"github.com/dejabug/dejabug/internal/testkit/trackertest"
)

func TestSearchGoesPastAThousand(t *testing.T) {
	// Checking this much traffic against the spec would take most of the suite's time.
	site, err := sites.Start("github", standin.NewWorld(start), sites.Options{})
	f := &fixture{Probe: trackertest.Probe{T: t, Site: site}}
	f.Must(err)
	defer site.Close()
	for range 1050 {
		site.World.Person("alice").File(standin.Bug{Title: "The update is stuck"})
	}
	f.Equal("listed", len(f.SearchAll(f.connect(), tracker.Query{})), 1050)
	f.Equal("found by a native query", len(f.SearchAll(f.connect(), tracker.Query{Native: "stuck"})), 1050)
}

func TestSearchLosesNothingWhileABulkEditIsRead(t *testing.T) {
	f := setUp(t, "github")
	f.World.AtOnce(func() {
		for range 249 {
			f.alice.File(standin.Bug{Title: "Imported"})
		}
	})
	// After each request, an issue leaves the first page, and all later ones move up.
	var closed atomic.Int32
	f.Intercept("GET /bugs/issues", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		site.ServeHTTP(w, r)
		f.alice.Close(f.number+int(closed.Add(1))-1, standin.Fixed)
	})
	found := map[string]bool{}
	for _, b := range f.SearchAll(f.connect(), tracker.Query{State: tracker.OnlyOpen, UpdatedSince: f.World.Now()}) {
		found[b.ID] = true
	}
	for _, b := range f.World.Bugs() {
		if !b.Closed() && !found[f.ID(b.Number)] {
			t.Errorf("%s was open throughout, and was not found", f.ID(b.Number))
		}
	}
}

func TestNativeSearch(t *testing.T) {
	f := setUp(t, "github-app")
	want := f.alice.File(standin.Bug{Title: "etcd is slow", Keywords: []string{"needs info"}})
	f.alice.File(standin.Bug{Title: "etcd is down"})
	f.alice.File(standin.Bug{Title: "etcd was slow", Keywords: []string{"needs info"}, Resolution: standin.Fixed})
	f.alice.File(standin.Bug{Title: "etcd elsewhere", Moved: true})

	found := f.SearchAll(f.connect(), tracker.Query{Native: "etcd", Keyword: "needs info", State: tracker.OnlyOpen, UpdatedSince: start})
	if len(found) != 1 || found[0].ID != f.ID(want) {
		t.Errorf("found %+v, want only %s", found, f.ID(want))
	}
	f.Equal("bugs outside the scope", len(f.SearchAll(f.connect(), tracker.Query{Native: "etcd repo:example/elsewhere"})), 0)

	f.Answer("GET /search/issues", http.StatusOK, `{"total_count": 0, "incomplete_results": true, "items": []}`)
	_, err := f.connect().Search(f.Context(), tracker.Query{Native: "etcd"}, "")
	f.Fails(err, nil, "may lack issues")
}

func TestCursors(t *testing.T) {
	f := setUp(t, "github")
	_, err := f.connect().Search(f.Context(), tracker.Query{}, "17")
	f.Fails(err, nil, "not a cursor")
	page, err := f.connect().Search(f.Context(), tracker.Query{}, "no/longer@2030-01-01T00:00:00Z")
	f.Must(err)
	f.Equal("bugs after a repository left the project", len(page.Bugs), 1)
}
