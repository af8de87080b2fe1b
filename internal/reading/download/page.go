package download

import (
	"bytes"
	"io"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// maxPage is how much of a web page or a list of files is read.
const maxPage = 1 << 20

// A page is what a server sent in place of a file.
type page struct {
	url  *url.URL // after redirects
	root *html.Node
}

func isHTML(head []byte) bool {
	head = bytes.TrimPrefix(head, []byte("\uFEFF"))
	kind := http.DetectContentType(head)
	return strings.HasPrefix(kind, "text/html") || strings.HasPrefix(kind, "text/xml") && bytes.Contains(head, []byte("html"))
}

func readPage(u *url.URL, r io.Reader) (*page, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxPage))
	if err != nil {
		return nil, err
	}
	root, err := html.Parse(bytes.NewReader(text))
	if err != nil {
		root = &html.Node{} // too deeply nested to be a page that we know
	}
	return &page{u, root}, nil
}

// failure says why the page is there. It quotes none of the page's words.
func (p *page) failure() error {
	host := p.url.Hostname()
	if p.isLogin() {
		return fail(finding.NeedsLogin, "%s shows a login page", host)
	}
	for n := range p.root.Descendants() {
		if attr(n, "class") == "uc-error-subcaption" && mentions(text(n), "too many users", "quota") {
			return fail(finding.Temporary, "Google Drive's download quota for the file is used up")
		}
	}
	if p.titleMentions("not found", "deleted", "expired") {
		return fail(finding.DeadLink, "%s says that the file is gone", host)
	}
	return fail(finding.NotArchive, "%s sent a web page, not an archive", host)
}

func (p *page) isLogin() bool {
	for input := range elements(p.root, "input") {
		if strings.EqualFold(attr(input, "type"), "password") {
			return true
		}
	}
	site, _, _ := strings.Cut(p.url.Hostname(), ".")
	return slices.Contains([]string{"accounts", "auth", "id", "login", "sso"}, site) ||
		mentions(p.url.Path, "/login", "/signin", "/oauth/authorize", "/openid-connect/") ||
		p.titleMentions("log in", "sign in", "sign-in", "login", "access denied")
}

func (p *page) titleMentions(phrases ...string) bool {
	for title := range elements(p.root, "title") {
		return mentions(text(title), phrases...)
	}
	return false
}

// form returns the URL that submitting a form would get, or nil if there is none.
func (p *page) form(id string) *url.URL {
	for form := range elements(p.root, "form") {
		action, err := p.url.Parse(attr(form, "action"))
		if err != nil || attr(form, "id") != id {
			continue
		}
		return withQuery(action, func(q url.Values) {
			for input := range elements(form, "input") {
				if attr(input, "type") == "hidden" {
					q.Set(attr(input, "name"), attr(input, "value"))
				}
			}
		})
	}
	return nil
}

func (p *page) links() (links []*url.URL) {
	for a := range elements(p.root, "a") {
		if u, err := p.url.Parse(attr(a, "href")); err == nil {
			links = append(links, u)
		}
	}
	return links
}

func elements(root *html.Node, tag string) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for n := range root.Descendants() {
			if n.Type == html.ElementNode && n.Data == tag && !yield(n) {
				return
			}
		}
	}
}

func attr(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// text returns the words with which n starts.
func text(n *html.Node) string {
	if n.FirstChild == nil {
		return ""
	}
	return n.FirstChild.Data
}

func mentions(s string, phrases ...string) bool {
	s = strings.ToLower(s)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(s, phrase) })
}
