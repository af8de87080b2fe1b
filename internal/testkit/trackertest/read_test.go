package trackertest_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func TestABugIsReadAsItWasFiled(t *testing.T) {
	conform(t, func(f *fixture) {
		priority := f.site.Project.Priorities[1]
		n := f.alice.File(standin.Bug{
			Title: `Ingress is "degraded" <again> — 路由`, Description: "First line.\n\n  Indented & last.",
			Component: "Etcd", Assignee: "bob", Priority: priority, Keywords: []string{blocker}, Created: start.Add(-3 * day),
		})
		want := bug.Summary{
			ID: f.site.ID(n), Key: f.site.Key(n), URL: f.site.BugURL(n),
			Title: `Ingress is "degraded" <again> — 路由`, Description: "First line.\n\n  Indented & last.",
			Component: "Etcd", Components: []string{"Etcd"},
			Reporter: f.user("alice"), Assignee: f.user("bob"), Priority: priority,
			Created: start.Add(-3 * day), Updated: start.Add(-3 * day),
			Type: map[string]string{"jira-cloud": "Bug", "jira-dc": "Bug", "bugzilla-mozilla": "defect"}[f.site.Flavor],
		}
		page, err := f.tracker.Search(f.Context(), tracker.Query{}, "")
		f.must(err)
		f.equal("rows", len(page.Bugs), 1)
		b := f.read(n)
		for _, got := range append(page.Bugs, b.Summary, f.summary(n)) {
			f.equal("summary", got, want, cmpopts.IgnoreFields(bug.Summary{}, "Status", "Keywords", "Fields", "Realm"))
			if !got.HasKeyword(blocker) || got.HasKeyword(stale) || got.Status == "" {
				f.Errorf("keywords %q, status %q", got.Keywords, got.Status)
			}
		}
		f.equal("comments", len(b.Comments), 0)
	})
}

func TestABugMayBeAlmostEmpty(t *testing.T) {
	conform(t, func(f *fixture) {
		b := f.read(f.alice.File(standin.Bug{Title: "Help"}))
		f.equal("description", b.Description, "")
		f.equal("assignee", b.Assignee.ID, "")
		f.equal("history", len(b.History), 0)
	})
}

func TestFixVersionsLeaveOutPlaceholders(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		f.equal("versions of a new bug", f.summary(n).FixVersions, []string{})
		f.bob.SetFixVersions(n, "Future")
		f.equal("versions of a bug put off", f.summary(n).FixVersions, []string{})

		f.bob.SetFixVersions(n, "4.16.z", "4.17.0")
		want := []string{"4.16.z"}
		if f.site.Project.Jira != nil || f.site.Flavor == "bugzilla-redhat" {
			want = append(want, "4.17.0")
		}
		page, err := f.tracker.Search(f.Context(), tracker.Query{}, "")
		f.must(err)
		for _, got := range append(page.Bugs, f.read(n).Summary, f.summary(n)) {
			f.equal("versions", got.FixVersions, want)
		}
	})
}

func TestACommentHasALink(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		f.bob.Comment(n, "Looking.")
		id := f.bob.Comment(n, "Found it.")
		anchor := map[config.TrackerKind]string{
			config.KindJira:     fmt.Sprint("?focusedCommentId=", id),
			config.KindGitHub:   fmt.Sprint("#issuecomment-", id),
			config.KindBugzilla: "#c2",
		}[f.site.Project.Kind()]
		f.equal("link", f.read(n).Comments[1].URL, f.site.BugURL(n)+anchor)
	})
}

func TestNames(t *testing.T) {
	conform(t, func(f *fixture) {
		n, other := f.file(), f.file()
		for _, text := range []string{f.site.Key(n), f.site.BugURL(n), f.site.BugURL(n) + "#c1"} {
			name, ok := f.tracker.Name(text, f.site.ID(other))
			if !ok {
				f.Fatalf("%q names no bug", text)
			}
			s, err := f.tracker.Summary(f.Context(), name)
			f.must(err)
			f.equal("the bug that "+text+" names", s.ID, f.site.ID(n))
		}
		elsewhere := strings.Replace(f.site.BugURL(n), f.site.URL, "https://tracker.example", 1)
		for _, text := range []string{"", "etcd-member-unhealthy", "../myself", f.site.URL, elsewhere} {
			if name, ok := f.tracker.Name(text, f.site.ID(other)); ok {
				f.Errorf("%q names the bug %q", text, name)
			}
		}
	})
}

func TestLongThreadsAreReadWholeAndInOrder(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		var comments []bug.Comment
		var history []bug.Change
		for i := range 105 {
			f.bob.Comment(n, fmt.Sprint("Comment ", i))
			comments = append(comments, bug.Comment{Author: f.user("bob"), Created: f.world.Now(), Body: fmt.Sprint("Comment ", i)})
			change := bug.Change{By: f.user("alice"), Field: bug.Keyword}
			if i%2 == 0 {
				f.alice.AddKeyword(n, blocker)
				change.To = blocker
			} else {
				f.alice.RemoveKeyword(n, blocker)
				change.From = blocker
			}
			change.At = f.world.Now()
			history = append(history, change)
		}
		b := f.read(n)
		f.equal("comments", b.Comments, comments, cmpopts.IgnoreFields(bug.Comment{}, "ID", "URL"))
		f.equal("history", b.History, history)
	})
}

func TestHistorySaysWhoChangedWhat(t *testing.T) {
	conform(t, func(f *fixture) {
		high, low := f.site.Project.Priorities[0], f.site.Project.Priorities[1]
		n := f.alice.File(standin.Bug{Title: "Stuck", Priority: high, Keywords: []string{blocker}})
		f.must(f.tracker.AddKeyword(f.Context(), f.site.ID(n), stale))
		f.bob.SetPriority(n, low)
		f.alice.Assign(n, "bob")
		f.bob.Close(n, standin.Fixed)

		b := f.read(n)
		last := map[bug.Field]bug.Change{}
		for _, c := range b.History {
			if !slices.Contains(f.site.Project.Priorities, c.From+c.To) || c.Field != bug.Keyword {
				last[c.Field] = c
			}
		}
		f.equal("last changes", last, map[bug.Field]bug.Change{
			bug.Keyword:  {Field: bug.Keyword, By: f.user(standin.Bot), To: stale},
			bug.Priority: {Field: bug.Priority, By: f.user("bob"), To: low},
			bug.Assignee: {Field: bug.Assignee, By: f.user("alice"), To: f.site.UserID("bob")},
			bug.Status:   {Field: bug.Status, By: f.user("bob"), To: b.Status},
		}, cmpopts.IgnoreFields(bug.Change{}, "At", "From"))
		f.equal("closed", b.Closed, true)
		f.equal("time of closing", b.ClosedAt, f.world.Now())
	})
}

func TestEachReadSeesTheBugAsItIsNow(t *testing.T) {
	conform(t, func(f *fixture) {
		n := f.file()
		edited, deleted := f.bob.Comment(n, "Frist."), f.bob.Comment(n, "Wrong bug.")
		f.alice.NeedInfo(n, "bob")
		if f.site.Project.Bugzilla != nil {
			f.equal("people asked for information", f.read(n).NeedInfo, []bug.User{f.user("bob")})
		}
		f.equal("comments at first", len(f.read(n).Comments), 2)

		f.alice.Describe(n, "It has been for days.")
		f.bob.EditComment(n, edited, "First.")
		f.bob.DeleteComment(n, deleted)
		f.bob.ClearNeedInfo(n, "bob")
		b := f.read(n)
		f.equal("description", b.Description, "It has been for days.")
		f.equal("comments", b.Comments, []bug.Comment{{Author: f.user("bob"), Body: "First."}},
			cmpopts.IgnoreFields(bug.Comment{}, "ID", "URL", "Created", "Edited"))
		if c := b.Comments[0]; f.tracker.Capabilities().EditComments && !c.Edited.After(c.Created) {
			f.Errorf("a comment of %s was edited at %s", c.Created, c.Edited)
		}
		f.equal("people asked for information", b.NeedInfo, []bug.User{})
		if !f.onGitHub() {
			f.bob.Restrict(n, "staff")
			f.equal("open to all", f.read(n).Audience == bug.Open, false)
		}
	})
}

func TestAttachments(t *testing.T) {
	conform(t, func(f *fixture) {
		if f.onGitHub() {
			f.Skip("GitHub's attachments are links in text")
		}
		n, data := f.file(), "\x1f\x8b\x00\xff binary"
		f.bob.Attach(n, "must gather #1?.tar.gz", []byte(data))
		got := f.read(n).Attachments
		f.equal("attachments", got, []bug.Attachment{{Name: "must gather #1?.tar.gz", Size: int64(len(data)), Author: f.user("bob"), Created: f.world.Now()}},
			cmpopts.IgnoreFields(bug.Attachment{}, "ID", "URL", "Undecided"))
		r, err := f.tracker.Open(f.Context(), f.site.ID(n), got[0])
		f.must(err)
		defer r.Close()
		content, err := io.ReadAll(r)
		f.must(err)
		f.equal("content", string(content), data)
	})
}

func TestRestrictions(t *testing.T) {
	conform(t, func(f *fixture) {
		if f.onGitHub() {
			f.Skip("GitHub restricts only whole repositories")
		}
		restricted := func(group string) bug.Audience {
			return f.summary(f.alice.File(standin.Bug{Title: "Secret", Group: group})).Audience
		}
		if a, same, other := restricted("staff"), restricted("staff"), restricted("security"); a == bug.Open || a != same || a == other {
			f.Errorf("the audiences of bugs for staff, staff and security are %q, %q and %q", a, same, other)
		}

		n := f.file()
		f.bob.CommentTo("staff", n, "The customer is Initech.")
		f.alice.Attach(n, "public.tar", []byte("a"))
		f.bob.AttachTo("staff", n, "private.tar", []byte("b"))
		b := f.read(n)
		if b.Audience != bug.Open || b.Comments[0].Audience == bug.Open || b.Attachments[0].Audience != bug.Open || b.Attachments[1].Audience == bug.Open {
			f.Fatalf("wrong audiences in %+v", b)
		}
		for _, audience := range []bug.Audience{b.Comments[0].Audience, b.Attachments[1].Audience} {
			f.must(f.tracker.AddComment(f.Context(), b.ID, bug.Draft{Marker: "report", Body: "About Initech.", Audience: audience}))
			comments := f.read(n).Comments
			reply := comments[len(comments)-1]
			f.equal("audience of the reply", reply.Audience, audience)
			if f.tracker.Capabilities().EditComments {
				f.must(f.tracker.EditComment(f.Context(), b.ID, reply.ID, bug.Draft{Marker: "report", Body: "More about Initech.", Audience: audience}))
			}
		}
		for _, c := range f.world.Bug(n).CommentsBy(standin.Bot) {
			if c.Group == "" {
				f.Errorf("everyone can read %q", c.Body)
			}
		}
	})
}

func TestClones(t *testing.T) {
	conform(t, func(f *fixture) {
		if f.onGitHub() {
			f.Skip("GitHub does not record clones")
		}
		original := f.file()
		clone := f.bob.File(standin.Bug{Title: "The update is stuck", Description: "A backport.", ClonedFrom: original})
		f.equal("the clone's original", f.read(clone).ClonedFrom, f.site.Key(original))
		f.equal("the same in a summary", f.summary(clone).ClonedFrom, f.site.Key(original))
		f.equal("the original's original", f.read(original).ClonedFrom, "")
		f.equal("the original's clones", f.read(original).Clones, []string{f.site.Key(clone)})
	})
}

func TestDuplicateChains(t *testing.T) {
	conform(t, func(f *fixture) {
		first, second, third := f.file(), f.file(), f.file()
		f.bob.MarkDuplicate(third, second)
		f.bob.MarkDuplicate(second, first)
		f.equal("third", f.read(third).DuplicateOf, f.site.Key(second))
		f.equal("second", f.summary(second).DuplicateOf, f.site.Key(first))
		f.bob.Close(first, standin.Fixed)
		f.equal("first", f.summary(first).DuplicateOf, "")
		f.bob.Reopen(third)
		f.equal("third, reopened", f.read(third).DuplicateOf, "")
	})
}

func TestBugsThatAreOutOfReach(t *testing.T) {
	conform(t, func(f *fixture) {
		deleted, hidden, moved := f.file(), f.file(), f.file()
		ids := []string{f.site.ID(deleted), f.site.ID(hidden), f.site.ID(moved + 1)}
		movedID := f.site.ID(moved)
		f.bob.Delete(deleted)
		f.bob.Hide(hidden)
		f.bob.Move(moved)
		for _, id := range ids {
			_, err := f.tracker.Bug(f.Context(), id)
			f.is("Bug", err, tracker.ErrGone)
			_, err = f.tracker.Summary(f.Context(), id)
			f.is("Summary", err, tracker.ErrGone)
			f.is("AddComment", f.tracker.AddComment(f.Context(), id, bug.Draft{Marker: "m", Body: "Hello."}), tracker.ErrGone)
			f.is("AddKeyword", f.tracker.AddKeyword(f.Context(), id, stale), tracker.ErrGone)
		}
		_, err := f.tracker.Bug(f.Context(), movedID)
		f.is("a moved bug", err, tracker.ErrOutOfScope)
		s, err := f.tracker.Summary(f.Context(), movedID)
		f.must(err)
		f.equal("a moved bug's title", s.Title, "The update is stuck")
		f.equal("search", f.search(tracker.Query{}, nil), []string{})
	})
}

func TestPermitted(t *testing.T) {
	conform(t, func(f *fixture) {
		id := f.site.ID(f.file())
		permitted := func(login string) bool {
			ok, err := f.tracker.Permitted(f.Context(), id, f.user(login))
			f.must(err)
			return ok
		}
		f.world.Grant("bob", standin.Triagers)
		f.site.Project.Commands.Users = []string{f.site.UserID("carol")}
		f.connect()
		f.equal("reporter, triager and listed user", []bool{permitted("alice"), permitted("bob"), permitted("carol")}, []bool{false, true, true})
		f.world.Revoke("bob", standin.Triagers)
		f.equal("former triager", permitted("bob"), false)

		f.world.Inject(standin.Fault{Status: 500, Times: 10})
		ok, err := f.tracker.Permitted(f.Context(), id, f.user("dave"))
		if ok || err == nil {
			f.Errorf("while the tracker is down: got %v, %v", ok, err)
		}
	})
}
