package bugzilla_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/bugzilla"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

func TestName(t *testing.T) {
	const redHatURL, subfolder = "https://bugzilla.redhat.com", "https://example.org/bugs/"
	f := setUp(t, redHat)
	for _, c := range []struct{ site, text, want string }{
		{redHatURL, "1817769", "1817769"},
		{redHatURL, " Bug #1817769 ", "1817769"},
		{redHatURL, "rhbz#1817769", "1817769"},
		{redHatURL, "https://bugzilla.redhat.com/show_bug.cgi?format=multiple&id=1817769#c3", "1817769"},
		{redHatURL, "http://Bugzilla.RedHat.com/1817769", "1817769"},
		{redHatURL, "bugzilla.redhat.com/1817769", "1817769"},
		{redHatURL, "https://bugzilla.redhat.com/attachment.cgi?id=1817769", ""},
		{redHatURL, "https://bugzilla.redhat.com.example/show_bug.cgi?id=1817769", ""},
		{redHatURL, "https://bugzilla.redhat.com@example.org/show_bug.cgi?id=1817769", ""},
		{redHatURL, "OCPBUGS-12", ""},
		{redHatURL, "12/comment", ""},
		{redHatURL, "-12", ""},
		{subfolder, "https://example.org/bugs/show_bug.cgi?id=12", "12"},
		{subfolder, "https://example.org/other/show_bug.cgi?id=12", ""},
		{subfolder, "https://bugzilla.redhat.com/show_bug.cgi?id=1817769", ""},
	} {
		*f.API = c.site
		if got, ok := f.connect().Name(c.text, ""); got != c.want || ok != (c.want != "") {
			t.Errorf("on %s, Name(%q) = %q, %v; want %q", c.site, c.text, got, ok, c.want)
		}
	}
}

func TestFieldsThatRulesName(t *testing.T) {
	const portal = "Red Hat Customer Portal"
	for flavor, external := range map[string]string{upstream: portal, mozilla: portal, redHat: portal + " 1"} {
		f := setUp(t, flavor)
		f.Project.Stale.Exempt = []config.Rule{{Field: "Severity"}, {Field: "external_bugs"}, {Field: "flags"}}
		f.Equal("fields that are not set", f.read(id).Fields, map[string][]string{})

		f.alice.SetField(number, "severity", "urgent")
		f.alice.SetField(number, "external_bugs", portal)
		f.alice.NeedInfo(number, "bob")
		want := map[string][]string{"Severity": {"urgent"}, "external_bugs": {external}, "flags": {"needinfo?"}}
		f.Equal("fields", f.read(id).Fields, want)
		f.Equal("fields in a search", f.SearchAll(f.connect(), tracker.Query{})[0].Fields, want)
		f.Equal("requests for information", f.read(id).NeedInfo, []bug.User{person("bob")})
	}
}

func TestComponentsNarrowTheScope(t *testing.T) {
	f := setUp(t, redHat)
	f.Project.Bugzilla.Components = []string{"Etcd"}
	inside := f.alice.File(standin.Bug{Title: "Slow", Component: "Etcd"})
	f.Equal("component", f.read(f.ID(inside)).Component, "Etcd")
	_, err := f.connect().Bug(f.Context(), id)
	f.Fails(err, tracker.ErrOutOfScope, "OpenShift, General")
	f.Fails(f.connect().AddKeyword(f.Context(), id, blocker), tracker.ErrOutOfScope, "bug 101")
	f.Equal("bugs found", f.found(tracker.Query{}), []string{f.ID(inside)})
}

// The generated texts are as Bugzilla 5.0.6 gives them.
func TestOnlyWhatPeopleWroteIsAComment(t *testing.T) {
	f := setUp(t, upstream)
	f.Answer("GET /comment", http.StatusOK, `{"bugs": {"101": {"comments": [
		{"count": 0, "text": "The customer is Initech.", "is_private": 1},
		{"count": 1, "text": "Created attachment 1\nmust gather", "attachment_id": 1},
		{"count": 2, "text": "Created attachment 2\nmust gather\n\nHere it is.", "attachment_id": 2},
		{"count": 3, "text": "Created attachment 3 by hand\nas you asked"},
		{"count": 4, "text": "*** Bug 7 has been marked as a duplicate of this bug. ***"},
		{"count": 5, "text": "\n\n*** This bug has been marked as a duplicate of bug 1 ***"},
		{"count": 6, "text": "Same trace.\n\n*** This issue has been marked as a duplicate of issue 1 ***"},
		{"count": 7, "text": "> Known.\n>\n> [dejabug report]"},
		{"count": 8, "text": "For two teams.", "is_private": true, "private_groups": ["support", "qe"]}
	]}}}`)
	b := f.read(id)
	var got []string
	for _, c := range b.Comments {
		got = append(got, fmt.Sprintf("%s|%s|%s", c.Body, c.Audience, c.Marker))
	}
	f.Equal("comments", got, []string{
		"The customer is Initech.|private|", "Here it is.||", "Created attachment 3 by hand\nas you asked||", "Same trace.||",
		"> Known.\n>\n> [dejabug report]||", "For two teams.|private:qe,support|",
	})
	f.Equal("a private description", b.Description, "")
	f.Equal("a private description, in a search", f.SearchAll(f.connect(), tracker.Query{})[0].Description, "")
}

func TestAnswersThatAreNoVerdictOnABug(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{200, "<html>Please sign in</html>", "not from Bugzilla's REST API"},
		{404, "<html>Not Found</html>", "not from Bugzilla's REST API"},
		{200, `{"error": 1, "code": 306, "message": "The key stand-in-api-key is invalid."}`, "The key REDACTED is invalid. Check the API key"},
		{401, `{"error": true, "code": 410, "message": "You must log in."}`, "error 410"},
		{400, `{"error": true, "code": -32000, "message": "The database\n  is locked."}`, "The database is locked."},
	} {
		f := setUp(t, upstream)
		f.Answer("POST /comment", c.status, c.body)
		f.Fails(f.connect().AddComment(f.Context(), id, bug.Draft{Body: "Hello."}), nil, c.want)
		f.Answer("GET /bug", c.status, c.body)
		_, err := f.connect().Bug(f.Context(), id)
		f.Fails(err, nil, c.want)
	}
}

func TestThrottling(t *testing.T) {
	const limited = `{"error": true, "code": 32000, "message": "You have exceeded the rate limit."}`
	for status, body := range map[int]string{200: limited, 400: limited, 429: "<html>Too Many Requests</html>"} {
		f := setUp(t, mozilla)
		f.Answer("POST /comment", status, body)
		err := f.connect().AddComment(f.Context(), id, bug.Draft{Body: "Hello."})
		if busy, ok := errors.AsType[*rest.BusyError](err); !ok || busy.Wait != time.Minute {
			t.Errorf("%d: got %v, want a wait of a minute", status, err)
		}
	}
}

func TestTheKeyInTheQueryReachesNoError(t *testing.T) {
	f := setUp(t, upstream)
	key := f.Secret(f.Project.Bugzilla.TokenEnv)
	f.World.Inject(standin.Fault{Times: 10})
	_, cut := f.connect().Bug(f.Context(), id)
	f.Answer("GET /bug", http.StatusFound, "", "Location", "http://[bad/?Bugzilla_api_key="+key)
	_, redirected := f.connect().Bug(f.Context(), id)
	for _, err := range []error{cut, redirected} {
		if err == nil || strings.Contains(err.Error(), key) {
			t.Errorf("got %v, want an error without the key", err)
		}
	}
}

func TestSelfIsSpeltAsBugzillaSpellsIt(t *testing.T) {
	f := setUp(t, upstream)
	f.Project.Bugzilla.Login = "DejaBug@Example.com"
	self, err := f.connect().Self(f.Context())
	f.Must(err)
	f.Equal("ID", self.ID, f.UserID(standin.Bot))
}

func TestPermissionThatCannotBeChecked(t *testing.T) {
	f := setUp(t, upstream)
	stranger, err := f.connect().Permitted(f.Context(), id, bug.User{ID: "nobody@elsewhere.example"})
	f.Must(err)
	f.Equal("an account that does not exist", stranger, false)

	f.World.Grant("bob", "staff")
	f.Project.Commands.Groups = []string{"staff"}
	_, err = f.connect().Permitted(f.Context(), id, person("bob"))
	f.Fails(err, nil, "error 804")
}

func TestSettingsThatCannotWork(t *testing.T) {
	for want, mistake := range map[string]func(*config.Bugzilla){
		"bugzilla.flavor":   func(b *config.Bugzilla) { b.Flavor = "bmo" },
		"bugzilla.products": func(b *config.Bugzilla) { b.Products = nil },
		"bugzilla.login":    func(b *config.Bugzilla) { b.Login = "" },
		"bugzilla.url":      func(b *config.Bugzilla) { b.URL = "bugzilla.example" },
		"UNSET is not set":  func(b *config.Bugzilla) { b.TokenEnv = "UNSET" },
	} {
		f := setUp(t, upstream)
		mistake(f.Project.Bugzilla)
		_, err := bugzilla.New(&f.Project, f.Secret, nil)
		f.Fails(err, nil, want)
	}
}

func TestDiagnoseFindsEachMistake(t *testing.T) {
	for _, c := range []struct {
		want    string
		mistake func(*config.Project)
	}{
		// Upstream ignores the header, and serves a stranger without complaint.
		{"does not sign in dejabug", func(p *config.Project) { p.Bugzilla.Flavor = "mozilla" }},
		{"does not sign in alice", func(p *config.Project) { p.Bugzilla.Login = "alice@example.com" }},
		{"there is no account", func(p *config.Project) { p.Bugzilla.Login = "dejabug" }},
		{"hidden from the account: OKD", func(p *config.Project) { p.Bugzilla.Products = []string{"OpenShift", "OKD"} }},
		{"components: Storage", func(p *config.Project) { p.Bugzilla.Components = []string{"Storage"} }},
		{"groups: staff", func(p *config.Project) { p.Commands.Groups = []string{"staff"} }},
		{"nobody may", func(p *config.Project) { p.Commands.Write, p.Commands.Groups = true, nil }},
		{"not defined: LifecycleStale, LifecycleFrozen", func(p *config.Project) { p.Stale.Write, p.Bugzilla.Whiteboard = true, nil }},
		{"do not exist: P1", func(p *config.Project) { p.Priorities = []string{"P1"} }},
		{"never match: cf_typo", func(p *config.Project) { p.Stale.Exempt = []config.Rule{{Field: "cf_typo"}} }},
	} {
		f := setUp(t, upstream)
		c.mistake(&f.Project)
		f.Diagnoses(f.connect(), c.want)
	}
}
