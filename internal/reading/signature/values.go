package signature

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
	"github.com/dejabug/dejabug/internal/values/release"
	"github.com/dejabug/dejabug/internal/values/wildcard"
	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

// A list may be written as its only item.
type list[T any] = yamlfile.List[T]

// globs are name patterns. Having none selects everything.
type globs = list[glob]

type glob string

func (g *glob) UnmarshalYAML(n *yaml.Node) error {
	*g = glob(n.Value)
	if strings.ContainsAny(n.Value, `?[\|^$`) {
		return yamlfile.BadValue(n, fmt.Errorf("%q is not a name pattern: only * is special, and a list gives choices", n.Value))
	}
	return nil
}

func (g glob) matches(name string) bool { return wildcard.Match(string(g), name) }

func selects(patterns globs, name string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(g glob) bool { return g.matches(name) })
}

type phrases = list[pattern]

// A pattern is a phrase or, until its signature is parsed, the name of a shared list.
type pattern struct {
	*phrase.Phrase
	list string
}

func mustCompile(source string) pattern { return pattern{Phrase: phrase.MustCompile(source)} }

func (p *pattern) UnmarshalYAML(n *yaml.Node) (err error) {
	if strings.HasPrefix(n.Value, "$") && listName.MatchString(n.Value) {
		p.list = n.Value[1:]
		return nil
	}
	p.Phrase, err = phrase.Compile(n.Value)
	return yamlfile.BadValue(n, err)
}

type versions struct{ release.Range }

func (v *versions) UnmarshalYAML(n *yaml.Node) (err error) {
	v.Range, err = release.ParseRange(n.Value)
	return yamlfile.BadValue(n, err)
}

type duration struct{ time.Duration }

func (d *duration) UnmarshalYAML(n *yaml.Node) (err error) {
	if d.Duration, err = time.ParseDuration(n.Value); err != nil || d.Duration <= 0 {
		return yamlfile.BadValue(n, fmt.Errorf("%q is not a duration such as 90s, 10m or 24h", n.Value))
	}
	return nil
}

func (s *symptom) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		return n.Decode(&s.ID)
	}
	type plain symptom
	return n.Decode((*plain)(s))
}

func (e *effect) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		return n.Decode(&e.Operator)
	}
	type plain effect
	return n.Decode((*plain)(e))
}

// checks is a mapping that keeps its order, which is the order of the evidence.
type checks []*check

func (checks) WrittenAs() reflect.Type { return reflect.TypeFor[map[string]check]() }

func (cs *checks) UnmarshalYAML(n *yaml.Node) error {
	var named map[string]*check
	err := n.Decode(&named)
	for name := range yamlfile.Entries(n) {
		if c := named[name.Value]; c != nil {
			c.name = name.Value
			*cs = append(*cs, c)
		}
	}
	return err
}

func (cs checks) named(name string) *check {
	if i := slices.IndexFunc(cs, func(c *check) bool { return c.name == name }); i >= 0 {
		return cs[i]
	}
	return nil
}
