package diagnosis_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

var builtIn = sync.OnceValues(func() (*signature.Catalogue, error) { return signature.Load(nil, nil) })

func scanner(t *testing.T) *scan.Scanner {
	t.Helper()
	catalogue, err := builtIn()
	check.NoError(t, err)
	return &scan.Scanner{Catalogue: catalogue, Limits: config.DefaultLimits()}
}

func scanFiles(t *testing.T, files gathertest.Archive) *finding.Result {
	t.Helper()
	if len(files) == 1 && files[0].Name == "paste" {
		return scanner(t).Text(string(files[0].Data))
	}
	result, err := scanner(t).Stream(t.Context(), "source.tar", bytes.NewReader(files.Tar(t)))
	check.NoError(t, err)
	return result
}

// facts says what a diagnosis concludes, by the keys that a case may use.
func facts(d diagnosis.Diagnosis) map[string]string {
	names := func(links []rootcause.Link, separator string) string {
		var all []string
		for _, l := range links {
			all = append(all, strings.TrimSpace(l.Kind+" "+l.Name))
		}
		return strings.Join(all, separator)
	}
	var culprits []rootcause.Link
	for _, c := range d.Causes() {
		culprits = append(culprits, c.Culprit())
	}
	var sideEffects []string
	for _, c := range d.SideEffects {
		sideEffects = append(sideEffects, c.Operator)
	}
	lead := append(d.Causes(), rootcause.Cause{})[0]
	operators := slices.DeleteFunc(slices.Clone(lead.Effects), func(l rootcause.Link) bool { return l.Kind != "ClusterOperator" })
	var steps string
	if w, ok := d.Lead().Workaround(); ok {
		steps = w.Steps
	}
	return map[string]string{
		"workaround": steps, "problems": fmt.Sprint(len(d.Problems)),
		"culprit": names(culprits, ", "), "chain": names(lead.Chain, " > "), "effects": names(operators, ", "),
		"reason": string(lead.Reason), "summary": lead.Summary, "error": lead.Error, "next": lead.NextStep,
		"at": fmt.Sprintf("%s:%d", lead.ErrorAt.File, lead.ErrorAt.Line), "component": d.Lead().Component,
		"verdict": string(d.Verdict), "adds": fmt.Sprint(d.Adds()), "side effects": strings.Join(sideEffects, ", "),
	}
}

// expect checks lines of "key: value". A value that starts with … need only be a part.
func expect(t *testing.T, d diagnosis.Diagnosis, lines string) {
	t.Helper()
	got := facts(d)
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		key, want, _ := strings.Cut(strings.TrimSpace(line), ":")
		fact, known := got[key]
		switch part, isPart := strings.CutPrefix(strings.TrimSpace(want), "…"); {
		case strings.HasPrefix(key, "#"):
		case !known:
			t.Errorf("no fact is called %q", key)
		case isPart:
			check.Contains(t, fact, part)
		default:
			check.Equal(t, key, fact, part)
		}
	}
}

// readCases returns the cases that a pattern selects, by their names.
func readCases(t *testing.T, pattern string) map[string]*txtar.Archive {
	files, err := filepath.Glob("testdata/" + pattern + ".txtar")
	check.NoError(t, err)
	check.Equal(t, "there are cases", len(files) > 0, true)
	cases := map[string]*txtar.Archive{}
	for _, file := range files {
		c, err := txtar.ParseFile(file)
		check.NoError(t, err)
		cases[strings.TrimSuffix(strings.TrimPrefix(file, "testdata/"), ".txtar")] = c
	}
	return cases
}

func eachCase(t *testing.T, pattern string, run func(t *testing.T, c *txtar.Archive)) {
	for name, c := range readCases(t, pattern) {
		t.Run(name, func(t *testing.T) { run(t, c) })
	}
}

// Each case starts with its culprit. Its files are a source, or one paste.
func TestCases(t *testing.T) {
	eachCase(t, "*/*", func(t *testing.T, c *txtar.Archive) {
		check.Equal(t, "starts with its culprit", bytes.HasPrefix(c.Comment, []byte("culprit:")), true)
		expect(t, diagnosis.Of(scanFiles(t, c.Files), diagnosis.Options{}), string(c.Comment))
	})
}

func TestCasesReachEveryReasonInTheManual(t *testing.T) {
	var all strings.Builder
	for _, c := range readCases(t, "causes/*") {
		all.Write(c.Comment)
	}
	manual, err := os.ReadFile("../../../docs/causes.md")
	check.NoError(t, err)
	_, section, _ := strings.Cut(string(manual), "## Reasons")
	section, _, _ = strings.Cut(section, "\n## ")
	reasons := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| [A-Z]").FindAllStringSubmatch(section, -1)
	check.Equal(t, "reasons", len(reasons), 29)
	for _, reason := range reasons {
		check.Equal(t, reason[1]+" has a case", strings.Contains(all.String(), "\nreason: "+reason[1]+"\n"), true)
	}
}

func TestPlatformOnlyKeepsWhatMayBeThePlatforms(t *testing.T) {
	const pod = "web-5d8f7c6b9d-x2x4z   0/1   CrashLoopBackOff   9   1h\n"
	const header = "NAME   READY   STATUS   RESTARTS   AGE\n"
	for text, want := range map[string]string{
		"$ oc get pods -n shop\n" + header + pod:                      "culprit:\nadds: false",
		"$ oc get pods\n" + header + pod:                              "culprit: Pod web-5d8f7c6b9d-x2x4z\nadds: false",
		`failed to sync: secrets "tls" not found`:                     "error: secrets \"tls\" not found\nadds: false",
		"$ oc logs -n shop web-0\nError: secrets \"tls\" not found\n": "culprit:\nadds: false",
	} {
		expect(t, diagnosis.Of(scanner(t).Text(text), diagnosis.Options{PlatformOnly: true}), want)
	}
}

func TestASessionThatStartsWithYAMLIsNotCalledInvalid(t *testing.T) {
	const pod = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  namespace: openshift-dns\nstatus:\n  phase: Pending\n\n"
	for rest, invalid := range map[string]bool{"$ oc get nodes": false, "[root@host ~]# oc get nodes": false, "{{{": true} {
		result := scanFiles(t, gathertest.Parse("-- a.txt --\n"+pod+rest+"\nNAME   STATUS\n"))
		check.Equal(t, rest, strings.Contains(fmt.Sprint(result.Skipped), "not valid YAML"), invalid)
	}
}
