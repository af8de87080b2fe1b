package paste

var (
	// proposal heads text that asks for a change, and reports no failure.
	proposal = newCue(`(?:^|\f)\W*(?:h\d\. )?(?:RFE|feature request|user story|acceptance criteria)\b[^.:\n\f]{0,24}(?:[:\]]|$|\f)`)
	// closing is the line by which the description of a change names the report that it answers.
	closing = newCue(`(?:^|\f)(?:closes|fixes|resolves) #\d+[ .]*(?:$|\f)`)
	// actual heads the part of a report that says what did happen.
	actual = newCue(`\bactual (?:results?|behaviou?r)\b`)
)

// proposals returns the prose under each heading of one, up to an account of what
// happened. Commands, log entries and rows there are still reports. In the description
// of a change nothing is: its output is an example, or a failure that has its report.
func (p *Paste) proposals() []span {
	if len(p.cues(closing)) > 0 {
		return []span{{0, len(p.clean)}}
	}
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
