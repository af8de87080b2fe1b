package githubsite

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// idOffset keeps an issue's id from passing for its number.
const idOffset = 9_000_000

// The labels that stand for what other trackers keep in fields.
const (
	fixPostedLabel = "fix-posted"
	needInfoLabel  = "needinfo"
	componentLabel = "component/"
)

var (
	fixPostedStatuses = []string{"POST", "MODIFIED", "ON_QA", "VERIFIED"}
	reasons           = map[standin.Resolution]string{standin.Fixed: "completed", standin.Duplicate: "duplicate", standin.WontFix: "not_planned"}
)

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// fill gives one value to each of the space-separated keys.
func fill(o object, value any, keys string) {
	for key := range strings.FieldsSeq(keys) {
		o[key] = value
	}
}

// withLinks adds a key NAME_url for each of the space-separated names.
func (s *Site) withLinks(names string, o object) object {
	for name := range strings.FieldsSeq(names) {
		o[name+"_url"] = s.url + "/" + name
	}
	return o
}

func idOf(name string) uint32 { return crc32.ChecksumIEEE([]byte(name)) }

func (s *Site) user(login string) object {
	if login == "" {
		return nil
	}
	id, kind := s.UserID(login), "User"
	if id != login {
		kind = "Bot"
	}
	return s.withLinks("avatar events followers following gists html organizations received_events repos starred subscriptions", object{
		"login": id, "id": idOf(id), "node_id": "U_1", "gravatar_id": "", "type": kind, "site_admin": false, "url": s.url + "/users/" + login,
	})
}

func (s *Site) repository(repo string) object {
	owner, name, _ := strings.Cut(repo, "/")
	o := s.withLinks(`archive assignees blobs branches clone collaborators comments commits compare contents contributors deployments
		downloads events forks git git_commits git_refs git_tags hooks html issue_comment issue_events issues keys labels languages merges
		milestones notifications pulls releases ssh stargazers statuses subscribers subscription svn tags teams trees`, object{
		"id": idOf(repo), "node_id": "R_1", "name": name, "full_name": repo, "owner": s.user(owner), "url": s.url + "/repos/" + repo,
		"private": repo == Private, "has_issues": true, "default_branch": "main",
		"permissions": object{"admin": false, "maintain": false, "push": !s.app, "triage": !s.app, "pull": !s.app},
	})
	fill(o, false, "fork has_projects has_wiki has_pages has_discussions archived disabled")
	fill(o, 0, "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count network_count subscribers_count")
	fill(o, nil, "description homepage language mirror_url license")
	fill(o, stamp(s.world.Now()), "created_at updated_at pushed_at")
	return o
}

func (s *Site) labels(names []string) []object {
	labels := []object{}
	for _, name := range names {
		labels = append(labels, object{
			"id": idOf(name), "node_id": "L_1", "name": name, "url": s.url + "/labels/" + url.PathEscape(name),
			"description": nil, "color": "ededed", "default": false,
		})
	}
	return labels
}

func labelsOf(b standin.Bug) []string {
	names := slices.Clone(b.Keywords)
	if b.Priority != "" {
		names = append(names, b.Priority)
	}
	if b.Component != "" {
		names = append(names, componentLabel+b.Component)
	}
	if slices.Contains(fixPostedStatuses, b.Status) {
		names = append(names, fixPostedLabel)
	}
	if len(b.NeedInfo) > 0 {
		names = append(names, needInfoLabel)
	}
	return names
}

func (s *Site) pullRequest(repo string) standin.Bug {
	now := s.world.Now()
	b := standin.Bug{Number: PullRequest, Title: "Update the README", Reporter: "contributor", Created: now, Updated: now, Moved: repo == Elsewhere}
	if repo == Private {
		b.Group = repo
	}
	return b
}

func (s *Site) issueURL(b standin.Bug) string {
	return fmt.Sprintf("%s/repos/%s/issues/%d", s.url, home(b), b.Number)
}

func (s *Site) issue(b standin.Bug) object {
	o := s.withLinks("comments events labels", object{
		"id": idOffset + b.Number, "node_id": "I_1", "number": b.Number, "title": b.Title, "body": nil,
		"url": s.issueURL(b), "repository_url": s.url + "/repos/" + home(b), "html_url": fmt.Sprintf("%s/%s/issues/%d", s.url, home(b), b.Number),
		"user": s.user(b.Reporter), "assignee": s.user(b.Assignee), "author_association": "NONE",
		"labels": s.labels(labelsOf(b)), "comments": len(s.thread(b)), "milestone": s.milestone(b.FixVersion()), "locked": false,
		"state": "open", "state_reason": nil, "closed_at": nil, "created_at": stamp(b.Created), "updated_at": stamp(b.Updated),
	})
	if body := s.description(b); body != "" {
		o["body"] = body
	}
	if b.Closed() {
		o["state"], o["state_reason"], o["closed_at"] = "closed", reasons[b.Resolution], stamp(b.ClosedAt)
	}
	if o["type"] = nil; b.Type != "" {
		o["type"] = object{"id": idOf(b.Type), "node_id": "IT_1", "name": b.Type, "description": nil}
	}
	if b.Number == PullRequest {
		o["pull_request"] = s.withLinks("diff html patch", object{"url": s.issueURL(b)})
	}
	return o
}

func (s *Site) milestone(title string) object {
	if title == "" {
		return nil
	}
	o := s.withLinks("html labels", object{
		"id": idOf(title), "node_id": "M_1", "number": 1, "url": s.url + "/milestones/1", "title": title, "state": "open",
	})
	fill(o, 0, "open_issues closed_issues")
	fill(o, nil, "description creator closed_at due_on")
	fill(o, stamp(s.world.Now()), "created_at updated_at")
	return o
}

// filedWith reports whether a file came with its bug, and so is linked from the description.
func filedWith(b standin.Bug, a standin.Attachment) bool {
	return a.Author == b.Reporter && a.Created.Equal(b.Created)
}

func (s *Site) description(b standin.Bug) string {
	paragraphs := []string{b.Description}
	for _, a := range b.Attachments {
		if a.Group == "" && filedWith(b, a) {
			paragraphs = append(paragraphs, s.link(a))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

func (s *Site) link(a standin.Attachment) string {
	return fmt.Sprintf("[%s](%s/user-attachments/files/%d/%s)", a.Name, s.url, a.ID, url.PathEscape(a.Name))
}

func (s *Site) linkingComment(a standin.Attachment) standin.Comment {
	return standin.Comment{ID: a.ID, Author: a.Author, Created: a.Created, Updated: a.Created, Body: s.link(a), Group: a.Group}
}

// thread returns the comments that GitHub would have, oldest first.
func (s *Site) thread(b standin.Bug) []standin.Comment {
	comments := slices.Clone(b.Comments)
	for _, a := range b.Attachments {
		if !filedWith(b, a) {
			comments = append(comments, s.linkingComment(a))
		}
	}
	slices.SortFunc(comments, func(a, b standin.Comment) int { return a.ID - b.ID })
	return slices.DeleteFunc(comments, func(c standin.Comment) bool { return c.Group != "" })
}

func (s *Site) comment(b standin.Bug, c standin.Comment) object {
	_, _, page := s.Names(b.Number)
	return object{
		"html_url": fmt.Sprintf("%s#issuecomment-%d", page, c.ID),
		"id":       c.ID, "node_id": "IC_1", "url": fmt.Sprintf("%s/repos/%s/issues/comments/%d", s.url, home(b), c.ID), "issue_url": s.issueURL(b),
		"user": s.user(c.Author), "author_association": "NONE", "body": c.Body, "created_at": stamp(c.Created), "updated_at": stamp(c.Updated),
	}
}

// events returns the events that a change shows as: none, one, or two for a swap.
func (s *Site) events(c standin.Change) []object {
	var events []object
	add := func(name string, details object) {
		// The specification has no schema for closing, so that event passes as a lock.
		fill(details, nil, "commit_id commit_url performed_via_github_app lock_reason")
		details["id"], details["node_id"], details["url"] = c.ID*2+len(events), "E_1", s.url+"/events"
		details["event"], details["actor"], details["created_at"] = name, s.user(c.By), stamp(c.At)
		events = append(events, details)
	}
	addPair := func(name string, details func(value string) object) {
		if c.To != "" {
			add(name, details(c.To))
		}
		if c.From != "" {
			add("un"+name, details(c.From))
		}
	}
	label := func(name string) object { return object{"label": object{"name": name, "color": "ededed"}} }
	switch {
	case c.Field == standin.FieldKeyword, c.Field == standin.FieldPriority:
		addPair("labeled", label)
	case c.Field == standin.FieldComponent:
		addPair("labeled", func(name string) object { return label(componentLabel + name) })
	case c.Field == standin.FieldAssignee:
		addPair("assigned", func(login string) object { return object{"assignee": s.user(login), "assigner": s.user(c.By)} })
	case c.Field == standin.FieldResolution && c.From == "":
		add("closed", object{})
	case c.Field == standin.FieldResolution && c.To == "":
		add("reopened", object{})
	}
	return events
}
