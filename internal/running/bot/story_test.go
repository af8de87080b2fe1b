package bot_test

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/dejabug/dejabug/internal/running/app"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/running/metrics"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/testkit/memstore"
	"github.com/dejabug/dejabug/internal/testkit/roles"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
	"github.com/dejabug/dejabug/signatures"
)

const day = config.Day

var (
	background = context.Background()
	epoch      = time.Date(2031, time.March, 3, 9, 0, 0, 0, time.UTC)

	localhost = sample.Cluster{Updating: true, Localhost: true}.Archive()
	deadlock  = sample.Cluster{Deadlock: true}.Archive()
	healthy   = sample.Cluster{}.Archive()
)

// A failer is the part of testing.TB that the property test's rapid.T shares.
type failer interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// A story is the real bot and a real tracker client, on a stand-in tracker and
// a clock that the test moves. Every feature but the opt-in ones may write.
type story struct {
	*standin.World
	t       failer
	site    *sites.Site
	config  *config.Config
	project *config.Project
	store   store.Store
	queue   *testQueue
	bot     *bot.Bot
	logs    *observer.ObservedLogs

	// reporter has no permission; triager has it.
	reporter, triager standin.Person
}

func newStory(t failer, flavor string) *story {
	t.Helper()
	w := standin.NewWorld(epoch)
	site, err := sites.Start(flavor, w, sites.Options{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(site.Close)

	cfg := config.Default()
	cfg.Projects = []config.Project{site.Project}
	cfg.Downloads.AllowHosts = []string{"127.0.0.1"}
	s := &story{
		World: w, t: t, site: site, config: &cfg, project: &cfg.Projects[0], store: memstore.New(), queue: &testQueue{now: w.Now},
		reporter: w.Person("reporter"), triager: w.Triager("triager"),
	}
	p := s.project
	p.Start, p.Bots = epoch, []string{site.UserID("robot")}
	p.Report.Write, p.Commands.Write, p.Stale.Write, p.UpgradeBlocker.Write = true, true, true, true
	w.Watch(func(e standin.Event) { s.queue.add(s.lookAt(e.Bug), 0) })
	s.restart()
	return s
}

// restart makes a new bot on the same store and queue.
func (s *story) restart() {
	s.t.Helper()
	core, logs := observer.New(zap.DebugLevel)
	guard := roles.NewGuard(s.t, s.store, s.queue)
	b, err := app.Bot(s.config, s.site.Secret, guard.Store(), guard, zap.New(core), metrics.Discard)
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	b.Now = s.Now
	s.bot, s.logs = b, logs
}

// onEachTracker tells a story on one flavour of each tracker.
func onEachTracker(t *testing.T, tell func(*testing.T, *story)) {
	on(t, tell, "jira-cloud", "github", "bugzilla")
}

func on(t *testing.T, tell func(*testing.T, *story), flavors ...string) {
	t.Parallel()
	for _, flavor := range flavors {
		t.Run(flavor, func(t *testing.T) { tell(t, newStory(t, flavor)) })
	}
}

func (s *story) lookAt(number int) queue.Job {
	return queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: s.project.Name, ID: s.site.ID(number)}, Trigger: "webhook"}
}

// settle does every job that is ready. Each act queues a look, the bot's own
// too, so a bot that reacted to itself would never settle.
func (s *story) settle() {
	s.t.Helper()
	if errs := s.work(); len(errs) > 0 {
		s.t.Fatalf("a job failed: %v", errs[0])
	}
}

// work is settle for stories with faults: a job that fails is done again.
func (s *story) work() (errs []error) {
	s.t.Helper()
	for range 5000 {
		job, ok := s.queue.next()
		if !ok {
			return errs
		}
		switch err := s.bot.Handle(roles.For(job).Assume(background), job); {
		case errors.Is(err, bot.ErrUnanswered):
			errs = append(errs, err)
			s.queue.add(job, s.config.Limits.LateWrite.Std())
		case err != nil:
			if errs = append(errs, err); len(errs) > 20 {
				return errs
			}
			s.queue.add(job, 0)
		}
	}
	s.t.Fatalf("the bot never came to rest")
	return errs
}

// wait lets time pass, and then runs that night's sweep.
func (s *story) wait(d time.Duration) {
	s.t.Helper()
	s.settle()
	s.Advance(d)
	if err := s.bot.SweepAll(roles.Sweep.Assume(background)); err != nil {
		s.t.Fatalf("sweep: %v", err)
	}
	s.settle()
}

// file files a bug with an archive, unless that is nil.
func (s *story) file(b standin.Bug, archive []byte) int {
	s.t.Helper()
	if b.Title == "" {
		b.Title = "Something is wrong"
	}
	n := s.reporter.File(b)
	if archive != nil {
		s.reporter.Attach(n, "must-gather.tar.gz", archive)
	}
	s.settle()
	return n
}

// comment comments, and returns what the bot wrote because of that.
func (s *story) comment(by standin.Person, number int, body string) string {
	s.t.Helper()
	before := len(s.said(number))
	by.Comment(number, body)
	s.settle()
	return strings.Join(s.said(number)[before:], "\n")
}

// said returns the bot's comments as a reader sees them.
func (s *story) said(number int) []string {
	var texts []string
	for _, c := range s.Bug(number).CommentsBy(standin.Bot) {
		texts = append(texts, markup.Text(s.syntax(), c.Body))
	}
	return texts
}

func (s *story) syntax() bug.Syntax { return s.bot.Trackers[s.project.Name].Capabilities().Syntax }

func (s *story) edits() bool { return s.bot.Trackers[s.project.Name].Capabilities().EditComments }

// quote and code mark text up as the story's tracker does.
func (s *story) quote(text string) string {
	if s.syntax() == bug.Wiki {
		return "{quote}" + text + "{quote}"
	}
	return "> " + strings.ReplaceAll(text, "\n", "\n> ")
}

func (s *story) code(text string) string {
	if s.syntax() == bug.Wiki {
		return "{noformat}\n" + text + "\n{noformat}"
	}
	return "```\n" + text + "\n```"
}

// priority returns the priority that many steps above the lowest.
func (s *story) priority(above int) string {
	return s.project.Priorities[len(s.project.Priorities)-1-above]
}

// knownAs makes a built-in signature name a bug on the story's tracker.
func (s *story) knownAs(t *testing.T, signature string, number int) {
	t.Helper()
	s.knownAt(t, signature, s.site.BugURL(number))
}

func (s *story) knownAt(t *testing.T, signature, bugURL string) {
	t.Helper()
	paths, err := fs.Glob(signatures.FS, "*/"+signature+".yaml")
	if err != nil || len(paths) != 1 {
		t.Fatalf("finding %s: %v, %v", signature, paths, err)
	}
	text, err := fs.ReadFile(signatures.FS, paths[0])
	if err != nil {
		t.Fatal(err)
	}
	text = regexp.MustCompile(`(?m)^bugs:.*\n(?: .*\n)+`).ReplaceAllLiteral(text, []byte(`bugs: [{url: "`+bugURL+"\"}]\n"))
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, signature+".yaml"), text, 0o600); err != nil {
		t.Fatal(err)
	}
	s.config.Signatures.Dirs = append(s.config.Signatures.Dirs, dir)
	s.restart()
}

// host serves files, and returns its URL.
func (s *story) host(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	s.t.Cleanup(server.Close)
	return server.URL
}

// pass lets time go by in steps, so that each retry has its turn.
func (s *story) pass(d time.Duration) {
	for end := s.Now().Add(d); s.Now().Before(end); s.Advance(5 * time.Minute) {
		s.work()
	}
}

func (s *story) stats() bot.Stats {
	s.t.Helper()
	stats, err := s.bot.Stats(background, s.project.Name)
	if err != nil {
		s.t.Fatalf("%v", err)
	}
	return stats
}
