package installtext

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/colour"
	"github.com/dejabug/dejabug/internal/values/redact"
)

const (
	// longestText is how much of a text's end is read.
	longestText = 1 << 20
	// longestHeader is how far into a line its level or its program may stand.
	longestHeader = 160
	// mostWraps is how many lines one message may be joined from.
	mostWraps    = 30
	longestQuote = 4000
)

// A document is a text, as messages.
type document struct {
	file  string
	lines []line
	// remarks is what is no log line, in lower case.
	remarks string
	// ours is set for a text that shows itself to be about OpenShift, and foreign for one
	// about some other product that logs the same words.
	ours, foreign bool
}

// A line is one message. It may have been joined from several lines of the text.
type line struct {
	cluster.Place
	// last is the number of its last line in the text.
	last           int
	message, lower string
	level          level
	// program is set for a line of a journal, and host and at if its header is whole.
	program, host string
	at            time.Time
}

// A level is the installer's word for how much a line matters.
type level int

const (
	noLevel level = iota
	debug
	info
	warning
	failure
	fatal
)

var levels = map[string]level{
	"debug": debug, "info": info, "warning": warning, "error": failure, "fatal": fatal,
	"DEBUG": debug, "INFO": info, "WARNING": warning, "ERROR": failure, "FATAL": fatal,
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// packed separates the lines that Ansible and other wrappers put in one string.
	packed    = lazily(`(?:\\+n|["'][,:] \[?["'])((?:time=\S+ )?level=[a-z]+|ERROR |FATAL |INFO |WARNING |DEBUG )`)
	nextField = lazily(`"\]?, "std(?:err|out).*`)
	// ownLine starts what cannot be the rest of the line before: a sentence, a prompt, a fence or a cut.
	ownLine = lazily("^(?:(?:I|A|[A-Z][a-z']+,?) [A-Za-z]|[a-z']+(?:,? [a-z']+){4}|[#$`{<\\[]|\\*\\*|--|\\.\\.|…|\\w+$|" +
		`[IWEF]\d{4} |\d\d:\d\d:\d\d|\d{4}[-/]\d\d|\S+@\S+[$#] |NAME\s)`)
	// sentence fits a person's words, which no colon cuts short as it does the parts of an error.
	sentence = lazily(`^\W*(?:[\w.'-]+[],]? ){2,}[^:]*(?:: ?\W*(?:fatal |error )?)?$|\b(?:i|we|my|our) `)
	// furtherPart starts another line of a message, under the same level or none.
	furtherPart = lazily(`^(?:\w*(?:Degraded|Available|Progressing):|\* Cluster operator |\* Could not update |\)[.,])`)
	klogHeader  = lazily(`^[IWEF]\d{4} [\d:.]+\s+\d+ (?:kubelet\w*|pod_workers|remote_(?:runtime|image))\.go:`)
	// escape is one of any depth, since each wrapper adds its own.
	escape = lazily(`\\+["nt]`)
)

func parse(t Text) *document {
	doc := &document{file: t.File}
	if over := len(t.Body) - longestText; over > 0 {
		_, end, _ := strings.Cut(t.Body[over:], "\n")
		t.Before, t.Body = t.Before+strings.Count(t.Body[:len(t.Body)-len(end)], "\n"), end
	}
	k := known()
	if !k.mayMark(t.Body) {
		return doc
	}
	at := cluster.Place{File: t.File, Line: t.Before}
	for text := range strings.Lines(collect.Typed(t.Body)) {
		at.Line++
		for _, part := range unpack(colour.Strip(text)) {
			doc.add(parseLine(at, part))
		}
	}
	var remarks strings.Builder
	for i := range doc.lines {
		l := &doc.lines[i]
		if l.lower = strings.ToLower(l.message); !l.isLogged() {
			remarks.WriteString(l.lower + "\n")
		}
	}
	doc.remarks = remarks.String()
	doc.ours, doc.foreign = Whose(t.File + "\n" + t.Body)
	return doc
}

// Whose reports whether a text shows itself to be about OpenShift, and whether it speaks
// only of some other product that logs the same words.
func Whose(text string) (ours, foreign bool) {
	lower := strings.ToLower(text)
	ours = known().Ours.in(lower)
	return ours, !ours && known().Others.in(lower)
}

// unpack splits the installer's lines out of one string of a wrapper, without the fields that follow them.
func unpack(text string) []string {
	if !strings.Contains(text, `stderr`) && !strings.Contains(text, `\nlevel=`) {
		return []string{text}
	}
	parts := strings.Split(packed().ReplaceAllString(text, "\n$1"), "\n")
	for i, part := range parts[1:] {
		parts[i+1] = nextField().ReplaceAllString(part, "")
	}
	return parts
}

// add appends a line, or joins it to the one that it continues.
func (d *document) add(l line) {
	if l.message == "" {
		return
	}
	if len(d.lines) > 0 {
		before := &d.lines[len(d.lines)-1]
		if joint := before.joint(l); joint != "" && len(before.message) < longestQuote {
			before.message, before.last = before.message+joint+l.message, l.last
			return
		}
	}
	d.lines = append(d.lines, l)
}

// joint returns what stands between a message and a line that continues it, or "" if that does not.
func (l *line) joint(next line) string {
	switch {
	case !l.isLogged() || next.program != "" || next.Line > l.last+2 || next.Line > l.Line+mostWraps:
		return ""
	case l.level != noLevel && !strings.Contains(next.message, " is True with ") && isFurtherPart(next.message):
		return "\n"
	case l.level == failure && next.level == failure && l.isOpenError() && !strings.HasPrefix(next.message, "Error: "):
		return " "
	case next.level != noLevel || next.Line > l.last+1 || strings.HasPrefix(next.message, "Error: "):
		return ""
	case strings.HasSuffix(l.message, ".") || ownLine().MatchString(next.message):
		return ""
	case l.program == "" && len(l.message) < 60:
		return "" // too short to have been wrapped
	}
	return " "
}

// isOpenError reports whether one of Terraform's errors has a bracket that it has yet to close.
// The installer logs each of its lines apart.
func (l *line) isOpenError() bool {
	return strings.HasPrefix(l.message, "Error: ") && strings.Count(l.message, "(") > strings.Count(l.message, ")")
}

func isFurtherPart(message string) bool {
	word, _, _ := strings.Cut(message, " ")
	return strings.ContainsAny(word, ":*)") && furtherPart().MatchString(message)
}

func (l *line) isLogged() bool { return l.level != noLevel || l.program != "" }

func parseLine(at cluster.Place, text string) line {
	text = strings.Trim(text, " \t\r\n>│`")
	for _, fence := range []string{"{code}", "{noformat}", "</pre>"} {
		text = strings.TrimSuffix(strings.TrimPrefix(text, fence), fence)
	}
	l := line{Place: at, last: at.Line, message: text}
	var before []string
	for rest := text; rest != "" && len(text)-len(rest) < longestHeader && len(before) < 8; {
		word, after, _ := strings.Cut(rest, " ")
		if l.readProgram(text, before, word, rest) || l.readLevel(word, after, before) {
			return l
		}
		before, rest = append(before, word), strings.TrimLeft(after, " \t")
	}
	if len(text) > 30 && text[5] == ' ' && klogHeader().MatchString(text) {
		l.program = "kubelet"
	} else {
		l.readQuotedProgram(text)
	}
	return l
}

// readQuotedProgram reads a line of a journal that a person quotes within a sentence.
func (l *line) readQuotedProgram(text string) {
	head, _, found := strings.Cut(text, "]: ")
	start := strings.LastIndexAny(head, " \"'`") + 1
	if program, _, _ := strings.Cut(head[start:], "["); !found || start == 0 || known().Programs[program] == "" {
		return
	}
	quoted := strings.TrimSuffix(text[start:], text[start-1:start])
	word, _, _ := strings.Cut(quoted, " ")
	l.readProgram(quoted, nil, word, quoted)
}

// readProgram reads a journal's header, such as "Mar 01 10:00:00 host crio[7]:", from its last word.
func (l *line) readProgram(text string, before []string, word, rest string) bool {
	head, _, found := strings.Cut(word, "]:")
	program, pid, _ := strings.Cut(head, "[")
	if !found || program == "" || pid == "" || strings.Trim(pid, "0123456789") != "" || strings.Contains(program, "_") {
		return false
	}
	l.program, l.message = program, strings.TrimSpace(rest[len(head)+len("]:"):])
	if n := len(before); n >= 2 && slices.ContainsFunc(before[max(n-3, 0):n-1], isClock) {
		l.host = before[n-1]
		if t, _ := gather.CutTime(text); !t.IsZero() {
			l.at = t.AddDate(4-t.Year(), 0, 0) // one year for all, since most lines name none
		}
	}
	return true
}

func isClock(word string) bool { return strings.Count(word, ":") >= 2 }

var unescaped = map[byte]string{'"': `"`, 'n': "\n", 't': " "}

// readLevel reads "level=error msg=…", or the console's "ERROR …", which only a time or a tag may precede.
func (l *line) readLevel(word, after string, before []string) bool {
	_, name, keyed := strings.Cut(word, "level=")
	if !keyed {
		name = word[strings.LastIndexAny(word, `"'`)+1:]
	}
	level := levels[name]
	isPlainWord := func(w string) bool { return len(w) > 3 && !strings.ContainsAny(w, "0123456789:[(") }
	if level == noLevel || strings.HasPrefix(word, "--") || !keyed && (name[0] > 'Z' || slices.ContainsFunc(before, isPlainWord)) {
		return false
	}
	message := strings.TrimSpace(after)
	if strings.Contains(message, `\`) {
		message = escape().ReplaceAllStringFunc(message, func(e string) string { return unescaped[e[len(e)-1]] })
	}
	if keyed {
		message = strings.TrimPrefix(message, "msg=")
		if quoted, ok := strings.CutPrefix(message, `"`); ok {
			message = strings.TrimSuffix(quoted, `"`)
		}
	}
	l.level, l.message = level, strings.TrimSpace(message)
	return true
}

// cutToQuotation drops a person's words around a message that starts at an offset. It
// reports whether they present it as something that happened to them.
func (l *line) cutToQuotation(at int) bool {
	const introduction = 60
	if wrapper := strings.Index(l.lower[:at], "failed to fetch "); wrapper >= 0 {
		at = wrapper
	}
	if !sentence().MatchString(l.lower[:at]) || len(l.lower) != len(l.message) {
		return true
	}
	if !strings.HasSuffix(strings.TrimSuffix(l.lower[:at], `"`), "msg=") && !known().Reports.in(l.lower[max(at-introduction, 0):at]) {
		return false
	}
	end := len(l.lower)
	if opening := l.lower[at-1]; strings.IndexByte("\"'`", opening) >= 0 && strings.LastIndexByte(l.lower, opening) > at {
		end = strings.LastIndexByte(l.lower, opening)
	}
	l.message, l.lower = l.message[at:end], l.lower[at:end]
	return true
}

// quote keeps both ends of a long message, since a wrapped error ends in its cause.
// What marks a value as secret may be in the middle, so it redacts first.
func (l *line) quote() cluster.Quote {
	text := l.message
	if len(text) > longestQuote {
		text = redact.String(text)
	}
	if len(text) > longestQuote {
		text = strings.ToValidUTF8(text[:longestQuote/2]+" … "+text[len(text)-longestQuote/2:], "")
	}
	return cluster.Quote{Place: l.Place, Text: strings.Clone(text)}
}
