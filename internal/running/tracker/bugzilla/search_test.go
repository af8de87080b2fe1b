package bugzilla_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func (f *fixture) found(q tracker.Query) []string {
	f.Helper()
	var ids []string
	for _, b := range f.SearchAll(f.connect(), q) {
		ids = append(ids, b.ID)
	}
	return ids
}

// capPages has the site serve at most two bugs at a time, as its max_search_results can.
func (f *fixture) capPages() {
	f.Intercept("GET /rest/bug", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		query := r.URL.Query()
		query.Set("limit", "2")
		r.URL.RawQuery = query.Encode()
		site.ServeHTTP(w, r)
	})
}

func TestASilentCapLosesNothing(t *testing.T) {
	f := setUp(t, redHat)
	for range 4 {
		f.alice.File(standin.Bug{Title: "A backport", ClonedFrom: number})
	}
	f.capPages()
	f.Equal("bugs found", f.found(tracker.Query{}), []string{"101", "102", "103", "104", "105"})
	f.Equal("clones", f.read(id).Clones, []string{"102", "103", "104", "105"})

	first, err := f.connect().Search(f.Context(), tracker.Query{}, "")
	f.Must(err)
	second, err := f.connect().Search(f.Context(), tracker.Query{}, first.Next)
	f.Must(err)
	f.Equal("totals", []int{first.Total, second.Total}, []int{5, 5})
}

func TestNativeQueries(t *testing.T) {
	f := setUp(t, upstream)
	f.alice.File(standin.Bug{Title: "etcd is slow"})
	f.alice.File(standin.Bug{Title: "The router is down", Resolution: standin.Fixed})
	f.alice.File(standin.Bug{Title: "etcd is elsewhere", Moved: true})
	const either = "j_top=OR&f3=short_desc&o3=substring&v3=etcd&f7=short_desc&o7=substring&v7=router&offset=9&order=Importance"
	for native, want := range map[string][]string{
		either:                                          {"102", "103"},
		f.URL + "/buglist.cgi?" + either:                {"102", "103"},
		"resolution=FIXED":                              {"103"},
		"product=Elsewhere&product=OpenShift":           {"101", "102", "103"},
		"f1=short_desc&o1=substring&v1=etcd&n1=1&v2=up": {"101", "103"},
	} {
		f.Equal(native, f.found(tracker.Query{Native: native, UpdatedSince: at("2026-01-01T00:00:00Z")}), want)
	}
	f.Equal("a status against the state", f.found(tracker.Query{Native: "bug_status=RESOLVED", State: tracker.OnlyOpen}), []string{})

	for native, want := range map[string]string{"quicksearch=etcd": "advanced search", "a=%zz": "not a query string", "etcd is slow": "not a query string"} {
		_, err := f.connect().Search(f.Context(), tracker.Query{Native: native}, "")
		f.Fails(err, nil, want)
	}
	_, err := f.connect().Search(f.Context(), tracker.Query{}, "next")
	f.Fails(err, nil, "not a cursor")
}

func TestMozillasReplicasMayLag(t *testing.T) {
	for flavor, want := range map[string][]string{mozilla: {id}, upstream: nil} {
		f := setUp(t, flavor)
		f.Equal(flavor, f.found(tracker.Query{UpdatedSince: f.World.Now().Add(5 * time.Minute)}), want)
	}
}

func TestABugThatIsHiddenDuringASearch(t *testing.T) {
	f := setUp(t, upstream)
	f.alice.File(standin.Bug{Title: "Another", Description: "Since Monday."})
	f.Intercept("GET /comment", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		f.alice.Hide(number)
		site.ServeHTTP(w, r)
	})
	bugs := f.SearchAll(f.connect(), tracker.Query{})
	if len(bugs) != 1 || bugs[0].Description != "Since Monday." {
		t.Errorf("found %+v, want only the other bug", bugs)
	}
}
