package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/values/yamlfile"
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
	file := yamlfile.File{Name: name, Data: data, AllowBlanks: true, Exact: true}
	c := Default()
	err := file.Decode(&c)
	if errors.Is(err, yamlfile.ErrEmpty) {
		return nil, fmt.Errorf("%w: `dejabug init` writes one to start from", err)
	}
	if err != nil {
		return nil, err
	}
	if err := validate(file, &c); err != nil {
		return nil, err
	}
	return &c, nil
}

// UnmarshalYAML decodes a project over the defaults of its tracker.
func (p *Project) UnmarshalYAML(node *yaml.Node) error {
	type fields Project
	var given Project
	if err := node.Decode((*fields)(&given)); err != nil {
		return err
	}
	*p = given.defaults()
	if err := node.Decode((*fields)(p)); err != nil {
		return err
	}
	p.addBuiltInRules(&given)
	return nil
}
