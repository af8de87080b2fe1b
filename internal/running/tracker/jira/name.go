package jira

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

var (
	issueKey = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*-[1-9][0-9]*$`)
	issueID  = regexp.MustCompile(`^[1-9][0-9]*$`)
	// wikiLink is what Cloud's editor makes of a key or URL as it is typed.
	wikiLink  = regexp.MustCompile(`^\[(?:[^|\]]*\|)?(https?://[^|\]]+)(?:\|[\w-]+)?\]$`)
	issuePage = regexp.MustCompile(`/(?:browse|issues)/([^/]+)/?$`)
)

// Name implements tracker.Reader. A bare number is an ID only outside any bug.
// In a comment it would be half a key, or a bug on another tracker.
func (t *Tracker) Name(text, from string) (string, bool) {
	text = strings.TrimSpace(text)
	if from == "" && issueID.MatchString(text) {
		return text, true
	}
	if link := wikiLink.FindStringSubmatch(text); link != nil {
		text = link[1]
	}
	if key := cmp.Or(t.keyInURL(text), text); issueKey.MatchString(key) {
		return strings.ToUpper(key), true
	}
	return "", false
}

func (t *Tracker) keyInURL(text string) string {
	u, err := url.Parse(text)
	site, siteErr := url.Parse(t.site)
	if err != nil || siteErr != nil || !bug.SameHost(u.Host, site.Host) || !strings.HasPrefix(u.Path, site.Path+"/") {
		return ""
	}
	if page := issuePage.FindStringSubmatch(u.Path); page != nil {
		return page[1]
	}
	return u.Query().Get("selectedIssue")
}
