// Package echo recognizes Dejabug's own words when they come back, quoted in a
// reply or pasted from a terminal. A report repeats its evidence, so without this
// the bot would find its own conclusion confirmed wherever someone discussed it.
package echo

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// The marks that a report leaves so that it can be recognized.
const (
	// Gutter starts each line that a report quotes from a source.
	Gutter = "¦ "
	// Branch starts each link of a chain but the first.
	Branch = "└ "
	// NoKnownBug ends the headline of a traced cause, and NoCause that of a symptom.
	NoKnownBug = "No known bug matches."
	NoCause    = "The data does not show why."
	// Settling labels the headline for an install or an update that is under way.
	Settling = "Still settling"
	// SignOff starts the last line of a report.
	SignOff = "Reported by Dejabug"
)

var (
	// decoration is what quoting and markup put before a line's first word.
	decoration = regexp.MustCompile("^(?:[\\s>*_`-]|bq\\.|\\{(?:quote|code)\\})*")
	// ownLabel starts a passage that no person would write.
	ownLabel = regexp.MustCompile(`^(?:` + Gutter + `|` + Branch + `|` + SignOff + `|No known problem (?:matches|explains)|` +
		`(?:Suggested workaround|Workaround|Next step) \((?:safe|disruptive|can lose data)\):|Later, (?:possibly )?a known |` +
		`(?:Usually a side effect|Unhealthy for now|It also affects|Also worth fixing|Declared risks of this update|In other sources|Limits of this report):|` +
		`(?:Matches|May match) the problem that this bug tracks)`)
	// headlineLabel and commonLabel start passages that a person might write too.
	headlineLabel = regexp.MustCompile(`^(?:(?:Likely duplicate|Possible duplicate|Possible regression) of|No known problem |` + Settling + `:|` +
		`(?:Known|Possibly a known) (?:issue|product bug|(?:configuration )?problem):|(?:Matches|May match) the problem that)`)
	commonLabel = regexp.MustCompile(`^(?:Cause|Possible cause|Symptom|Seen|Same error|On this tracker|Unexplained|Next step|First failure|Along with it|The cluster reports|Unexplained, and just as early|Operators affected|Effects?|Check|Also degraded|Also found|Crashing|` +
		`Suggested component|Possibly related|Could not read|Agree|If that is not it):`)
)

// Strip blanks out reports and quotations from them. Every other line keeps its number.
func Strip(text string) string {
	lines := strings.Split(text, "\n")
	all := passages(lines)
	markWholeReports(all)
	markNeighbors(slices.All(all))
	markNeighbors(slices.Backward(all))
	for _, p := range all {
		if p.own {
			clear(lines[p.from:p.to])
		}
	}
	return strings.Join(lines, "\n")
}

// A passage runs from a label or a blank line to the next, so it holds a
// sentence however that was wrapped.
type passage struct {
	from, to int
	start    string
	own      bool
	// headline is set if it may open a report.
	headline bool
}

func (p *passage) labelled() bool {
	return p.own || p.headline || commonLabel.MatchString(p.start)
}

func passages(lines []string) []*passage {
	var all []*passage
	for i, line := range lines {
		start := undecorated(line)
		p := &passage{from: i, to: i + 1, start: start}
		p.own, p.headline = ownLabel.MatchString(start), headlineLabel.MatchString(start)
		if isOwnHeadline(start, lines[i+1:]) {
			p.own, p.headline = true, true
		}
		switch last := len(all) - 1; {
		case start == "":
		case last >= 0 && all[last].to == i && !p.labelled() && isQuote(line) == isQuote(lines[i-1]):
			all[last].to++
		default:
			all = append(all, p)
		}
	}
	return all
}

func undecorated(line string) string {
	return strings.TrimSpace(line[len(decoration.FindString(line)):])
}

// isOwnHeadline tells our "Cause:" from a person's by its ending, which may have been wrapped.
func isOwnHeadline(start string, following []string) bool {
	if !strings.HasPrefix(start, "Cause:") && !strings.HasPrefix(start, "Symptom:") {
		return false
	}
	for _, line := range following[:min(len(following), 4)] {
		if line = undecorated(line); line == "" {
			break
		}
		start += " " + line
	}
	return strings.Contains(start, NoKnownBug) || strings.Contains(start, NoCause)
}

func isQuote(line string) bool { return strings.HasPrefix(line, ">") }

// markWholeReports marks all that lies between a headline and a sign-off.
func markWholeReports(all []*passage) {
	opened := -1
	for i, p := range all {
		switch {
		case p.headline:
			opened = i
		case strings.HasPrefix(p.start, SignOff) && opened >= 0:
			for _, inside := range all[opened:i] {
				inside.own = true
			}
			opened = -1
		}
	}
}

// markNeighbors marks each labelled passage that comes next after one of ours,
// looking past the single line that says where an excerpt is from.
func markNeighbors(all iter.Seq2[int, *passage]) {
	reach := 0
	for _, p := range all {
		p.own = p.own || (reach > 0 && p.labelled())
		if reach--; p.own {
			reach = 2
		} else if p.to-p.from > 1 {
			reach = 0
		}
	}
}
