package config

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"text/template"
	"time"

	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

//go:embed starter.yaml.tmpl
var starter string

// Starter returns a short, commented configuration with writing off, for a
// project that starts now.
func Starter(tracker string, now time.Time) ([]byte, error) {
	if !slices.Contains(Trackers(), tracker) {
		return nil, fmt.Errorf("there is no tracker %q; %s", tracker, yamlfile.Nearest(tracker, Trackers()))
	}
	var out bytes.Buffer
	err := template.Must(template.New("").Parse(starter)).Execute(&out, struct{ Tracker, Start string }{
		tracker, now.UTC().Format(time.RFC3339),
	})
	return out.Bytes(), err
}
