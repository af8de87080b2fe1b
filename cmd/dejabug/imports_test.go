package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/dejabug/dejabug/"

// list returns, for each package that matches, the packages in a field of go list.
func list(t *testing.T, field string, patterns ...string) map[string][]string {
	t.Helper()
	cmd := exec.Command("go", append([]string{"list", "-f", "{{.ImportPath}} {{join ." + field + ` " "}}`}, patterns...)...)
	cmd.Dir, cmd.Stderr = "../..", os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "./")) {
		names := strings.Fields(line)
		packages[names[0]] = names[1:]
	}
	return packages
}

// A rule forbids the packages that match from, and not except, to use those that match to.
type rule struct{ from, except, to string }

func (r rule) check(t *testing.T, packages map[string][]string) {
	t.Helper()
	from, except, to := regexp.MustCompile(r.from), regexp.MustCompile("^("+r.except+")$"), regexp.MustCompile(r.to)
	checked := 0
	for name, used := range packages {
		if !from.MatchString(name) || except.MatchString(name) {
			continue
		}
		checked++
		for _, other := range used {
			if to.MatchString(other) {
				t.Errorf("%s may not use %s", name, other)
			}
		}
	}
	if checked == 0 {
		t.Errorf("no package matches %s", r.from)
	}
}

func TestImportRules(t *testing.T) {
	imports := list(t, "Imports", "./...")
	for _, r := range []rule{
		{from: `/triage$`, to: `^(os|io|net|net/http|context|sync|math/rand.*|go.uber.org/zap|\./internal/(running/(store|queue|tracker)|reading/(download|scan)))$`},
		{from: `/config$`, to: `^\./internal/(reading|deciding|running)/`},
		{from: `.`, except: `.*/tracker/jira`, to: `go-jira`},
		{from: `.`, except: `.*/tracker/github`, to: `go-github`},
		{from: `.`, except: `.*/(archive|gather)`, to: `mholt/archiver`},
		{from: `^\./internal/`, except: `.*test|.*/(store|queue)/.*`, to: `^\./internal/running/(store|queue)/(sqlite|aws|dynamo|sqs)`},
		{from: `^\./internal/`, except: `.*/app|.*/trackertest`, to: `^\./internal/running/tracker/(jira|github|bugzilla)$`},
	} {
		r.check(t, imports)
	}

	deps := list(t, "Deps", "./...")
	for _, r := range []rule{
		{from: `^\./internal/reading/(gather|signature|scan)$`, to: `^\./internal/(running|values/bug|deciding/triage)`},
		{from: `^\./(cmd/dejabug|functions/(webhook|look|scan|sweep|poll))$`, to: `^testing$|^\./internal/testkit/`},
	} {
		r.check(t, deps)
	}
}

func TestTriageReadsNoClock(t *testing.T) {
	files, err := filepath.Glob("../../internal/deciding/triage/*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	clock := regexp.MustCompile(`\btime\.(Now|Since|Until|Sleep|After|Tick)\(`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if call := clock.Find(source); call != nil && !strings.HasSuffix(file, "_test.go") {
			t.Errorf("%s calls %s)", file, call)
		}
	}
}
