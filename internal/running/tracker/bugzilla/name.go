package bugzilla

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
)

const numberSyntax = `([1-9]\d{0,9})`

var (
	numberPattern = regexp.MustCompile(`^` + numberSyntax + `$`)
	typedPattern  = regexp.MustCompile(`^(?i:(?:bug|bz|rhbz)[ :-]*)?#?` + numberSyntax + `$`)
)

// Name implements tracker.Reader. A URL names a bug only on the project's own
// Bugzilla: the same number on another is another bug.
func (t *Tracker) Name(text, _ string) (string, bool) {
	text = strings.TrimSpace(text)
	m := typedPattern.FindStringSubmatch(text)
	if m == nil {
		m = numberPattern.FindStringSubmatch(t.numberInURL(text))
	}
	if m == nil {
		return "", false
	}
	return m[1], true
}

func (t *Tracker) numberInURL(text string) string {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || !strings.EqualFold(u.Host, t.site.Host) {
		return ""
	}
	page, ok := strings.CutPrefix(u.Path, t.site.Path+"/")
	switch {
	case !ok:
		return ""
	case page == "show_bug.cgi":
		return u.Query().Get("id")
	}
	return page
}

// bugPath returns the API path of a bug, or of a part of it.
func bugPath(id string, part ...string) (string, error) {
	if !numberPattern.MatchString(id) {
		return "", fmt.Errorf("%q is not a bug's number: %w", id, tracker.ErrGone)
	}
	return strings.Join(append([]string{"bug", id}, part...), "/"), nil
}
