package gather

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/reading/archive"
	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/values/finding"
)

var (
	loginWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)type=["']?password|<title>[^<]*\b(log|sign)[ -]?(in|on)\b|action=["'][^"']*(login|signin|auth)|SAMLRequest`)
	})
	objectStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\A(?:\s*(?:#.*|---.*)\n)*\s*["']?(?:apiVersion|kind|items|metadata)["']?:\s`)
	})
	// wrapping is what surrounds output that was saved from a chat or a terminal:
	// a code fence or Jira's tags, a comment, oc's warnings, or a prompt with or without its oc command.
	wrapping = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?m)^(?:```.*|#.*|Warning: .*|(?:\\[.*\\]|[\\w.-]+@\\S+)? ?[$#%](?: (?:oc|kubectl) .*|[ \\r]*))$" +
			`|^[ \t]*\{(?:code|noformat)(?::[^}\n]*)?\}|\{(?:code|noformat)\}[ \r]*$`)
	})
)

// unwrapped undoes what copying does to a file that is named as YAML or JSON: lines
// around it, and a web page's no-break spaces. Under any other name, such a file
// is pasted text.
func unwrapped(name string, body []byte) []byte {
	if !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name))) {
		return body
	}
	if body = bytes.ReplaceAll(body, []byte("\u00a0"), []byte(" ")); startsAsObjects(body) {
		return body
	}
	return wrapping().ReplaceAll(body, nil)
}

func startsAsObjects(body []byte) bool {
	head := body[:min(len(body), archive.Window)]
	return jsonStart().Match(head) && bytes.Contains(head, []byte(`"apiVersion"`)) || objectStart().Match(head[:min(len(head), 4<<10)])
}

// readLoose reads a file that only its content can explain.
func (p *pass) readLoose(at layout.Place, r *bufio.Reader) error {
	head, _ := r.Peek(archive.Window)
	if p.unusable = unusable(head); p.unusable != nil {
		return ignoreEOF(errorAfter(r, len(head)))
	}
	body, err := io.ReadAll(io.LimitReader(r, wholeText+1))
	if start := unwrapped(at.File, body); startsAsObjects(start) {
		f := objectFile{pass: p, gather: p.gather(at), at: at}
		if f.gather == nil {
			return nil
		}
		if at.MayBeResource() {
			f.at.File = path.Join(layout.Resources, at.File)
		}
		err = f.read(bufio.NewReader(io.MultiReader(bytes.NewReader(start), r)))
		if p.parsers.wait(); f.seen > 0 {
			f.gather.Kind = layout.Narrower(f.gather.Kind, finding.Objects)
		}
		// Output that someone has shortened or written around is still good as text.
		if f.seen > 0 && f.failed == 0 || len(body) > wholeText {
			return err
		}
	}
	if len(body) > wholeText {
		return p.readExcerpts(at, io.MultiReader(bytes.NewReader(body), r))
	}
	text := string(body)
	p.textsOf(at.Kind).add(at.Root, Text{File: at.File, Body: text, Original: text})
	return err
}

// errorAfter returns the error, if any, that stopped a peek after n bytes.
func errorAfter(r *bufio.Reader, n int) error {
	_, err := r.Peek(min(n+1, r.Size()))
	return err
}

// unusable says why a file that starts with head is neither objects nor text.
func unusable(head []byte) *finding.Failure {
	switch kind := http.DetectContentType(head); {
	case len(bytes.TrimSpace(head)) == 0:
		return &finding.Failure{Cause: finding.Unreadable, Detail: "it is empty"}
	case len(bytes.Trim(head, "\x00")) == 0:
		return &finding.Failure{Cause: finding.Unreadable, Detail: "it is an empty archive, or starts with nothing but zero bytes"}
	case strings.HasPrefix(kind, "text/html") && loginWords().Match(head):
		return &finding.Failure{Cause: finding.NeedsLogin, Detail: "it is a login page, not an archive"}
	case strings.HasPrefix(kind, "text/html") || strings.HasPrefix(kind, "text/xml"):
		return &finding.Failure{Cause: finding.NotArchive, Detail: "it is a web page, not an archive"}
	case kind == "application/pdf" || isBinary(head[:min(len(head), 4<<10)]):
		return &finding.Failure{
			Cause:  finding.NotArchive,
			Detail: fmt.Sprintf("it is neither text nor a tar, zip or 7z archive (it looks like %s)", strings.SplitN(kind, ";", 2)[0]),
		}
	}
	return nil
}

// isBinary lets pass the stray zero bytes of terminal captures and crashed hosts' logs.
func isBinary(head []byte) bool {
	rest := bytes.ReplaceAll(head, []byte{0}, nil)
	zeros := len(head) - len(rest)
	return zeros > len(head)/16 || zeros > 0 && !strings.HasPrefix(http.DetectContentType(rest), "text/")
}
