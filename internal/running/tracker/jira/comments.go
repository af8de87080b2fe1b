package jira

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	gojira "github.com/andygrunwald/go-jira"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

const (
	markerProperty = "dejabug"
	// internalProperty hides a comment from Service Management's customers.
	internalProperty = "sd.public.comment"
	// internal starts the audience of such a comment. The rest of any comment's
	// audience is its visibility, such as "group:Engineers" or "role:Developers".
	internal = "internal;"
)

// content is the part of a comment that can be written.
type content struct {
	Body       string     `json:"body"`
	Visibility visibility `json:"visibility,omitzero"`
	Properties []property `json:"properties"`
}

type visibility struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

// A property's value is raw because other programs store what they like.
type property struct {
	Key   string          `json:"key"`
	Value json.RawMessage `json:"value"`
}

type comment struct {
	content
	ID      string      `json:"id"`
	Parent  json.Number `json:"parentId"`
	Author  user        `json:"author"`
	Created gojira.Time `json:"created"`
	Updated gojira.Time `json:"updated"`
	// Public is absent on Data Center.
	Public *bool `json:"jsdPublic"`
}

func (c comment) comment(bugURL string) bug.Comment {
	marker, _ := c.property(markerProperty, "marker").(string)
	converted := bug.Comment{
		ID: c.ID, URL: bugURL + "?focusedCommentId=" + url.QueryEscape(c.ID),
		Author: c.Author.user(), Created: utc(c.Created), Body: c.Body, Audience: c.audience(), Marker: marker,
	}
	if utc(c.Updated).After(converted.Created) {
		converted.Edited = utc(c.Updated)
	}
	return converted
}

// property returns one member of a property's value, or nil.
func (c comment) property(key, member string) any {
	for _, p := range c.Properties {
		var value map[string]any
		if p.Key == key && json.Unmarshal(p.Value, &value) == nil {
			return value[member]
		}
	}
	return nil
}

func (c comment) audience() bug.Audience {
	var audience string
	// Some clients write the flag as a string.
	if flag := c.property(internalProperty, "internal"); flag == true || flag == "true" || (c.Public != nil && !*c.Public) {
		audience = internal
	}
	if c.Visibility != (visibility{}) {
		audience += c.Visibility.Type + ":" + c.Visibility.Value
	}
	return bug.Audience(audience)
}

func (t *Tracker) comments(ctx context.Context, id string) ([]comment, error) {
	comments, err := collect(func(query url.Values) ([]comment, int, error) {
		var page struct {
			Total    int       `json:"total"`
			Comments []comment `json:"comments"`
		}
		query.Set("expand", "properties")
		err := t.get(ctx, issuePath(id, "comment"), query, &page)
		return page.Comments, page.Total, err
	})
	if err != nil {
		return nil, err
	}
	inheritVisibility(comments)
	return comments, t.fetchMarkers(ctx, comments)
}

// inheritVisibility restricts replies as their thread is restricted.
func inheritVisibility(comments []comment) {
	for i := range comments {
		reply := &comments[i]
		parent := slices.IndexFunc(comments[:i], func(c comment) bool { return c.ID == reply.Parent.String() })
		if parent >= 0 && reply.Visibility == (visibility{}) {
			reply.Visibility = comments[parent].Visibility
		}
	}
}

// fetchMarkers reads the markers of the bot's comments where the list came
// without, as expanding properties is not a documented feature.
func (t *Tracker) fetchMarkers(ctx context.Context, comments []comment) error {
	self, err := t.Self(ctx)
	if err != nil {
		return err
	}
	for i, c := range comments {
		if c.Author.user().ID != self.ID || c.property(markerProperty, "marker") != nil {
			continue
		}
		var p property
		err := t.get(ctx, "comment/"+url.PathEscape(c.ID)+"/properties/"+markerProperty, nil, &p)
		if err != nil && !hasStatus(err, http.StatusNotFound) {
			return err
		}
		comments[i].Properties = append(comments[i].Properties, p)
	}
	return nil
}

// compose refuses an audience that it cannot express, rather than widen it.
func compose(d bug.Draft) (content, error) {
	marker, err := json.Marshal(map[string]string{"marker": d.Marker})
	c := content{Body: d.Body, Properties: []property{{markerProperty, marker}}}
	restriction, isInternal := strings.CutPrefix(string(d.Audience), internal)
	if isInternal {
		c.Properties = append(c.Properties, property{internalProperty, json.RawMessage(`{"internal":true}`)})
	}
	if restriction != "" {
		kind, name, _ := strings.Cut(restriction, ":")
		if (kind != "group" && kind != "role") || name == "" {
			return c, fmt.Errorf("%w: a Jira comment cannot have the audience %q", tracker.ErrRefused, d.Audience)
		}
		c.Visibility = visibility{kind, name}
	}
	return c, err
}

// AddComment implements tracker.Writer.
func (t *Tracker) AddComment(ctx context.Context, id string, d bug.Draft) error {
	c, err := compose(d)
	if err == nil {
		err = t.write(ctx, http.MethodPost, issuePath(id, "comment"), c)
	}
	return wrap(t.orGone(ctx, err), "comment on %s", id)
}

// EditComment implements tracker.Writer. It sends the restriction again, since
// Jira may drop one that is left out.
func (t *Tracker) EditComment(ctx context.Context, id, commentID string, d bug.Draft) error {
	c, err := compose(d)
	if err == nil {
		err = t.write(ctx, http.MethodPut, issuePath(id, "comment", url.PathEscape(commentID)), c)
	}
	if hasStatus(err, http.StatusNotFound) {
		// If the bug is still there, the next look will find its comment gone.
		if _, err = t.issue(ctx, id, "created"); err == nil {
			err = errors.New("the comment was deleted")
		}
	}
	return wrap(err, "edit comment %s on %s", commentID, id)
}
