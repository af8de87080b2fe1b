package rootcause

import (
	"cmp"
	"regexp"
	"strings"
)

const (
	errorLimit    = 300
	evidenceLimit = 1000
)

// Innermost returns the innermost part of a wrapped error that still names its
// object, as one line of at most 300 characters. The message may have a log
// header, and several lines, of which the most telling is taken.
func Innermost(message string) string { return interpret(message).innermost() }

// namesObject finds a quoted name, a URL, a path, a host or an address.
var namesObject = lazily(`"[^"\s]+"|'[^'\s]+'|\w/\w|(?:^|\s)/\w|\w\.\w+\.\w|\w\.(?:io|com|org|net)\b`)

func (m meaning) innermost() string {
	start := partStart(m.line, m.at)
	for start > 0 && !m.standsAlone(start) {
		start = partStart(m.line, start-len(": "))
	}
	part := balanced(rpcCode().ReplaceAllString(m.line[start:], ""))
	if len(part) > errorLimit {
		part = strings.ReplaceAll(phrases().padding.ReplaceAllString(part, ""), ", ]", "]")
	}
	return shorten(part, errorLimit)
}

var rpcCode = lazily(`^code = \w+ desc = `)

// hasWords tells a message from a bare value, such as an address or a list of names.
var hasWords = lazily(`(?i)(?:^|\s)[a-z']+:?\s(?:.*\s)?[a-z']+\b`)

// standsAlone reports whether the line from some point on says both what failed and how.
func (m meaning) standsAlone(start int) bool {
	part := m.line[start:]
	return hasWords().MatchString(part) && (namesObject().MatchString(part) || m.what != "" && strings.Contains(part, m.what))
}

// fieldLabel ends a part that only introduces a value, as in `Invalid value: "x"`.
var fieldLabel = lazily(`(?i)\b(?:value|name|code|reason|id|file|path|got|expected|status)$`)

// partStart returns where the part of a wrapped error that holds a position begins.
func partStart(line string, at int) int {
	for {
		at = strings.LastIndex(line[:at], ": ")
		if at < 0 {
			return 0
		}
		if !fieldLabel().MatchString(line[max(at-len("expected "), 0):at]) {
			return at + len(": ")
		}
	}
}

// balanced cuts a part of a message where the bracket or quote around it closes.
func balanced(part string) string {
	depth := 0
	for i, r := range part {
		switch r {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth < 0 && i > 0 {
			part = part[:i]
			break
		}
	}
	if strings.Count(part, `"`)%2 == 1 {
		part = strings.TrimSuffix(part, `"`)
	}
	return part
}

// shorten makes one line of a text, and takes from its middle what is over the
// limit: an error names its object at the start, and its cause at the end.
func shorten(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) <= limit {
		return string(runes)
	}
	head := limit * 3 / 5
	return string(runes[:head]) + "…" + string(runes[len(runes)-(limit-head-1):])
}

// fieldValue runs to its closing quote. Markdown takes the escapes from the quotes around a name within it.
const fieldValue = `((?: "[^"\s,=]+"|[^"\\]|\\.)*)`

var (
	escapedNewline = lazily(`\\+n`)
	escapedQuote   = lazily(`\\+"`)
	// logHeader is a time, and what klog, zap or the installer writes before a message.
	logHeader = lazily(`^(?:\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,]+(?:Z|[+-][\d:]+)?\s+)*` +
		`(?:[IWEF]\d{4} [\d:.]+\s+\d+ \S+:\d+\] |(?:ERROR|FATAL)\s+(?:\S+\t)*)?`)
	messageField = lazily(`(?:^|[\s{,])(?:"(?:msg|message)"[:=] ?|msg=)"` + fieldValue)
	errorField   = lazily(`(?:^|[\s{,])(?:"(?:err|error)"[:=] ?|err=|error=)"` + fieldValue)
	structured   = lazily(`^(?:\{"|time=|ts=|level=|"[^"]*"(?: "?\w+"?=|$)|\S+ +"(?:msg|error)"=)|\t\{"`)
	leadingQuote = lazily(`^"([^"]*)"|^([^\t]*)\t\{"`)
)

// errorLines splits a message into lines, each without its log header and escapes.
func errorLines(message string) []string {
	var lines []string
	for line := range strings.Lines(message) {
		text := escapedQuote().ReplaceAllString(logMessage(line), `"`)
		for _, part := range escapedNewline().Split(text, -1) {
			if part = strings.TrimSpace(part); strings.Trim(part, `"])`) != "" {
				lines = append(lines, part)
			}
		}
	}
	return lines
}

// logMessage returns what a log line says: its text or, if it has fields, its message and error.
func logMessage(line string) string {
	line = logHeader().ReplaceAllString(strings.TrimSpace(line), "")
	if !structured().MatchString(line) {
		return line
	}
	message, err := cmp.Or(submatch(messageField(), line), submatch(leadingQuote(), line)), submatch(errorField(), line)
	if message == "" || err == "" {
		return cmp.Or(err, message, line)
	}
	return message + ": " + err
}

// submatch returns the first group that matched, if any did.
func submatch(pattern *regexp.Regexp, text string) string {
	if groups := pattern.FindStringSubmatch(text); groups != nil {
		return cmp.Or(groups[1:]...)
	}
	return ""
}
