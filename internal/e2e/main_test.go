package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/stage"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
)

const (
	repository = "../.."
	reporting  = "  report: {write: true}\n"
	// forever is a number of requests that no test reaches.
	forever = 1 << 30
	// patience is for a loaded machine. Nothing waits that long when it works.
	patience = 15 * time.Minute
)

var (
	binary      string
	knownGather = sample.Cluster{Updating: true, Localhost: true}.Archive()
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "dejabug-e2e")
	if err == nil {
		defer os.RemoveAll(dir)
		binary = filepath.Join(dir, "dejabug")
		err = build()
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

// build gives the binary the race detector if the tests have it.
func build() error {
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	cmd := exec.Command("go", "build", fmt.Sprint("-race=", race), "-buildvcs=false",
		"-ldflags", "-X main.release=v0.0.0-e2e", "-o", binary, repository+"/cmd/dejabug")
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

// listSources shows `go test` the binary's sources. It would otherwise keep a
// cached result after they had changed.
var listSources = sync.OnceValue(func() error {
	for _, dir := range []string{"cmd", "internal", "signatures"} {
		if err := filepath.WalkDir(filepath.Join(repository, dir), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return err
		}
	}
	_, err := os.Stat(filepath.Join(repository, "go.mod"))
	return err
})

// A play is a stage on which any error fails a test.
type play struct {
	*stage.Stage
	tb  testing.TB
	ctx context.Context
}

func newPlay(tb testing.TB, flavor, settings string) *play {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), patience)
	tb.Cleanup(cancel)
	s, err := stage.New(binary, flavor, settings)
	p := &play{s, tb, ctx}
	p.must(err)
	tb.Cleanup(func() { p.must(s.Close()) })
	p.must(listSources())
	return p
}

func (p *play) must(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

func (p *play) run(args ...string) string {
	p.tb.Helper()
	out, err := p.Run(p.ctx, args...)
	p.must(err)
	return out
}

func (p *play) await(what string, done func() bool) {
	p.tb.Helper()
	for !done() {
		if p.ctx.Err() != nil {
			p.tb.Fatalf("gave up waiting until %s; the server's log:\n%s", what, p.Log())
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// unpolled is a time of last change that no poll reaches back to. Only a webhook
// leads the bot to such a bug, so polling cannot cover for a lost one.
var unpolled = time.Date(2019, 1, 1, 0, 0, 0, 0, time.UTC)

// knownBug has a must-gather that shows the problem of bug 1817769.
func knownBug() standin.Bug {
	return standin.Bug{
		Title:       "The update does not finish",
		Attachments: []standin.Attachment{{Name: "must-gather.tar.gz", Data: knownGather}},
	}
}

func file(w *standin.World, b standin.Bug) int { return w.Person("reporter").File(b) }

func fileUnpolled(w *standin.World, b standin.Bug) int {
	b.Updated = unpolled
	return file(w, b)
}

func (p *play) expectOneReport(w *standin.World, number int) {
	p.tb.Helper()
	comments := w.Bug(number).CommentsBy(standin.Bot)
	// The first of many bugs with one failure is also told of the outbreak, once.
	if i := slices.IndexFunc(comments, func(c standin.Comment) bool { return strings.Contains(c.Body, "Outbreak:") }); i >= 0 {
		comments = slices.Delete(comments, i, i+1)
	}
	if len(comments) != 1 || !strings.Contains(comments[0].Body, "1817769") {
		p.tb.Errorf("bug %d should have one report that names 1817769, but has %+v", number, comments)
	}
}

func (p *play) expectText(got string, wants ...string) {
	p.tb.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			p.tb.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

// A delivery is a webhook, ready to be sent any number of times.
type delivery struct {
	header http.Header
	body   []byte
}

// filing returns the webhook that announces a bug.
func filing(site *sites.Site, number int) delivery {
	return signedFiling(site, number, site.Secret(site.Project.WebhookSecretEnv))
}

func signedFiling(site *sites.Site, number int, secret string) delivery {
	header, body, _ := site.Webhook(standin.Event{Kind: standin.Filed, Bug: number, By: "reporter", At: time.Now()}, secret)
	return delivery{header, body}
}

// send returns the status of the answer, or zero if there was none.
func (p *play) send(d delivery) int {
	req, err := http.NewRequestWithContext(p.ctx, http.MethodPost, p.WebhookURL(p.Site), bytes.NewReader(d.body))
	if err != nil {
		return 0
	}
	req.Header = d.header
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0
	}
	defer resp.Body.Close()
	_, _ = io.Copy(io.Discard, resp.Body) // So that the connection is used again.
	return resp.StatusCode
}

func (p *play) expectAnswer(d delivery, want int) {
	p.tb.Helper()
	if got := p.send(d); got != want {
		p.tb.Errorf("the webhook got %d, want %d", got, want)
	}
}

// get returns the body of a route, which must answer with a status.
func (p *play) get(path string, status int) string {
	p.tb.Helper()
	resp, err := http.Get(p.URL + path)
	p.must(err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	p.must(err)
	if resp.StatusCode != status {
		p.tb.Errorf("%s answered %s, want %d: %s", path, resp.Status, status, body)
	}
	return string(body)
}
