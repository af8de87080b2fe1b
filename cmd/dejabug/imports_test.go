package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
)

const (
	module = "github.com/dejabug/dejabug/"
	root   = "../.."
)

// A part is a set of packages, and all the parts that they may reach, directly or not.
type part struct{ name, packages, reaches string }

const (
	belowRunning = "values signatures reading scan rootcause deciding "
	wholeBot     = belowRunning + "running adapter app "
)

// parts is the architecture. A package is in the first that fits, and must be in one.
var parts = []part{
	{"values", `internal/values/.+`, "values"},
	{"signatures", `signatures`, ""},
	{"scan", `internal/reading/scan`, "values signatures reading rootcause"},
	{"reading", `internal/reading/.+`, "values signatures reading"},
	{"rootcause", `internal/deciding/rootcause(/.+)?`, "values rootcause"},
	{"deciding", `internal/deciding/.+`, "values rootcause deciding"},

	{"sqlite", `internal/running/(store|queue)/sqlite`, "values running"},
	{"aws", `internal/running/(store|queue)/aws`, "values running"},
	{"adapter", `internal/running/tracker/(jira|github|bugzilla)`, belowRunning + "running"},
	{"app", `internal/running/app`, belowRunning + "running adapter"},
	{"cases", `internal/running/cases`, belowRunning},
	{"running", `internal/running/.+`, belowRunning + "running"},

	{"command", `cmd/dejabug`, wholeBot + "sqlite aws cases"},
	{"function", `functions(/.+)?`, wholeBot + "aws function"},
	{"scaffolding", `internal/(testkit|e2e)(/.+)?`, wholeBot + "sqlite aws cases function scaffolding"},
}

func fits(pattern, name string) bool {
	return regexp.MustCompile("^(" + pattern + ")$").MatchString(name)
}

// listed returns each of the module's packages, with those in a field of go list.
func listed(t *testing.T, field string) map[string][]string {
	t.Helper()
	cmd := exec.Command("go", "list", "-f", "{{.ImportPath}} {{join ."+field+` " "}}`, "./...")
	cmd.Dir, cmd.Stderr = root, os.Stderr
	out, err := cmd.Output()
	check.NoError(t, err)
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		names := strings.Fields(line)
		packages[names[0]] = names[1:]
	}
	return packages
}

func TestImportsKeepToTheLayers(t *testing.T) {
	packages, partOf := listed(t, "Deps"), map[string]part{}
	for name := range packages {
		i := slices.IndexFunc(parts, func(p part) bool { return fits(p.packages, name) })
		if i < 0 {
			t.Fatalf("%s has no rule: add it to a part", name)
		}
		partOf[name] = parts[i]
	}
	for name, reached := range packages {
		from := partOf[name]
		for _, other := range reached {
			to, ours := partOf[other]
			if ours && !slices.Contains(strings.Fields(from.reaches), to.name) || other == "testing" && from.name != "scaffolding" {
				t.Errorf("%s (%s) may not reach %s", name, from.name, other)
			}
		}
	}
}

// Mains reach everything, and the standard library reaches the network. So these
// rules are on who names a package.
func TestImportsOfTheOutsideWorldAreConfined(t *testing.T) {
	const scaffolding = `|internal/(testkit|e2e).*`
	packages := listed(t, "Imports")
	for imported, allowed := range map[string]string{
		`internal/running/tracker/(jira|github|bugzilla)`: `internal/running/app` + scaffolding,
		`.*/go-jira`:          `internal/running/tracker/jira`,
		`.*/go-github/.*`:     `internal/running/tracker/github`,
		`.*/mholt/archiver.*`: `internal/reading/archive`,
		`os|os/exec|net|net/http|context|math/rand.*|crypto/rand|go.uber.org/zap`: `(cmd|functions|internal/(reading|running)).*|internal/values/config` + scaffolding,
	} {
		isImported, named := regexp.MustCompile("^("+imported+")$").MatchString, false
		for name, imports := range packages {
			if i := slices.IndexFunc(imports, isImported); i >= 0 {
				if named = true; !fits(allowed, name) {
					t.Errorf("%s may not import %s", name, imports[i])
				}
			}
		}
		if !named {
			t.Errorf("nothing imports %s", imported)
		}
	}
}

// The linker drops what nothing refers to. With the layers, the first two of these keep
// the reader's oracle and the signatures' cases out of every Lambda function.
func TestImportsAreNotUsedForWhatIsForbidden(t *testing.T) {
	forbidden := []struct {
		use        *regexp.Regexp
		in, except string
	}{
		{regexp.MustCompile(`\bPlainly\b`), "", "internal/reading/gather/plain.go"},
		{regexp.MustCompile(`\bsignatures\.Cases\b`), "", "internal/running/cases/cases.go"},
		{regexp.MustCompile(`\btime\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)\(`), "internal/deciding/", ""},
	}
	module, excepted := os.DirFS(root), 0
	check.NoError(t, fs.WalkDir(module, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(module, name)
		for _, f := range forbidden {
			switch use := f.use.Find(source); {
			case use == nil || !strings.HasPrefix(name, f.in):
			case name == f.except:
				excepted++
			default:
				t.Errorf("%s may not use %s", name, use)
			}
		}
		return err
	}))
	check.Equal(t, "files in which a use is allowed, and was found", excepted, 2)
}
