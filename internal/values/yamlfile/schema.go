package yamlfile

import (
	"encoding"
	"reflect"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// A Schema is the part of JSON Schema that our files need. Editors and
// [File.Decode] check a file against the same one.
type Schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	AnyOf       []*Schema          `json:"anyOf,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	// Additional is false, or the schema of a mapping's values.
	Additional any `json:"additionalProperties,omitempty"`

	// parsedAs is set for a value that is more than text, such as a number or a date.
	parsedAs reflect.Type
	prose    bool
}

// A List may be written as its only item.
type List[T any] []T

// UnmarshalYAML implements yaml.Unmarshaler.
func (l *List[T]) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.SequenceNode {
		return n.Decode((*[]T)(l))
	}
	*l = make(List[T], 1)
	return n.Decode(&(*l)[0])
}

func (List[T]) mayBeOneItem() {}

// A Reshaped type is written as another type is, and converts in its UnmarshalYAML.
type Reshaped interface{ WrittenAs() reflect.Type }

var schemas sync.Map // by type

// SchemaOf returns the schema of a type, which must not contain itself. The
// result is shared, so change only a copy.
func SchemaOf(t reflect.Type) *Schema {
	s, ok := schemas.Load(t)
	if !ok {
		s, _ = schemas.LoadOrStore(t, derive(t))
	}
	return s.(*Schema)
}

func derive(t reflect.Type) *Schema {
	switch value := reflect.New(t).Interface().(type) {
	case Reshaped:
		return derive(value.WrittenAs())
	case encoding.TextUnmarshaler:
		return &Schema{Type: "string", parsedAs: t}
	case interface{ mayBeOneItem() }:
		item := derive(t.Elem())
		return &Schema{AnyOf: []*Schema{item, {Type: "array", Items: item}}}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return derive(t.Elem())
	case reflect.Struct:
		return deriveStruct(t)
	case reflect.Map:
		return &Schema{Type: "object", Additional: derive(t.Elem())}
	case reflect.Slice:
		return &Schema{Type: "array", Items: derive(t.Elem())}
	case reflect.Bool:
		return &Schema{Type: "boolean", parsedAs: t}
	case reflect.Int, reflect.Int64:
		return &Schema{Type: "integer", parsedAs: t}
	}
	return &Schema{Type: "string"}
}

func deriveStruct(t reflect.Type) *Schema {
	s := &Schema{Type: "object", Properties: map[string]*Schema{}, Additional: false}
	short := false
	for _, field := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if key == "" || key == "-" {
			continue
		}
		s.Properties[key] = deriveField(field)
		if need := field.Tag.Get("need"); need != "" {
			s.Required = append(s.Required, key)
			short = short || need == "short"
		}
	}
	switch {
	case len(s.Properties) == 0: // It parses itself from text.
		return &Schema{Type: "string"}
	case short:
		return &Schema{AnyOf: []*Schema{{Type: "string"}, s}}
	}
	return s
}

func deriveField(field reflect.StructField) *Schema {
	s := derive(field.Type)
	if enum := field.Tag.Get("enum"); enum != "" {
		s.Enum = strings.Split(enum, ",")
	}
	if also := field.Tag.Get("also"); also != "" {
		s = &Schema{AnyOf: []*Schema{s, {Type: also}}}
	}
	s.Description, s.prose = field.Tag.Get("doc"), field.Tag.Get("prose") != ""
	return s
}
