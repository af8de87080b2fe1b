package cases

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/txtar"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// Test vets a signature and runs its cases. It returns how many it ran, and an
// error that lists every failure with its file and line.
func Test(ctx context.Context, catalogue *signature.Catalogue, s *signature.Signature) (int, error) {
	if err := s.Vet(); err != nil {
		return 0, err
	}
	name, data, err := File(s)
	if err != nil {
		return 0, fmt.Errorf("%s:1: its cases belong in %s: %w", s.File(), name, err)
	}
	all, err := Parse(name, data)
	if err != nil {
		return 0, err
	}
	var errs []error
	if !slices.ContainsFunc(all, func(c *Case) bool { return c.want.Want != none }) {
		errs = append(errs, fmt.Errorf("%s:1: add a case that matches (want: confirmed or possible)", name))
	}
	if !slices.ContainsFunc(all, func(c *Case) bool { return c.want.Want == none }) {
		errs = append(errs, fmt.Errorf("%s:1: add a near miss (want: none)", name))
	}
	for _, c := range all {
		for _, problem := range c.run(ctx, catalogue, s.ID) {
			errs = append(errs, fmt.Errorf("%s:%d: %s: %s", name, c.line, c.Name, problem))
		}
	}
	return len(all), errors.Join(errs...)
}

func (c *Case) run(ctx context.Context, catalogue *signature.Catalogue, id string) (problems []string) {
	if len(c.files) == 0 {
		return []string{"the case has no files"}
	}
	scanner := scan.Scanner{Catalogue: catalogue.Only(append(c.want.others(), id)...), Limits: config.DefaultLimits(), Explain: id}
	if text, ok := c.Paste(); ok {
		return c.want.compare(id, scanner.Text(text))
	}
	folder, err := c.folder()
	if err != nil {
		return []string{err.Error()}
	}
	result, err := scanner.FS(ctx, "case", folder)
	if err != nil {
		return []string{"its files cannot be scanned: " + err.Error()}
	}
	return c.want.compare(id, result)
}

// gatherTime is that of a case with no timestamp file of its own.
const gatherTime = "2024-01-01 12:00:00 +0000 UTC\n"

// folder lays the case's files out as a must-gather.
func (c *Case) folder() (fs.FS, error) {
	files := slices.Clone(c.files)
	if !slices.ContainsFunc(files, func(f txtar.File) bool { return f.Name == "timestamp" }) {
		files = append(files, txtar.File{Name: "timestamp", Data: []byte(gatherTime)})
	}
	if c.want.Version != "" {
		files = append(files, txtar.File{Name: "clusterversions.yaml", Data: c.want.clusterVersion()})
	}
	for i, f := range files {
		if err := checkSyntax(f); err != nil {
			return nil, err
		}
		if !strings.Contains(f.Name, "/") && path.Ext(f.Name) == ".yaml" {
			files[i].Name = "cluster-scoped-resources/" + f.Name
		}
	}
	return txtar.FS(&txtar.Archive{Files: files})
}

// checkSyntax finds the mistakes that a scan would not report, because it parses
// only what it wants. They would let a near miss pass for the wrong reason.
func checkSyntax(f txtar.File) error {
	if path.Ext(f.Name) != ".yaml" {
		return nil
	}
	for dec := yaml.NewDecoder(bytes.NewReader(f.Data)); ; {
		if err := dec.Decode(&yaml.Node{}); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s is not valid: %w", f.Name, err)
		}
	}
}

func (e *expectation) clusterVersion() []byte {
	history := fmt.Sprintf("{state: Completed, version: %q}", e.Version)
	if e.From != "" {
		history = fmt.Sprintf("{state: Partial, version: %q}, {state: Completed, version: %q}", e.Version, e.From)
	}
	return fmt.Appendf(nil, "apiVersion: config.openshift.io/v1\nkind: ClusterVersion\nmetadata: {name: version}\nstatus: {history: [%s]}\n", history)
}

// others returns the signatures that the case names besides its own.
func (e *expectation) others() []string {
	ids := append(slices.Clone(e.Also), e.Leads)
	if e.ExplainedBy != nil {
		ids = append(ids, *e.ExplainedBy...)
	}
	return ids
}

// compare returns the ways in which a result is not as expected.
func (e *expectation) compare(id string, r *finding.Result) (problems []string) {
	unless := func(ok bool, format string, args ...any) {
		if !ok {
			problems = append(problems, fmt.Sprintf(format, args...))
		}
	}
	for _, skip := range r.Skipped {
		unless(false, "%s: %s", skip.File, skip.Why)
	}
	for _, other := range e.Also {
		unless(find(r.Findings, other).Confidence != none, "%s is listed under also, but does not fire", other)
	}
	own := find(r.Findings, id)
	if string(own.Confidence) != e.Want {
		unless(false, "want %s, got %s\n    %s", e.Want, own.Confidence, strings.ReplaceAll(strings.TrimSpace(r.Explanation), "\n", "\n    "))
		return problems
	}
	d := diagnosis.Of(r, diagnosis.Options{})
	var ranked, unexplained []string
	for _, f := range d.Findings() {
		ranked = append(ranked, f.ID)
	}
	for _, c := range d.Unexplained {
		unexplained = append(unexplained, c.Operator)
	}
	explainedBy := find(d.Findings(), id).ExplainedBy
	unless(e.Want == none || own.Summary != "", "no summary can be completed; end the list with one that needs fewer captures")
	unless(e.Leads == "" || slices.Index(ranked, e.Leads) == 0, "want %s first, got %v", e.Leads, ranked)
	unless(sameSet(e.ExplainedBy, explainedBy), "it is explained by %v", explainedBy)
	unless(sameSet(e.Unexplained, unexplained), "the unexplained operators are %v", unexplained)
	unless(strings.Contains(own.Summary, e.Summary), "the summary lacks %q: %s", e.Summary, own.Summary)
	unless(strings.Contains(own.Workaround.Steps, e.Steps), "the steps lack %q: %s", e.Steps, own.Workaround.Steps)
	unless(e.Bug == "" || len(own.Bugs) > 0 && strings.HasSuffix(own.Bugs[0], e.Bug), "want bug %s first, got %v", e.Bug, own.Bugs)
	unless(e.Regression == nil || *e.Regression == own.Regression, "regression is %t", own.Regression)
	unless(e.Advisory == nil || *e.Advisory == own.Advisory, "advisory is %t", own.Advisory)
	return problems
}

// find returns a signature's finding, or one whose confidence is none.
func find(findings []finding.Finding, id string) finding.Finding {
	if i := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.ID == id }); i >= 0 {
		return findings[i]
	}
	return finding.Finding{Confidence: none}
}

func sameSet(want *[]string, got []string) bool {
	set := func(s []string) []string { return slices.Compact(slices.Sorted(slices.Values(s))) }
	return want == nil || slices.Equal(set(*want), set(got))
}
