package signature

import (
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
)

// Signatures may test objects of any kind, so these are read as plain JSON values.

var pathStep = regexp.MustCompile(`^(?:\.?([\w-]+)|\["?([^\]"]+)"?\])`)

func parsePaths(sources []string) ([][]string, error) {
	paths := make([][]string, max(len(sources), 1))
	for i, source := range sources {
		for rest := source; rest != ""; {
			m := pathStep.FindStringSubmatch(rest)
			if m == nil {
				return nil, fmt.Errorf("%q is not a path such as status.phase or metadata.labels[a.b/c]", source)
			}
			paths[i], rest = append(paths[i], m[1]+m[2]), rest[len(m[0]):]
		}
	}
	return paths, nil
}

// items returns each value at a path, with its exact path. Every list on the way,
// or at the end, gives all its members.
func items(root any, path []string) iter.Seq2[[]any, any] {
	return func(yield func([]any, any) bool) { descend(root, path, nil, yield) }
}

func descend(v any, rest []string, taken []any, yield func([]any, any) bool) bool {
	if members, ok := v.([]any); ok {
		for i, member := range members {
			if !descend(member, rest, append(slices.Clip(taken), i), yield) {
				return false
			}
		}
		return true
	}
	if len(rest) == 0 || v == nil {
		return v == nil || yield(taken, valueAt(v))
	}
	return descend(valueAt(v, rest[0]), rest[1:], append(slices.Clip(taken), rest[0]), yield)
}

// valueAt returns a plain value. Of a *gather.Object, it reads no more than that.
func valueAt(v any, keys ...any) any {
	if o, ok := v.(*gather.Object); ok {
		return o.Field(keys...)
	}
	for _, key := range keys {
		fields, _ := v.(map[string]any)
		name, _ := key.(string)
		v = fields[name]
	}
	return v
}

// valueBelow follows a path that items gave, which may lead through lists.
func valueBelow(v any, path []any) any {
	for _, step := range path {
		if i, ok := step.(int); ok {
			v = v.([]any)[i]
		} else {
			v = valueAt(v, step)
		}
	}
	return v
}

func stringAt(v any, keys ...any) string {
	switch s := valueAt(v, keys...).(type) {
	case string:
		return s
	case bool: // status: True, written without its quotes
		return map[bool]string{true: "True", false: "False"}[s]
	}
	return ""
}

func timeAt(v any, keys ...any) time.Time {
	return gather.ParseTime(stringAt(v, keys...))
}

// flatten returns the text in a value, one string a line.
func flatten(v any) string {
	var lines []string
	switch v := v.(type) {
	case string:
		return v
	case []any:
		for _, member := range v {
			lines = append(lines, flatten(member))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			lines = append(lines, flatten(v[key]))
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
