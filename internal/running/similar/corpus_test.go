package similar

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func openShared(tb testing.TB, name string) *os.File {
	tb.Helper()
	file, err := os.Open(sharedtest.Path(tb, "corpus/"+name))
	must(tb, err)
	tb.Cleanup(func() { file.Close() })
	return file
}

func realHistory(tb testing.TB, name string) []Report {
	tb.Helper()
	history, err := ReadHistory(openShared(tb, "duplicates/"+name+".jsonl.gz"))
	must(tb, err)
	return history
}

func TestRecallOnRealHistories(t *testing.T) {
	if testing.Short() {
		t.Skip("indexes 31,000 reports")
	}
	for _, tc := range []struct {
		name                 string
		queries              int
		at5, at10, precision float64
	}{
		{"titanium", 983, 0.62, 0.68, 0.75},
		{"hadoop", 64, 0.84, 0.84, 0.75},
	} {
		t.Run(tc.name, func(t *testing.T) {
			history := realHistory(t, tc.name)
			card := NewScorecard(history)
			for r := range replay(history, func(id ReportID) bool { return card.isQuery[id.text] }) {
				card.Add(r)
			}
			if card.Queries != tc.queries {
				t.Fatalf("%d queries, want %d", card.Queries, tc.queries)
			}
			atLeast := func(name string, part, whole int, floor float64) {
				if got := ratio(float64(part), float64(whole)); got < floor {
					t.Errorf("%s is %.3f, below %.2f", name, got, floor)
				}
			}
			atLeast("Recall@5", card.Top5, card.Queries, tc.at5)
			atLeast("Recall@10", card.Top10, card.Queries, tc.at10)
			atLeast("precision on queries", card.Right, card.Answered, tc.precision)
		})
	}
}

// realSymptoms treats every unhealthy operator in an archive as unexplained, so
// that the test does not change with the signatures.
func realSymptoms(t *testing.T, archive string) []string {
	t.Helper()
	unzipped, err := gzip.NewReader(openShared(t, archive+".tar.gz"))
	must(t, err)
	var result finding.Result
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return Symptoms(&result)
		}
		must(t, err)
		if name := path.Base(header.Name); name == "co.yaml" || name == "clusteroperators.yaml" {
			result.Unexplained = append(result.Unexplained, unhealthy(t, files)...)
		}
	}
}

func unhealthy(t *testing.T, r io.Reader) (conditions []finding.Condition) {
	t.Helper()
	var list struct {
		Items []struct {
			Metadata struct{ Name string }
			Status   struct {
				Conditions []struct{ Type, Status, Reason, Message string }
			}
		}
	}
	must(t, yaml.NewDecoder(r).Decode(&list))
	for _, op := range list.Items {
		for _, c := range op.Status.Conditions {
			if is := c.Type + "=" + c.Status; is == "Degraded=True" || is == "Available=False" {
				conditions = append(conditions, finding.Condition{Operator: op.Metadata.Name, Condition: c.Type, Reason: c.Reason, Message: c.Message})
			}
		}
	}
	return conditions
}

// Two of these clusters lost a master and so share etcd's complaints, but their
// faults differ. Each must be linked to a second report of itself, and no other.
func TestRealBrokenClusters(t *testing.T) {
	archives := []string{
		"objects/node-down-4.14", "objects/machine-config-unavailable-4.15",
		"objects/drain-blocked-4.16", "must-gather/broken-install-4.15-aws",
	}
	p := newProject(t)
	var docs []Doc
	for _, archive := range archives {
		symptoms := realSymptoms(t, archive)
		if len(symptoms) == 0 {
			t.Fatalf("%s has no symptoms", archive)
		}
		for _, s := range symptoms {
			t.Log(specific(s), s)
			if strings.ContainsAny(s, "0123456789") || strings.Contains(s, ".internal") {
				t.Errorf("%s keeps a name or number: %s", archive, s)
			}
		}
		d := p.file("", "", symptoms...)
		p.wantRelated(d)
		docs = append(docs, d)
	}
	for i, d := range docs {
		again := p.file("", "", d.Symptoms...)
		if strings.Contains(archives[i], "drain-blocked") {
			p.wantRelated(again) // its operator says only that a pool is not ready
		} else {
			p.wantRelated(again, d)
		}
	}
}
