package github

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// The words of GitHub's API for an issue's state, and the reasons for it.
const (
	stateOpen        = "open"
	stateClosed      = "closed"
	reasonDuplicate  = "duplicate"
	reasonNotPlanned = "not_planned"
)

// fields are those that a project's rules may name, beyond a Summary's own.
var fields = map[string]func(*gh.Issue) string{
	"milestone":          func(i *gh.Issue) string { return i.GetMilestone().GetTitle() },
	"author_association": func(i *gh.Issue) string { return i.GetAuthorAssociation() },
	"assignee":           func(i *gh.Issue) string { return i.GetAssignee().GetLogin() },
}

// A typedIssue is an issue as GitHub gives it. The SDK knows nothing of types.
type typedIssue struct {
	gh.Issue
	Type struct{ Name string }
}

// coversType reports whether the project takes issues of this one's type.
func (t *Tracker) coversType(raw *typedIssue) bool {
	types := t.project.GitHub.Types
	return len(types) == 0 || hasName(types, cmp.Or(raw.Type.Name, "none"))
}

// Bug implements tracker.Reader.
func (t *Tracker) Bug(ctx context.Context, name string) (*bug.Bug, error) {
	is, raw, err := t.fetch(ctx, name)
	if err != nil {
		return nil, err
	}
	if !is.inScope || !t.coversType(raw) {
		return nil, fmt.Errorf("%s: %w", is, tracker.ErrOutOfScope)
	}
	b := &bug.Bug{}
	if b.Summary, err = t.describe(ctx, is, raw); err != nil {
		return nil, err
	}
	if b.Comments, err = is.comments(ctx); err != nil {
		return nil, readError(is, err)
	}
	events, err := allPages(func(page gh.ListOptions) ([]*gh.IssueEvent, *gh.Response, error) {
		return is.api.Issues.ListIssueEvents(ctx, is.owner, is.name, is.number, &page)
	})
	if err != nil {
		return nil, readError(is, err)
	}
	b.History = history(events, t.project)
	return b, nil
}

// Summary implements tracker.Reader.
func (t *Tracker) Summary(ctx context.Context, name string) (bug.Summary, error) {
	is, raw, err := t.fetch(ctx, name)
	if err != nil {
		return bug.Summary{}, err
	}
	return t.describe(ctx, is, raw)
}

// Open implements tracker.Reader. It always fails, since Bug lists no attachments.
func (t *Tracker) Open(_ context.Context, id string, a bug.Attachment) (io.ReadCloser, error) {
	return nil, fmt.Errorf("%s has no attachment %q, as files on GitHub are links: %w", id, a.Name, tracker.ErrGone)
}

// fetch reads an issue, and returns where it is now: a transfer changes its name.
func (t *Tracker) fetch(ctx context.Context, name string) (issue, *typedIssue, error) {
	asked, err := t.locate(name)
	if err != nil {
		return issue{}, nil, err
	}
	raw := &typedIssue{}
	path := fmt.Sprintf("repos/%s/issues/%d", asked.repo, asked.number)
	if _, err := get(ctx, asked.api, path, raw); err != nil {
		return issue{}, nil, readError(asked, err)
	}
	if raw.IsPullRequest() {
		return issue{}, nil, fmt.Errorf("%s is a pull request: %w", asked, tracker.ErrGone)
	}
	is, ok := t.match(pathPattern, raw.GetURL())
	if !ok {
		return issue{}, nil, fmt.Errorf("reading %s: the answer is not an issue; check github.apiUrl", asked)
	}
	return is, raw, nil
}

// describe adds to an issue what takes further requests.
func (t *Tracker) describe(ctx context.Context, is issue, raw *typedIssue) (bug.Summary, error) {
	audience, err := is.audience(ctx)
	if err != nil {
		return bug.Summary{}, readError(is, err)
	}
	s := t.summarize(is, raw, audience)
	if s.Closed && raw.GetStateReason() == reasonDuplicate {
		if s.DuplicateOf, err = t.original(ctx, is); err != nil {
			return bug.Summary{}, fmt.Errorf("finding what %s duplicates: %w", is, explain(err))
		}
	}
	return s, nil
}

func (r repo) audience(ctx context.Context) (bug.Audience, error) {
	found, _, err := r.api.Repositories.Get(ctx, r.owner, r.name)
	if err != nil || !found.GetPrivate() {
		return bug.Open, err
	}
	return bug.Audience("repository:" + strings.ToLower(r.String())), nil
}

// labels returns the names of those that the repository has defined.
func (r repo) labels(ctx context.Context) ([]string, error) {
	labels, err := allPages(func(page gh.ListOptions) ([]*gh.Label, *gh.Response, error) {
		return r.api.Issues.ListLabels(ctx, r.owner, r.name, &page)
	})
	return labelNames(labels), err
}

func (t *Tracker) summarize(is issue, raw *typedIssue, audience bug.Audience) bug.Summary {
	s := bug.Summary{
		ID:          is.String(),
		Key:         is.String(),
		URL:         raw.GetHTMLURL(),
		Title:       raw.GetTitle(),
		Description: raw.GetBody(),
		Reporter:    user(raw.User),
		Assignee:    user(raw.Assignee),
		Created:     raw.GetCreatedAt().Time,
		Updated:     raw.GetUpdatedAt().Time,
		Audience:    audience,
		Type:        raw.Type.Name,
		Status:      raw.GetState(),
		Closed:      raw.GetState() == stateClosed,
		FixVersions: bug.Versions(raw.GetMilestone().GetTitle()),
		Fields:      map[string][]string{},
	}
	if s.Closed {
		s.ClosedAt = raw.GetClosedAt().Time
		s.Resolution = strings.ReplaceAll(raw.GetStateReason(), "_", " ")
	}
	labels := labelNames(raw.Labels)
	s.Components = components(t.project.GitHub.ComponentLabel, labels...)
	s.Component = cmp.Or(s.Components...)
	s.Priority = highest(t.project.Priorities, labels)
	s.Keywords = slices.DeleteFunc(labels, func(l string) bool { return hasName(t.project.Priorities, l) })
	for _, name := range t.project.Fields() {
		if read, ok := fields[strings.ToLower(name)]; ok && read(&raw.Issue) != "" {
			s.Fields[name] = []string{read(&raw.Issue)}
		}
	}
	return s
}

func (is issue) comments(ctx context.Context) ([]bug.Comment, error) {
	raw, err := allPages(func(page gh.ListOptions) ([]*gh.IssueComment, *gh.Response, error) {
		return is.api.Issues.ListComments(ctx, is.owner, is.name, is.number, &gh.IssueListCommentsOptions{ListOptions: page})
	})
	var comments []bug.Comment
	for _, c := range raw {
		comments = append(comments, comment(c))
	}
	return comments, err
}

func comment(c *gh.IssueComment) bug.Comment {
	body, marker := unmark(c.GetBody())
	converted := bug.Comment{
		ID:      strconv.FormatInt(c.GetID(), 10),
		URL:     c.GetHTMLURL(),
		Author:  user(c.User),
		Created: c.GetCreatedAt().Time,
		Body:    body,
		Marker:  marker,
	}
	if updated := c.GetUpdatedAt().Time; updated.After(converted.Created) {
		converted.Edited = updated
	}
	return converted
}

const originalQuery = `query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { duplicateOf { url } } }
}`

// original returns the key of the issue that one duplicates. REST can set that
// but not read it. The key is empty if the original is hidden from the bot, or
// the server is too old to know of it: GraphQL reports both with status 200.
func (t *Tracker) original(ctx context.Context, is issue) (string, error) {
	query := map[string]any{
		"query":     originalQuery,
		"variables": map[string]any{"owner": is.owner, "name": is.name, "number": is.number},
	}
	var answer struct {
		Data struct {
			Repository struct {
				Issue struct{ DuplicateOf struct{ URL string } }
			}
		}
		Errors []struct{ Type string }
	}
	// This is /graphql beside GitHub's own API, and /api/graphql beside an Enterprise /api/v3.
	if err := call(ctx, is.api, http.MethodPost, "../graphql", query, &answer); err != nil {
		return "", err
	}
	if len(answer.Errors) > 0 && strings.HasPrefix(answer.Errors[0].Type, "RATE_LIMIT") {
		return "", t.pause.Begin(ctx, usualLimit)
	}
	key, _ := t.Name(answer.Data.Repository.Issue.DuplicateOf.URL, "")
	return key, nil
}
