package markup

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// A Link is an address in a comment, with the words that tell what it is for.
type Link struct {
	URL string
	// Label is empty for a bare URL.
	Label string
	// Context is the line around the link. For a link that stands alone, it
	// begins with the line before, if that is a heading or ends in a colon.
	Context string
}

const urlPattern = `(?i:https?|gs|s3)://[^\s\pZ\pC<>"“”‘’«»|{}\\` + "`]+"

var (
	bareURL  = regexp.MustCompile(urlPattern)
	wholeURL = regexp.MustCompile(`^(?i:https?|gs|s3)://[^\s\pZ\pC]+$`)
	// heading matches the prose of a heading, or of a line in bold that serves as one.
	heading = regexp.MustCompile(`^\s*(?:#+ |h[1-6]\. |\*+[^*\s][^*]*\*+\s*$)`)
)

// Links returns each distinct link in order, those in quotes and code included.
func Links(s bug.Syntax, body string) []Link {
	var links []Link
	var introduction string
	seen := map[string]bool{}
	lines := read(s, body)
	for i := range lines {
		context := strings.TrimSpace(lines[i].text.String())
		found := lines[i].allLinks()
		alone := len(found) == 1 && standsAlone(found[0].URL, context)
		for _, link := range found {
			link.Context = context
			if alone {
				link.Context = strings.TrimSpace(introduction + " " + link.URL)
			}
			if !seen[link.URL] && wholeURL.MatchString(link.URL) {
				seen[link.URL] = true
				links = append(links, link)
			}
		}
		switch {
		case alone, context == "":
		case strings.HasSuffix(strings.TrimRight(context, "*_"), ":"), heading.MatchString(lines[i].prose.String()):
			introduction = context
		default:
			introduction = ""
		}
	}
	return links
}

// standsAlone allows a link a bullet, a number and punctuation on its line.
func standsAlone(url, line string) bool {
	before, after, shown := strings.Cut(line, url)
	return shown && !strings.ContainsFunc(before+after, unicode.IsLetter)
}

func (l *line) allLinks() []Link {
	var links []Link
	text, done := l.text.String(), 0
	for _, marked := range l.links {
		link := Link{URL: marked.url}
		if label := text[marked.from:marked.to]; label != marked.url {
			link.Label = label
		}
		links = append(append(links, bareLinks(text[done:marked.from])...), link)
		done = marked.to
	}
	return append(links, bareLinks(text[done:])...)
}

func bareLinks(text string) []Link {
	var links []Link
	for _, url := range bareURL.FindAllString(text, -1) {
		links = append(links, Link{URL: trimURL(url)})
	}
	return links
}

// trimURL drops what belongs to the sentence: a bracket that the URL did not
// open, with all that follows it, and closing punctuation.
func trimURL(url string) string {
	depth := 0
	end := strings.IndexFunc(url, func(r rune) bool {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		return depth < 0
	})
	if end >= 0 {
		url = url[:end]
	}
	return strings.TrimRight(url, ".,:;!?'*…。，")
}
