package githubsite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func (s *Site) getRepo(_ *http.Request, repo string) reply { return ok(s.repository(repo)) }

func (s *Site) getIssue(_ *http.Request, b standin.Bug) reply { return ok(s.issue(b)) }

func (s *Site) listLabels(r *http.Request, _ string) reply {
	p, _ := s.Project("")
	p.Commands.Write, p.TriageLabel.Write = true, true
	names := slices.Concat(p.WrittenKeywords(), priorities)
	for _, c := range s.world.Components() {
		names = append(names, componentLabel+c)
	}
	return paged(s, r, s.labels(names), func(o object) object { return o })
}

func (s *Site) listComments(r *http.Request, b standin.Bug) reply {
	return paged(s, r, s.thread(b), func(c standin.Comment) object { return s.comment(b, c) })
}

func (s *Site) listEvents(r *http.Request, b standin.Bug) reply {
	var events []object
	for _, c := range b.History {
		events = append(events, s.events(c)...)
	}
	return paged(s, r, events, func(o object) object { return o })
}

// paged answers with the page of items that a request asks for.
func paged[T any](s *Site, r *http.Request, items []T, render func(T) object) reply {
	query := r.URL.Query()
	size, _ := strconv.Atoi(query.Get("per_page"))
	page, _ := strconv.Atoi(query.Get("page"))
	size, page = min(cmp.Or(max(size, 0), 30), 100), max(page, 1)
	objects := []object{}
	for _, item := range items[min((page-1)*size, len(items)):min(page*size, len(items))] {
		objects = append(objects, render(item))
	}
	answer := ok(objects)
	if page*size < len(items) {
		query.Set("page", strconv.Itoa(page+1))
		answer.header = http.Header{"Link": {fmt.Sprintf(`<%s%s?%s>; rel="next"`, s.url, r.URL.Path, query.Encode())}}
	}
	return answer
}

// A filter is what the list of issues and the search have in common.
type filter struct {
	repo, state   string
	labels, words []string
	from          time.Time
	issuesOnly    bool
}

func (f filter) matches(b standin.Bug) bool {
	text := strings.ToLower(b.Title + "\n" + b.Description)
	return home(b) == f.repo && !b.Updated.Before(f.from) &&
		(f.state == "all" || b.Closed() == (f.state == "closed")) &&
		(!f.issuesOnly || b.Number != PullRequest) &&
		!slices.ContainsFunc(f.labels, func(l string) bool { return findLabel(labelsOf(b), l) == "" }) &&
		!slices.ContainsFunc(f.words, func(w string) bool { return !strings.Contains(text, strings.ToLower(w)) })
}

func (s *Site) find(f filter, sort, direction string) []standin.Bug {
	bugs := slices.DeleteFunc(append(s.world.Bugs(), s.pullRequest(f.repo)), func(b standin.Bug) bool { return !f.matches(b) })
	slices.SortStableFunc(bugs, func(a, b standin.Bug) int {
		if sort == "updated" {
			return cmp.Compare(a.Updated.Unix(), b.Updated.Unix())
		}
		return a.Created.Compare(b.Created)
	})
	if direction != "asc" {
		slices.Reverse(bugs)
	}
	return bugs
}

// listIssues reads since as "after", which is the stricter of the two readings.
func (s *Site) listIssues(r *http.Request, repo string) reply {
	query := r.URL.Query()
	f := filter{repo: repo, state: cmp.Or(query.Get("state"), "open")}
	if since, err := time.Parse(time.RFC3339, query.Get("since")); err == nil {
		f.from = since.Add(time.Second)
	}
	if labels := query.Get("labels"); labels != "" {
		f.labels = strings.Split(labels, ",")
	}
	return paged(s, r, s.find(f, query.Get("sort"), query.Get("direction")), s.issue)
}

var termPattern = regexp.MustCompile(`(?:(\w+):)?("[^"]*"|\S+)`)

// search knows words, and the qualifiers repo, is, label and updated:>=.
func (s *Site) search(r *http.Request) reply {
	query := r.URL.Query()
	f := filter{state: "all"}
	for _, term := range termPattern.FindAllStringSubmatch(query.Get("q"), -1) {
		switch qualifier, value := term[1], strings.Trim(term[2], `"`); {
		case qualifier == "":
			f.words = append(f.words, value)
		case qualifier == "repo":
			f.repo = strings.ToLower(value)
		case qualifier == "label":
			f.labels = append(f.labels, value)
		case qualifier == "updated":
			f.from, _ = time.Parse(">="+time.RFC3339, value)
		case qualifier == "is" && value == "issue":
			f.issuesOnly = true
		case qualifier == "is" && (value == "open" || value == "closed"):
			f.state = value
		default:
			return failure(http.StatusUnprocessableEntity, "Validation Failed")
		}
	}
	bugs := s.find(f, query.Get("sort"), query.Get("order"))
	answer := paged(s, r, bugs[:min(len(bugs), 1000)], func(b standin.Bug) object {
		o := s.issue(b)
		o["score"], o["body"] = 1, s.description(b)
		return o
	})
	answer.body = object{"total_count": len(bugs), "incomplete_results": false, "search_type": "lexical", "items": answer.body}
	return answer
}

// graphQL answers one question: what an issue duplicates.
func (s *Site) graphQL(r *http.Request) reply {
	var request struct {
		Query     string
		Variables struct{ Number int }
	}
	if json.NewDecoder(r.Body).Decode(&request) != nil || !strings.Contains(request.Query, "duplicateOf { url }") {
		return ok(object{"errors": []object{{"message": "The stand-in does not know this query."}}})
	}
	var original object
	b, _ := s.world.Find(request.Variables.Number)
	if target, filed := s.world.Find(b.DuplicateOf); filed && target.Visible() && b.Resolution == standin.Duplicate {
		_, _, url := s.Names(target.Number)
		original = object{"url": url}
	}
	return ok(object{"data": object{"repository": object{"issue": object{"duplicateOf": original}}}})
}

// download serves the files of public repositories, to anyone.
func (s *Site) download(w http.ResponseWriter, r *http.Request) {
	for _, b := range s.world.Bugs() {
		for _, a := range b.Attachments {
			if strconv.Itoa(a.ID) == r.PathValue("id") && b.Group == "" && a.Group == "" {
				http.ServeContent(w, r, a.Name, a.Created, bytes.NewReader(a.Data))
				return
			}
		}
	}
	http.NotFound(w, r)
}
