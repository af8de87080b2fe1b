package signatures_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path"
	"testing"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A fieldReport is a short paste, with the signatures that it should and should not show.
type fieldReport struct {
	Source   string   `json:"modelled_on"`
	Text     string   `json:"text"`
	Expected []string `json:"expected"`
	MustNot  []string `json:"must_not"`
}

// The catalogue was mended on these reports, so this guards against a relapse and measures no accuracy.
func TestEvaluateFieldSignatures(t *testing.T) {
	data, err := os.ReadFile(sharedtest.Path(t, "corpus/reports/field.jsonl"))
	check.NoError(t, err)
	scanner := scan.Scanner{Catalogue: load(t), Limits: config.DefaultLimits()}
	labels := 0
	for line := range bytes.Lines(data) {
		var r fieldReport
		check.NoError(t, json.Unmarshal(line, &r))
		labels += len(r.Expected) + len(r.MustNot)
		t.Run(path.Base(r.Source), func(t *testing.T) {
			d := diagnosis.Of(scanner.Text(r.Text), diagnosis.Options{})
			for _, id := range r.Expected {
				check.Equal(t, "shows "+id, d.Shows(id), true)
			}
			for _, id := range r.MustNot {
				check.Equal(t, "shows "+id, d.Shows(id), false)
			}
		})
	}
	if labels == 0 {
		t.Error("no report names a signature")
	}
}
