package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/stage"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

// TestCommands runs the scripts in testdata, which have these further commands:
//
//	stage FLAVOR [FILE]  start a tracker, and configure a project with the settings in FILE
//	file KIND            file one of drafts; a tracker's bugs are numbered from 101
//	duplicate A B        close bug A as a duplicate of bug B
//	fail STATUS [PATH]   have the tracker give that answer to writes, or to any request for PATH
//	heal                 end that
//	outwait              let the time pass in which a failed write may still be made
//	writes N             check how many writes the bot has made to the tracker
func TestCommands(t *testing.T) {
	t.Parallel()
	if err := listSources(); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary))
			env.Setenv("GORACE", os.Getenv("GORACE"))
			env.Values[script{}] = &script{}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"stage":     command((*script).stage),
			"file":      command((*script).file),
			"duplicate": command((*script).duplicate),
			"fail":      command((*script).fail),
			"heal":      command(func(s *script, _ []string) { s.world.Heal() }),
			"outwait":   command(func(*script, []string) { time.Sleep(stage.LateWrite) }),
			"writes":    command((*script).writes),
		},
	})
}

type script struct {
	*testscript.TestScript
	world *standin.World
}

func command(run func(*script, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated {
			ts.Fatalf("this command cannot be negated")
		}
		s := ts.Value(script{}).(*script)
		s.TestScript = ts
		run(s, args)
	}
}

func (s *script) number(arg string) int {
	n, err := strconv.Atoi(arg)
	s.Check(err)
	return n
}

func (s *script) stage(args []string) {
	settings := ""
	if len(args) > 1 {
		settings = s.ReadFile(args[1])
	}
	st, err := stage.New(binary, args[0], settings)
	s.Check(err)
	s.Defer(func() { s.Check(st.Close()) })
	s.world = st.World
	s.Setenv("DEJABUG_CONFIG", st.ConfigPath())
	s.Setenv("SITE", st.Site.URL)
	for name, value := range st.Site.Secrets {
		s.Setenv(name, value)
	}
}

var drafts = map[string]standin.Bug{
	"known": knownBug(),
	"plain": {Title: "The console sorts pods wrongly"},
	"quiet": {Title: "A button is the wrong blue", Created: time.Now().Add(-40 * config.Day)},
	"noisy": {Title: "Red \x1b[31malert\x1b]0;title\a"},
	"specific": {Title: "Databases lose writes", Attachments: []standin.Attachment{{
		Name: "must-gather.tar.gz",
		Data: sample.Cluster{Crash: "fatal: ledger checksum drifted on volume pvc-17 while replaying its journal"}.Archive(),
	}}},
	"unexplained": {Title: "The registry is down", Attachments: []standin.Attachment{{
		Name: "must-gather.tar.gz",
		Data: sample.Cluster{Degraded: []sample.Operator{{Name: "image-registry", Reason: "MadeUp", Message: "a made-up fault"}}}.Archive(),
	}}},
}

func (s *script) file(args []string) {
	draft, ok := drafts[args[0]]
	if !ok {
		s.Fatalf("there is no draft %q", args[0])
	}
	file(s.world, draft)
}

func (s *script) duplicate(args []string) {
	s.world.Triager("triager").MarkDuplicate(s.number(args[0]), s.number(args[1]))
}

func (s *script) fail(args []string) {
	f := standin.Fault{Status: s.number(args[0]), Writes: len(args) == 1, Times: forever}
	if !f.Writes {
		f.Path = args[1]
	}
	s.world.Inject(f)
}

func (s *script) writes(args []string) {
	if got := s.world.Writes(); len(got) != s.number(args[0]) {
		s.Fatalf("the bot has made %d writes: %+v", len(got), got)
	}
}
