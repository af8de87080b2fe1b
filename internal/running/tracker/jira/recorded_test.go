package jira_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/standin/jirasite"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// recorded returns a recording of a real Jira, or the member at a path within it.
func recorded(t *testing.T, name string, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(sharedtest.Path(t, "contracts/payloads/"+name))
	for _, member := range path {
		var object map[string]json.RawMessage
		if err == nil {
			err = json.Unmarshal(data, &object)
		}
		data = object[member]
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func at(text string) time.Time {
	t, _ := time.Parse(time.RFC3339, text)
	return t
}

func (f *fixture) wantFields(names ...string) {
	for _, name := range names {
		f.project.NeedInfo = append(f.project.NeedInfo, config.Rule{Field: name})
	}
}

func TestRecordedCloudIssue(t *testing.T) {
	const file = "jira-cloud/rest-issue-redhat.json"
	f := start(t, jirasite.Cloud)
	f.wantFields("customfield_10840", "customfield_10667", "customfield_10028", "customfield_10470")
	// Only search/jql has an answer, so this also shows that Cloud is recognised.
	f.answer("GET serverInfo", 200, recorded(t, "jira-cloud/rest-serverinfo-redhat.json"))
	f.answer("GET search/jql", 200, `{"issues":[{"id":"5626281"}]}`)
	f.answer("GET issue/RHEL-159920", 200, recorded(t, file))
	f.answer("GET issue/5626281/comment", 200, recorded(t, file, "fields", "comment"))
	f.answer("GET issue/5626281/remotelink", 200, "[]")

	reporter := bug.User{ID: "c336459dd0fb92f033c10d6b", Name: "Person 2"}
	f.equal("bug", f.read("RHEL-159920"), &bug.Bug{
		Summary: bug.Summary{
			ID: "5626281", Key: "RHEL-159920", URL: f.project.Jira.URL + "/browse/RHEL-159920",
			Title:       "CVE-2026-4701 firefox: Use-after-free in the JavaScript Engine component [rhel-8.6.0.z]",
			Description: "(text removed)", Component: "firefox", Components: []string{"firefox"},
			Audience: "level:10034", Realm: "RHEL",
			Reporter: reporter, Assignee: bug.User{ID: "cfb30cfc72b7be56e6b121e1", Name: "Person 1"},
			Created: at("2026-03-25T10:15:23.585Z"), Updated: at("2026-03-25T11:29:26.784Z"),
			Type: "Vulnerability", Status: "Closed", Resolution: "Obsolete", Closed: true, ClosedAt: at("2026-03-25T11:02:18.206Z"),
			FixVersions: []string{"rhel-8.6.0.z"},
			Priority:    "Undefined", Keywords: []string{"Security", "SecurityTracking"},
			Fields: map[string][]string{
				"security": {"Red Hat Employee"}, "customfield_10840": {"Moderate"}, "customfield_10667": {"CVE-2026-4701"},
				"customfield_10028": {"3"}, "customfield_10470": {"Person 1"},
			},
		},
		Comments: []bug.Comment{{
			ID: "16532028", URL: f.project.Jira.URL + "/browse/RHEL-159920?focusedCommentId=16532028",
			Author: reporter, Created: at("2026-03-25T10:15:24.529Z"), Body: "(text removed)",
		}},
	})
}

func TestRecordedDataCenterSearch(t *testing.T) {
	f := start(t, jirasite.DataCenter)
	f.answer("GET search", 200, recorded(t, "jira-dc/rest-search-redhat.json"))
	page, err := f.Search(f.Context(), tracker.Query{}, "")
	f.must(err)
	f.equal("description", strings.Contains(page.Bugs[0].Description, "fix versions:\n4.0.19.Final"), true)
	page.Bugs[0].Description = ""
	f.equal("page", page, tracker.Page{Total: 1, Bugs: []bug.Summary{{
		ID: "12545178", Key: "ENTMQ-701", URL: f.project.Jira.URL + "/browse/ENTMQ-701",
		Title:    "CVE-2014-0193 netty: DoS via memory exhaustion during data aggregation [fuse-7]",
		Reporter: bug.User{ID: "user2", Name: "Person 2"}, Assignee: bug.User{ID: "user1@example.com", Name: "Person 1"},
		Created: at("2014-06-30T22:29:04Z"), Updated: at("2014-06-30T22:34:15Z"), Audience: "level:11697", Realm: "ENTMQ",
		Type: "Bug", Status: "Closed", Resolution: "Duplicate", Closed: true, ClosedAt: at("2014-06-30T22:34:15Z"),
		FixVersions: []string{"7.1.0.fuse-046"},
		Priority:    "Major", Keywords: []string{"CVE-2014-0193", "Security", "SecurityTracking", "component:netty"},
		Fields: map[string][]string{"security": {"Red Hat Employee"}},
	}}})
}

func TestRecordedTransitions(t *testing.T) {
	f := start(t, jirasite.DataCenter)
	_, id := f.file()
	f.answer("GET issue/{id}/transitions", 200, recorded(t, "jira-dc/rest-transitions-redhat.json"))
	f.equal("request", f.transitionSent(id), `{"transition":{"id":"61"}}`)
}

// The issues in recorded webhooks are the only real ones with these field types.
func TestRecordedFieldTypes(t *testing.T) {
	f := start(t, jirasite.Cloud)
	f.wantFields("customfield_10071", "customfield_10072", "customfield_10075")
	f.answer("GET issue/KT-22", 200, recorded(t, "jira-cloud/webhook-issue-created.json", "issue"))
	s, err := f.Summary(f.Context(), "KT-22")
	f.must(err)
	f.equal("reporter", s.Reporter.ID, "cfb30cfc72b7be56e6b121e1")
	f.equal("fields", s.Fields, map[string][]string{"customfield_10071": {"value1", "value2"}, "customfield_10072": {"23"}, "customfield_10075": {"1", "2"}})
}
