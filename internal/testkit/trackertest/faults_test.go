package trackertest_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// moment is sent as "Retry-After: 0".
const moment = time.Millisecond

// The suite passes without the specs, but then checks less. This says so.
func TestTrafficIsCheckedAgainstTheSpecs(t *testing.T) {
	sharedtest.Path(t, "contracts/specs")
}

func TestReadsSurviveHiccups(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		f.read(n)
		for _, fault := range []standin.Fault{{}, {Status: 502}, {Status: 429, RetryAfter: moment}} {
			f.world.Inject(fault)
			f.equal("title", f.read(n).Title, "The update is stuck")
			f.equal("unused faults", f.world.Heal(), 0)
		}
	})
}

func TestAnOutageIsNoVerdictOnABug(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		f.read(n)
		before := f.world.Requests()
		f.read(n)
		for skip := range f.world.Requests() - before {
			f.world.Inject(standin.Fault{Status: 503, RetryAfter: time.Hour, Skip: skip})
			_, err := f.tracker.Bug(f.Context(), f.site.ID(n))
			f.retryable("Bug", err)
			f.world.Heal()
		}
	})
}

func TestLongRateLimitsAreHandedBack(t *testing.T) {
	conform(t, func(f *fixture) {
		id := f.read(f.file()).ID
		for what, call := range map[string]func() error{
			"Bug":        func() error { _, err := f.tracker.Bug(f.Context(), id); return err },
			"Search":     func() error { _, err := f.tracker.Search(f.Context(), tracker.Query{}, ""); return err },
			"AddComment": func() error { return f.tracker.AddComment(f.Context(), id, bug.Draft{Marker: "m", Body: "Hello."}) },
		} {
			f.world.Inject(standin.Fault{Status: 429, RetryAfter: 10 * time.Minute})
			var busy interface{ RetryAfter() time.Duration }
			if err := call(); !errors.As(err, &busy) || busy.RetryAfter() != 10*time.Minute {
				f.Errorf("%s: got %v, want to be told to wait 10 minutes", what, err)
			}
		}
	})
}

func TestAWriteIsRepeatedOnlyIfItWasTurnedAway(t *testing.T) {
	conform(t, func(f *fixture) {
		for _, c := range []struct {
			fault    standin.Fault
			comments int
			succeeds bool
		}{
			{standin.Fault{Applied: true}, 1, false},
			{standin.Fault{Applied: true, Status: 504}, 1, false},
			{standin.Fault{Applied: true, Status: 503, RetryAfter: moment}, 1, false},
			{standin.Fault{Status: 500}, 0, false},
			{standin.Fault{Status: 429, RetryAfter: moment}, 1, true},
		} {
			n := f.file()
			id := f.read(n).ID
			c.fault.Writes = true
			f.world.Inject(c.fault)
			if err := f.tracker.AddComment(f.Context(), id, bug.Draft{Marker: "m", Body: "Hello."}); c.succeeds {
				f.must(err)
			} else {
				f.retryable("AddComment", err)
			}
			f.equal("comments", len(f.world.Bug(n).Comments), c.comments)
		}
	})
}

func TestABadTokenIsNeitherAMissingBugNorShown(t *testing.T) {
	conform(t, func(f *fixture) {
		if g := f.site.Project.GitHub; g != nil && g.AppID != 0 {
			f.Skip("an App has a key, not a token")
		}
		const expired = "an-expired+token"
		id := f.site.ID(f.file())
		for name := range f.site.Secrets {
			f.site.Secrets[name] = expired
		}
		f.connect()
		_, readErr := f.tracker.Bug(f.Context(), id)
		_, searchErr := f.tracker.Search(f.Context(), tracker.Query{}, "")
		writeErr := f.tracker.AddComment(f.Context(), id, bug.Draft{Marker: "m", Body: "Hello."})
		for what, err := range map[string]error{"Bug": readErr, "Search": searchErr, "AddComment": writeErr} {
			f.retryable(what, err)
			if err != nil && strings.Contains(err.Error(), "an-expired") {
				f.Errorf("%s shows the token: %v", what, err)
			}
		}
		if checkups := f.tracker.Diagnose(f.Context()); !slices.ContainsFunc(checkups, func(c tracker.Checkup) bool { return !c.OK && c.Fix != "" }) {
			f.Errorf("no checkup fails with a fix: %+v", checkups)
		}
	})
}

func TestASoundSetUpPassesItsCheckups(t *testing.T) {
	conform(t, func(f *fixture) {
		f.file()
		p := &f.site.Project
		for _, feature := range []*config.Feature{&p.Report.Feature, &p.Commands.Feature, &p.Stale.Feature, &p.UpgradeBlocker.Feature, &p.TriageLabel} {
			feature.Write = true
		}
		p.Stale.Close = true
		f.connect()
		checkups := f.tracker.Diagnose(f.Context())
		if len(checkups) == 0 {
			f.Error("nothing was checked")
		}
		for _, c := range checkups {
			if !c.OK || c.Subject == "" {
				f.Errorf("%+v", c)
			}
		}
		f.equal("writes", len(f.world.Writes()), 0)
	})
}
