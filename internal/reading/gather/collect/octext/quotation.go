package octext

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A quotation is the part of a line that its writer sets off as a program's words: as
// code, between quotes, or after a colon. One with the shape of an error is an excerpt
// like any other. Where a text has none such, one that merely tells of trouble is the best
// that there is, and so is a line of a code block.

type quotation struct {
	// before is the writer's own words.
	before, text string
}

var (
	// delimited fits a code span of Markdown or of Jira, and a few words between quotes. What is called an error may hold more quotes.
	delimited = lazily("`([^`]+)`|\\{\\{(.+?)\\}\\}|(?:the|this) error:? \"(.+)\"|(?:^|[\\s(])\"([^\"\\s]+(?: [^\"\\s]+){2,})\"(?:$|[\\s.,;)])")
	// logged fits the header of a log's line within a sentence, with the quote that opens it.
	logged = lazily(`\s(["']?)(?:[\w.-]+\[\d+\]: )?([EF]\d{4} \d\d:\d\d:\d\d\.\d+ .*)`)
	// opening fits a capital within a sentence, which opens a quotation that has no marks.
	opening = lazily(`[a-z\]] ((?:Could not|Unable to|Failed to|Error) .*)`)
	// remark fits a person's words before a colon.
	remark = lazily(`^((?:[A-Za-z][a-z'-]*,? |[A-Z]+ |[\d.]+,? )+[A-Za-z']+): +(\S.*)`)
	// afterLabel fits what follows the word "error" or the type of a condition, within any line.
	afterLabel = lazily(`^(.*?(?:\b(?i:error|because|with|logs?|message)|Degraded|Available|Progressing))(?::| -) (\S.*?)(?:\. [A-Z].*|  .*|[.)]?)$`)
	// reported fits an error that follows a verb of saying, with no mark at all.
	reported = lazily(`^(.* (?:reports|throws|gives|returns|says|logs)) ((?:error [a-z]+ing|unable to|failed to|could not) .*)`)
	// errorTitle fits a title that is an error, after any tags.
	errorTitle = lazily(`^(?:\[[^\]]*\]:? *)*(Error [a-z]+ing .*)`)
	// announces fits a person's words that say that an error comes next.
	announces  = lazily(`(?i)\b(?:errors?|fails?|failed|failing|says|reports|message|showing|result)\b[\w ,]{0,24}(?::| -)$`)
	callsError = lazily(`(?i)\b(?:errors?|(?:fails|failed|failing|dies|crashes) with)\b[\w ]{0,16}\W*$`)
	personal   = lazily(`(?i)\b(?:i|we|my|our|it|this)\b`)
	// troubled fits what a program says of a failure without calling it one.
	troubled = lazily(`(?i)\b(?:erro|fatal|does(?:n't| not)|has no|no \w+ (?:named|found|defined)|timed out|` +
		`not (?:\w+ )?(?:found|ready|available|configured|defined|owned|admitted|allowed|permitted|supported|recognized)|` +
		`un(?:authorized|available|expected|reachable|recognized|supported)|forbidden|missing|back-off|servfail|unbound variable)\b|` +
		`\w(?:Error|Exception): |\b[45]\d\d [A-Z][a-z]`)
	infoHeader = lazily(`\bI\d{4} \d\d:|level=(?:info|debug)|^\W*(?:INFO|DEBUG?|TRACE)\b`)
	// unspoken fits what a code block has besides a program's words: commands, comments, settings and code.
	unspoken = lazily(`^(?:[$#%+]|//|\[\S+@|\S+@\S+[$#]|\S+ ?=|(?:- )?[\w./-]+: \S*$)|[{;]$`)
)

// delimitedIn returns the quotations that have a mark at each end.
func delimitedIn(text string) (all []quotation) {
	const most = 16 // each is judged by all the words before it
	for _, at := range delimited().FindAllStringSubmatchIndex(text, most) {
		group := slices.IndexFunc(at[2:], func(i int) bool { return i >= 0 }) + 2
		all = append(all, quotation{text[:at[0]], strings.TrimSpace(text[at[group]:at[group+1]])})
	}
	return all
}

// cutError parts a line into a person's words and the error that they introduce, if it has one.
func cutError(text string, isTitle bool) (q quotation, found bool) {
	const shortest = 20
	isProse := (line{text: text}).isProse()
	for _, q := range delimitedIn(text) {
		// A program quotes too, as a pool does its node.
		isPersons := text[len(q.before)] == '`' || text[len(q.before)] == '{' || personal().MatchString(q.before)
		if len(q.text) >= shortest && isPersons && (isError(q.text) || opensAsError(q.text)) {
			return q, true
		}
	}
	if at := controller().FindStringIndex(text); at != nil && !levelled().MatchString(text) {
		return quotation{text[:at[0]], text[at[0]:]}, true
	}
	if m := logged().FindStringSubmatchIndex(text); m != nil && isProse {
		return quotation{text[:m[0]], strings.TrimSuffix(text[m[4]:], text[m[2]:m[3]])}, true
	}
	if m := opening().FindStringSubmatchIndex(text); m != nil && (isProse || isTitle) && opensAsError(text[m[2]:]) {
		return quotation{text[:m[2]-1], text[m[2]:]}, true
	}
	if m := remark().FindStringSubmatch(text); m != nil && isProse {
		return quotation{m[1], m[2]}, isError(m[2]) || opensAsError(m[2])
	}
	if m := afterLabel().FindStringSubmatch(text); m != nil && isError(text) {
		if isProse && personal().MatchString(m[1]) || isTitle && strings.Contains(m[1], " (") {
			return quotation{m[1], m[2]}, true
		}
	}
	for _, mark := range []string{" : ", " - "} {
		if before, rest, _ := strings.Cut(text, mark); isTitle && failure().MatchString(rest) && !strings.Contains(before, ":") {
			return quotation{before, rest}, true
		}
	}
	return quotation{"", text}, isError(text)
}

// opensAsError reports whether some text says what failed, and then why. A person may write so too.
func opensAsError(text string) bool {
	what, why, _ := strings.Cut(text, ": ")
	return strings.Contains(what, " ") && strings.Contains(why, " ") && failure().MatchString(what)
}

// addBestQuotation makes an excerpt of the first quotation that tells most of trouble.
// One in the title comes last, since it is often cut short.
func (x *excerpter) addBestQuotation(lines []line) {
	var best struct {
		quotation
		at     line
		weight int
	}
	for _, l := range lines {
		for _, q := range x.quotations(l) {
			if w := x.troubleIn(q, l); w > 0 && (w > best.weight || w == best.weight && x.isTitle(best.at)) && x.isReport(l.quote(q.text)) {
				best.quotation, best.at, best.weight = q, l, w
			}
		}
	}
	if best.weight > 0 {
		x.add(best.at, best.before, best.at.quote(best.text))
	}
}

// quotations returns whatever a line may quote, however little that looks like an error.
func (x *excerpter) quotations(l line) []quotation {
	if l.isFence() || isPrompt(l) || beside().MatchString(l.text) || l.fenced && unspoken().MatchString(l.text) {
		return nil
	}
	if m := conditionField().FindStringSubmatch(l.text); m != nil {
		if x.hasConditions {
			return nil // they have said whether they are well
		}
		return []quotation{{"", unquoted(m[2])}}
	}
	if infoHeader().MatchString(l.text) && !isError(l.text) {
		return nil
	}
	isPersons := l.isProse() && personal().MatchString(l.text)
	isSetOff := l.fenced || x.isAnnounced(l) || opensAsError(l.text)
	if isSetOff && !isPersons && !strings.HasPrefix(l.text, "`") {
		return []quotation{{"", l.text}}
	}
	all := delimitedIn(l.text)
	if m := errorTitle().FindStringSubmatch(l.text); m != nil && x.isTitle(l) {
		all = append(all, quotation{"", m[1]})
	}
	for _, pattern := range []*regexp.Regexp{afterLabel(), reported()} {
		if m := pattern.FindStringSubmatch(l.text); m != nil && !personal().MatchString(m[2]) {
			all = append(all, quotation{m[1], m[2]})
		}
	}
	return all
}

func (x *excerpter) isTitle(l line) bool { return l.Line == x.all[0].Line }

// isAnnounced reports whether the line before one says that an error follows.
func (x *excerpter) isAnnounced(l line) bool {
	i := x.index(l.Line)
	return i > 0 && announces().MatchString(x.all[i-1].text)
}

// troubleIn weighs how surely a quotation tells of a failure: by its words, and by what its writer calls it.
func (x *excerpter) troubleIn(q quotation, l line) (weight int) {
	const fewestWords = 3
	if len(strings.Fields(q.text)) < fewestWords || strings.HasSuffix(q.text, ":") || beside().MatchString(q.text) {
		return 0
	}
	before, i := q.before, x.index(l.Line)
	if q.text == l.text && i > 1 && i+1 < len(x.all) && x.all[i-1].isFence() && x.all[i+1].isFence() {
		before = x.all[i-2].text // the line is a block of its own
	}
	for _, sign := range []bool{
		isError(q.text), failing().MatchString(q.text), troubled().MatchString(q.text), callsError().MatchString(before),
	} {
		if sign {
			weight++
		}
	}
	return weight
}

// hasError reports whether a section already tells of a failure in a program's words.
func hasError(s section) bool {
	l, ok := s.(*log)
	return ok && (len(l.Errors) > 0 || l.Fatal != cluster.Quote{})
}
