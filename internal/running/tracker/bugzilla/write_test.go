package bugzilla_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/bugzillasite"
	"github.com/dejabug/dejabug/internal/values/bug"
)

func (f *fixture) whiteboard() string {
	b := f.World.Bug(number)
	return strings.Join(append(b.Fields[bugzillasite.Whiteboard], b.Keywords...), " ")
}

func TestCommentsAreNeverMarkdownAndEndInTheirMarker(t *testing.T) {
	f := setUp(t, mozilla)
	const body = "Log:  \n\n[dejabug stale]"
	for _, marker := range []string{"report", ""} {
		f.Must(f.connect().AddComment(f.Context(), id, bug.Draft{Marker: marker, Body: body}))
	}
	stored := f.World.Bug(number).Comments[0]
	f.Equal("as stored", []string{stored.Body, stored.Properties["markdown"]}, []string{body + "\n\n[dejabug report]", "false"})
	f.Equal("as read", f.read(id).Comments, []bug.Comment{{Body: body, Marker: "report"}, {Body: body}},
		cmpopts.IgnoreFields(bug.Comment{}, "ID", "URL", "Author", "Created"))
}

func TestRefusals(t *testing.T) {
	f := setUp(t, redHat)
	hidden, duplicate := f.alice.File(standin.Bug{Hidden: true}), f.alice.File(standin.Bug{})
	f.alice.MarkDuplicate(duplicate, number)
	tr, ctx := f.connect(), f.Context()
	comment := func(d bug.Draft) error { return tr.AddComment(ctx, id, d) }
	closeAs := func(n int) error { return tr.CloseDuplicate(ctx, id, bug.Summary{ID: f.ID(n), Key: f.Key(n)}) }

	f.Fails(comment(bug.Draft{Body: "Initech.", Audience: "private:support"}), tracker.ErrRefused, "cannot restrict")
	f.Fails(comment(bug.Draft{Body: "Initech.", Audience: "groups:security"}), tracker.ErrRefused, "cannot restrict")
	f.Fails(comment(bug.Draft{Body: "Hello.", Marker: "Two words"}), tracker.ErrRefused, "marker")
	f.Fails(comment(bug.Draft{Body: strings.Repeat("a", 65535)}), tracker.ErrRefused, "error 114")
	f.Fails(tr.EditComment(ctx, id, "1", bug.Draft{Body: "Hello."}), tracker.ErrRefused, "final")
	f.Fails(tr.AddKeyword(ctx, id, "Undefined"), tracker.ErrRefused, "no keyword named")
	f.Fails(tr.SetPriority(ctx, id, "P9"), tracker.ErrRefused, "no Priority named")
	f.Fails(closeAs(duplicate), tracker.ErrRefused, "error 118")
	f.Fails(closeAs(hidden), tracker.ErrRefused, "the original")
	f.Must(tr.RemoveKeyword(ctx, id, "Undefined"))
	f.Equal("writes", len(f.World.Writes()), 0)

	f.Answer("POST /comment", http.StatusUnauthorized, `{"error": true, "code": 113, "message": "You are no insider."}`)
	f.Fails(f.connect().AddComment(ctx, id, bug.Draft{Body: "Initech.", Audience: "private"}), tracker.ErrRefused, "no insider")
}

func TestAConcurrentEditOfTheWhiteboardSurvives(t *testing.T) {
	f := setUp(t, upstream)
	f.alice.SetField(number, bugzillasite.Whiteboard, "[qa]")
	var once sync.Once
	f.Intercept("PUT /bug", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		once.Do(func() { f.alice.SetField(number, bugzillasite.Whiteboard, "[qa] UpcomingSprint") })
		site.ServeHTTP(w, r)
	})
	f.Must(f.connect().AddKeyword(f.Context(), id, stale))
	f.Equal("whiteboard", f.whiteboard(), "[qa] UpcomingSprint "+stale)
}

func TestWhiteboardWordsAreKeywordsWithHistory(t *testing.T) {
	f := setUp(t, redHat)
	f.alice.SetField(number, bugzillasite.Whiteboard, "NotLifecycleStale")
	f.Equal("keywords", f.read(id).Keywords, []string{})
	f.Equal("bugs found", f.found(tracker.Query{Keyword: stale}), []string{})

	f.Must(f.connect().AddKeyword(f.Context(), id, stale))
	f.alice.RemoveKeyword(number, stale)
	f.Equal("history", f.read(id).History, []bug.Change{
		{Field: bug.Keyword, By: person(standin.Bot), To: stale}, {Field: bug.Keyword, By: person("alice"), From: stale},
	}, cmpopts.IgnoreFields(bug.Change{}, "At"))
}

func TestAPriorityCanBeUnset(t *testing.T) {
	for _, flavor := range []string{upstream, mozilla, redHat} {
		f := setUp(t, flavor)
		f.alice.SetPriority(number, f.Project.Priorities[0])
		f.Must(f.connect().SetPriority(f.Context(), id, ""))
		f.Equal("priority", f.World.Bug(number).Priority+f.read(id).Priority, "")
	}
}

func TestCloseStaleLeavesAFixAlone(t *testing.T) {
	f := setUp(t, upstream)
	f.alice.Close(number, standin.Fixed)
	f.Must(f.connect().CloseStale(f.Context(), id))
	f.Equal("resolution", f.World.Bug(number).Resolution, standin.Fixed)
}
