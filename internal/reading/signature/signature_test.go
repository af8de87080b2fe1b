package signature

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

var noon = time.Date(2024, 1, 1, 12, 0, 0, 0, time.UTC)

const podLog = "namespaces/ns/pods/p/c/c/logs/current.log"

// complete adds, after a signature's own lines, the required fields that they lack.
func complete(id, body string) string {
	for _, line := range []string{
		"id: " + id, "title: T", "kind: class", "component: C", "blocks: yes", "summary: S",
		"workaround: {risk: safe, steps: S, verify: V}", "sources: S",
	} {
		if field, _, _ := strings.Cut(line, " "); !strings.Contains("\n"+body, "\n"+field) {
			body += "\n" + line
		}
	}
	return body
}

// folder writes signatures by id, and returns where.
func folder(tb testing.TB, bodies map[string]string) string {
	tb.Helper()
	dir := tb.TempDir()
	for id, body := range bodies {
		if err := os.WriteFile(filepath.Join(dir, id+".yaml"), []byte(complete(id, body)), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// only loads signatures without the built-in ones.
func only(tb testing.TB, bodies map[string]string) *Catalogue {
	tb.Helper()
	c := newCatalogue()
	if err := errors.Join(c.add(os.DirFS(folder(tb, bodies)), "", nil), c.joinCauses()); err != nil {
		tb.Fatal(err)
	}
	c.join()
	return c
}

func evaluate(tb testing.TB, c *Catalogue, tar []byte) *Evaluation {
	tb.Helper()
	e := c.NewEvaluation()
	_, err := gather.NewReader(config.DefaultLimits(), c.Plan()).Stream(tb.Context(), "a.tar", bytes.NewReader(tar),
		func(*gather.Gather) []gather.Visitor { return []gather.Visitor{e} })
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

// judge judges files in the txtar format, gathered at noon.
func judge(tb testing.TB, c *Catalogue, files string, unhealthy ...finding.Condition) *Verdict {
	tb.Helper()
	e := evaluate(tb, c, gathertest.Parse(files).Tar(tb))
	return e.Judge(Facts{Input: finding.MustGather, Cluster: cluster.Status{Version: "4.14.1", GatheredAt: noon}, Unhealthy: unhealthy})
}

// objects returns a file of objects, each given as the inside of a flow mapping.
func objects(each ...string) string {
	return "-- cluster-scoped-resources/objects.yaml --\n{apiVersion: v1, " + strings.Join(each, "}\n---\n{apiVersion: v1, ") + "}\n"
}

func degraded(operator, since, message string) string {
	return `kind: ClusterOperator, metadata: {name: ` + operator + `}, status: {conditions: [{type: Degraded, status: "True", ` +
		`reason: "A_B::C_D", lastTransitionTime: "2024-01-01T` + since + `:00Z", message: "` + message + `"}]}`
}

// outline gives each finding as "id confidence causes...".
func outline(v *Verdict) []string {
	var all []string
	for _, f := range v.Findings {
		all = append(all, strings.Join(append([]string{f.ID, string(f.Confidence)}, f.ExplainedBy...), " "))
	}
	return all
}
