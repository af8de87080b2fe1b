package trackertest_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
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
