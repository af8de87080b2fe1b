package yamlfile

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// A checker finds unknown keys and values of the wrong type. The decoder would stop
// at some of them too, but in the terms of Go's types, and with nothing to suggest.
type checker struct {
	file     File
	checked  map[use]bool
	mistakes []error
}

// A use is a node read by one schema. Through aliases, a node can have endless uses.
type use struct {
	node *yaml.Node
	as   *Schema
}

func (c *checker) report(at *yaml.Node, format string, args ...any) {
	c.mistakes = append(c.mistakes, c.file.ErrorAt(at.Line, format, args...))
}

// isNew reports whether this is the first time that s reads n.
func (c *checker) isNew(n *yaml.Node, s *Schema) bool {
	if n.Anchor == "" {
		return true
	}
	seen := c.checked[use{n, s}]
	c.checked[use{n, s}] = true
	return !seen
}

// check reports each way in which n departs from s. The name is that of n's key.
func (c *checker) check(n *yaml.Node, name string, s *Schema) {
	switch {
	case n.Kind == yaml.AliasNode:
		c.check(n.Alias, name, s)
	case !c.isNew(n, s):
	case c.file.AllowBlanks && isBlank(n):
	case c.file.Exact && !s.prose && c.hasLookalike(n, name):
	case !c.fits(n, s):
		c.report(n, "%s %s", name, misfit(n, s))
	case s.AnyOf != nil:
		c.check(n, name, s.AnyOf[slices.IndexFunc(s.AnyOf, func(s *Schema) bool { return c.fits(n, s) })])
	case s.Type == "array":
		for _, item := range n.Content {
			c.check(item, "an item of "+name, s.Items)
		}
	case s.Type == "object":
		c.checkKeys(n, name, s)
		c.checkRequired(n, name, s)
	case s.Enum != nil && !slices.Contains(s.Enum, n.Value):
		c.report(n, "%s cannot be %s; %s", name, Quote(n.Value), Nearest(n.Value, s.Enum))
	case s.parsedAs != nil:
		c.checkSyntax(n, name, s)
	}
}

func isBlank(n *yaml.Node) bool { return n.Tag == "!!null" }

// fits reports whether n has the outline that s asks for.
func (c *checker) fits(n *yaml.Node, s *Schema) bool {
	switch {
	case s.AnyOf != nil:
		return slices.ContainsFunc(s.AnyOf, func(s *Schema) bool { return c.fits(n, s) })
	case s.Type == "object":
		return n.Kind == yaml.MappingNode
	case s.Type == "array":
		return n.Kind == yaml.SequenceNode
	}
	return n.Kind == yaml.ScalarNode && (c.file.AllowBlanks || !isBlank(n) && n.Value != "")
}

// misfit says what to write in place of a node that has the wrong outline.
func misfit(n *yaml.Node, s *Schema) string {
	switch {
	case s.AnyOf != nil:
		return misfit(n, s.AnyOf[0])
	case s.Properties != nil:
		return "needs keys under it, such as " + slices.Min(slices.Collect(maps.Keys(s.Properties)))
	case s.Type == "object":
		return "needs keys under it"
	case s.Type == "array":
		return "is a list: start each item with a dash, or write [one, two]"
	case n.Kind == yaml.ScalarNode:
		return "needs a value"
	}
	return "takes one value; put it in quotes if it holds brackets or colons"
}

func (c *checker) checkKeys(n *yaml.Node, name string, s *Schema) {
	lines := map[string]int{}
	var kept []*yaml.Node
	for key, value := range Entries(n) {
		field := s.Properties[key.Value]
		if field == nil {
			field, _ = s.Additional.(*Schema)
		}
		switch {
		case isMerge(key):
			c.checkMerged(value, name, s)
		case (field == nil || c.file.Exact) && c.hasLookalike(key, "a key of "+name):
		case field == nil:
			known := slices.Sorted(maps.Keys(s.Properties))
			c.report(key, "%s has no key %s; %s", name, Quote(key.Value), Nearest(key.Value, known))
		case lines[key.Value] > 0:
			c.report(key, "%s is already set on line %d; keep one of them", key.Value, lines[key.Value])
		default:
			lines[key.Value] = key.Line
			c.check(value, key.Value, field)
		}
		// The decoder would empty a list for a blank, and so lose its default.
		if !c.file.AllowBlanks || !isBlank(value) {
			kept = append(kept, key, value)
		}
	}
	n.Content = kept
}

func isMerge(key *yaml.Node) bool { return key.Tag == "!!merge" }

// checkMerged checks what << brings into a mapping, which need not be complete.
func (c *checker) checkMerged(n *yaml.Node, name string, s *Schema) {
	switch {
	case n.Kind == yaml.AliasNode:
		c.checkMerged(n.Alias, name, s)
	case !c.isNew(n, s):
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			c.checkMerged(item, name, s)
		}
	case n.Kind == yaml.MappingNode:
		c.checkKeys(n, name, s)
	}
}

func (c *checker) checkRequired(n *yaml.Node, name string, s *Schema) {
	missing := slices.Clone(s.Required)
	for key := range Entries(n) {
		// What << names had to be complete where its anchor stands.
		missing = slices.DeleteFunc(missing, func(needed string) bool { return needed == key.Value || isMerge(key) })
	}
	if len(missing) > 0 {
		c.report(n, "%s needs %s", name, strings.Join(missing, ", "))
	}
}

func (c *checker) checkSyntax(n *yaml.Node, name string, s *Schema) {
	// Quotes do not change a number, a date or a switch. JSON and templates add them.
	n.Tag, n.Style = "", 0
	err := n.Decode(reflect.New(s.parsedAs).Interface())
	switch {
	case s.Type == "integer" && (err != nil || strings.Contains(n.Value, ".")):
		c.report(n, "%s: %s is not a whole number", name, Quote(n.Value))
	case err == nil:
	case s.Type == "boolean":
		c.report(n, "%s cannot be %s; %s", name, Quote(n.Value), Nearest(n.Value, []string{"false", "true"}))
	case s.parsedAs == reflect.TypeFor[time.Time]():
		c.report(n, "%s: %s is not a date such as 2026-01-31", name, Quote(n.Value))
	default:
		c.report(n, "%s: %v", name, err)
	}
}
