package redact

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// Result masks the secrets in every string of r, in place. It finds the strings
// by reflection, so that a new field is covered from the day that it is added.
func Result(r *finding.Result) { walk(reflect.ValueOf(r)) }

func walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		// Slices may be shared with the catalogue, which other scans are reading.
		if masked := String(v.String()); masked != v.String() {
			v.SetString(masked)
		}
	case reflect.Pointer:
		walk(v.Elem())
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			walk(v.Index(i))
		}
	case reflect.Struct:
		if e, ok := reflect.TypeAssert[*finding.Evidence](v.Addr()); ok {
			excerpt(e)
		}
		for field, value := range v.Fields() {
			if field.IsExported() && !isIdentifier(field.Name, value) {
				walk(value)
			}
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(maskedCopy(v.Elem()))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			value := maskedCopy(v.MapIndex(key))
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(maskedCopy(key), value)
		}
	}
}

// isIdentifier reports whether a field holds a name or a reason such as
// RPMOSTreeTimeout, which looks like a line of a key only because it stands alone.
func isIdentifier(field string, v reflect.Value) bool {
	if v.Kind() != reflect.String || field != "Name" && field != "Reason" {
		return false
	}
	sentence := "It is " + v.String()
	return String(sentence) == sentence
}

// maskedCopy serves for values that cannot be changed where they are.
func maskedCopy(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	walk(c)
	return c
}

// excerpt reads an excerpt's lines together, since one line may be all that shows
// the next to be a secret.
func excerpt(e *finding.Evidence) {
	pieces := slices.Concat(e.Before, []string{e.Text}, e.After)
	lines := strings.Split(String(strings.Join(pieces, "\n")), "\n")
	for i, piece := range pieces {
		n := strings.Count(piece, "\n") + 1
		pieces[i], lines = strings.Join(lines[:n], "\n"), lines[n:]
	}
	copy(e.Before, pieces)
	e.Text = pieces[len(e.Before)]
	copy(e.After, pieces[len(e.Before)+1:])
}
