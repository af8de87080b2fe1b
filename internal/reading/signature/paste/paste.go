// Package paste reads terminal output as people put it in bug reports. It knows
// where one message ends and the next begins, which messages are quoted as
// history or while healthy, and which fields stand around a message.
//
// Nothing here parses YAML or JSON, since a paste is seldom whole enough.
package paste

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
	"github.com/dejabug/dejabug/internal/values/colour"
)

// A Paste is text prepared for matching. It is not safe for concurrent use.
type Paste struct {
	// clean has the original's lines without prefixes and markup, and phrase.Stop
	// for the line break before each passage. All offsets are in it.
	clean string
	text  *phrase.Text
	// squeezed is clean as a pattern's words are sought in it.
	squeezed string
	lines    []int // where each begins
	stops    []int
	// original has the lines with their prefixes, which may give their times.
	original []string
	// The rest is filled in by study.
	studied bool
	former  []span // the old messages in events
	hearsay []span // those, and whatever else is not a report
	claims  []claim
	records []record
	// outputs is what each command printed, and asides is that of those not about the platform.
	outputs []printout
	asides  []aside
	// ended and lasts are the text around remarks that trouble ended, and that it goes on.
	ended, lasts []span
	// recovered has where the newest log entry that shows a condition healthy begins.
	recovered map[recovery]int
}

// reach is how far a passage extends on either side of a match, at most.
const reach = 1500

// New prepares text.
func New(text string) *Paste {
	p := &Paste{}
	p.tidy(text)
	p.text, p.squeezed = phrase.Fold(p.clean), squeeze(p.clean)
	return p
}

// isLog reports whether the text is too long for a report, or has only lines as logrus writes them.
func (p *Paste) isLog() bool {
	isOther := func(line string) bool { return strings.TrimSpace(line) != "" && !strings.HasPrefix(line, `time="`) }
	return len(p.clean) > maxReport || len(p.original) > shortLog && !slices.ContainsFunc(p.original, isOther)
}

// shortLog is how many lines of a log a person may have picked, from any product.
const shortLog = 100

// study does the slow work, which a text that holds no phrase never needs.
func (p *Paste) study() {
	if !p.studied {
		p.studied = true
		p.findRecords()
		p.findClaims()
		p.findFormer()
		p.findHearsay()
		p.findAsides()
		p.findRecoveries()
		p.findRemarks()
	}
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\f", " ")
	// noise is what wikis leave behind, anywhere on a line. A macro's
	// parameter is a word or a setting, unlike the fields of a Go error: {code:0xe, desc:"…"}.
	noise = lazily(`\{(?:code|noformat|color|quote|panel)(?:: ?[\w#+-]* ?(?:[=|][^}\n]*)?)?\}|</?(?:br|pre|code|p|b) ?/?>`)
	// prefix is what mail, CI systems and the installer put before every line,
	// even in the middle of a message.
	prefix = lazily(`^\x{feff}?(?:[ \t]*(?:>|&gt;|bq\.|\[?\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-]\d\d:?\d\d)\]?(?: std(?:out|err) [FP])?|\[[\d :./-]{8,}\]|\d\d:\d\d:\d\d |` +
		`(?:time="[^"]*" )?level=\w+ msg=|(?:ERROR|INFO|WARNING|DEBUG|FATAL) ) ?)*`)
	// output matches a line that begins a command, or an entry in what one printed.
	output = lazily(`^[ \t]*(?:` + strings.Join([]string{
		`[IWEF]\d{4} \d\d:`,
		`\d{4}[-/]\d\d[-/]\d\d \d\d:\d\d:\d\d(?:[.,]\d+)? [^+]`,
		`[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d`,
		`\{"(?:level|ts)"`,
		`- \w+:(?:\s|$)`,
		`(?:Last Transition Time|Message): `,
		`\{\s*$`,
		`"?Cluster operator \S+ \w+ is `,
		`(?:\S+ +){0,2}(?:Warning|Normal) +[A-Z]\w+ `,
		`\S+ +(?:\S+ +)?(?:True|False|Unknown) +(?:True|False|Unknown) `,
		`\S+ +(?:\S+ +)?\d+/\d+ +[A-Z]`,
		`\S+ +(?:Not)?Ready(?:,\w+)? +\S+ +\d`,
		`Error from server|error when evicting`,
		prompt,
	}, "|") + `)`)
)

const prompt = `(?:(?:\[[^\]\n]*\]|[\w.@:~/-]*) ?[$#%] |oc |kubectl )`

// tidy fills in clean, lines and stops.
func (p *Paste) tidy(text string) {
	clean := make([]byte, 0, len(text))
	var opens, empty []int
	for line := range strings.Lines(lineEnds.Replace(colour.Strip(text))) {
		p.original = append(p.original, line)
		if strings.ContainsAny(line, "{<") {
			line = noise().ReplaceAllString(line, "")
		}
		line = line[len(prefix().FindString(line)):]
		if strings.TrimSpace(line) == "" {
			empty = append(empty, len(clean))
		} else if output().MatchString(line[:min(len(line), 200)]) {
			opens = append(opens, len(clean))
		}
		p.lines, clean = append(p.lines, len(clean)), append(clean, line...)
	}
	// Some editors double every line break, and then an empty line means nothing.
	if doubled := len(empty) > 1 && 2*len(empty) >= len(p.lines)-1; !doubled {
		opens = append(opens, empty...)
	}
	slices.Sort(opens)
	for _, start := range opens {
		if start > 0 {
			clean[start-1] = phrase.Stop
			p.stops = append(p.stops, start-1)
		}
	}
	p.clean = string(clean)
}

// Folded returns the text in the form in which phrases are sought.
func (p *Paste) Folded() string { return p.text.Folded() }

// Find returns the occurrences of a phrase that the paste presents as fact.
func (p *Paste) Find(ph *phrase.Phrase) iter.Seq[phrase.Match] {
	return func(yield func(phrase.Match) bool) {
		for m := range ph.All(p.text) {
			p.study()
			if !covers(p.hearsay, m.Start) && !yield(m) {
				return
			}
		}
	}
}

// Passage returns the offsets of the message, log entry or row that holds m.
func (p *Paste) Passage(m phrase.Match) (start, end int) {
	return max(p.passageStart(m.Start), m.Start-reach), min(p.passageEnd(m.End), m.End+reach)
}

// Message returns the text of that passage.
func (p *Paste) Message(m phrase.Match) string {
	start, end := p.Passage(m)
	return p.clean[start:end]
}

func (p *Paste) passageStart(offset int) int {
	if i := sort.SearchInts(p.stops, offset); i > 0 {
		return p.stops[i-1] + 1
	}
	return 0
}

func (p *Paste) passageEnd(offset int) int {
	if i := sort.SearchInts(p.stops, offset); i < len(p.stops) {
		return p.stops[i]
	}
	return len(p.clean)
}

// Around returns the offsets of m with some lines before and after it.
func (p *Paste) Around(m phrase.Match, before, after int) (start, end int) {
	return p.lines[max(0, p.Line(m.Start)-1-before)], p.lineEnd(p.Line(m.End-1) + after)
}

// Line returns the number of the line that holds an offset, counting from 1.
func (p *Paste) Line(offset int) int { return sort.SearchInts(p.lines, offset+1) }

func (p *Paste) lineEnd(line int) int {
	if line < len(p.lines) {
		return p.lines[line] - 1
	}
	return len(p.clean)
}

// Quote returns the lines that hold m, without their prefixes, and m's offset in them.
func (p *Paste) Quote(m phrase.Match) (text string, offset int) {
	start, end := p.Around(m, 0, 0)
	return p.clean[start:end], m.Start - start
}
