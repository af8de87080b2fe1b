// Package jirasite serves a standin.World as Jira Cloud or Data Center does. It
// has the part of the REST API that Dejabug uses, with the habits that trip
// clients up: short pages, a distant time zone, and a bad token taken for none.
package jirasite

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A Deployment is a kind of Jira, in the words of serverInfo.
type Deployment string

// The kinds of Jira.
const (
	Cloud      Deployment = "Cloud"
	DataCenter Deployment = "Server"
)

const (
	projectKey = "OCPBUGS"
	// otherKey is the project that bugs are moved to.
	otherKey = "OTHER"
	// idOffset keeps a bug's ID apart from the number in its key.
	idOffset = 10000
	// pageSize is small, so that small tests cross pages.
	pageSize = 20

	email = "dejabug@example.com"
	token = "stand-in-jira-token"
)

// An object is a JSON object. Answers are built from these and not from the
// client's types, so that a mistake in those shows.
type object = map[string]any

// A Site is a standin.Facade.
type Site struct {
	world *standin.World
	bot   standin.Person
	url   string
	kind  Deployment
	mux   *http.ServeMux
}

// New returns a site that will be served at a URL.
func New(w *standin.World, url string, kind Deployment) *Site {
	s := &Site{world: w, bot: w.Person(standin.Bot), url: url, kind: kind, mux: http.NewServeMux()}
	s.route("GET serverInfo", s.serverInfo)
	s.route("GET myself", s.myself)
	s.route("GET mypermissions", s.permissions)
	s.route("GET field", s.fields)
	s.route("GET issueLinkType", s.linkTypes)
	s.route("POST issueLink", s.addLink)
	s.route("GET search", s.searchByOffset)
	s.route("GET comment/{comment}/properties/{key}", s.commentProperty)
	s.routeIssue("GET ", s.getIssue)
	s.routeIssue("PUT ", s.editIssue)
	s.routeIssue("GET /editmeta", s.editMeta)
	s.routeIssue("GET /remotelink", s.remoteLinks)
	s.routeIssue("GET /comment", s.listComments)
	s.routeIssue("POST /comment", s.addComment)
	s.routeIssue("PUT /comment/{comment}", s.editComment)
	s.routeIssue("GET /transitions", s.transitions)
	s.routeIssue("POST /transitions", s.transition)
	if kind == Cloud {
		s.route("GET search/jql", s.searchByToken)
		s.route("GET user/groups", s.userGroups)
		s.routeIssue("GET /changelog", s.changelog)
		s.mux.HandleFunc("GET /rest/api/2/attachment/content/{id}", s.cloudAttachment)
	} else {
		s.route("GET user", s.userWithGroups)
		s.mux.HandleFunc("GET /secure/attachment/{id}/{name}", s.attachment)
	}
	return s
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Date", s.world.Now().Format(http.TimeFormat))
	if !s.signedIn(r) {
		w.Header().Set("X-Seraph-LoginReason", "AUTHENTICATED_FAILED")
		if s.kind == DataCenter || r.Method != http.MethodGet {
			refuse(http.StatusUnauthorized, "You are not authenticated.").write(w)
			return
		}
	}
	s.mux.ServeHTTP(w, r)
}

func (s *Site) signedIn(r *http.Request) bool {
	want := "Bearer " + token
	if s.kind == Cloud {
		want = "Basic " + base64.StdEncoding.EncodeToString([]byte(email+":"+token))
	}
	return r.Header.Get("Authorization") == want
}

// An answer is a status, and a body to send as JSON unless it is nil.
type answer struct {
	status int
	body   any
}

func ok(body any) answer { return answer{http.StatusOK, body} }

func refuse(status int, message string) answer {
	return answer{status, object{"errorMessages": []string{message}, "errors": object{}}}
}

func refuseField(field, message string) answer {
	return answer{http.StatusBadRequest, object{"errorMessages": []string{}, "errors": object{field: message}}}
}

var noIssue = refuse(http.StatusNotFound, "Issue does not exist or you do not have permission to see it.")

func (a answer) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json;charset=UTF-8")
	w.WriteHeader(a.status)
	if a.body != nil {
		_ = json.NewEncoder(w).Encode(a.body)
	}
}

func (s *Site) route(pattern string, handle func(*http.Request) answer) {
	s.mux.HandleFunc(strings.Replace(pattern, " ", " /rest/api/2/", 1), func(w http.ResponseWriter, r *http.Request) {
		handle(r).write(w)
	})
}

func (s *Site) routeIssue(pattern string, handle func(*http.Request, standin.Bug) answer) {
	s.route(strings.Replace(pattern, " ", " issue/{issue}", 1), func(r *http.Request) answer {
		b, found := s.find(r.PathValue("issue"))
		if !found || !s.signedIn(r) {
			return noIssue
		}
		return handle(r, b)
	})
}

// find looks a bug up by its ID, its key, or the key that it had before a move.
func (s *Site) find(name string) (standin.Bug, bool) {
	project, digits, isKey := strings.Cut(name, "-")
	number := atoi(name) - idOffset
	if isKey {
		number = atoi(digits)
	}
	b, found := s.world.Find(number)
	return b, found && b.Visible() && (!isKey || project == projectKey || name == key(b))
}

func id(b standin.Bug) string { return strconv.Itoa(b.Number + idOffset) }

func project(b standin.Bug) string {
	if b.Moved {
		return otherKey
	}
	return projectKey
}

func key(b standin.Bug) string { return project(b) + "-" + strconv.Itoa(b.Number) }

// atoi returns zero for anything but a number.
func atoi(s string) int {
	n, _ := strconv.Atoi(s)
	return n
}

// Project implements standin.Facade.
func (s *Site) Project(name string) (config.Project, map[string]string) {
	j := config.Jira{URL: s.url, JQL: "project = " + projectKey}
	if s.kind == Cloud {
		j.Email = email
	}
	p := config.NewJiraProject(name, j)
	p.Commands.Groups = []string{standin.Triagers}
	return p, map[string]string{p.Jira.TokenEnv: token}
}

// Names implements standin.Facade.
func (s *Site) Names(number int) (string, string, string) {
	b, _ := s.world.Find(number)
	b.Number = number
	return id(b), key(b), s.url + "/browse/" + key(b)
}
