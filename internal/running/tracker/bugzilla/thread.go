package bugzilla

import (
	"context"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// A marker is a comment's last line. Bugzilla has nowhere to hide one.
const (
	markerStart  = "\n\n[dejabug "
	markerEnd    = "]"
	commentLimit = 65535 - len(markerStart) - 100 - len(markerEnd)
)

var markerPattern = regexp.MustCompile(`\n\n\[dejabug ([a-z0-9/.-]{0,100})\]$`)

// The text that Bugzilla generates. A site can call a bug by another word.
var (
	hasDuplicate   = regexp.MustCompile(`^\*\*\* \w+ \d+ has been marked as a duplicate of this \w+\. \*\*\*\s*$`)
	isDuplicate    = regexp.MustCompile(`\s*\*\*\* This \w+ has been marked as a duplicate of \w+ \d+ \*\*\*\s*$`)
	attachmentNote = regexp.MustCompile(`^(?:Created|Comment on) attachment \d+.*\n?.*\n*`)
	cloneNote      = regexp.MustCompile(`^\+\+\+ This \w+ was initially created as a clone of \w+ #(\d+) \+\+\+\s*`)
)

// A thread is the comments of a bug that the bot may see, oldest first.
type thread []comment

// threads returns the comments of one or more bugs, by id.
func (t *Tracker) threads(ctx context.Context, id string, more ...string) (map[string]thread, error) {
	path, err := bugPath(id, "comment")
	if err != nil {
		return nil, err
	}
	var answer struct {
		Bugs map[string]struct{ Comments thread }
	}
	if err := t.get(ctx, path, url.Values{"ids": more}, &answer); err != nil {
		return nil, err
	}
	threads := map[string]thread{}
	for id, b := range answer.Bugs {
		threads[id] = b.Comments
	}
	return threads, nil
}

// isDescription is false for a private description. That stays a comment, which
// can carry its audience.
func (c comment) isDescription() bool {
	return c.Count == 0 && privacy(c.Private, c.Groups) == bug.Open
}

func (th thread) description() string {
	if len(th) == 0 || !th[0].isDescription() {
		return ""
	}
	return cloneNote.ReplaceAllString(th[0].written(), "")
}

func (th thread) clonedFrom() string {
	if len(th) > 0 && th[0].Count == 0 {
		if m := cloneNote.FindStringSubmatch(th[0].written()); m != nil {
			return m[1]
		}
	}
	return ""
}

func (th thread) comments(bugURL string) []bug.Comment {
	var comments []bug.Comment
	for _, c := range th {
		text := c.written()
		if text == "" || c.isDescription() {
			continue
		}
		body, marker := unmark(text)
		comments = append(comments, bug.Comment{
			ID:       strconv.Itoa(c.ID),
			URL:      bugURL + "#c" + strconv.Itoa(c.Count),
			Author:   user(c.Creator),
			Created:  c.Created,
			Body:     body,
			Audience: privacy(c.Private, c.Groups),
			Marker:   marker,
		})
	}
	return comments
}

// written returns what the author wrote, without what Bugzilla put around it.
func (c comment) written() string {
	switch {
	case c.Attachment != 0:
		return attachmentNote.ReplaceAllString(c.Text, "")
	case !strings.Contains(c.Text, "***"):
		return c.Text // The patterns are slow on a long log.
	case hasDuplicate.MatchString(c.Text):
		return ""
	}
	return isDuplicate.ReplaceAllString(c.Text, "")
}

func unmark(text string) (body, marker string) {
	if m := markerPattern.FindStringSubmatch(text); m != nil {
		return strings.TrimSuffix(text, m[0]), m[1]
	}
	return text, ""
}
