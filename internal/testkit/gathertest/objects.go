package gathertest

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"
)

// Patch merges YAML into every copy of the object of a kind and name, in Lists
// and in its own file. Maps are merged, a condition takes the place of the one of
// its type, and anything else is replaced. It fails the test if there is no copy.
func (a Archive) Patch(tb testing.TB, kind, name, patch string) Archive {
	tb.Helper()
	var changes map[string]any
	check(tb, yaml.Unmarshal([]byte(patch), &changes))
	a, found := slices.Clone(a), false
	for i, f := range a {
		if !isFileOf(f.Data, kind) || !bytes.Contains(f.Data, []byte("name: "+name+"\n")) {
			continue
		}
		var doc map[string]any
		check(tb, yaml.Unmarshal(f.Data, &doc))
		items, _ := doc["items"].([]any)
		for _, item := range append(items, doc) {
			object, _ := item.(map[string]any)
			if metadata, _ := object["metadata"].(map[string]any); object["kind"] == kind && metadata["name"] == name {
				merge(object, changes)
				a[i].Data, found = encode(tb, doc), true
			}
		}
	}
	if !found {
		tb.Fatalf("there is no %s named %s", kind, name)
	}
	return a
}

func isFileOf(data []byte, kind string) bool {
	return slices.ContainsFunc([]string{kind, kind + "List", "List"}, func(kind string) bool {
		return bytes.Contains(data, []byte("\nkind: "+kind+"\n"))
	})
}

func merge(into, changes map[string]any) {
	for key, change := range changes {
		old, wasMap := into[key].(map[string]any)
		inner, isMap := change.(map[string]any)
		switch {
		case wasMap && isMap:
			merge(old, inner)
		case isMap:
			into[key] = maps.Clone(inner)
		case key == "conditions":
			into[key] = withConditions(into[key], change)
		default:
			into[key] = change
		}
	}
}

func withConditions(old, changes any) []any {
	typeOf := func(condition any) any { return condition.(map[string]any)["type"] }
	all, _ := old.([]any)
	for _, change := range changes.([]any) {
		all = append(slices.DeleteFunc(all, func(c any) bool { return typeOf(c) == typeOf(change) }), change)
	}
	return all
}

// encode indents as oc does.
func encode(tb testing.TB, doc any) []byte {
	var buf bytes.Buffer
	encoder := yaml.NewEncoder(&buf)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	check(tb, encoder.Encode(doc))
	return buf.Bytes()
}
