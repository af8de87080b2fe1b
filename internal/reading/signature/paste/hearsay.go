package paste

import "strings"

// quotation is text in the quotes of prose, of Markdown or of a wiki. Plain
// double quotes may hold two wraps.
const quotation = "(?:\"[^\"\n\f]*(?:\n[^\"\n\f]*){0,2}\"|\\B'[^'\n\f]*'|“[^”\f]*”|`[^`\f]*`|\\{\\{[^}\f]*\\}*)"

var (
	// searched matches a pattern that someone looked for, not what they found.
	searched = newPattern(`\b(?:[ez]?grep|rg)(?: +-[\w-]+(?: \d+)?)* +(?:"[^"\n\f]*"|'[^'\n\f]*'|[^\s|]+)|` +
		`(?:\bindex=\S+|\|[=~]) ` + quotation)

	// These match the definition of an alert: in a manifest, in oc describe, and as
	// Prometheus lists it. One that is cut off ends with the text.
	ruleManifest = newPattern(`(?s)(?:- alert|\sAlert): +\w+\s+(?i:annotations:.*?(?:\sexpr: |$)|expr: )[^\f]*`)
	ruleListed   = newPattern(`(?s)"query": ?"[^"]*(?:\\"[^"]*)*",\s*"duration":.*?(?:"alerts":|$)`)

	// patch matches a diff: the lines that follow its fence or the header of a hunk.
	patch = newPattern("(?:```diff|@@ -\\d+(?:,\\d+)? \\+\\d+(?:,\\d+)? @@[^\n\f]*)(?:[\n\f][-+ @][^\n\f]*)+")

	// These match a message in the code that prints it, in a change to that, in a test,
	// and in an alert's template.
	coded = newCue(
		`(?:\b(?:fmt\.(?:Errorf|Sprintf)|errors\.(?:New|Errorf)|[kg]log\.\w+|regexp\.MustCompile|ContainSubstring|MatchError)\(|` +
			`\bstrings\.(?:Contains|HasPrefix)\([\w.()]+,|(?:\.(?:message|reason) |\w :)= )\s*` +
			"(?:\"(?:[^\"\\\\\f]|\\\\.)*\"|“[^”\f]*”|`[^`\f]*`)",
	)
	changed   = newCue(`^(?:\+\t|-\t\t).*`)
	tested    = newCue(`_test\.go:\d+: (?:expected|want)[^\f]{0,200}`)
	templated = newCue(`[^\f]{0,120}\{\{\s*\$(?:labels|value)\b[^\f]{0,120}`)

	// doubting comes before a message that is absent or supposed.
	doubting = newCue(
		`(?:\bnot|n['’]t|\bno longer) (?:\w+ly |yet )?(?:see|seen|saw|seeing|observed?|hit|encounter(?:ed)?)\b`,
		`(?:\b(?:did|do|does) ?n[o'’]t|\bno longer) (?:reproduces?|shows?|reports?|logs?|prints?|says?|gets?|find)\b`,
		`\b(?:if|in case|whether) (?:you|they|we|one|(?:an? |the )?(?:user|admin|customer)s?) (?:ever )?(?:see|get|hit|encounter)s?\b`,
	)
	// novel follows a message that was never seen until now.
	novel = newCue(`\A (?:before|until)\b`)
	// expected heads the part of a report that says what should have happened.
	expected = newCue(`\b(?:expected (?:results?|behaviou?r)|what (?:did )?you expect(?:ed)? to happen)[*_ ]*(?:[:?]|$|\f)[*_]*`)
	// expectation is the line after that heading, with any that it was wrapped into.
	expectation = lazily(`\A[ \t]*(?:[\n\f][ \t]*){0,2}[^\n\f]*(?:\n[a-z][^\n\f]*)*`)
	outcome     = newCue(`\b(?:got|actual\w*|instead|but|additional info)\b|^#`)

	// introduction is what may stand between a cue and a block of output.
	introduction = newCue(`\A(?: (?:the|this|that|these|any|following|error|message|warning|line|again|anymore|more)s?\b)*` +
		`(?::\s*|[ \t]*[\n\f]\s*(?-i:[A-Z\d]))`)
	// token is a quotation, which counts as one word, or else in the first group what
	// ends a clause: punctuation, or a word after which it is about something else.
	token = newCue(quotation, `([,;!?\f]|[.:](?:\s|$)|\b(?:and|but|because|since|as|so|when|while|why|what|how|which|`+
		`although|though|except|besides|other|than|just|only|instead|however|until|before|after)\b)`)
)

// findHearsay finds the text that is not a report of the cluster's state.
func (p *Paste) findHearsay() {
	p.hearsay = union(
		p.former, p.spans(searched), p.spans(ruleManifest), p.spans(ruleListed), p.spans(patch),
		p.cues(coded), p.cues(changed), p.cues(tested), p.cues(templated), p.proposals(), p.doubted(), p.expectations(),
	)
}

func (p *Paste) doubted() []span {
	var objects []span
	read := 0 // a cue inside an object adds nothing, and would make this quadratic
	for _, c := range p.cues(doubting) {
		if c.end < read {
			continue
		}
		object := p.object(c.end)
		if read = object.end; !novel.compiled().MatchString(p.after(max(c.end, object.end-1))) {
			objects = append(objects, object)
		}
	}
	return objects
}

func (p *Paste) expectations() []span {
	var sections []span
	for _, c := range p.cues(expected) {
		section := span{c.end, c.end + len(expectation().FindString(p.after(c.end)))}
		sections = append(sections, p.until(section, outcome.compiled()))
	}
	return sections
}

// object returns what the verb that ends at an offset is about: the block that it
// introduces, or else the rest of its clause.
func (p *Paste) object(start int) span {
	rest := p.after(start)
	if lead := introduction.compiled().FindString(rest); lead != "" {
		return span{start, p.blockEnd(start + len(lead))}
	}
	end, limit := start, p.blockEnd(start)
	for {
		at := token.compiled().FindStringSubmatchIndex(p.clean[end:limit])
		switch {
		case at == nil:
			return span{start, limit}
		case at[2] >= 0:
			return span{start, end + at[2]}
		}
		end += at[1]
	}
}

// blockEnd returns where the text at an offset ends. Unlike a passage it never
// spans an empty line, since a report of short paragraphs looks double-spaced.
func (p *Paste) blockEnd(offset int) int {
	block, _, _ := strings.Cut(p.after(offset), "\n\n")
	return min(offset+len(block), p.passageEnd(offset))
}

// after returns as much text from an offset on as a sentence may need.
func (p *Paste) after(offset int) string { return p.clean[offset:min(len(p.clean), offset+reach)] }
