package octext

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// A section is one thing that a text shows: a command, a row, a description or a log.
type section interface{ apply(*builder) }

// A session splits one text into sections.
type session struct {
	lines    []line
	sections []section
	layouts  map[string]*layout
	// unread are the lines that are no part of any section.
	unread []line
	// documents counts the pieces of YAML or JSON.
	documents int
	// recording is set for a file that records a terminal, and so has nobody's remarks.
	recording bool
	// margin is the indentation of the last prompt.
	margin int

	output
}

// An output is the state of reading what one command printed.
type output struct {
	command *command
	// started is set once any of it has been read, and broken once it has had a
	// line that is no part of a table.
	started, broken bool
	table           *layout
	// foreign is set under the header of a kind that is not read.
	foreign bool
	// bare is set under a header with no rows yet. oc prints none such.
	bare    bool
	subject *description
	// listing is what the tables list, if they turn out to be whole.
	listing *listing
}

// longestPaste is more lines than people write their remarks among.
const longestPaste = 1000

func split(file, text string) []section {
	s := &session{lines: splitLines(file, text), layouts: map[string]*layout{}}
	if len(s.lines) <= longestPaste {
		// An excerpt is cut out of its line, and may lose the name by which its secret is known.
		for i := range s.lines {
			s.lines[i].text = redact.String(s.lines[i].text)
		}
	}
	all, cutShort := s.lines, len(s.lines) >= maxLines
	s.recording = len(s.lines) > longestPaste && isPrompt(s.lines[0])
	s.begin(&command{})
	for len(s.lines) > 0 {
		s.lines = s.lines[s.next():]
	}
	if cutShort && len(s.sections) > 0 {
		return s.sections[:len(s.sections)-1] // a log's last lines would not be its last
	}
	if len(all) > longestPaste {
		return s.sections
	}
	return withExcerpts(s.sections, all, s.unread, text)
}

func (s *session) add(section section) { s.sections, s.started = append(s.sections, section), true }

func (s *session) begin(c *command) { s.output = output{command: c} }

// next reads the section that starts at the first line, and returns its length.
func (s *session) next() int {
	l := s.lines[0]
	if c, ok := parseCommand(l.text); ok {
		s.endListing()
		s.add(c)
		s.begin(c)
		s.margin = l.indent
		return 1
	}
	for _, read := range []func(*session) int{
		(*session).readFence, (*session).readObjects, (*session).readCommandLog, (*session).readHeader,
		(*session).readNotice, (*session).readRow, (*session).readDescription, (*session).readBareLog,
	} {
		if n := read(s); n > 0 {
			return n
		}
	}
	if s.broken = true; len(s.unread) < longestPaste {
		s.unread = append(s.unread, l)
	}
	// A line that touches the output may be the wrapped end of a row.
	if (l.gap || strings.HasSuffix(l.text, ":")) && !l.isCut() && !strings.HasPrefix(l.text, "--") {
		s.begin(&command{})
	}
	return 1
}

func (s *session) readFence() int {
	if !s.lines[0].isFence() {
		return 0
	}
	if s.started {
		s.endListing()
		s.begin(&command{})
	}
	return 1
}

func (s *session) readHeader() int {
	if !isHeader(s.lines[0]) {
		return 0
	}
	t := s.layoutUnder(s.lines[0])
	switch c := s.command; {
	case t == nil:
	case s.broken && s.table != nil:
		s.begin(&command{}) // the table's own prompt was left out
	case t.has("FROM"): // a description's events
	case len(c.kinds) > 0 && !c.asksFor(t.kind.name) && !s.started && !t.kind.distinct:
		t = nil // some other kind has the same columns
	case !c.asksFor(t.kind.name) || s.subject != nil:
		s.begin(&command{})
	default:
		s.list(t.kind.name)
	}
	s.broken = s.broken || s.bare
	s.table, s.foreign, s.bare, s.started = t, t == nil, t != nil, true
	return 1
}

func (s *session) readRow() int {
	var r *row
	if s.table != nil {
		r = s.table.read(s.lines[0])
	}
	if r == nil {
		if s.foreign && !s.lines[0].gap && !s.lines[0].isProse() && !strings.Contains(s.lines[0].text, ": ") {
			s.broken = s.broken || s.lines[0].isCut()
			return 1
		}
		if r = bareRow(s.lines[0], s.command); r == nil {
			return 0
		}
		if s.broken = true; !s.command.asksFor(r.kind.name) && !r.has("FROM") {
			if !s.started && len(s.command.kinds) > 0 && kindsByName()[s.command.kinds[0]] == nil {
				return 1 // some other kind has the same columns
			}
			s.begin(&command{})
		}
	}
	r.command, r.subject, s.bare = s.command, s.subject, false
	s.add(r)
	return 1 + s.joinWrapped(r)
}

// maxWrapped is the most lines that the end of one row is looked for in.
const maxWrapped = 8

// joinWrapped adds to a row's message the lines between it and the next row, and counts them.
func (s *session) joinWrapped(r *row) int {
	last := len(r.columns) - 1
	if r.columns[last] != "MESSAGE" || r.cells[last] == "" {
		return 0
	}
	message := r.cells[last]
	for n, l := range s.lines[1:min(len(s.lines), maxWrapped)] {
		if l.gap || l.isCut() || l.isFence() || isHeader(l) || isPrompt(l) || strings.HasSuffix(l.text, ":") {
			break
		}
		if mayBeRow(l.text) && r.pattern().MatchString(l.text) {
			r.cells[last] = message
			return n
		}
		message += " " + l.text
	}
	return 0
}

func isPrompt(l line) bool {
	_, ok := parseCommand(l.text)
	return ok
}

var (
	noResources  = lazily(`^No resources found(?: in (` + namePattern + `) namespace)?\.?$`)
	usingProject = lazily(`^(?:Now using|Using|Already on) project "(` + namePattern + `)"`)
)

// readNotice reads what oc says for itself.
func (s *session) readNotice() int {
	text := s.lines[0].text
	if !startsWithAny(text, "NUAW") {
		return 0
	}
	if m := usingProject().FindStringSubmatch(text); m != nil {
		s.add(&command{verb: "project", names: m[1:]})
		return 1
	}
	if m := noResources().FindStringSubmatch(text); m != nil && !s.started {
		if m[1] != "" {
			s.command.namespace = m[1]
		}
		for _, kind := range s.command.kinds {
			s.list(kind)
		}
		s.endListing()
		s.begin(&command{})
		return 1
	}
	if strings.HasPrefix(text, "Warning: ") && s.command.verb == "get" && !s.started {
		return 1 // of an API's deprecation
	}
	return 0
}

// A listing is a command's claim to show every object of some kinds.
type listing struct {
	command *command
	kinds   []string
	whole   bool
}

func (s *session) list(kind string) {
	c := s.command
	if c.verb != "get" || c.filtered || len(c.names) > 0 || kindsByName()[kind] == nil || kind == "Event" {
		return
	}
	if s.listing == nil {
		s.listing = &listing{command: c}
		s.add(s.listing)
	}
	if !slices.Contains(s.listing.kinds, kind) {
		s.listing.kinds = append(s.listing.kinds, kind)
	}
}

// endListing is called where output is seen to end: at a prompt or a fence. Where
// prose follows, or nothing, the reporter may have copied only the first rows.
func (s *session) endListing() {
	if s.listing != nil {
		s.listing.whole = !s.broken && !s.bare
	}
}

func (l *listing) apply(b *builder) {
	for _, kind := range l.kinds {
		scope := cluster.Scope{Kind: kind}
		if !isClusterWide(kind) && !l.command.allNamespaces {
			if scope.Namespace = b.namespaceOf(l.command); scope.Namespace == "" {
				continue
			}
		}
		if l.whole && kind != "Endpoints" {
			b.listed[scope] = b.step
		}
	}
}
