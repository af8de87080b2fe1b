// Package bugzilla reads and changes bugs through Bugzilla's REST API, as
// upstream 5, Mozilla and Red Hat each serve it. The three differ in how they
// take an API key and in the shapes of some fields; a flavor holds the first
// kind of difference, and lenient JSON types absorb the second.
package bugzilla

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A flavor is what sets one kind of Bugzilla apart.
type flavor struct {
	// sign adds the API key in the only way that works: upstream takes a header
	// for no key at all, and Red Hat rejects the parameter.
	sign func(req *http.Request, key string)
	// closed is the status of a bug that has just been resolved.
	closed string
	// noPriority is the priority of a bug that has none.
	noPriority string
	// lag is how far searches may be behind writes.
	lag time.Duration
	// markdown is whether a comment is Markdown unless it says otherwise.
	markdown bool
	// extraFields is whether costly fields must be asked for a second time, and
	// so whether external_bugs exists.
	extraFields bool
	// subComponents is whether a component can be divided.
	subComponents bool
	// fixFields may name the versions with a bug's fix. The first that does counts.
	fixFields []string
}

var flavors = map[string]flavor{
	"upstream": {
		sign: func(req *http.Request, key string) {
			query := req.URL.Query()
			query.Set("Bugzilla_api_key", key)
			req.URL.RawQuery = query.Encode()
		},
		closed: "RESOLVED", noPriority: "---", fixFields: []string{"target_milestone"},
	},
	"mozilla": {
		sign:   func(req *http.Request, key string) { req.Header.Set("X-Bugzilla-Api-Key", key) },
		closed: "RESOLVED", noPriority: "--", lag: 5 * time.Minute, markdown: true,
		fixFields: []string{"target_milestone"},
	},
	"redhat": {
		sign:   func(req *http.Request, key string) { req.Header.Set("Authorization", "Bearer "+key) },
		closed: "CLOSED", noPriority: "unspecified", extraFields: true, subComponents: true,
		// The milestone is a stage of a release here, and "Fixed In Version" often a package's build.
		fixFields: []string{"target_release", "cf_fixed_in"},
	},
}

// A Tracker is one project's products on a Bugzilla. It is safe for concurrent use.
type Tracker struct {
	project *config.Project
	flavor  flavor
	site    *url.URL
	client  *http.Client
	pause   *rest.Pause
	key     string
	self    atomic.Pointer[bug.User]
}

var _ tracker.Tracker = (*Tracker)(nil)

// New returns the tracker of a Bugzilla project, without making a request.
func New(p *config.Project, secrets config.Secrets, pause *rest.Pause) (*Tracker, error) {
	b := p.Bugzilla
	f, known := flavors[b.Flavor]
	t := &Tracker{project: p, flavor: f, pause: pause, key: strings.TrimSpace(secrets(b.TokenEnv))}
	switch {
	case !known:
		return nil, fmt.Errorf("bugzilla.flavor is %q; make it upstream, mozilla or redhat", b.Flavor)
	case len(b.Products) == 0:
		return nil, errors.New("bugzilla.products is empty; list at least one product")
	case b.Login == "":
		return nil, errors.New("bugzilla.login is empty; give the login of the account that owns the API key")
	case t.key == "":
		return nil, fmt.Errorf("the secret %s is not set; put a Bugzilla API key in it", b.TokenEnv)
	}
	var err error
	t.client, err = rest.NewClient(rest.Options{
		URL:       b.URL,
		Secrets:   []string{t.key},
		Throttled: throttled,
		Pause:     pause,
		Authorize: func(req *http.Request) error { f.sign(req, t.key); return nil },
	})
	if err != nil {
		return nil, fmt.Errorf("bugzilla.url: %w", err)
	}
	t.site, err = url.Parse(strings.TrimRight(b.URL, "/"))
	return t, err
}

// Capabilities implements tracker.Reader.
func (t *Tracker) Capabilities() bug.Capabilities {
	return bug.Capabilities{Syntax: bug.Plain, CommentLimit: commentLimit, Priority: len(t.project.Priorities) > 0}
}
