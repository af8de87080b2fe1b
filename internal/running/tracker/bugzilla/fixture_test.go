package bugzilla_test

import (
	"os"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker/bugzilla"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/trackertest"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// These tests cover what is Bugzilla's alone. The conformance suite has the rest.

const (
	upstream = "bugzilla"
	mozilla  = "bugzilla-mozilla"
	redHat   = "bugzilla-redhat"

	// stale is a whiteboard word on the stand-in, and blocker a keyword.
	stale   = "LifecycleStale"
	blocker = "UpgradeBlocker"

	// number and id are those of the bug that every fixture has.
	number = standin.FirstNumber
	id     = "101"
)

type fixture struct {
	trackertest.Probe
	alice standin.Person
}

func setUp(t *testing.T, flavor string) *fixture {
	w := standin.NewWorld(at("2026-03-02T09:00:00Z"))
	w.Person("alice").File(standin.Bug{Title: "The update is stuck", Description: "For hours."})
	site := trackertest.Start(t, flavor, w)
	return &fixture{trackertest.Probe{T: t, Site: site, API: &site.Project.Bugzilla.URL}, w.Person("alice")}
}

func (f *fixture) connect() *bugzilla.Tracker {
	f.Helper()
	t, err := bugzilla.New(&f.Project, f.Secret, nil)
	f.Must(err)
	return t
}

func (f *fixture) read(id string) *bug.Bug {
	f.Helper()
	b, err := f.connect().Bug(f.Context(), id)
	f.Must(err)
	return b
}

func (f *fixture) recording(name string) string {
	f.Helper()
	data, err := os.ReadFile(sharedtest.Path(f, "contracts/payloads/"+name))
	f.Must(err)
	return string(data)
}

func person(name string) bug.User {
	return bug.User{ID: name + "@example.com", Name: name + "@example.com"}
}

func at(stamp string) time.Time {
	t, err := time.Parse(time.RFC3339, stamp)
	if err != nil {
		panic(err)
	}
	return t
}
