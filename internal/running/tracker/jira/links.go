package jira

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// A remoteLink is a web link that Jira keeps beside an issue's text.
type remoteLink struct {
	ID int64 `json:"id"`
	// Application is set on the links that integrations make.
	Application struct {
		Type string `json:"type"`
	} `json:"application"`
	Object struct {
		URL   string `json:"url"`
		Title string `json:"title"`
	} `json:"object"`
}

func (t *Tracker) remoteLinks(ctx context.Context, id string) ([]remoteLink, error) {
	var links []remoteLink
	err := t.get(ctx, issuePath(id, "remotelink"), nil, &links)
	// These mean that linking is switched off, or that there are too many to list.
	if hasStatus(err, http.StatusForbidden, http.StatusRequestEntityTooLarge) {
		return nil, nil
	}
	return links, err
}

// These keep a title and a URL inside their link, on one line.
var (
	plainTitle = strings.NewReplacer("[", "(", "]", ")", "|", " ", "{", "(", "}", ")", `\`, " ", "\n", " ", "\r", " ")
	plainURL   = strings.NewReplacer("[", "%5B", "]", "%5D", "|", "%7C", "{", "%7B", "}", "%7D", " ", "%20", "\n", "", "\r", "")
)

// linkComments presents each link that a person added as their comment, which
// is where the bot looks for must-gathers. A link that the changelog does not
// account for is by nobody, and as old as the issue.
func linkComments(links []remoteLink, log histories, on *bug.Summary) []bug.Comment {
	var comments []bug.Comment
	for _, l := range links {
		if l.Application.Type != "" {
			continue
		}
		id := strconv.FormatInt(l.ID, 10)
		c := bug.Comment{ID: "link-" + id, URL: on.URL, Created: on.Created}
		c.Body = "[" + plainTitle.Replace(l.Object.Title) + "|" + plainURL.Replace(l.Object.URL) + "]"
		for _, h := range log {
			for _, i := range h.Items {
				if i.Field == "RemoteIssueLink" && i.To == id {
					c.Author, c.Created = h.Author.user(), utc(h.Created)
				}
			}
		}
		comments = append(comments, c)
	}
	return comments
}
