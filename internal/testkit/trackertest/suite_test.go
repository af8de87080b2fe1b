package trackertest_test

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/bugzilla"
	"github.com/dejabug/dejabug/internal/running/tracker/github"
	"github.com/dejabug/dejabug/internal/running/tracker/jira"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
	"github.com/dejabug/dejabug/internal/testkit/trackertest"
	"github.com/dejabug/dejabug/internal/values/bug"
)

const (
	day   = 24 * time.Hour
	stale = "LifecycleStale"
	// blocker and stale are keywords that every site has defined.
	blocker = "UpgradeBlocker"
)

var start = time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)

// A fixture is one tracker, its stand-in, and two people.
type fixture struct {
	*testing.T
	tracker    tracker.Tracker
	site       *sites.Site
	world      *standin.World
	alice, bob standin.Person
}

// conform runs a story on every flavour of tracker.
func conform(t *testing.T, story func(*fixture)) {
	t.Parallel()
	for _, flavor := range sites.Flavors() {
		t.Run(flavor, func(t *testing.T) {
			t.Parallel()
			w := standin.NewWorld(start)
			f := &fixture{T: t, world: w, site: trackertest.Start(t, flavor, w), alice: w.Person("alice"), bob: w.Person("bob")}
			f.connect()
			story(f)
		})
	}
}

// connect makes a new client, as another process would.
func (f *fixture) connect() {
	f.Helper()
	var err error
	p, files := &f.site.Project, http.DefaultClient
	switch {
	case p.Jira != nil:
		f.tracker, err = jira.New(p, f.site.Secret, files, nil)
	case p.GitHub != nil:
		f.tracker, err = github.New(p, f.site.Secret, nil)
	case p.Bugzilla != nil:
		f.tracker, err = bugzilla.New(p, f.site.Secret, nil)
	}
	f.must(err)
}

// onGitHub is for the stories about what GitHub lacks: restrictions, clones
// and files of its own.
func (f *fixture) onGitHub() bool { return f.site.Project.GitHub != nil }

func (f *fixture) file() int {
	return f.alice.File(standin.Bug{Title: "The update is stuck", Description: "It has been for hours."})
}

func (f *fixture) read(number int) *bug.Bug {
	f.Helper()
	b, err := f.tracker.Bug(f.Context(), f.site.ID(number))
	f.must(err)
	return b
}

func (f *fixture) summary(number int) bug.Summary {
	f.Helper()
	s, err := f.tracker.Summary(f.Context(), f.site.Key(number))
	f.must(err)
	return s
}

func (f *fixture) user(login string) bug.User { return bug.User{ID: f.site.UserID(login)} }

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// equal compares users by ID alone.
func (f *fixture) equal(what string, got, want any, options ...cmp.Option) {
	f.Helper()
	options = append(options, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(bug.User{}, "Name", "Bot"))
	if diff := cmp.Diff(want, got, options...); diff != "" {
		f.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (f *fixture) is(what string, err, want error) {
	f.Helper()
	if !errors.Is(err, want) {
		f.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func (f *fixture) retryable(what string, err error) {
	f.Helper()
	if err == nil || errors.Is(err, tracker.ErrGone) || errors.Is(err, tracker.ErrOutOfScope) || errors.Is(err, tracker.ErrRefused) {
		f.Errorf("%s: got %v, want an error that is worth a retry", what, err)
	}
}

var inAnyOrder = cmpopts.SortSlices(func(a, b string) bool { return a < b })
