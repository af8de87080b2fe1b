package github_test

import (
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker/github"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/trackertest"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// These tests cover what is GitHub's alone. The conformance suite has the rest.

var start = time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)

// A fixture is a stand-in with one issue.
type fixture struct {
	trackertest.Probe
	alice  standin.Person
	number int
	id     string
}

func setUp(t *testing.T, flavor string) *fixture {
	site := trackertest.Start(t, flavor, standin.NewWorld(start))
	alice := site.World.Person("alice")
	n := alice.File(standin.Bug{Title: "The update is stuck"})
	return &fixture{trackertest.Probe{T: t, Site: site, API: &site.Project.GitHub.APIURL}, alice, n, site.ID(n)}
}

func (f *fixture) connect() *github.Tracker {
	f.Helper()
	t, err := github.New(&f.Project, f.Secret, nil)
	f.Must(err)
	return t
}

func (f *fixture) read() *bug.Bug {
	f.Helper()
	b, err := f.connect().Bug(f.Context(), f.id)
	f.Must(err)
	return b
}

func person(login string) bug.User { return bug.User{ID: login, Name: login} }
