package jira_test

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/jirasite"
	"github.com/dejabug/dejabug/internal/values/bug"
)

func TestAReplyKeepsEachKindOfRestriction(t *testing.T) {
	for _, group := range []string{"Red Hat: Employee", jirasite.RolePrefix + "Developers", jirasite.Internal} {
		onBoth(t, func(f *fixture) {
			n, id := f.file()
			f.bob.CommentTo(group, n, "The customer is Initech.")
			d := bug.Draft{Marker: "report", Body: "About Initech.", Audience: f.read(id).Comments[0].Audience}
			f.must(f.AddComment(f.Context(), id, d))
			f.equal("group of the reply", f.world.Bug(n).Comments[1].Group, group)
			f.must(f.EditComment(f.Context(), id, f.read(id).Comments[1].ID, d))
			f.equal("group after an edit", f.world.Bug(n).Comments[1].Group, group)
		})
	}
}

func TestAnAudienceThatJiraCannotExpressIsRefused(t *testing.T) {
	f := start(t, jirasite.Cloud)
	n, id := f.file()
	for _, audience := range []bug.Audience{"level:10034", "private", "group:"} {
		err := f.AddComment(f.Context(), id, bug.Draft{Body: "Secret.", Audience: audience})
		f.equal(string(audience)+" is refused", errors.Is(err, tracker.ErrRefused), true)
	}
	f.equal("comments", len(f.world.Bug(n).Comments), 0)
}

func TestCommentsThatTheStandInDoesNotMake(t *testing.T) {
	f := start(t, jirasite.Cloud)
	_, id := f.file()
	f.answer("GET issue/{id}/comment", 200, `{"total":5,"comments":[
		{"id":"1","visibility":{"type":"role","value":"Developers"}},
		{"id":"2","parentId":1},
		{"id":"3","jsdPublic":false,"visibility":{"type":"group","value":"staff"}},
		{"id":"4","properties":[{"key":"sd.public.comment","value":{"internal":"true"}}]},
		{"id":"5","properties":[{"key":"dejabug","value":[1]},{"key":"sd.public.comment","value":{"internal":false}}]}]}`)
	var got []bug.Audience
	for _, c := range f.read(id).Comments {
		got = append(got, c.Audience)
	}
	f.equal("audiences", got, []bug.Audience{"role:Developers", "role:Developers", "internal;group:staff", "internal;", bug.Open})
}

func TestWhomAnAttachmentWasMeantFor(t *testing.T) {
	const name, staff = "mg.tar", "group:staff"
	for story, c := range map[string]struct {
		tell func(f *fixture, n int)
		want []bug.Audience
	}{
		"uploaded while a restricted comment was being written": {func(f *fixture, n int) {
			f.bob.Attach(n, name, nil)
			f.world.Advance(10 * time.Minute)
			f.bob.CommentTo("staff", n, "From the customer: [the gather|^mg.tar]")
		}, []bug.Audience{staff}},
		"followed by a restricted comment that says nothing of it": {func(f *fixture, n int) {
			f.bob.Attach(n, name, nil)
			f.world.Advance(14 * time.Minute)
			f.bob.CommentTo("staff", n, "From the customer.")
		}, []bug.Audience{staff}},
		"announced in a restricted comment": {func(f *fixture, n int) {
			f.bob.CommentTo("staff", n, "The customer's data follows.")
			f.world.Advance(14 * time.Minute)
			f.bob.Attach(n, name, nil)
		}, []bug.Audience{staff}},
		"named much later in a restricted comment": {func(f *fixture, n int) {
			f.bob.Attach(n, name, nil)
			f.world.Advance(time.Hour)
			f.bob.CommentTo("staff", n, "mg.tar is Initech's.")
		}, []bug.Audience{staff}},
		"far from any restricted comment": {func(f *fixture, n int) {
			f.bob.CommentTo("staff", n, "The customer is Initech.")
			f.world.Advance(16 * time.Minute)
			f.bob.Attach(n, name, nil)
			f.world.Advance(16 * time.Minute)
			f.bob.CommentTo("staff", n, "They are waiting.")
		}, []bug.Audience{bug.Open}},
		"filed with the bug": {func(f *fixture, n int) {
			f.alice.Attach(n, name, nil)
			f.alice.CommentTo("staff", n, "The customer is Initech.")
		}, []bug.Audience{bug.Open}},
		"linked by URL": {func(f *fixture, n int) {
			f.bob.CommentTo("staff", n, fmt.Sprintf("https://jira.example/secure/attachment/%d/x", f.bob.Attach(n, name, nil)))
		}, []bug.Audience{staff}},
		"saved with a restricted comment that does not name it": {func(f *fixture, n int) {
			f.world.AtOnce(func() {
				f.bob.Attach(n, name, nil)
				f.bob.CommentTo("staff", n, "From the customer.")
			})
		}, []bug.Audience{staff}},
		"saved with a restricted comment, and later named in public": {func(f *fixture, n int) {
			f.world.AtOnce(func() {
				f.bob.Attach(n, name, nil)
				f.bob.CommentTo("staff", n, "From the customer.")
			})
			f.bob.Comment(n, "See [^mg.tar]")
		}, []bug.Audience{staff}},
		"added by editing a restricted comment": {func(f *fixture, n int) {
			id := f.bob.CommentTo("staff", n, "To follow.")
			f.world.Advance(time.Hour)
			f.bob.Attach(n, name, nil)
			f.bob.EditComment(n, id, "!mg.tar|thumbnail!")
		}, []bug.Audience{staff}},
		"public, and discussed in private": {func(f *fixture, n int) {
			f.alice.Attach(n, name, nil)
			f.bob.CommentTo("staff", n, "[^mg.tar] is Initech's.")
			f.alice.Comment(n, "Here: [^mg.tar]")
			f.alice.CommentTo("staff", n, "Yes, [^mg.tar] is.")
		}, []bug.Audience{bug.Open}},
		"public, then restricted under the same name": {func(f *fixture, n int) {
			f.bob.Attach(n, name, nil)
			f.world.Advance(time.Hour)
			f.bob.AttachTo("staff", n, name, nil)
		}, []bug.Audience{bug.Open, staff}},
		"named in public, then restricted under the same name": {func(f *fixture, n int) {
			f.bob.Attach(n, name, nil)
			id := f.bob.Comment(n, "[^mg.tar]")
			f.bob.AttachTo("staff", n, name, nil)
			f.bob.EditComment(n, id, "[^mg.tar], with a typo mended")
		}, []bug.Audience{bug.Open, staff}},
	} {
		t.Run(story, func(t *testing.T) {
			f := start(t, jirasite.Cloud)
			c.tell(f, f.alice.File(standin.Bug{Title: "Stuck"}))
			var got []bug.Audience
			for _, a := range f.read("OCPBUGS-101").Attachments {
				got = append(got, a.Audience)
			}
			f.equal("audiences", got, c.want)
		})
	}
}

func TestRealmsABugIsPublicOnlyIfStrangersSeeIt(t *testing.T) {
	for name, c := range map[string]struct {
		status int
		body   string
		want   bool
	}{
		"public project":  {http.StatusOK, `{"id":"10101"}`, true},
		"private project": {http.StatusNotFound, `{"errorMessages":["No such issue."]}`, false},
		"private site":    {http.StatusUnauthorized, "", false},
		"login page":      {http.StatusOK, "<html>Log in</html>", false},
		"single sign-on":  {http.StatusFound, "", false},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, func(f *fixture) {
				f.answerStrangers(c.status, c.body)
				n, id := f.file()
				f.alice.Move(n)
				public, err := f.IsPublic(f.Context(), id)
				f.must(err)
				f.equal("public", public, c.want)
			})
		})
	}
}

func TestAnOutageDoesNotDecideWhoMaySeeABug(t *testing.T) {
	f := start(t, jirasite.Cloud)
	f.answerStrangers(http.StatusBadGateway, "")
	n, id := f.file()
	f.alice.Move(n)
	_, err := f.IsPublic(f.Context(), id)
	f.fails(err, "whether the bug is public")
}

func TestRealmsAreProjectsUnlessTheyHaveTheSameReaders(t *testing.T) {
	for _, group := range []string{"", "staff"} {
		onBoth(t, func(f *fixture) {
			f.project.Jira.JQL = "project = OCPBUGS OR project = OTHER"
			f.alice.File(standin.Bug{Group: group})
			f.alice.Move(f.alice.File(standin.Bug{Group: group}))
			for _, same := range [][]string{nil, {"other", "OCPBUGS"}} {
				f.project.Jira.SameReaders = same
				f.connect()
				first, second := f.summaryOf("OCPBUGS-101"), f.summaryOf("OTHER-102")
				f.equal("visible", second.VisibleFrom(&first), same != nil)
				only, err := f.IsOnlyRealm(f.Context(), first.Realm)
				f.must(err)
				f.equal("the only realm", only, same != nil)
			}
		})
	}
}

func TestAnUploaderIsKnownByAccountAlone(t *testing.T) {
	f := start(t, jirasite.Cloud)
	n, id := f.file()
	f.bob.Attach(n, "mg.tar", nil)
	f.answer("GET issue/{id}/comment", 200, fmt.Sprintf(`{"total":1,"comments":[{"id":"1","author":{"accountId":%q},"body":"[^mg.tar]",
		"created":"2026-03-02T10:00:00.000+0000","updated":"2026-03-02T10:00:00.000+0000","visibility":{"type":"group","value":"staff"}}]}`, f.site.UserID("bob")))
	f.equal("audience", f.read(id).Attachments[0].Audience, bug.Audience("group:staff"))
}

// answerStrangers replaces the answer to a request for an issue that has no credentials.
func (f *fixture) answerStrangers(status int, body string) {
	f.handle("GET issue/{id}", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			f.site.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Location", "/login")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
}

func (f *fixture) summaryOf(name string) bug.Summary {
	f.Helper()
	s, err := f.Summary(f.Context(), name)
	f.must(err)
	return s
}
