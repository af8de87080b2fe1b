package paste

var (
	// proposal heads text that asks for a change or describes one, and reports no failure.
	proposal = newCue(
		`(?:^|\f)\W*(?:h\d\. )?(?:RFE|(?:feature|enhancement|docs?|documentation) request|user story|release notes?(?: text)?|doc text|`+
			`acceptance criteria|test plan)\b[^.:\n\f]{0,24}(?:[:\]]|$|\f)`,
		`\bas an? (?:[\w-]+ ){0,3}[\w-]+,? I(?: want| would like|['’]d like)\b`,
	)
	// actual heads the part of a report that says what did happen.
	actual = newCue(`\bactual (?:results?|behaviou?r)\b`)
	// disclaimer says of the messages around it that no cluster prints them now.
	disclaimer = newCue(
		`\b(?:have|has)(?: ?n[o'’]t| never) (?:yet |actually )?(?:hit|seen|met|run into) (?:it|this|that)(?: (?:one|error|problem|bug|issue))?`+
			`(?: (?:yet|ourselves|myself|here|on any)\b|\.)`,
		`\bno (?:\w+ )?clusters? (?:is|are|was|were) affected\b|\bnothing is installed yet\b`,
		`\b(?:see|saw|have|get) nothing (?:like (?:that|this|it)|of the (?:kind|sort))\b`,
		`\b(?:that|this|it) no longer (?:happens|occurs|reproduces)\b|\b(?:mov(?:e|ed|ing)|mark(?:ed|ing)?)(?: \w+){0,2} (?:to|as) verified\b`,
		`\bhypothetical|\bwith this (?:release|fix), the\b|(?:^|[\f.]\s*)(?-i:Suppose|Imagine) (?:you|we|that|an?|the)\b`,
	)
	// retracted takes back a disclaimer.
	retracted = newCue(`\A(?: other\b|[^.\f]*\b(?:but|again)\b)`)
	// unproposed is a question, or the empty field of a form.
	unproposed = newCue(`\A(?: to (?:know|understand)\b|[ \t]*(?:-+|none|n/a|if docs needed.*)$|\s*description\b)`)
)

// discussion returns the prose of a proposal, or around a disclaimer. Commands,
// log entries and rows there are still reports.
func (p *Paste) discussion() []span {
	var prose []span
	for _, s := range union(p.proposals(), widened(p.cues(disclaimer, retracted), remark, remark)) {
		for start := p.passageStart(max(0, s.start)); start < min(s.end, len(p.clean)); start = p.passageEnd(start) + 1 {
			if !output.MatchString(p.after(start)) {
				prose = append(prose, span{max(start, s.start), min(p.passageEnd(start), s.end)})
			}
		}
	}
	return prose
}

// proposals returns the text under each heading of one, up to an account of what happened.
func (p *Paste) proposals() []span {
	sections := widened(p.cues(proposal, unproposed), 0, reach)
	for i, s := range sections {
		sections[i] = p.until(s, actual())
	}
	return sections
}
