package webhook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/values/config"
)

// The bot skips events whose actor is itself. The creation of a bug has none,
// so that a bug which is filed from the bot's own account still gets its look.

type jiraUser struct {
	AccountID string `json:"accountId"`
	Name      string `json:"name"`
}

func (u jiraUser) id() string { return cmp.Or(u.AccountID, u.Name) }

var jiraCommentURL = regexp.MustCompile(`/issue/(\d+)/comment/\d+$`)

func parseJira(_ *config.Project, _ http.Header, body []byte) (event, error) {
	var payload struct {
		Event string   `json:"webhookEvent"`
		User  jiraUser `json:"user"`
		Issue struct {
			ID json.Number `json:"id"`
		} `json:"issue"`
		Comment struct {
			Self         string   `json:"self"`
			Author       jiraUser `json:"author"`
			UpdateAuthor jiraUser `json:"updateAuthor"`
		} `json:"comment"`
	}
	if err := json.Unmarshal(body, &payload); err != nil {
		return event{}, err
	}
	e := event{name: strings.TrimPrefix(payload.Event, "jira:"), bug: payload.Issue.ID.String()}
	// Data Center's comment events have no issue.
	if m := jiraCommentURL.FindStringSubmatch(payload.Comment.Self); m != nil && e.bug == "" {
		e.bug = m[1]
	}
	switch e.name {
	case "issue_updated", "issue_deleted":
		e.actor = payload.User.id()
	case "comment_created":
		e.actor = payload.Comment.Author.id()
	case "comment_updated":
		e.actor = payload.Comment.UpdateAuthor.id()
	case "issue_created", "comment_deleted":
		// A deleted comment's authors are not who deleted it.
	default:
		e.bug = ""
	}
	return e, nil
}

func parseGitHub(p *config.Project, header http.Header, body []byte) (event, error) {
	var payload struct {
		Action string `json:"action"`
		Issue  struct {
			Number      int       `json:"number"`
			PullRequest *struct{} `json:"pull_request"`
		} `json:"issue"`
		Repository struct {
			FullName string `json:"full_name"`
		} `json:"repository"`
		Sender struct {
			Login string `json:"login"`
		} `json:"sender"`
	}
	if err := json.Unmarshal(body, &payload); err != nil {
		return event{}, err
	}
	kind := header.Get("X-GitHub-Event")
	e := event{name: kind + "." + payload.Action}
	// An App hears from every repository that it is installed on.
	repo := slices.IndexFunc(p.GitHub.Repos, func(r string) bool { return strings.EqualFold(r, payload.Repository.FullName) })
	if (kind != "issues" && kind != "issue_comment") || repo < 0 || payload.Issue.Number == 0 || payload.Issue.PullRequest != nil {
		return e, nil
	}
	e.bug = fmt.Sprintf("%s#%d", p.GitHub.Repos[repo], payload.Issue.Number)
	if e.name != "issues.opened" {
		e.actor = payload.Sender.Login
	}
	return e, nil
}

func parseBugzilla(_ *config.Project, _ http.Header, body []byte) (event, error) {
	var payload struct {
		Bug struct {
			ID int `json:"id"`
		} `json:"bug"`
		Event struct {
			RoutingKey string `json:"routing_key"`
			User       struct {
				Login string `json:"login"`
			} `json:"user"`
		} `json:"event"`
	}
	if err := json.Unmarshal(body, &payload); err != nil {
		return event{}, err
	}
	// The key of a change goes on to list its fields.
	name, _, _ := strings.Cut(payload.Event.RoutingKey, ":")
	target, _, _ := strings.Cut(name, ".")
	e := event{name: name}
	if payload.Bug.ID == 0 || !slices.Contains([]string{"bug", "comment", "attachment"}, target) {
		return e, nil
	}
	e.bug = strconv.Itoa(payload.Bug.ID)
	if name != "bug.create" {
		e.actor = payload.Event.User.Login
	}
	return e, nil
}
