package paste

var (
	// proposal heads text that asks for a change, and reports no failure.
	proposal = newCue(`(?:^|\f)\W*(?:h\d\. )?(?:RFE|feature request|user story|acceptance criteria)\b[^.:\n\f]{0,24}(?:[:\]]|$|\f)`)
	// actual heads the part of a report that says what did happen.
	actual = newCue(`\bactual (?:results?|behaviou?r)\b`)
)

// proposals returns the prose under each heading of one, up to an account of what
// happened. Commands, log entries and rows there are still reports.
func (p *Paste) proposals() []span {
	var prose []span
	for _, s := range widened(p.cues(proposal), 0, reach) {
		s = p.until(s, actual.compiled())
		for start := p.passageStart(s.start); start < min(s.end, len(p.clean)); start = p.passageEnd(start) + 1 {
			if !output().MatchString(p.after(start)) {
				prose = append(prose, span{max(start, s.start), min(p.passageEnd(start), s.end)})
			}
		}
	}
	return prose
}
