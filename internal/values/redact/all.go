package redact

import (
	"reflect"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// All masks the secrets in every exported string that can be reached from v, in
// place. It goes by reflection, so a new field is covered from the day that it is
// added. It writes only where there is a secret, since parts of v may be shared
// with the catalogue, which other scans are reading.
func All[T any](v *T) {
	w := walker{seen: map[reflect.Value]bool{}}
	w.walk(reflect.ValueOf(v))
}

// A walker remembers the pointers that it has followed, which may form a circle.
type walker struct{ seen map[reflect.Value]bool }

// walk reports whether it changed anything.
func (w walker) walk(v reflect.Value) (changed bool) {
	switch v.Kind() {
	case reflect.String:
		if masked := String(v.String()); masked != v.String() {
			v.SetString(masked)
			return true
		}
	case reflect.Pointer:
		if target := v.Elem(); !v.IsNil() && !w.seen[target] {
			w.seen[target] = true
			return w.walk(target)
		}
	case reflect.Slice, reflect.Array:
		changed = maskTogether(neighbours(v))
		for i := range v.Len() {
			changed = w.walk(v.Index(i)) || changed
		}
	case reflect.Struct:
		changed = maskTogether(neighbours(v))
		for i := range v.NumField() {
			// The exported fields of an unexported, embedded struct can be set too.
			if field := v.Field(i); field.CanSet() || v.Type().Field(i).Anonymous && field.Kind() == reflect.Struct {
				changed = w.walk(field) || changed
			}
		}
	case reflect.Interface:
		if v.IsNil() {
			break
		}
		if masked, changed := w.maskedCopy(v.Elem()); changed {
			v.Set(masked)
			return true
		}
	case reflect.Map:
		return w.walkMap(v)
	}
	return changed
}

func (w walker) walkMap(m reflect.Value) (changed bool) {
	for _, old := range m.MapKeys() {
		key, keyChanged := w.maskedCopy(old)
		value, valueChanged := w.maskedCopy(m.MapIndex(old))
		if keyChanged || valueChanged {
			m.SetMapIndex(old, reflect.Value{})
			m.SetMapIndex(key, value)
			changed = true
		}
	}
	return changed
}

// maskedCopy serves for values that cannot be changed where they are.
func (w walker) maskedCopy(v reflect.Value) (masked reflect.Value, changed bool) {
	masked = reflect.New(v.Type()).Elem()
	masked.Set(v)
	return masked, w.walk(masked)
}

// neighbours returns the lines of v in order, if it is a run of lines from one file.
func neighbours(v reflect.Value) (lines []*string) {
	if !v.CanInterface() {
		return nil
	}
	switch run := v.Addr().Interface().(type) {
	case *finding.Evidence:
		for i := range run.Before {
			lines = append(lines, &run.Before[i])
		}
		lines = append(lines, &run.Text)
		for i := range run.After {
			lines = append(lines, &run.After[i])
		}
	case *[]cluster.Quote:
		for i := range *run {
			lines = append(lines, &(*run)[i].Text)
		}
	}
	return lines
}

// maskTogether reads pieces as one text, since a line may be all that shows the
// next to be a secret. A piece may itself have several lines.
func maskTogether(pieces []*string) (changed bool) {
	if len(pieces) < 2 {
		return false
	}
	texts := make([]string, len(pieces))
	for i, piece := range pieces {
		texts[i] = *piece
	}
	lines := strings.Split(String(strings.Join(texts, "\n")), "\n")
	for _, piece := range pieces {
		n := strings.Count(*piece, "\n") + 1
		if masked := strings.Join(lines[:n], "\n"); masked != *piece {
			*piece, changed = masked, true
		}
		lines = lines[n:]
	}
	return changed
}
