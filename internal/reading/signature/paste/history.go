package paste

import (
	"slices"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

var (
	changedFrom = phrase.MustCompile("changed from")
	// The machine-config daemon and the DNS operator log an old state before the new one.
	oldReason = newPattern(`Transitioned from degraded/unreconcilable reason [^\f]*?(?:\s-\n?>|\f|$)`)
	oldStatus = newPattern(`status: old: [^\f]*?(?:,\s+new:|\f|$)`)
	quoted    = lazily(`^[\s\\]*["'“”&]`)
	// changedTo is the seam between an event's old message and its new one.
	changedTo = lazily(`["'“”;]\s*t\s*o[\s\\]*["'“”&]`)

	// entry matches the start of a line of an operator's log, or any event of one or of CI's monitor.
	entry = lazily(`^\s*[IWEF]\d{4} \d\d:|changed\s+from|\scondition/|status: old:`)

	// ending says that some trouble ended with no help.
	ending = newCue(
		`\b(?:it|they|and|then|later) (?:went|goes|became|becomes|came back|comes back|turned|returned to) (?:back to )?(?:ready|available|healthy)\b`,
		`\b(?:logged|printed|appeared|happened|seen|saw) (?:this |it )?(?:(?:exactly|only|just) )?once\b`,
	)
	// lasting says that trouble goes on, whatever else ended.
	lasting = newCue(`\b(?:keeps?|kept|still|stuck|hung|stay(?:s|ed)?|remain(?:s|ed)?|persist\w*|repeat\w*|flap\w*|did not|didn['’]t)\b`)
)

// findFormer finds the old messages in events that report a change.
func (p *Paste) findFormer() {
	for m := range changedFrom.All(p.text) {
		rest := span{m.End, min(p.passageEnd(m.End), m.End+16*reach)}
		if quoted().MatchString(p.clean[rest.start:rest.end]) && !covers(p.former, m.End) {
			p.former = append(p.former, p.until(rest, changedTo()))
		}
	}
	p.former = union(p.former, p.spans(oldReason), p.spans(oldStatus))
}

// A recovery is that of a type of condition, on one node or operator or on any.
type recovery struct{ condition, subject string }

func (p *Paste) findRecoveries() {
	p.recovered = map[recovery]int{}
	note := func(offset int) {
		conditions := p.Conditions(offset)
		if !Healthy(conditions) || !p.logged(offset) {
			return
		}
		start := p.passageStart(offset)
		for _, subject := range []string{"", p.originOf(start).subject} {
			key := recovery{conditions[0].Type, subject}
			if last, ok := p.recovered[key]; !ok || start > last && !p.originOf(start).olderThan(p.originOf(last)) {
				p.recovered[key] = start
			}
		}
	}
	for _, r := range p.records {
		note(r.start)
	}
	for _, c := range p.claims {
		note(min(c.stated, c.end-1))
	}
}

func (p *Paste) logged(offset int) bool {
	return slices.ContainsFunc([]int{p.passageStart(offset), p.lines[p.Line(offset)-1]}, func(start int) bool {
		return entry().MatchString(p.clean[start:min(offset, start+reach)])
	})
}

// Cleared returns a test for the occurrences of a phrase that are history. They
// are in a log or an event, and a later one shows that the message went away, or
// that its condition became healthy.
func (p *Paste) Cleared(ph *phrase.Phrase) func(phrase.Match) bool {
	p.study()
	last := -1
	for m := range ph.All(p.text) {
		last = max(last, m.Start)
	}
	gone := covers(p.former, last)
	return func(m phrase.Match) bool {
		if !p.logged(m.Start) {
			return false
		}
		endsIt := func(offset int) bool { return p.Follows(offset, m.Start) && p.SameOutput(offset, m.Start) }
		return gone && endsIt(last) || slices.ContainsFunc(p.Conditions(m.Start), func(c Condition) bool {
			return endsIt(p.recovered[recovery{c.Type, p.originOf(m.Start).subject}])
		})
	}
}

// remark is how far from a message the reporter's remark on it may be.
const remark = 600

// SaidToHaveEnded reports whether the reporter says that the trouble around m ended
// by itself, and nothing nearby says that it lasts or comes back.
func (p *Paste) SaidToHaveEnded(m phrase.Match) bool {
	p.study()
	return covers(p.ended, m.Start) && !covers(p.lasts, m.Start)
}

func (p *Paste) findRemarks() {
	remarks := slices.DeleteFunc(p.cues(ending), func(s span) bool {
		return output().MatchString(p.after(p.lines[p.Line(s.start)-1]))
	})
	if p.ended = widened(remarks, remark, remark); p.ended != nil {
		p.lasts = widened(p.cues(lasting), remark, remark)
	}
}
