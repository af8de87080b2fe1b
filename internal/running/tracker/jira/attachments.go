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

const (
	// oneAct is how far apart Jira may date a file and a comment that were saved together.
	oneAct = time.Second
	// filingTime is how long Jira may take over the files of a new issue.
	filingTime = 5 * time.Second
	// typingTime is how far apart a file and its comment may be. Jira stores a file
	// as soon as it is dropped into the editor.
	typingTime = 15 * time.Minute
)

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
		audience, undecided := f.audienceOf(a, comments)
		list = append(list, bug.Attachment{
			ID: a.ID, Name: a.Name, Size: a.Size, Author: a.Author.user(), Created: utc(a.Created),
			Audience: audience, Undecided: undecided, URL: a.Content,
		})
	}
	slices.SortStableFunc(list, func(a, b bug.Attachment) int { return a.Created.Compare(b.Created) })
	return list
}

// audienceOf works out whom a file was meant for, which Jira does not record, and
// until when that is a guess. Only its uploader's comments have a say.
func (f *issueFields) audienceOf(a attachment, all []comment) (bug.Audience, time.Time) {
	uploader, uploaded := a.Author.user().ID, utc(a.Created)
	comments := slices.DeleteFunc(slices.Clone(all), func(c comment) bool { return c.Author.user().ID != uploader })
	if audience, ok := f.linkedAudience(a, comments); ok {
		return audience, time.Time{}
	}

	next := slices.IndexFunc(comments, func(c comment) bool { return uploaded.Sub(utc(c.Created)) < oneAct })
	if next < 0 {
		next = len(comments)
	}
	before, after := comments[:next], comments[next:]
	cameWithIssue := uploader == f.Reporter.user().ID && uploaded.Sub(utc(f.Created)) < filingTime && len(before) == 0
	// The comment that follows a file is likelier to be its own than one before it.
	slices.Reverse(before)
	for _, c := range slices.Concat(after, before) {
		near := utc(c.Created).Sub(uploaded).Abs() <= typingTime
		if c.audience() != bug.Open && (near && !cameWithIssue || strings.Contains(c.Body, a.Name) && f.mayMean(c, a)) {
			return c.audience(), time.Time{}
		}
	}
	if cameWithIssue || len(after) > 0 {
		return bug.Open, time.Time{}
	}
	return bug.Open, uploaded.Add(typingTime)
}

// linkedAudience returns the restriction of the comment that was saved with a file
// or links to it, or Open if a public one linked to it first.
func (f *issueFields) linkedAudience(a attachment, comments []comment) (audience bug.Audience, ok bool) {
	for _, c := range comments {
		delay := utc(c.Created).Sub(utc(a.Created))
		linked := a.linkedFrom(c.Body) && f.mayMean(c, a)
		if c.audience() != bug.Open && (linked || delay.Abs() < oneAct) {
			return c.audience(), true
		}
		// A public comment from before the upload may mean an older file of this name.
		if linked && delay >= 0 {
			return bug.Open, true
		}
	}
	return bug.Open, false
}

// mayMean reports whether a file had its name when a comment was last written.
func (f *issueFields) mayMean(c comment, a attachment) bool {
	return utc(a.Created).Sub(utc(c.Updated)) < oneAct && !f.superseded(a, utc(c.Created))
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
