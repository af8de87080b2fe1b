package jira_test

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/jirasite"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func (f *fixture) refused(err error, saying string) {
	f.Helper()
	f.fails(err, saying)
	f.equal("refused", errors.Is(err, tracker.ErrRefused), true)
}

func TestLabelsInAnyLetterCase(t *testing.T) {
	f := start(t, jirasite.Cloud)
	n := f.alice.File(standin.Bug{Title: "Stuck", Keywords: []string{"upgradeblocker", "UPGRADEBLOCKER", "Upgrades"}})
	f.must(f.AddKeyword(f.Context(), "OCPBUGS-101", "UpgradeBlocker"))
	f.equal("writes", len(f.world.Writes()), 0)
	f.must(f.RemoveKeyword(f.Context(), "OCPBUGS-101", "UpgradeBlocker"))
	f.equal("labels", f.world.Bug(n).Keywords, []string{"Upgrades"})
}

func TestAConflictIsRetried(t *testing.T) {
	f := start(t, jirasite.Cloud)
	n, id := f.file()
	var tries atomic.Int32
	f.handle("PUT issue/{id}", func(w http.ResponseWriter, r *http.Request) {
		if tries.Add(1) == 1 {
			f.bob.AddKeyword(n, "Upgrades")
			w.WriteHeader(http.StatusConflict)
			return
		}
		f.site.ServeHTTP(w, r)
	})
	f.must(f.AddKeyword(f.Context(), id, "UpgradeBlocker"))
	f.equal("labels", f.world.Bug(n).Keywords, []string{"Upgrades", "UpgradeBlocker"})
}

func TestRefusalsGiveJirasReason(t *testing.T) {
	f := start(t, jirasite.Cloud)
	_, id := f.file()
	f.refused(f.AddKeyword(f.Context(), id, "two words"), "labels: The label contains spaces")
	f.refused(f.SetPriority(f.Context(), id, "P1"), "'P1' is not valid")
	f.answer("POST issue/{id}/comment", 413, `{"errorMessages":["The issue has too many comments."]}`)
	f.refused(f.AddComment(f.Context(), id, bug.Draft{Body: "Hello."}), "too many comments")
}

func TestADeletedCommentIsNotADeletedBug(t *testing.T) {
	f := start(t, jirasite.Cloud)
	n, id := f.file()
	f.fails(f.EditComment(f.Context(), id, "1", bug.Draft{Body: "Hello."}), "the comment was deleted")
	f.bob.Delete(n)
	f.equal("gone", errors.Is(f.EditComment(f.Context(), id, "1", bug.Draft{Body: "Hello."}), tracker.ErrGone), true)
}

func TestWhichTransitionCloses(t *testing.T) {
	const (
		done     = `"statusCategory":{"key":"done"}`
		verify   = `{"id":"1","name":"Verify","to":{"name":"Verified",` + done + `}}`
		finish   = `{"id":"2","name":"Done","to":{"name":"Done",` + done + `}}`
		wontDo   = `{"id":"3","name":"Won't do","to":{"name":"Closed",` + done + `}}`
		resolve  = `{"id":"4","to":{"name":"Resolved",` + done + `},"fields":{"resolution":{"allowedValues":[{"name":"WON'T DO"}]}}}`
		fixOnly  = `{"id":"5","to":{"name":"Closed",` + done + `},"fields":{"resolution":{"allowedValues":[{"name":"Fixed"}]}}}`
		notABug  = `{"id":"6","name":"Not a bug","to":{"name":"Closed",` + done + `}}`
		closeBug = `{"id":"7","name":"Close Issue","to":{"name":"Closed",` + done + `}}`
	)
	for offered, want := range map[string]string{
		verify + "," + finish:    `{"transition":{"id":"2"}}`,
		finish + "," + resolve:   `{"transition":{"id":"4"},"fields":{"resolution":{"name":"WON'T DO"}}}`,
		notABug + "," + wontDo:   `{"transition":{"id":"3"}}`,
		notABug + "," + closeBug: `{"transition":{"id":"7"}}`,
		verify + "," + fixOnly:   "",
		notABug:                  "",
		"":                       "",
	} {
		f := start(t, jirasite.Cloud)
		_, id := f.file()
		f.answer("GET issue/{id}/transitions", 200, `{"transitions":[`+offered+`]}`)
		if want == "" {
			f.refused(f.CloseStale(f.Context(), id), `"Won't Do"`)
		} else {
			f.equal("request", f.transitionSent(id), want)
		}
	}
}

// transitionSent closes a stale bug, and returns the request that did it.
func (f *fixture) transitionSent(id string) string {
	f.Helper()
	sent := make(chan []byte, 1)
	f.handle("POST issue/{id}/transitions", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		sent <- body
	})
	f.must(f.CloseStale(f.Context(), id))
	close(sent)
	return strings.TrimSpace(string(<-sent))
}

func TestADuplicateThatCannotBeClosedIsNotLinked(t *testing.T) {
	f := start(t, jirasite.Cloud)
	f.file()
	_, id := f.file()
	f.answer("GET issue/{id}/transitions", 200, `{"transitions":[]}`)
	f.refused(f.CloseDuplicate(f.Context(), id, bug.Summary{Key: "OCPBUGS-101"}), "no transition")
	f.equal("writes", len(f.world.Writes()), 0)
}

func TestAMissingOriginalIsNotAMissingDuplicate(t *testing.T) {
	f := start(t, jirasite.Cloud)
	n, id := f.file()
	f.refused(f.CloseDuplicate(f.Context(), id, bug.Summary{Key: "OCPBUGS-999"}), "the original is gone")
	f.equal("closed", f.world.Bug(n).Closed(), false)
}

func TestPermissionIsUnknownWhenGroupsAreHidden(t *testing.T) {
	f := start(t, jirasite.Cloud)
	ok, err := f.Permitted(f.Context(), "", bug.User{ID: "a deleted account"})
	f.equal("a deleted account", []any{ok, err}, []any{false, nil})
	f.answer("GET user/groups", 403, "")
	_, err = f.Permitted(f.Context(), "", bug.User{ID: f.site.UserID("bob")})
	f.fails(err, "403")
}

func TestDiagnoseFindsEachMistake(t *testing.T) {
	for _, c := range []struct {
		subject, saying string
		spoil           func(*fixture)
	}{
		{"Credentials", "jira.email", func(f *fixture) { f.project.Jira.Email = "" }},
		{"Credentials", "jira.url", func(f *fixture) { f.project.Jira.URL += "/browse/OCPBUGS" }},
		{"Scope", "'team' does not exist", func(f *fixture) { f.project.Jira.JQL = "team = etcd" }},
		{"Scope", "sees no bug", func(f *fixture) { f.project.Jira.JQL = "project = OCPBUG" }},
		{"Fields", "no field Sevrity", func(f *fixture) { f.project.FixPosted = []config.Rule{{Field: "Sevrity"}} }},
		{"Commands", "commands.groups", func(f *fixture) { f.project.Commands.Groups = nil }},
		{"Commands", "Browse users and groups", func(f *fixture) { f.answer("GET user/groups", 403, "") }},
		{"Permissions", "Link issues", func(f *fixture) { f.answer("GET mypermissions", 200, `{"permissions":{}}`) }},
		{"Keywords", "space: Lifecycle Stale", func(f *fixture) { f.project.Keywords.Stale = "Lifecycle Stale" }},
		{"Keywords", "edit screen", func(f *fixture) {
			f.project.Priorities = nil
			f.answer("GET issue/{id}/editmeta", 200, `{"fields":{"priority":{}}}`)
		}},
		{"Priorities", "[Blocker, Critical,", func(f *fixture) { f.project.Priorities = []string{"Highest"} }},
		{"Closing duplicates", "no link type", func(f *fixture) { f.answer("GET issueLinkType", 404, "") }},
		{"Closing stale bugs", "staleResolution", func(f *fixture) { f.project.Jira.StaleResolution = "Obsolete" }},
	} {
		f := start(t, jirasite.Cloud)
		f.file()
		f.project.Commands.Write, f.project.Stale.Write, f.project.Stale.Close = true, true, true
		c.spoil(f)
		f.connect()
		failed := f.failedCheckups()
		if len(failed) != 1 || failed[0].Subject != c.subject || !strings.Contains(failed[0].Detail+failed[0].Fix, c.saying) {
			t.Errorf("want only %s to fail, saying %q; got %+v", c.subject, c.saying, failed)
		}
	}
}

func TestADryRunNeedsNoRightToWrite(t *testing.T) {
	f := start(t, jirasite.Cloud)
	f.file()
	f.answer("GET mypermissions", 200, `{"permissions":{"BROWSE_PROJECTS":{"havePermission":true}}}`)
	f.answer("GET issue/{id}/editmeta", 200, `{"fields":{}}`)
	f.answer("GET issue/{id}/transitions", 200, `{"transitions":[]}`)
	f.answer("GET user/groups", 403, "")
	f.equal("failed checkups", f.failedCheckups(), []tracker.Checkup{})
}

func TestAProjectWithEveryBugClosedIsSound(t *testing.T) {
	f := start(t, jirasite.Cloud)
	f.alice.File(standin.Bug{Title: "Stuck", Resolution: standin.Fixed})
	f.project.Commands.Write = true
	f.equal("failed checkups", f.failedCheckups(), []tracker.Checkup{})
}

func (f *fixture) failedCheckups() []tracker.Checkup {
	var failed []tracker.Checkup
	for _, c := range f.Diagnose(f.Context()) {
		if !c.OK {
			failed = append(failed, c)
		}
	}
	return failed
}
