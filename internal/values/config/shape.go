package config

import (
	"cmp"
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// checkShape finds unknown keys and values of the wrong type. The decoder would
// stop at them too, but in the terms of Go's types, and with nothing to suggest.
func (f *file) checkShape() { f.checkNode(f.root, "the file", reflect.TypeFor[Config]()) }

// A use is a node read as one type. Through aliases, a node can have endless uses.
type use struct {
	node *yaml.Node
	as   reflect.Type
}

func (f *file) checkNode(n *yaml.Node, name string, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if f.checked[use{n, t}] {
		return
	}
	f.checked[use{n, t}] = true
	switch {
	case n.Tag == "!!null":
	case n.Kind == yaml.AliasNode:
		f.checkNode(n.Alias, name, t)
	case t == reflect.TypeFor[time.Time]() || t.Kind() != reflect.Struct && t.Kind() != reflect.Slice:
		f.checkScalar(n, name, t)
	case t.Kind() == reflect.Struct && n.Kind == yaml.MappingNode:
		f.checkKeys(n, name, t)
	case t.Kind() == reflect.Struct:
		f.problem(n, "%s needs keys under it, such as %s", name, slices.Min(slices.Collect(maps.Keys(keysOf(t)))))
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			f.checkNode(item, "an item of "+name, t.Elem())
		}
	default:
		f.problem(n, "%s is a list: start each item with a dash, or write [one, two]", name)
	}
}

func (f *file) checkKeys(n *yaml.Node, name string, t reflect.Type) {
	keys, lines := keysOf(t), map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		switch field, known := keys[key.Value]; {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			f.checkNode(value, name, reflect.SliceOf(t))
		case key.Tag == "!!merge":
			f.checkNode(value, name, t)
		case !known:
			f.problem(key, "%s has no key %s; %s", name, quote(key.Value), nearest(key.Value, slices.Sorted(maps.Keys(keys))))
		case lines[key.Value] > 0:
			f.problem(key, "%s is already set on line %d; keep one of them", key.Value, lines[key.Value])
		default:
			lines[key.Value] = key.Line
			f.checkNode(value, key.Value, field)
		}
	}
}

func (f *file) checkScalar(n *yaml.Node, name string, t reflect.Type) {
	if n.Kind != yaml.ScalarNode {
		f.problem(n, "%s takes one value; put it in quotes if it holds brackets or colons", name)
		return
	}
	if t.Kind() == reflect.String {
		return
	}
	// Quotes do not change a number, a date or a switch. JSON and templates add them.
	n.Tag, n.Style = "", 0
	value := reflect.New(t).Interface()
	err := n.Decode(value)
	_, ownSyntax := value.(encoding.TextUnmarshaler)
	switch {
	case err == nil && (ownSyntax || !strings.Contains(n.Value, ".")):
	case t == reflect.TypeFor[time.Time]():
		f.problem(n, "%s: %s is not a date such as 2026-01-31", name, quote(n.Value))
	case ownSyntax:
		f.problem(n, "%s: %v", name, err)
	case t.Kind() == reflect.Bool:
		f.problem(n, "%s cannot be %s; %s", name, quote(n.Value), nearest(n.Value, []string{"false", "true"}))
	default:
		f.problem(n, "%s: %s is not a whole number", name, quote(n.Value))
	}
}

// longestQuote is as long as any key, and shorter than any tracker's token.
const longestQuote = 19

// quote repeats what was typed, unless that could be a secret in the wrong place.
func quote(typed string) string {
	if len(typed) > longestQuote {
		return "(not shown, in case it is a secret)"
	}
	return strconv.Quote(typed)
}

func keysOf(t reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		if !field.Anonymous {
			keys[field.Tag.Get("yaml")] = field.Type
		}
	}
	return keys
}

// nearest suggests the choice that is most like what was typed.
func nearest(typed string, choices []string) string {
	distance := func(choice string) int {
		a, b := strings.ToLower(typed), strings.ToLower(choice)
		if a != "" && strings.HasPrefix(b, a) {
			return 1
		}
		return levenshtein.ComputeDistance(a, b)
	}
	best := slices.MinFunc(choices, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(best) > len(best)/2 {
		return fmt.Sprintf("the nearest is %s, of %s", best, strings.Join(choices, ", "))
	}
	return "did you mean " + best + "?"
}
