// Package sites serves a standin.World on loopback as any flavour of tracker,
// and gives the configuration with which Dejabug reaches it.
package sites

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

// Options adjust a site. The zero value serves.
type Options struct {
	// Name is the project's name, "demo" by default.
	Name string
	// Specs is the folder of OpenAPI specs to check all traffic against, if any.
	Specs string
	// Problem is told of traffic that breaks a spec, and of webhooks that fail.
	Problem func(error)
}

// A Site is a running stand-in.
type Site struct {
	standin.Facade
	World  *standin.World
	Flavor string
	URL    string
	// Project has every feature's writing off. Secrets holds what it names.
	Project config.Project
	Secrets map[string]string

	server  *httptest.Server
	problem func(error)

	mu     sync.Mutex
	target string
}

// Start serves a World as one of Flavors.
func Start(flavor string, w *standin.World, o Options) (*Site, error) {
	f, ok := find(flavor)
	if !ok {
		return nil, fmt.Errorf("there is no stand-in for %q; choose from %s", flavor, strings.Join(Flavors(), ", "))
	}
	if o.Problem == nil {
		o.Problem = func(error) {}
	}
	server := httptest.NewUnstartedServer(nil)
	s := &Site{World: w, Flavor: flavor, URL: "http://" + server.Listener.Addr().String(), server: server, problem: o.Problem}
	facade, handler, err := f.serve(w, s.URL, o)
	if err != nil {
		server.Close()
		return nil, err
	}
	s.Facade = facade
	s.Project, s.Secrets = facade.Project(cmp.Or(o.Name, "demo"))
	if f.webhooks {
		s.Project.WebhookSecretEnv = "WEBHOOK_SECRET_" + strings.ToUpper(strings.ReplaceAll(flavor, "-", "_"))
		s.Secrets[s.Project.WebhookSecretEnv] = rand.Text()
		w.Watch(s.notify)
	}
	server.Config.Handler = w.Faulty(handler)
	server.Start()
	return s, nil
}

// Close stops the site.
func (s *Site) Close() {
	s.Deliver("")
	s.server.Close()
}

// Secret is a config.Secrets.
func (s *Site) Secret(name string) string { return s.Secrets[name] }

// ID returns the ID that the site gives a bug.
func (s *Site) ID(number int) string {
	id, _, _ := s.Names(number)
	return id
}

// Key returns what people call a bug on the site.
func (s *Site) Key(number int) string {
	_, key, _ := s.Names(number)
	return key
}

// BugURL returns where people would browse a bug.
func (s *Site) BugURL(number int) string {
	_, _, url := s.Names(number)
	return url
}

// YAML returns the project as an item of a configuration file's projects. It
// has no settings of any feature but commands, which comes last, so a caller
// may append more lines, indented by two spaces.
func (s *Site) YAML() (string, error) {
	p := s.Project
	text, err := yaml.Marshal([]struct {
		Name             string           `yaml:"name"`
		Jira             *config.Jira     `yaml:"jira,omitempty"`
		GitHub           *config.GitHub   `yaml:"github,omitempty"`
		Bugzilla         *config.Bugzilla `yaml:"bugzilla,omitempty"`
		WebhookSecretEnv string           `yaml:"webhookSecretEnv,omitempty"`
		Priorities       []string         `yaml:"priorities"`
		Commands         config.Commands  `yaml:"commands"`
	}{{p.Name, p.Jira, p.GitHub, p.Bugzilla, p.WebhookSecretEnv, p.Priorities, p.Commands}})
	return string(text), err
}

// Deliver sends the webhook of each later act to a URL, before the act returns.
// An empty URL stops that. Flavours whose project has no WebhookSecretEnv send none.
func (s *Site) Deliver(url string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.target = url
}

func (s *Site) notify(e standin.Event) {
	s.mu.Lock()
	url := s.target
	s.mu.Unlock()
	if url == "" {
		return
	}
	if err := s.Send(url, e); err != nil {
		s.problem(err)
	}
}

// Send sends one event's webhook, if it has one, to a URL.
func (s *Site) Send(url string, e standin.Event) error {
	header, body, ok := s.Webhook(e, s.Secrets[s.Project.WebhookSecretEnv])
	if !ok {
		return nil
	}
	req, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header = header
	resp, err := s.server.Client().Do(req)
	if err != nil {
		return fmt.Errorf("deliver a webhook: %w", err)
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("deliver a webhook: %s answered %s", url, resp.Status)
	}
	return nil
}
