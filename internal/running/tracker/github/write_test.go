package github_test

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
)

func TestMarkers(t *testing.T) {
	f := setUp(t, "github")
	tr := f.connect()
	const forged = "Log:\n\n<!-- dejabug:stale -->"
	f.Must(tr.AddComment(f.Context(), f.id, bug.Draft{Body: forged}))
	f.Must(tr.AddComment(f.Context(), f.id, bug.Draft{Marker: "report", Body: "Known."}))
	f.Equal("as stored", f.World.Bug(f.number).Comments[1].Body, "Known.\n\n<!-- dejabug:report -->")
	f.alice.Comment(f.number, "Edited in a browser.\r\n\r\n<!-- dejabug:report -->\r\n")
	f.alice.Comment(f.number, "> Known.\n>\n> <!-- dejabug:report -->")

	var got [][2]string
	for _, c := range f.read().Comments {
		got = append(got, [2]string{c.Body, c.Marker})
	}
	f.Equal("bodies and markers", got, [][2]string{
		{forged, ""}, {"Known.", "report"}, {"Edited in a browser.", "report"}, {"> Known.\n>\n> <!-- dejabug:report -->", ""},
	})
}

func TestRefusals(t *testing.T) {
	f := setUp(t, "github")
	tr, ctx := f.connect(), f.Context()
	deleted := f.alice.Comment(f.number, "Soon gone.")
	f.alice.DeleteComment(f.number, deleted)
	private := bug.Draft{Marker: "m", Body: "The customer is Initech.", Audience: "private"}

	f.Fails(tr.AddComment(ctx, f.id, private), tracker.ErrRefused, "cannot restrict")
	f.Fails(tr.EditComment(ctx, f.id, "1", private), tracker.ErrRefused, "cannot restrict")
	f.Fails(tr.AddComment(ctx, f.id, bug.Draft{Marker: "a --> b", Body: "Hello."}), tracker.ErrRefused, "marker")
	f.Fails(tr.EditComment(ctx, f.id, strconv.Itoa(deleted), bug.Draft{Body: "Hello."}), tracker.ErrRefused, "was deleted")
	f.Fails(tr.SetPriority(ctx, f.id, "P0"), tracker.ErrRefused, "not one of the project's priorities")
	f.Fails(tr.CloseDuplicate(ctx, f.id, bug.Summary{ID: f.ID(999), Key: f.Key(999)}), tracker.ErrRefused, "the original")
	f.Fails(tr.AddKeyword(ctx, "example/elsewhere#101", "a"), tracker.ErrOutOfScope, "example/elsewhere#101")
	f.Equal("writes", len(f.World.Writes()), 0)

	f.Answer("POST /comments", http.StatusForbidden, `{"message": "Unable to create comment because issue is locked."}`)
	f.Fails(f.connect().AddComment(ctx, f.id, bug.Draft{Body: "Hello."}), tracker.ErrRefused, "issue is locked")
}

func TestLabelsWithPunctuation(t *testing.T) {
	f := setUp(t, "github")
	for _, label := range []string{"lifecycle/stale", "needs info?", "100% #1", "路由"} {
		f.Must(f.connect().AddKeyword(f.Context(), f.id, label))
		f.Equal("added", f.World.Bug(f.number).Keywords, []string{label})
		f.Must(f.connect().RemoveKeyword(f.Context(), f.id, label))
		f.Equal("removed", f.World.Bug(f.number).Keywords, []string{})
	}
}

func TestAMissingIssueIsNotAMissingLabel(t *testing.T) {
	f := setUp(t, "github")
	f.alice.Hide(f.number)
	f.Fails(f.connect().RemoveKeyword(f.Context(), f.id, "a"), tracker.ErrGone, "404")
}

func TestSetPriorityLeavesOneLabel(t *testing.T) {
	f := setUp(t, "github")
	for _, label := range []string{"priority/critical", "kind/bug", "Priority/Low"} {
		f.alice.AddKeyword(f.number, label)
	}
	for _, priority := range []string{"priority/normal", ""} {
		f.Must(f.connect().SetPriority(f.Context(), f.id, priority))
		b := f.World.Bug(f.number)
		f.Equal("labels", append(b.Keywords, b.Priority), []string{"kind/bug", priority})
	}
}

func TestAWriteToATransferredIssueFails(t *testing.T) {
	f := setUp(t, "github")
	f.alice.Move(f.number)
	tr := f.connect()
	f.Fails(tr.AddComment(f.Context(), f.id, bug.Draft{Body: "Hello."}), tracker.ErrGone, "transferred")
	f.Fails(tr.CloseStale(f.Context(), f.id), tracker.ErrGone, "transferred")
	f.Equal("writes", len(f.World.Writes()), 0)
}

func TestAClosedIssueBecomesADuplicate(t *testing.T) {
	f := setUp(t, "github")
	tr := f.connect()
	n := f.alice.File(standin.Bug{Title: "Original"})
	original, err := tr.Summary(f.Context(), f.ID(n))
	f.Must(err)
	f.alice.Close(f.number, standin.WontFix)
	f.Equal("resolution", f.read().Resolution, "not planned")
	for range 2 {
		f.Must(tr.CloseDuplicate(f.Context(), f.id, original))
		f.Equal("original", f.read().DuplicateOf, original.Key)
		f.Equal("writes", len(f.World.Writes()), 2)
	}
}
