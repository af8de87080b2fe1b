package octext

import (
	"regexp"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/colour"
)

// A line is one that is not blank, without what pasting added to it.
type line struct {
	cluster.Place
	// text has no space at either end, and indent is the width of what stood before it.
	text   string
	indent int
	// gap is set if a blank line comes before it, and fenced within a code block.
	gap, fenced bool
}

// lazily compiles a pattern on first use, so that a scan with no text pays nothing.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	fence = lazily("^(?:```+\\w*|~~~+\\w*|\\{(?:code|noformat|quote)(?::[^}]*)?\\}|</?(?:pre|code)>)")
	cut   = lazily(`(?i)^[\[<({ -]*(?:\.{2,}|…+|snip(?:ped)?|(?:output )?(?:omitted|truncated|trimmed))[\]>)} .-]*$`)
	// sentence fits a person's words, and failure the ways in which a program's words start like them.
	sentence = lazily(`^(?:\d\d?[.)] |[*-] )?(?:(?:I|A|[A-Z][a-z']+,?) [A-Za-z]|[a-z']+(?:,? [a-z']+){3}|#+ [A-Z])`)
	failure  = lazily(`^(?i:error|exception|traceback|caused by|fatal|warning|` +
		`failed|unhandled|unable|cannot|could not)\b`)
)

// splitLines keeps a fence on a line of its own, since Jira lets one touch the output.
func splitLines(file, text string) []line {
	lines := make([]line, 0, min(strings.Count(text, "\n")+1, maxLines))
	at, gap, fenced := cluster.Place{File: file}, false, false
	add := func(text string, indent int) {
		if text != "" {
			lines, gap = append(lines, line{at, text, indent, gap, fenced}), false
		}
	}
	for raw := range strings.Lines(collect.Typed(text)) {
		if at.Line++; len(lines) >= maxLines {
			break
		}
		raw = unquote(colour.Strip(raw))
		gap = gap || strings.TrimSpace(raw) == ""
		opening := leadingFence(strings.TrimSpace(raw))
		if opening != "" {
			add(opening, 0)
			if opening != "{quote}" { // which holds a person's words
				fenced = !fenced
			}
			_, raw, _ = strings.Cut(raw, opening)
		}
		body, closing := cutTrailingFence(strings.TrimSpace(raw))
		if strings.Count(body, "`") == 1 {
			body = strings.Trim(body, "`") // one end of a span over several lines
		}
		if code := wholeSpan(body); code != "" && !fenced {
			lines, gap = append(lines, line{Place: at, text: code, gap: gap, fenced: true}), false
			continue
		}
		add(body, indentOf(raw))
		add(closing, 0)
		fenced = fenced && closing == ""
	}
	return lines
}

// wholeSpan returns the code of a line that is nothing but one code span, which people use for a block.
func wholeSpan(s string) string {
	if !startsWithAny(s, "`") || strings.Count(s, "`") != 2 || !strings.HasSuffix(s, "`") {
		return ""
	}
	return strings.TrimSpace(strings.Trim(s, "`"))
}

// unquote removes the marks of a quoted reply.
func unquote(s string) string {
	for {
		rest, quoted := strings.CutPrefix(strings.TrimLeft(s, " "), ">")
		if !quoted {
			return s
		}
		s = strings.TrimPrefix(rest, " ")
	}
}

func indentOf(s string) int {
	margin := s[:len(s)-len(strings.TrimLeft(s, " \t"))]
	return len(margin) + 7*strings.Count(margin, "\t")
}

func leadingFence(s string) string {
	if !startsWithAny(s, "`~{<") {
		return ""
	}
	return fence().FindString(s)
}

func cutTrailingFence(s string) (body, closing string) {
	for _, mark := range []string{"```", "{code}", "{noformat}", "</pre>"} {
		if body, found := strings.CutSuffix(s, mark); found {
			return strings.TrimSpace(body), mark
		}
	}
	return s, ""
}

func startsWithAny(s, chars string) bool { return s != "" && strings.IndexByte(chars, s[0]) >= 0 }

func (l line) isFence() bool { return leadingFence(l.text) != "" }

// isCut reports whether the line stands for others that were left out.
func (l line) isCut() bool {
	return len(l.text) < 40 && startsWithAny(l.text, ".…[<({-sSoOtT") && cut().MatchString(l.text)
}

func (l line) isProse() bool { return sentence().MatchString(l.text) && !failure().MatchString(l.text) }

func (l line) quote(text string) cluster.Quote { return cluster.Quote{Place: l.Place, Text: text} }
