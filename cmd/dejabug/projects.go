package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/deciding/component"
	"github.com/dejabug/dejabug/internal/values/config"
)

// projects returns the names of the projects that a command is to work on.
func projects(cmd *cobra.Command, cfg *config.Config) ([]string, error) {
	var names []string
	for _, p := range cfg.Projects {
		names = append(names, p.Name)
	}
	switch chosen := flagValue(cmd, "project"); {
	case chosen == "":
		return names, nil
	case cfg.Project(chosen) == nil:
		return nil, fmt.Errorf("there is no project %q; the configuration has %s", chosen, strings.Join(names, ", "))
	default:
		return []string{chosen}, nil
	}
}

// configuredComponents returns the owners and names of the chosen project, for a
// command that needs no configuration unless it is given one.
func configuredComponents(cmd *cobra.Command) (component.Map, error) {
	path := flagValue(cmd, "config")
	if path == "" && flagValue(cmd, "project") != "" {
		return component.Map{}, errors.New("--project needs --config, the file that has the project")
	}
	if path == "" {
		return component.Map{}, nil
	}
	cfg, err := config.Load(path)
	if err != nil {
		return component.Map{}, err
	}
	switch names, err := projects(cmd, cfg); {
	case err != nil:
		return component.Map{}, err
	case len(names) > 1:
		return component.Map{}, fmt.Errorf("choose one of %s with --project", strings.Join(names, ", "))
	default:
		return component.Map(cfg.Project(names[0]).Components), nil
	}
}

// findBug returns the project of the bug that a person typed, and its name there.
func (d *deployment) findBug(cmd *cobra.Command, typed string) (project, name string, err error) {
	candidates, err := projects(cmd, d.config)
	if err != nil {
		return "", "", err
	}
	err = fmt.Errorf("%q is not the key or the URL of a bug on the configured trackers", typed)
	for _, project := range candidates {
		t := d.bot.Trackers[project]
		name, ok := t.Name(typed, "")
		if !ok {
			continue
		}
		if len(candidates) == 1 {
			return project, name, nil
		}
		if _, err = t.Bug(cmd.Context(), name); err == nil {
			return project, name, nil
		}
	}
	return "", "", err
}

// eachProject goes on after a failure, so that one tracker's outage spares the rest.
func eachProject(cmd *cobra.Command, d *deployment, do func(project string) error) error {
	names, err := projects(cmd, d.config)
	errs := []error{err}
	for _, name := range names {
		if err := do(name); err != nil {
			errs = append(errs, fmt.Errorf("project %s: %w", name, err))
		}
	}
	return errors.Join(errs...)
}
