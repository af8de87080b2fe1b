package webhook_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/webhook"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
	"github.com/dejabug/dejabug/internal/testkit/trackertest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

const secret = "It's a Secret to Everybody"

type fakeQueue struct {
	mu   sync.Mutex
	jobs []queue.Job
	err  error
}

func (q *fakeQueue) Send(_ context.Context, job queue.Job, _ time.Duration) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.err == nil {
		q.jobs = append(q.jobs, job)
	}
	return q.err
}

func (q *fakeQueue) take() []queue.Job {
	q.mu.Lock()
	defer q.mu.Unlock()
	jobs := q.jobs
	q.jobs = nil
	return jobs
}

// post sends a request to a bot that has a project named after each tracker.
func post(q queue.Sender, configured, project string, header http.Header, body string) int {
	cfg := config.Default()
	cfg.Limits.WebhookBody = 32 << 10
	cfg.Projects = []config.Project{
		config.NewJiraProject("jira", config.Jira{}),
		config.NewGitHubProject("github", config.GitHub{Repos: []string{"Codertocat/Hello-World"}}),
		config.NewBugzillaProject("bugzilla", config.Bugzilla{}),
	}
	for i := range cfg.Projects {
		cfg.Projects[i].WebhookSecretEnv = "SECRET"
	}
	r, w := httptest.NewRequest(http.MethodPost, "/webhook/"+project, strings.NewReader(body)), httptest.NewRecorder()
	r.Header = header
	webhook.New(&cfg, func(string) string { return configured }, q, zap.NewNop()).ServeHTTP(w, r)
	return w.Code
}

func signature(key, body string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(body))
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}

func header(pairs ...string) http.Header {
	h := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		h.Set(pairs[i], pairs[i+1])
	}
	return h
}

func basic(password string) http.Header {
	return header("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("jira:"+password)))
}

// genuine returns the headers of a tracker that has a key. Only GitHub names the event there.
func genuine(project, key, event, body string) http.Header {
	switch project {
	case "jira":
		return header("X-Hub-Signature", signature(key, body))
	case "github":
		return header("X-Hub-Signature-256", signature(key, body), "X-GitHub-Event", event)
	}
	return header("X-Dejabug-Secret", key)
}

var bodies = map[string]string{
	"jira":     `{"webhookEvent":"jira:issue_created","issue":{"id":"7"}}`,
	"github":   `{"action":"opened","issue":{"number":7},"repository":{"full_name":"codertocat/hello-world"}}`,
	"bugzilla": `{"bug":{"id":7},"event":{"routing_key":"bug.create"}}`,
}

func TestOnlyGenuineEventsAreQueued(t *testing.T) {
	for project, body := range bodies {
		type request struct {
			configured string
			header     http.Header
			accepted   bool
		}
		requests := map[string]request{
			"genuine":                   {secret, genuine(project, secret, "issues", body), true},
			"secret saved with newline": {secret + "\n", genuine(project, secret, "issues", body), true},
			"basic auth":                {secret, basic(secret), project == "jira"},
			"another body's signature":  {secret, genuine(project, secret, "issues", body+" "), project == "bugzilla"},
			"unsigned":                  {secret, header("X-GitHub-Event", "issues"), false},
			"wrong secret":              {secret, genuine(project, secret+"x", "issues", body), false},
			"signed with nothing":       {secret, genuine(project, "", "issues", body), false},
			"wrong password":            {secret, basic("It's"), false},
			"empty signature":           {secret, header("X-Hub-Signature", "sha256=", "X-Hub-Signature-256", "sha256="), false},
			"no secret, signed":         {"", genuine(project, "", "issues", body), false},
			"no secret, no password":    {" ", basic(""), false},
		}
		for name, r := range requests {
			var q fakeQueue
			got := post(&q, r.configured, project, r.header, body)
			want, jobs := http.StatusUnauthorized, 0
			if r.accepted {
				want, jobs = http.StatusAccepted, 1
			}
			if got != want || len(q.jobs) != jobs {
				t.Errorf("%s, %s: got %d and %d jobs, want %d and %d", project, name, got, len(q.jobs), want, jobs)
			}
		}
	}
}

func TestAnswersThatQueueNothing(t *testing.T) {
	const repo = `"repository":{"full_name":"Codertocat/Hello-World"}`
	for _, c := range []struct {
		name, project, event, body string
		want                       int
	}{
		{"worklog", "jira", "", `{"webhookEvent":"worklog_created","issue":{"id":"7"}}`, 200},
		{"attachment without its issue", "jira", "", `{"webhookEvent":"attachment_created","attachment":{"id":3}}`, 200},
		{"ping", "github", "ping", `{"zen":"Keep it simple.",` + repo + `}`, 200},
		{"comment on a pull request", "github", "issue_comment", `{"action":"created","issue":{"number":7,"pull_request":{"url":"x"}},` + repo + `}`, 200},
		{"another repository", "github", "issues", `{"action":"opened","issue":{"number":7},"repository":{"full_name":"a/b"}}`, 200},
		{"unknown event", "bugzilla", "", `{"bug":{"id":7},"event":{"routing_key":"flag.create"}}`, 200},
		{"form encoding", "github", "issues", "payload=%7B%7D", 400},
		{"excluded body", "jira", "", "", 400},
		{"ID that is a path", "jira", "", `{"webhookEvent":"jira:issue_created","issue":{"id":"../myself"}}`, 400},
		{"unknown project", "nobody", "", "{}", 404},
		{"too large", "jira", "", bodies["jira"] + strings.Repeat(" ", 32<<10), 413},
	} {
		var q fakeQueue
		if got := post(&q, secret, c.project, genuine(c.project, secret, c.event, c.body), c.body); got != c.want || len(q.jobs) > 0 {
			t.Errorf("%s: got %d and the jobs %v, want %d", c.name, got, q.jobs, c.want)
		}
	}
}

func TestTheTrackerIsToldWhenTheQueueRefuses(t *testing.T) {
	q := fakeQueue{err: errors.New("disk full")}
	if got := post(&q, secret, "jira", genuine("jira", secret, "", bodies["jira"]), bodies["jira"]); got != http.StatusServiceUnavailable {
		t.Errorf("got %d", got)
	}
}

func TestRecordedEvents(t *testing.T) {
	const cloudUser, repo = "cfb30cfc72b7be56e6b121e1", "Codertocat/Hello-World"
	want := map[string]struct{ id, trigger, actor string }{
		"jira-cloud/webhook-issue-created.json":                    {"10509", "issue_created", ""},
		"jira-cloud/webhook-comment-created.json":                  {"10002", "comment_created", cloudUser},
		"jira-cloud/webhook-issue-updated-attachment.derived.json": {"10040", "issue_updated", cloudUser},
		"jira-dc/webhook-issue-created.json":                       {"10003", "issue_created", ""},
		"jira-dc/webhook-comment-created.json":                     {"10013", "comment_created", "user1"},
		"jira-dc/webhook-issue-updated-commented.json":             {"10231", "issue_updated", "user1"},
		"github/webhook-issues-opened.json":                        {repo + "#1", "issues.opened", ""},
		"github/webhook-issues-opened-empty-body.json":             {repo + "#1", "issues.opened", ""},
		"github/webhook-issues-labeled.json":                       {repo + "#1", "issues.labeled", "Codertocat"},
		"github/webhook-issue-comment-created.json":                {repo + "#1", "issue_comment.created", "Codertocat"},
		"bugzilla-bmo/webhook-bug-modified.json":                   {"1629704", "bug.modify", "user1@example.com"},
		"bugzilla-bmo/webhook-bug-private.json":                    {"2", "bug.modify", "user1@example.com"},
		"bugzilla-bmo/webhook-comment-created.json":                {"1629704", "comment.create", "user1@example.com"},
		"bugzilla-bmo/webhook-attachment-created.json":             {"1629704", "attachment.create", "user1@example.com"},
	}
	dir := sharedtest.Path(t, "contracts/payloads")
	if files, _ := filepath.Glob(filepath.Join(dir, "*", "webhook-*")); len(files) != len(want) {
		t.Errorf("there are %d recordings, but %d are tested", len(files), len(want))
	}
	for name, w := range want {
		body, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		project, _, _ := strings.Cut(filepath.Dir(name), "-")
		event, _, _ := strings.Cut(w.trigger, ".")
		var q fakeQueue
		post(&q, secret, project, genuine(project, secret, event, string(body)), string(body))
		job := queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: project, ID: w.id}, Trigger: "webhook " + w.trigger, Actor: w.actor}
		if diff := cmp.Diff([]queue.Job{job}, q.jobs); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEachStandInsEventsNameTheBugAndTheActor(t *testing.T) {
	for _, flavor := range sites.Flavors() {
		t.Run(flavor, func(t *testing.T) {
			w := standin.NewWorld(time.Now())
			site := trackertest.Start(t, flavor, w)
			if site.Project.WebhookSecretEnv == "" {
				t.Skip("this tracker has no webhooks")
			}
			cfg, q := config.Default(), &fakeQueue{}
			cfg.Projects = []config.Project{site.Project}
			server := httptest.NewServer(webhook.New(&cfg, site.Secret, q, zap.NewNop()))
			defer server.Close()
			site.Deliver(server.URL + "/webhook/" + site.Project.Name)

			n := w.Person("alice").File(standin.Bug{Title: "Stuck"})
			w.Person("bob").Comment(n, "Me too.")
			report := w.Person(standin.Bot).Comment(n, "A known problem.")
			w.Person("bob").EditComment(n, report, "Not so.")
			w.Person("bob").DeleteComment(n, report)
			var got []string
			for _, job := range q.take() {
				got = append(got, job.Bug.ID+" by "+job.Actor)
			}
			by := site.ID(n) + " by "
			bob := by + site.UserID("bob")
			want := []string{by, bob, by + site.UserID(standin.Bot)}
			// A person's change to the bot's comment must not pass for the bot's own act.
			switch site.Project.Kind() {
			case config.KindJira:
				want = append(want, bob, by)
			case config.KindGitHub:
				want = append(want, bob, bob)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("jobs (-want +got):\n%s", diff)
			}
		})
	}
}
