package signature

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// A schema is the part of JSON Schema that the format needs. It is derived from
// the format's types, and both editors and the loader check files against it.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	// Additional is false, or the schema of a mapping's values.
	Additional any `json:"additionalProperties,omitempty"`
}

var signatureSchema = sync.OnceValue(func() *schema { return schemaOf(reflect.TypeFor[Signature]()) })

// Schema returns the JSON Schema of a signature's file.
func Schema() ([]byte, error) {
	root := *signatureSchema()
	root.Dialect, root.Description = "http://json-schema.org/draft-07/schema#", "A Dejabug signature: one known failure."
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	err := enc.Encode(root)
	return []byte(b.String()), err
}

func schemaOf(t reflect.Type) *schema {
	switch t {
	case reflect.TypeFor[pattern](), reflect.TypeFor[versions](), reflect.TypeFor[duration]():
		return &schema{Type: "string"}
	case reflect.TypeFor[checks]():
		t = reflect.TypeFor[map[string]check]()
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Struct:
		return structSchema(t)
	case reflect.Map:
		return &schema{Type: "object", Additional: schemaOf(t.Elem())}
	case reflect.Slice:
		many := &schema{Type: "array", Items: schemaOf(t.Elem())}
		if strings.HasPrefix(t.Name(), "list[") {
			return &schema{AnyOf: []*schema{many.Items, many}}
		}
		return many
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.Int:
		return &schema{Type: "integer"}
	}
	return &schema{Type: "string"}
}

func structSchema(t reflect.Type) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, Additional: false}
	short := false
	for _, f := range reflect.VisibleFields(t) {
		if f.Tag.Get("doc") == "" {
			continue
		}
		name, p := f.Tag.Get("yaml"), schemaOf(f.Type)
		if enum := f.Tag.Get("enum"); enum != "" {
			p.Enum = strings.Split(enum, ",")
		}
		if also := f.Tag.Get("also"); also != "" {
			p = &schema{AnyOf: []*schema{p, {Type: also}}}
		}
		if need := f.Tag.Get("need"); need != "" {
			s.Required, short = append(s.Required, name), short || need == "short"
		}
		p.Description = f.Tag.Get("doc")
		s.Properties[name] = p
	}
	if short {
		return &schema{AnyOf: []*schema{{Type: "string"}, s}}
	}
	return s
}

// fits reports whether n has the outline that s asks for.
func (s *schema) fits(n *yaml.Node) bool {
	switch {
	case s.AnyOf != nil:
		return slices.ContainsFunc(s.AnyOf, func(s *schema) bool { return s.fits(n) })
	case s.Type == "object":
		return n.Kind == yaml.MappingNode
	case s.Type == "array":
		return n.Kind == yaml.SequenceNode
	}
	return n.Kind == yaml.ScalarNode && n.Tag != "!!null" && n.Value != ""
}

// verify reports each way in which n, the value of a field, departs from s.
func (s *schema) verify(field string, n *yaml.Node, report func(line int, format string, args ...any)) {
	switch {
	case n.Kind == yaml.AliasNode:
		// It is verified where its anchor stands.
	case !s.fits(n) && n.Kind == yaml.MappingNode && !s.fits(&yaml.Node{Kind: yaml.MappingNode}):
		report(n.Line, `%s cannot be a mapping; text that holds ": " needs quotes`, field)
	case !s.fits(n):
		report(n.Line, "%s must be %s", field, s.outline())
	case s.AnyOf != nil:
		s.AnyOf[slices.IndexFunc(s.AnyOf, func(s *schema) bool { return s.fits(n) })].verify(field, n, report)
	case s.Enum != nil && !slices.Contains(s.Enum, n.Value):
		report(n.Line, "%s is %q, but must be one of %s", field, n.Value, strings.Join(s.Enum, ", "))
	case s.Type == "array":
		for _, item := range n.Content {
			s.Items.verify(field, item, report)
		}
	case s.Type == "object":
		s.verifyFields(field, n, report)
	}
}

func (s *schema) verifyFields(field string, n *yaml.Node, report func(line int, format string, args ...any)) {
	missing := slices.DeleteFunc(slices.Clone(s.Required), func(name string) bool { return supplies(n, name) })
	for key, value := range entries(n) {
		if p := s.Properties[key.Value]; p != nil {
			p.verify(key.Value, value, report)
		} else if p, open := s.Additional.(*schema); open {
			p.verify(key.Value, value, report)
		} else if key.Tag != "!!merge" {
			report(key.Line, "unknown field %q%s", key.Value, suggest(key.Value, slices.Sorted(maps.Keys(s.Properties))))
		}
	}
	if len(missing) > 0 {
		report(n.Line, "%s needs %s", field, strings.Join(missing, ", "))
	}
}

// supplies reports whether a mapping has a field, of its own or through <<. What
// << names was verified where its anchor stands, so it has all that it needs.
func supplies(n *yaml.Node, field string) bool {
	for key := range entries(n) {
		if key.Value == field || key.Tag == "!!merge" {
			return true
		}
	}
	return false
}

func (s *schema) outline() string {
	if s.AnyOf != nil {
		return s.AnyOf[0].outline() + " or " + s.AnyOf[1].outline()
	}
	return map[string]string{
		"object": "a mapping", "array": "a list", "string": "text", "integer": "a number", "boolean": "true or false",
	}[s.Type]
}

// suggest returns a clause that names the likely meaning of a misspelt name.
func suggest(name string, known []string) string {
	best, distance := "", 3
	for _, k := range known {
		if d := levenshtein.ComputeDistance(name, k); d < distance {
			best, distance = k, d
		}
	}
	if best == "" {
		return ""
	}
	return `; did you mean "` + best + `"?`
}
