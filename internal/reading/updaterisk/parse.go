package updaterisk

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// maxFile is far above the few kilobytes of a real declaration.
const maxFile = 256 << 10

// A declaration is one file of the data.
type declaration struct {
	To      string `yaml:"to"`
	From    string `yaml:"from"`
	Name    string `yaml:"name"`
	URL     string `yaml:"url"`
	Message string `yaml:"message"`
	FixedIn string `yaml:"fixedIn"`
	Rules   []struct {
		Type string `yaml:"type"`
	} `yaml:"matchingRules"`
}

func (d declaration) risk() finding.UpdateRisk {
	r := finding.UpdateRisk{
		Name: d.Name, URL: d.URL, Message: strings.TrimSpace(d.Message), FixedIn: d.FixedIn,
		// A cluster goes by the first rule that it can evaluate, and an update with
		// no rules is withdrawn from every cluster.
		Always: len(d.Rules) == 0 || d.Rules[0].Type == "Always",
	}
	if r.Name == "" {
		r.Name, r.Message = "Blocked update", "The update graph blocks this update without naming a risk."
	}
	return r
}

// A builder gathers declarations into a Set.
type builder struct {
	Set
	// patterns saves compiling one for each of the many files that share it.
	patterns map[string]*regexp.Regexp
}

func newBuilder() *builder {
	return &builder{Set{byTarget: map[string][]edge{}}, map[string]*regexp.Regexp{}}
}

// add fails only if r does. One bad file should not cost all the others.
func (b *builder) add(name string, r io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(r, maxFile+1))
	if err != nil {
		return err
	}
	if err := b.parse(text); err != nil {
		b.Skipped = append(b.Skipped, finding.Skip{File: name, Why: err.Error()})
	}
	return nil
}

func (b *builder) parse(text []byte) error {
	if len(text) > maxFile {
		return fmt.Errorf("it is larger than %d KiB", maxFile>>10)
	}
	var d declaration
	if err := yaml.Unmarshal(text, &d); err != nil {
		return err
	}
	if d.To == "" || d.From == "" {
		return errors.New(`it lacks "to" or "from"`)
	}
	if b.patterns[d.From] == nil {
		from, err := regexp.Compile(d.From)
		if err != nil {
			return fmt.Errorf("from: %w", err)
		}
		b.patterns[d.From] = from
	}
	to, architecture, _ := strings.Cut(d.To, "+")
	b.byTarget[to] = append(b.byTarget[to], edge{b.patterns[d.From], architecture, d.risk()})
	return nil
}

func (b *builder) finish() (*Set, error) {
	switch {
	case len(b.byTarget) > 0:
		return &b.Set, nil
	case len(b.Skipped) > 0:
		return nil, fmt.Errorf("no file declares a risk, such as %s: %s", b.Skipped[0].File, b.Skipped[0].Why)
	}
	return nil, errors.New("there is no " + folder + " folder with YAML files in it")
}
