package signature

import (
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
)

// words returns folded strings of which one is in every text that says anything of s.
func (s *Signature) words() []string {
	var sought phrases
	for _, c := range s.Checks {
		sought = append(sought, c.soughtInText()...)
	}
	for _, rule := range s.Pasted {
		sought = append(sought, rule.Text...)
	}
	var words []string
	for _, p := range sought {
		words = append(words, p.Words()...)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// A wordIndex finds, in one pass over a text, the signatures that are worth reading it for.
type wordIndex struct {
	words  *literal.Set
	owners []*entry
}

func newWordIndex(entries []*entry) wordIndex {
	var words []string
	var owners []*entry
	for _, e := range entries {
		words = append(words, e.Words...)
		owners = append(owners, slices.Repeat([]*entry{e}, len(e.Words))...)
	}
	return wordIndex{literal.New(words), owners}
}

// noteWords marks the signatures that have one of their words in a text.
func (e *Evaluation) noteWords(d *document) {
	x := e.catalogue.words()
	for _, m := range x.words.Append(nil, []byte(d.Folded())) {
		e.shown[x.owners[m.Index]] = true
	}
}
