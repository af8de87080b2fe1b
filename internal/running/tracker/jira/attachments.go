package jira

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	gojira "github.com/andygrunwald/go-jira"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// oneAct is how far apart Jira may date a file and a comment that were saved together.
const oneAct = time.Second

type attachment struct {
	ID      string      `json:"id"`
	Name    string      `json:"filename"`
	Size    int64       `json:"size"`
	Author  user        `json:"author"`
	Created gojira.Time `json:"created"`
	Content string      `json:"content"`
}

func (f *issueFields) attachments(comments []comment) []bug.Attachment {
	var list []bug.Attachment
	for _, a := range f.Attachments {
		list = append(list, bug.Attachment{
			ID: a.ID, Name: a.Name, Size: a.Size, Author: a.Author.user(), Created: utc(a.Created),
			Audience: f.audienceOf(a, comments), URL: a.Content,
		})
	}
	slices.SortStableFunc(list, func(a, b bug.Attachment) int { return a.Created.Compare(b.Created) })
	return list
}

// audienceOf works out whom a file was meant for, which Jira does not record.
// A file shares the restriction of its uploader's comment that was saved with it
// or links to it, unless they had linked to it in public first. What others
// write changes nothing.
func (f *issueFields) audienceOf(a attachment, comments []comment) bug.Audience {
	for _, c := range comments {
		delay := utc(c.Created).Sub(utc(a.Created))
		linked := a.linkedFrom(c.Body) && utc(a.Created).Sub(utc(c.Updated)) < oneAct && !f.superseded(a, utc(c.Created))
		if c.Author.user().ID != a.Author.user().ID || (!linked && delay.Abs() >= oneAct) {
			continue
		}
		if audience := c.audience(); audience != bug.Open {
			return audience
		}
		// A public comment from before the upload may mean an older file of this name.
		if linked && delay >= 0 {
			break
		}
	}
	return bug.Open
}

func (a attachment) linkedFrom(text string) bool {
	forms := []string{"^" + a.Name + "]", "^" + a.Name + "|", "!" + a.Name + "!", "!" + a.Name + "|", "/attachment/" + a.ID + "/", "/attachment/content/" + a.ID}
	return slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) })
}

// superseded reports whether a's name meant a newer file at some time.
func (f *issueFields) superseded(a attachment, at time.Time) bool {
	return slices.ContainsFunc(f.Attachments, func(other attachment) bool {
		return other.Name == a.Name && utc(other.Created).Sub(utc(a.Created)) >= oneAct && !utc(other.Created).After(at)
	})
}

// Open implements tracker.Reader. It builds the address from the attachment's
// ID: a.URL may name the site where the token only works at the API's address.
func (t *Tracker) Open(ctx context.Context, id string, a bug.Attachment) (io.ReadCloser, error) {
	cloud, err := t.isCloud(ctx)
	if err != nil {
		return nil, err
	}
	path := "secure/attachment/" + url.PathEscape(a.ID) + "/" + url.PathEscape(a.Name)
	if cloud {
		path = apiPath + "attachment/content/" + url.PathEscape(a.ID) + "?redirect=false"
	}
	resp, err := t.send(ctx, http.MethodGet, path, nil)
	if err != nil {
		return nil, wrap(t.orGone(ctx, err), "open attachment %s of %s", a.ID, id)
	}
	return resp.Body, nil
}
