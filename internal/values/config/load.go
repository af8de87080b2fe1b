package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Load reads a configuration file. Relative paths in it start from its folder.
func Load(path string) (*Config, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("there is no configuration at %s: write one with `dejabug init`, or name yours with --config", path)
	}
	if err != nil {
		return nil, err
	}
	c, err := Parse(path, data)
	if err != nil {
		return nil, err
	}
	paths := []*string{&c.Server.Database, &c.UpdateRisks}
	for i := range c.Signatures.Dirs {
		paths = append(paths, &c.Signatures.Dirs[i])
	}
	for _, p := range paths {
		if *p != "" && !filepath.IsAbs(*p) && !strings.Contains(*p, "://") {
			*p = filepath.Join(filepath.Dir(path), *p)
		}
	}
	return c, nil
}

// Parse reads a configuration. Its error lists every problem, each with the
// given file name and a line.
func Parse(name string, data []byte) (*Config, error) {
	root, err := oneDocument(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &file{name: name, root: root, checked: map[use]bool{}}
	if f.checkShape(); len(f.problems) > 0 {
		return nil, errors.Join(f.problems...)
	}
	c := Default()
	if err := root.Decode(&c); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if f.validate(&c); len(f.problems) > 0 {
		return nil, errors.Join(f.problems...)
	}
	return &c, nil
}

func oneDocument(data []byte) (*yaml.Node, error) {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errors.New("the file is empty: `dejabug init` writes one to start from")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, fmt.Errorf("%w; %s", err, syntaxAdvice(data))
		case doc.Content[0].Tag == "!!null":
		case root != nil:
			return nil, fmt.Errorf("line %d starts a second document: list every project in the first", doc.Line)
		default:
			root = doc.Content[0]
		}
	}
}

// syntaxAdvice names the likely cause of a syntax error, which an editor may not show.
func syntaxAdvice(data []byte) string {
	switch {
	case regexp.MustCompile(`(?m)^ *\t`).Match(data):
		return "indent with spaces, never tabs"
	case bytes.ContainsRune(data, '\u00a0'):
		return "replace the file's no-break spaces with plain ones"
	case bytes.Contains(data, []byte("```")):
		return "delete the ``` lines that were copied with it"
	}
	return "check the indentation, and quote any value that holds a colon or starts with a symbol"
}

// UnmarshalYAML decodes a project over the defaults of its tracker.
func (p *Project) UnmarshalYAML(node *yaml.Node) error {
	type fields Project
	var given fields
	if err := node.Decode(&given); err != nil {
		return err
	}
	switch (*Project)(&given).Kind() {
	case KindJira:
		*p = NewJiraProject(given.Name, *given.Jira)
	case KindGitHub:
		*p = NewGitHubProject(given.Name, *given.GitHub)
	case KindBugzilla:
		*p = NewBugzillaProject(given.Name, *given.Bugzilla)
	default:
		*p = defaultProject(given.Name)
	}
	return node.Decode((*fields)(p))
}

// A file is a configuration's syntax tree, and the problems found in it so far.
type file struct {
	name     string
	root     *yaml.Node
	checked  map[use]bool
	problems []error
}

func (f *file) problem(at *yaml.Node, format string, args ...any) {
	f.problems = append(f.problems, fmt.Errorf("%s:%d: %s", f.name, at.Line, fmt.Sprintf(format, args...)))
}
