//go:build aws

package functions

import (
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/dejabug/dejabug/internal/testkit/awstest"
	"github.com/dejabug/dejabug/internal/testkit/queuetest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A deployment is the stack, running against a stand-in for Jira Cloud.
type deployment struct {
	*awstest.Stack
	binaries, layer                  string
	webhook, look, scan, sweep, poll *awstest.Function

	world *standin.World
	site  *sites.Site
	// hook is the project's webhook URL.
	hook string
	// files serves what bugs link to.
	files *httptest.Server
	mux   *http.ServeMux
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// deploy takes the steps of docs/deploy-aws.md.
func deploy(t *testing.T) *deployment {
	d := &deployment{Stack: awstest.Start(t).Deploy(t), world: standin.NewLiveWorld(time.Now), mux: http.NewServeMux()}
	var err error
	d.site, err = sites.Start("jira-cloud", d.world, sites.Options{Name: "ocp", Problem: func(err error) { t.Error(err) }})
	check(t, err)
	t.Cleanup(d.site.Close)
	d.files = httptest.NewServer(d.mux)
	t.Cleanup(d.files.Close)

	d.layer = filepath.Join(t.TempDir(), "opt")
	awstest.Make(t, "configuration-layer", "CONFIG="+d.configure(t), "layer="+d.layer)
	d.binaries = d.Build()
	for resource, f := range map[string]**awstest.Function{
		"WebhookFunction": &d.webhook, "LookFunction": &d.look, "ScanFunction": &d.scan, "SweepFunction": &d.sweep, "PollFunction": &d.poll,
	} {
		*f = d.Launch(filepath.Join(d.binaries, resource), d.layer, d.Settings(resource))
	}
	d.hook = d.gateway(t) + "/webhook/ocp"
	d.site.Deliver(d.hook)
	return d
}

// configure writes a team's configuration, with a signature of its own.
func (d *deployment) configure(t *testing.T) (path string) {
	dir := t.TempDir()
	check(t, os.CopyFS(filepath.Join(dir, "ours"), os.DirFS("testdata/signatures")))
	d.site.Project.Commands.Write = true
	project, err := d.site.YAML()
	check(t, err)
	text := fmt.Sprintf(`
server: {lease: 4s}
signatures: {dirs: [ours]}
downloads: {allowHosts: [%q]}
projects:
%s  start: %s
  report: {write: true}
  stale: {write: true, close: true}
`, d.files.Listener.Addr(), project, time.Now().Add(-time.Hour).Format(time.RFC3339))
	path = filepath.Join(dir, "team.yaml")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (d *deployment) setSecrets(t *testing.T) {
	name, tracker := d.site.Project.WebhookSecretEnv, maps.Clone(d.site.Secrets)
	delete(tracker, name)
	d.SetSecret(t, "TrackerSecret", tracker)
	d.SetSecret(t, "WebhookSecret", map[string]string{name: d.site.Secrets[name]})
}

// gateway serves the template's route as an HTTP API does, and returns its URL.
// A query of "base64" has it encode the body, as it does for some content types.
func (d *deployment) gateway(t *testing.T) string {
	route, mux := d.webhook.Trigger, http.NewServeMux()
	if route.PayloadFormatVersion != "2.0" {
		t.Fatalf("the route has payload format %q", route.PayloadFormatVersion)
	}
	mux.HandleFunc(route.Method+" "+route.Path, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		event := events.APIGatewayV2HTTPRequest{Version: "2.0", RawPath: r.URL.EscapedPath(), Headers: map[string]string{}, Body: string(body)}
		event.RequestContext.HTTP.Method = r.Method
		for name, values := range r.Header {
			event.Headers[strings.ToLower(name)] = strings.Join(values, ",")
		}
		if r.URL.Query().Has("base64") {
			event.Body, event.IsBase64Encoded = base64.StdEncoding.EncodeToString(body), true
		}
		var answer events.APIGatewayV2HTTPResponse
		if err := d.webhook.Invoke(event, &answer); err != nil {
			answer.StatusCode = http.StatusInternalServerError
		}
		w.WriteHeader(answer.StatusCode)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// workUntil runs the given functions on their queues.
func workUntil(t *testing.T, what string, done func() bool, functions ...*awstest.Function) {
	t.Helper()
	queuetest.Eventually(t, what, func() bool {
		for _, f := range functions {
			_, err := f.Step()
			check(t, err)
		}
		return done()
	})
}

func (d *deployment) settle(t *testing.T) {
	t.Helper()
	workUntil(t, "the queues are empty", func() bool { return d.look.Pending()+d.scan.Pending() == 0 }, d.look, d.scan)
}

// onSchedule invokes a function as EventBridge Scheduler does.
func onSchedule(t *testing.T, f *awstest.Function) {
	t.Helper()
	if f.Trigger.ScheduleExpression == "" {
		t.Fatal("the function has no schedule")
	}
	check(t, f.Invoke(events.EventBridgeEvent{Source: "aws.scheduler", DetailType: "Scheduled Event", Time: time.Now()}, &struct{}{}))
}

// quietly makes changes whose webhooks are lost.
func (d *deployment) quietly(acts func()) {
	d.site.Deliver("")
	defer d.site.Deliver(d.hook)
	acts()
}

// expectReport checks that the bot has one comment on a bug, with all the words.
func (d *deployment) expectReport(t *testing.T, number int, words ...string) {
	t.Helper()
	comments := d.world.Bug(number).CommentsBy(standin.Bot)
	if len(comments) != 1 {
		t.Fatalf("bug %d has %d comments by the bot, want 1: %+v", number, len(comments), comments)
	}
	text := markup.Text(bug.Wiki, comments[0].Body)
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("the comment on bug %d lacks %q:\n%s", number, word, text)
		}
	}
}
