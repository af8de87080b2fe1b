package trackertest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func TestTheBotKnowsItsComments(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		self, err := f.tracker.Self(f.Context())
		f.must(err)
		f.equal("self", self, f.user(standin.Bot))
		f.must(f.tracker.AddComment(f.Context(), f.site.ID(n), bug.Draft{Marker: "report/v1.a-b", Body: "Likely a duplicate.\n\nÜber 路由."}))
		f.bob.Comment(n, "Thanks.")

		ignore := cmpopts.IgnoreFields(bug.Comment{}, "ID", "URL", "Created", "Edited")
		got := f.read(n).Comments
		want := []bug.Comment{{Author: self, Marker: "report/v1.a-b", Body: "Likely a duplicate.\n\nÜber 路由."}, {Author: f.user("bob"), Body: "Thanks."}}
		f.equal("comments", got, want, ignore)
		if f.tracker.Capabilities().EditComments {
			want[0].Marker, want[0].Body = "report/v2", "A known problem."
			f.must(f.tracker.EditComment(f.Context(), f.site.ID(n), got[0].ID, bug.Draft{Marker: want[0].Marker, Body: want[0].Body}))
			f.equal("comments after an edit", f.read(n).Comments, want, ignore)
		}
	})
}

func TestTheLongestCommentFits(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		d := bug.Draft{Marker: strings.Repeat("m", 100), Body: strings.Repeat("é", f.tracker.Capabilities().CommentLimit)}
		f.must(f.tracker.AddComment(f.Context(), f.site.ID(n), d))
		if got := f.read(n).Comments[0]; got.Body != d.Body || got.Marker != d.Marker {
			f.Errorf("read back %d bytes of %d, and the marker %q", len(got.Body), len(d.Body), got.Marker)
		}
	})
}

func TestKeywordsChangeOneAtATime(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		id := f.read(n).ID
		f.bob.AddKeyword(n, blocker)
		for range 2 {
			f.must(f.tracker.AddKeyword(f.Context(), id, stale))
			f.equal("keywords", f.world.Bug(n).Keywords, []string{blocker, stale}, inAnyOrder)
		}
		for range 2 {
			f.must(f.tracker.RemoveKeyword(f.Context(), id, stale))
			f.equal("keywords", f.world.Bug(n).Keywords, []string{blocker})
		}
	})
}

func TestSetPriority(t *testing.T) {
	conform(t, func(f *fixture) {
		priorities := f.site.Project.Priorities
		n := f.alice.File(standin.Bug{Title: "Stuck", Priority: priorities[0], Keywords: []string{blocker}})
		f.equal("capability", f.tracker.Capabilities().Priority, true)
		for _, p := range []string{priorities[1], priorities[1], priorities[0]} {
			f.must(f.tracker.SetPriority(f.Context(), f.site.ID(n), p))
			f.equal("priority as read", f.read(n).Priority, p)
			f.equal("priority", f.world.Bug(n).Priority, p)
			f.equal("keywords", f.world.Bug(n).Keywords, []string{blocker})
		}
	})
}

func TestSetComponent(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.alice.File(standin.Bug{Title: "Stuck", Component: "Unknown", Keywords: []string{blocker}})
		router := "Networking / router"
		if f.site.Project.Bugzilla != nil && f.site.Flavor != "bugzilla-redhat" {
			router = "Networking"
		}
		offered, err := f.tracker.Components(f.Context(), f.site.ID(n))
		f.must(err)
		if !slices.Contains(offered, router) || slices.Contains(offered, "Retired") {
			f.Errorf("the components are %q", offered)
		}
		for _, c := range []string{router, router, "Etcd"} {
			f.must(f.tracker.SetComponent(f.Context(), f.site.ID(n), c))
			f.equal("component", f.world.Bug(n).Component, c)
			f.equal("components as read", f.read(n).Components, []string{c})
			f.equal("keywords", f.world.Bug(n).Keywords, []string{blocker})
		}
		f.is("a component that cannot exist",
			f.tracker.SetComponent(f.Context(), f.site.ID(n), strings.Repeat("x", 50)), tracker.ErrRefused)

		f.bob.SetComponent(n, "Unknown")
		b := f.read(n)
		f.equal("component as read", b.Component, "Unknown")
		f.equal("last change", b.History[len(b.History)-1], bug.Change{Field: bug.Component, By: f.user("bob"), From: "Etcd"},
			cmpopts.IgnoreFields(bug.Change{}, "At", "To"))
	})
}

func TestDoctorNoticesACatchAllThatDoesNotExist(t *testing.T) {
	conform(t, func(f *fixture) {
		f.file()
		failures := func(from ...string) (details []string) {
			f.site.Project.Route = config.Route{Feature: config.Feature{Write: true}, From: from}
			for _, c := range f.tracker.Diagnose(f.Context()) {
				if !c.OK {
					details = append(details, c.Detail)
				}
			}
			return details
		}
		f.equal("failures", failures("unknown", "none"), []string{})
		check.Contains(f, strings.Join(failures("Unknwon"), "\n"), "do not exist", "Unknwon") //nolint:misspell // A slip.
	})
}

func TestCloseStale(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		f.must(f.tracker.CloseStale(f.Context(), f.site.ID(n)))
		f.equal("resolution", f.world.Bug(n).Resolution, standin.WontFix)
		if b := f.read(n); !b.Closed || b.ClosedAt.IsZero() || b.Resolution == "" || b.DuplicateOf != "" {
			f.Errorf("read back %+v", b.Summary)
		}
	})
}

func TestCloseDuplicateFinishesWhatItStarted(t *testing.T) {
	conform(t, func(f *fixture) {
		for _, fault := range []standin.Fault{{Skip: 99}, {Applied: true}, {Skip: 1}, {Skip: 1, Applied: true}} {
			original, n := f.file(), f.file()
			target := f.summary(original)
			fault.Writes, fault.Status = true, 502
			f.world.Inject(fault)
			err := f.tracker.CloseDuplicate(f.Context(), f.site.ID(n), target)
			if struck := f.world.Heal() == 0; struck != (err != nil) {
				f.Errorf("with the fault %+v: got %v", fault, err)
			}
			f.must(f.tracker.CloseDuplicate(f.Context(), f.site.ID(n), target))

			b := f.world.Bug(n)
			f.equal("resolution and original", []any{b.Resolution, b.DuplicateOf}, []any{standin.Duplicate, original})
			f.equal("original as read", f.read(n).DuplicateOf, target.Key)
			f.equal("the original is closed", f.world.Bug(original).Closed(), false)
			f.equal("people's comments on the original", len(f.read(original).Comments), 0)
		}
	})
}
