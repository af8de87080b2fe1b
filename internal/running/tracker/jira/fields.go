package jira

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// fieldIDs maps the fields that a project's rules name to Jira's IDs for them.
// A site may give one name, such as Severity, to several fields.
type fieldIDs map[string][]string

func (t *Tracker) ruleFields(ctx context.Context) (fieldIDs, error) {
	return t.fields.get(func() (fieldIDs, error) {
		names := t.project.Fields()
		if slices.ContainsFunc(names, isDisplayName) {
			return t.lookUpFields(ctx, names)
		}
		ids := fieldIDs{}
		for _, name := range names {
			ids[name] = []string{name}
		}
		return ids, nil
	})
}

// isDisplayName spares most projects the list of fields, which can be megabytes.
func isDisplayName(name string) bool {
	return name != "security" && !strings.HasPrefix(name, "customfield_")
}

func (t *Tracker) lookUpFields(ctx context.Context, names []string) (fieldIDs, error) {
	var fields []struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	if err := t.get(ctx, "field", nil, &fields); err != nil {
		return nil, wrap(err, "list Jira's fields")
	}
	ids := fieldIDs{}
	for _, name := range names {
		for _, f := range fields {
			if strings.EqualFold(name, f.ID) || strings.EqualFold(name, f.Name) {
				ids[name] = append(ids[name], f.ID)
			}
		}
	}
	return ids, nil
}

// request lists the fields to ask for: a summary's, the rules', and any more.
func (ids fieldIDs) request(more ...string) string {
	all := slices.Concat(summaryFields, more)
	for _, list := range ids {
		all = append(all, list...)
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), ",")
}

// values picks the rules' fields from all of an issue's, leaving out empty ones.
func (ids fieldIDs) values(all map[string]any) map[string][]string {
	values := map[string][]string{}
	for name, list := range ids {
		for _, id := range list {
			if shown := display(all[id]); len(shown) > 0 {
				values[name] = append(values[name], shown...)
			}
		}
	}
	return values
}

// display returns a field's values as Jira shows them, whatever its type.
func display(value any) []string {
	switch v := value.(type) {
	case string:
		if v != "" {
			return []string{v}
		}
	case float64:
		return []string{strconv.FormatFloat(v, 'f', -1, 64)}
	case bool:
		return []string{strconv.FormatBool(v)}
	case []any:
		var all []string
		for _, item := range v {
			all = append(all, display(item)...)
		}
		return all
	case map[string]any:
		for _, key := range []string{"value", "displayName", "name", "key"} {
			if shown := display(v[key]); shown != nil {
				return append(shown, display(v["child"])...)
			}
		}
	}
	return nil
}
