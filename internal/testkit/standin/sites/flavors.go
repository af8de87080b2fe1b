package sites

import (
	"net/http"
	"slices"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/bugzillasite"
	"github.com/dejabug/dejabug/internal/testkit/standin/githubsite"
	"github.com/dejabug/dejabug/internal/testkit/standin/jirasite"
)

// A flavor is one kind of tracker.
type flavor struct {
	name     string
	webhooks bool
	serve    serveFunc
}

// A serveFunc returns a facade at a URL, and its handler with any checks in front.
type serveFunc func(w *standin.World, url string, o Options) (standin.Facade, http.Handler, error)

var flavors = []flavor{
	{name: "jira-cloud", webhooks: true, serve: serveJira(jirasite.Cloud)},
	{name: "jira-dc", webhooks: true, serve: serveJira(jirasite.DataCenter)},
	{name: "github", webhooks: true, serve: serveGitHub(githubsite.Token)},
	{name: "github-app", webhooks: true, serve: serveGitHub(githubsite.App)},
	{name: "bugzilla", serve: serveBugzilla(bugzillasite.Upstream)},
	{name: "bugzilla-mozilla", webhooks: true, serve: serveBugzilla(bugzillasite.Mozilla)},
	{name: "bugzilla-redhat", serve: serveBugzilla(bugzillasite.RedHat)},
}

// Flavors lists the kinds of tracker that Start can serve.
func Flavors() []string {
	var names []string
	for _, f := range flavors {
		names = append(names, f.name)
	}
	return names
}

func find(name string) (flavor, bool) {
	i := slices.Index(Flavors(), name)
	if i < 0 {
		return flavor{}, false
	}
	return flavors[i], true
}

func serveJira(d jirasite.Deployment) serveFunc {
	return func(w *standin.World, url string, o Options) (standin.Facade, http.Handler, error) {
		return withSpec(jirasite.New(w, url, d), o)
	}
}

func serveGitHub(a githubsite.Auth) serveFunc {
	return func(w *standin.World, url string, o Options) (standin.Facade, http.Handler, error) {
		return withSpec(githubsite.New(w, url, a), o)
	}
}

// serveBugzilla checks nothing, as Bugzilla has no OpenAPI spec.
func serveBugzilla(f bugzillasite.Flavor) serveFunc {
	return func(w *standin.World, url string, _ Options) (standin.Facade, http.Handler, error) {
		site := bugzillasite.New(w, url, f)
		return site, site, nil
	}
}

// A specified facade is that of a tracker which has an OpenAPI spec.
type specified interface {
	standin.Facade
	Checked(specs string, violation func(error)) (http.Handler, error)
}

func withSpec(site specified, o Options) (standin.Facade, http.Handler, error) {
	if o.Specs == "" {
		return site, site, nil
	}
	checked, err := site.Checked(o.Specs, o.Problem)
	return site, checked, err
}
