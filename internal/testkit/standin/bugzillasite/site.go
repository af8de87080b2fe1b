// Package bugzillasite serves a standin.World as Bugzilla does, in three flavours.
// Upstream's answers, error codes and generated comments follow a running Bugzilla
// 5.0.6. Mozilla's and Red Hat's differ from it where their recordings and
// documentation do.
package bugzillasite

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A Flavor is a kind of Bugzilla, as config.Bugzilla names it.
type Flavor string

// The flavours.
const (
	Upstream Flavor = "upstream"
	Mozilla  Flavor = "mozilla"
	RedHat   Flavor = "redhat"
)

const (
	// Product is the product in scope.
	Product = "OpenShift"
	// Insiders is the group of the bot's private comments.
	Insiders = "insiders"
	// Whiteboard is the key in Bug.Fields of the whiteboard's text, apart from
	// the words that are the bug's keywords.
	Whiteboard = "whiteboard"

	apiKey = "stand-in-api-key"
	domain = "@example.com"
)

var (
	whiteboardWords = []string{"LifecycleStale", "LifecycleFrozen", "dejabug-known", "dejabug-unexplained", "dejabug-needs-data"}
	definedKeywords = []string{
		"UpgradeBlocker", "Upgrades", "ImpactStatementRequested", "ImpactStatementProposed", "UpdateRecommendationsBlocked",
		"Security", "Regression",
	}
	botGroups = []string{"editbugs", Insiders, standin.Triagers}
)

// A Site is one Bugzilla's REST API.
type Site struct {
	world  *standin.World
	url    string
	flavor Flavor
	mux    *http.ServeMux
}

var _ standin.Facade = (*Site)(nil)

// New returns the site that is served at url.
func New(w *standin.World, url string, f Flavor) *Site {
	s := &Site{world: w, url: url, flavor: f, mux: http.NewServeMux()}
	for pattern, h := range map[string]handler{
		"GET /rest/valid_login":       s.validLogin,
		"GET /rest/user":              s.getUser,
		"GET /rest/product":           s.getProduct,
		"GET /rest/field/bug/{field}": s.getField,
		"GET /rest/bug":               s.search,
		"GET /rest/bug/{id}":          s.onBug(s.getBug),
		"GET /rest/bug/{id}/{part}":   s.getPart,
		"PUT /rest/bug/{id}":          s.onBug(s.update),
		"POST /rest/bug/{id}/comment": s.onBug(s.addComment),
		"/rest/":                      func(request) (object, *apiError) { return nil, errNoResource },
	} {
		s.mux.Handle(pattern, s.serve(h))
	}
	return s
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Project implements standin.Facade.
func (s *Site) Project(name string) (config.Project, map[string]string) {
	p := config.NewBugzillaProject(name, config.Bugzilla{
		URL: s.url, Flavor: string(s.flavor), Login: s.UserID(standin.Bot),
		Products: []string{Product}, Whiteboard: slices.Clone(whiteboardWords),
	})
	p.Commands.Groups = []string{standin.Triagers}
	return p, map[string]string{p.Bugzilla.TokenEnv: apiKey}
}

// Names implements standin.Facade.
func (s *Site) Names(number int) (id, key, url string) {
	id = strconv.Itoa(number)
	return id, id, s.url + "/show_bug.cgi?id=" + id
}

// UserID implements standin.Facade.
func (s *Site) UserID(login string) string { return login + domain }

// An object is a JSON object, whose fields a request can choose among.
type object map[string]any

// A request is from the bot, or else from a stranger.
type request struct {
	*http.Request
	signedIn bool
}

// sees reports whether the request's sender may see what is restricted to a group.
func (r request) sees(group string) bool { return group == "" || r.signedIn }

// choose applies include_fields and exclude_fields.
func (r request) choose(o object) object {
	list := func(name string) []string { return strings.Split(r.FormValue(name), ",") }
	for field := range o {
		if slices.Contains(list("exclude_fields"), field) || (r.FormValue("include_fields") != "" && !slices.Contains(list("include_fields"), field)) {
			delete(o, field)
		}
	}
	return o
}

type apiError struct {
	code    int
	message string
}

func failure(code int, format string, args ...any) *apiError {
	return &apiError{code, fmt.Sprintf(format, args...)}
}

func (e *apiError) status() int {
	switch e.code {
	case 51, 101, 32614:
		return http.StatusNotFound
	case 102, 304, 410:
		return http.StatusUnauthorized
	}
	return http.StatusBadRequest
}

var errNoResource = failure(32614, "No such REST resource.")

type handler func(request) (object, *apiError)

func (s *Site) serve(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var answer object
		signedIn, err := s.authenticate(r)
		if err == nil {
			answer, err = h(request{r, signedIn})
		}
		w.Header().Set("Content-Type", "application/json; charset=UTF-8")
		if err != nil {
			w.WriteHeader(err.status())
			answer = object{"error": true, "code": err.code, "message": err.message}
		}
		var body any = answer
		if result, wrapped := answer["result"]; wrapped && s.flavor == Mozilla {
			body = result // Only upstream wraps an answer that is no object.
		}
		_ = json.NewEncoder(w).Encode(body) // Only a client that has gone can make this fail.
	}
}

// authenticate ignores a key that is not where the flavour looks for it.
func (s *Site) authenticate(r *http.Request) (bool, *apiError) {
	key := r.URL.Query().Get("Bugzilla_api_key")
	switch {
	case s.flavor == Mozilla:
		key = r.Header.Get("X-Bugzilla-Api-Key")
	case s.flavor == RedHat && key != "":
		return false, failure(32000, "The API key belongs in the Authorization header.")
	case s.flavor == RedHat:
		key = strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	}
	switch {
	case key != "" && key != apiKey:
		return false, failure(306, "The API key you specified is invalid.")
	case key == "" && r.Method != http.MethodGet:
		return false, failure(410, "You must log in first.")
	}
	return key != "", nil
}

func (s *Site) find(r request, id string) (standin.Bug, *apiError) {
	number, _ := strconv.Atoi(id)
	b, filed := s.world.Find(number)
	switch {
	case !filed || b.Deleted:
		return b, failure(101, "Bug #%s does not exist.", id)
	case b.Hidden || !r.sees(b.Group):
		return b, failure(102, "You are not authorized to access bug #%s.", id)
	}
	return b, nil
}

func (s *Site) onBug(h func(request, standin.Bug) (object, *apiError)) handler {
	return func(r request) (object, *apiError) {
		b, err := s.find(r, r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return h(r, b)
	}
}
