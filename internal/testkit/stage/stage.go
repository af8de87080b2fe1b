// Package stage runs the real dejabug binary against stand-in trackers, as a
// user would run it against real ones. The demo and the end-to-end tests play on it.
package stage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
)

// A Stage is a stand-in tracker, and a folder with the configuration for it.
type Stage struct {
	// World and Site are those of the first project.
	World *standin.World
	Site  *sites.Site
	Dir   string
	// URL is the server's, while it runs.
	URL string

	binary   string
	sites    []*sites.Site
	projects string
	server   *server
}

// LateWrite is the stage's limits.lateWrite.
const LateWrite = 8 * time.Second

// New sets a stage with one project, named demo. Commands are on, and settings
// are further lines of the project's YAML, indented by two spaces.
func New(binary, flavor, settings string) (s *Stage, err error) {
	s = &Stage{}
	if s.binary, err = filepath.Abs(binary); err != nil {
		return nil, err
	}
	if s.Dir, err = os.MkdirTemp("", "dejabug-stage"); err != nil {
		return nil, err
	}
	if s.Site, err = s.Add("demo", flavor, settings); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.World = s.Site.World
	return s, nil
}

// Add adds a project, on a tracker of its own.
func (s *Stage) Add(name, flavor, settings string) (*sites.Site, error) {
	site, err := sites.Start(flavor, standin.NewLiveWorld(time.Now), sites.Options{Name: name})
	if err != nil {
		return nil, err
	}
	s.sites = append(s.sites, site)
	site.Project.Commands.Write = true
	project, err := site.YAML()
	if err != nil {
		return nil, err
	}
	s.projects += project + "  start: 2020-01-01\n" + settings + "\n"
	// The lease is short, so that a killed server's work comes back soon.
	return site, s.Configure("lease: 5s")
}

// Configure writes the configuration, with keys of its server section such as
// "lease: 5s, lookWorkers: 8".
func (s *Stage) Configure(server string) error {
	// The stand-ins, and whatever serves their bugs' files, are on loopback.
	// They limit no rate, so a group need not be paced.
	const layout = `server: {listen: "127.0.0.1:0", %s}
downloads: {allowHosts: [127.0.0.1]}
limits: {lateWrite: %s, groupLooks: 100000}
projects:
%s`
	return os.WriteFile(s.ConfigPath(), fmt.Appendf(nil, layout, server, LateWrite, s.projects), 0o600)
}

// ConfigPath returns the path of the configuration.
func (s *Stage) ConfigPath() string { return filepath.Join(s.Dir, "dejabug.yaml") }

// Close stops everything, and removes the folder.
func (s *Stage) Close() error {
	err := s.Stop(syscall.SIGTERM)
	for _, site := range s.sites {
		site.Close()
	}
	return errors.Join(err, os.RemoveAll(s.Dir))
}

// Command prepares a dejabug command, with the stage's configuration and secrets.
func (s *Stage) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.binary, args...)
	cmd.Dir, cmd.Env = s.Dir, append(os.Environ(), "DEJABUG_CONFIG=")
	for _, site := range s.sites {
		for name, value := range site.Secrets {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd
}

// Run runs a dejabug command, and returns its standard output.
func (s *Stage) Run(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := s.Command(ctx, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("dejabug %s: %w\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out), err
}
