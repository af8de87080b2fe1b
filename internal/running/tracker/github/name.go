package github

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
)

// A repository's name cannot be all dots, which keeps ".." out of request paths.
const (
	repoSyntax   = `(\w[\w-]*)/(\.*[\w-][\w.-]*)`
	numberSyntax = `([1-9]\d{0,8})`
)

var (
	repoPattern  = regexp.MustCompile(`^` + repoSyntax + `$`)
	keyPattern   = regexp.MustCompile(`^` + repoSyntax + `#` + numberSyntax + `$`)
	pathPattern  = regexp.MustCompile(`/` + repoSyntax + `/issues/` + numberSyntax + `/?$`)
	shortPattern = regexp.MustCompile(`^(?i:#|gh-)?` + numberSyntax + `$`)
)

// An issue locates an issue. Its string is the bug's ID and key.
type issue struct {
	repo
	number  int
	inScope bool
}

func (is issue) String() string { return fmt.Sprintf("%s#%d", is.repo, is.number) }

func (is issue) path() string { return fmt.Sprintf("repos/%s/issues/%d", is.repo, is.number) }

// Name implements tracker.Reader. Without from, a bare number is a name only in
// a project of one repository.
func (t *Tracker) Name(text, from string) (string, bool) {
	text = strings.TrimSpace(text)
	if m := shortPattern.FindStringSubmatch(text); m != nil {
		home, _, _ := strings.Cut(from, "#")
		if home == "" && len(t.repos) == 1 {
			home = t.repos[0].String()
		}
		text = home + "#" + m[1]
	}
	is, ok := t.match(keyPattern, text)
	if !ok {
		is, ok = t.match(pathPattern, t.sitePath(text))
	}
	if !ok {
		return "", false
	}
	return is.String(), true
}

// sitePath returns the path of a URL on the project's GitHub, and "" for any other text.
func (t *Tracker) sitePath(text string) string {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil {
		return ""
	}
	switch strings.ToLower(u.Host) {
	case t.site.Host, "www." + t.site.Host, "redirect." + t.site.Host:
		return u.Path
	}
	return ""
}

func (t *Tracker) match(pattern *regexp.Regexp, text string) (issue, bool) {
	m := pattern.FindStringSubmatch(text)
	if m == nil {
		return issue{}, false
	}
	r, inScope := t.repo(m[1], m[2])
	number, err := strconv.Atoi(m[3])
	return issue{r, number, inScope}, err == nil
}

func (t *Tracker) locate(name string) (issue, error) {
	is, ok := t.match(keyPattern, name)
	if !ok {
		return is, fmt.Errorf("%q is not of the form owner/repo#12: %w", name, tracker.ErrGone)
	}
	return is, nil
}
