package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/values/config"
)

const repository = "../../../"

// files returns the text of the repository's files that match any pattern, by name.
func files(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	var paths []string
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(repository + pattern) // A bad pattern matches nothing.
		paths = append(paths, matches...)
	}
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", patterns)
	}
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[strings.TrimPrefix(path, repository)] = string(text)
	}
	return texts
}

func TestExamplesAreValid(t *testing.T) {
	for name, text := range files(t, "infra/examples/*.yaml") {
		if _, err := config.Parse(name, []byte(text)); err != nil {
			t.Error(err)
		}
	}
}

func TestConfigurationsInTheManualAreValid(t *testing.T) {
	blocks, complete := regexp.MustCompile("(?s)```ya?ml\n(.*?)```"), regexp.MustCompile("(?m)^projects:")
	checked := 0
	for name, text := range files(t, "*.md", "docs/*.md") {
		for _, at := range blocks.FindAllStringSubmatchIndex(text, -1) {
			block := text[at[2]:at[3]]
			if !complete.MatchString(block) {
				continue
			}
			checked++
			// With these, a problem's line is that of the page.
			padding := strings.Repeat("\n", strings.Count(text[:at[2]], "\n"))
			if _, err := config.Parse(name, []byte(padding+block)); err != nil {
				t.Error(err)
			}
		}
	}
	if checked < len(config.Trackers()) {
		t.Errorf("found %d configurations, but each tracker's page has one", checked)
	}
}

// keys returns the path of every key under a type, such as projects.stale.after.
func keys(t reflect.Type) (paths [][]string) {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if key := field.Tag.Get("yaml"); key != "" && !field.Anonymous {
			paths = append(paths, []string{key})
			for _, rest := range keys(field.Type) {
				paths = append(paths, append([]string{key}, rest...))
			}
		}
	}
	return paths
}

func sets(value any, path []string) bool {
	if len(path) == 0 {
		return true
	}
	if list, ok := value.([]any); ok {
		return slices.ContainsFunc(list, func(item any) bool { return sets(item, path) })
	}
	section, _ := value.(map[string]any)
	inner, ok := section[path[0]]
	return ok && sets(inner, path[1:])
}

func TestTheFullExampleSetsEveryKey(t *testing.T) {
	const name = "infra/examples/everything.yaml"
	var example any
	if err := yaml.Unmarshal([]byte(files(t, name)[name]), &example); err != nil {
		t.Fatal(err)
	}
	for _, path := range keys(reflect.TypeFor[config.Config]()) {
		if !sets(example, path) {
			t.Errorf("%s does not set %s", name, strings.Join(path, "."))
		}
	}
}

func TestTheManualNamesEveryKey(t *testing.T) {
	for _, path := range keys(reflect.TypeFor[config.Config]()) {
		name := "docs/configuration.md"
		if path[0] == "limits" {
			name = "docs/limits.md"
		}
		page := files(t, name)[name]
		// In code, so that a key such as "after" is not found in a sentence.
		if !regexp.MustCompile("(?m)(^ *|- |[`.{])" + path[len(path)-1] + "[`.:[]").MatchString(page) {
			t.Errorf("%s does not name %s", name, strings.Join(path, "."))
		}
	}
}
