package gather_test

import (
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	jobJSON  = `{"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "a", "selfLink": "//a"}}`
	jobsJSON = `{"apiVersion": "v1", "kind": "List", "items": [` + "\n" + jobJSON + "\n]}\n"
)

func edit(text, old, with string) string { return strings.Replace(text, old, with, 1) }

// inEachPlace reads a file loose, in a folder, and as part of a must-gather.
func inEachPlace(t *testing.T, name, body string, test func(t *testing.T, r *reading, file string)) {
	for _, file := range []string{"jobs.json", "saved/jobs.json", "namespaces/a/batch/jobs.json"} {
		t.Run(name+" in "+file, func(t *testing.T) { test(t, read(t, holding(file, []byte(body)).Tar(t)), file) })
	}
}

func TestEditsThatLeaveNoDoubtGiveTheCleanResult(t *testing.T) {
	for name, body := range map[string]string{
		"a comment on top":       "// saved [by me]\n" + jobsJSON,
		"a block comment on top": "/* saved\n   today */\n" + jobJSON,
		"a hash comment on top":  "# saved\n" + jobJSON,
		"a line of comment":      edit(jobJSON, "{", "{\n  // a 5\" disk\n"),
		"an item commented out":  edit(jobsJSON, "\n", "\n  // "+jobJSON+",\n"),
		"a comma after an item":  edit(jobsJSON, "\n]", ",\n]"),
		"a kind in lower case":   edit(jobsJSON, "Job", "job"),
		"a kind with a space":    edit(jobJSON, "Job", "Job "),
		"a kind in the plural":   edit(jobJSON, "Job", "Jobs"),
		"a kind in YAML":         "apiVersion: batch/v1\nkind: JOB\nmetadata:\n  name: a\n",
		"a quoted kind in YAML":  "apiVersion: batch/v1\nkind: 'job'\nmetadata:\n  name: a\n",
	} {
		inEachPlace(t, name, body, func(t *testing.T, r *reading, _ string) {
			var ids []string
			for _, o := range r.first().objects {
				ids = append(ids, o.ID())
			}
			wantEqual(t, "objects", ids, []string{"batch/Job//a"})
			wantEqual(t, "skipped", r.Gathers[0].Skipped, nil)
		})
	}
}

func TestOtherEditsAreNamed(t *testing.T) {
	const (
		comment = "it has a comment, which JSON does not allow"
		comma   = "it has a comma before a closing bracket, which JSON does not allow"
	)
	for name, test := range map[string]struct{ body, why string }{
		"a comment after a brace":  {edit(jobJSON, "{", "{ // saved\n"), "1: " + comment},
		"a comment after a value":  {edit(jobsJSON, `"Job",`, `"Job", // a 5" disk`+"\n"), "2: " + comment},
		"a comment before a colon": {edit(jobJSON, `"kind"`, `"kind" /* ? */`), "1: " + comment},
		"an item in a comment":     {edit(jobsJSON, "\n", "\n/* "+jobJSON+", */\n"), "1: " + comment},
		"a comma in an object":     {edit(jobsJSON, "}}", "},\n}"), "2: " + comma},
		"a comma in an array":      {edit(jobJSON, "}}", `}, "spec": [1, ]}`), "1: " + comma},
		"a missing value":          {edit(jobJSON, "}}", `}, "spec": }`), "1: it is not valid YAML or JSON"},
		"tabs in YAML":             {"apiVersion: batch/v1\nkind: Job\nmetadata:\n\tname: a\n", "1: it is indented with tabs, which YAML does not allow"},
		"no kind":                  {edit(jobJSON, `"kind": "Job",`, ""), "1: it has no kind"},
		"an item with no kind":     {edit(jobsJSON, `"batch/v1", "kind": "Job"`, `"v1"`), "2: it has no kind"},
	} {
		inEachPlace(t, name, test.body, func(t *testing.T, r *reading, file string) {
			g := r.Gathers[0]
			wantEqual(t, "skipped", g.Skipped, []finding.Skip{{File: strings.TrimPrefix(file, g.Root+"/"), Why: "the object at line " + test.why}})
		})
	}
}

func TestAnInstallConfigNeedsNoKind(t *testing.T) {
	g := read(t, []byte("apiVersion: v1\nbaseDomain: example.com\nmetadata:\n  name: a\n")).Gathers[0]
	wantEqual(t, "kind", g.Kind, finding.Text)
	wantEqual(t, "skipped", g.Skipped, nil)
}
