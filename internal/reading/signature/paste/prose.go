package paste

import (
	"slices"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

var (
	identifier = lazily(`^[A-Z][a-z]*(?:_?[A-Z][a-z]*)+[a-z]$`)
	// wordBefore is a lower-case word and one space, as in a sentence and not in a table.
	wordBefore = lazily("(?:^|[\\s(])([a-z]+)[ \n][\"'“‘`*{]*$")
	// introducers are the words after which the product, or a reporter, states a reason.
	introducers = []string{"with", "because", "of", "reason", "error", "to", "by", "get", "got", "getting", "shows", "says", "reports"}
)

// OnlyNames reports whether m is a reason, such as RolloutHung, that a sentence
// talks about without saying that a cluster gave it.
func (p *Paste) OnlyNames(m phrase.Match) bool {
	if !identifier().MatchString(unwrap(p.clean[m.Start:m.End])) {
		return false
	}
	if m.End < len(p.clean) && (p.clean[m.End] == ':' || p.clean[m.End] == '=') {
		return false // a message or a status follows
	}
	before := wordBefore().FindStringSubmatch(p.clean[max(0, m.Start-32):m.Start])
	return before != nil && !slices.Contains(introducers, before[1])
}
