package signature

import (
	"maps"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

const (
	// followingLines is how far then looks for a stack's frames.
	followingLines = 60
	// matchesPerMessage is enough for a condition that names each failing node.
	matchesPerMessage = 20
)

// A message is text as the product wrote it, folded only when a phrase may be in it.
type message struct {
	raw, lower string
	folded     *phrase.Text
}

func newMessage(raw string) *message { return &message{raw: raw, lower: strings.ToLower(raw)} }

// matches returns the first few occurrences of the phrases. It insists on their
// literals, as the reader's prefilter does, so that the prefilter changes no result.
func (m *message) matches(limit int, ps ...pattern) []phrase.Match {
	var found []phrase.Match
	for _, p := range ps {
		if m.literal(p) == nil {
			continue
		}
		if m.folded == nil {
			m.folded = phrase.Fold(strings.ReplaceAll(m.raw, "\n", string(phrase.Break)))
		}
		for match := range p.All(m.folded) {
			if found = append(found, match); len(found) == limit {
				return found
			}
		}
	}
	return found
}

// literal returns the first of the phrases' literals that is in m, or nil.
func (m *message) literal(ps ...pattern) *string {
	for _, p := range ps {
		for i, literal := range p.Literals() {
			if strings.Contains(m.lower, literal) {
				return &p.Literals()[i]
			}
		}
	}
	return nil
}

// hasAll reports whether every phrase is in m, and adds their captures to into.
func (m *message) hasAll(ps phrases, into map[string]string) bool {
	for _, p := range ps {
		found := m.matches(1, p)
		if found == nil {
			return false
		}
		maps.Copy(into, found[0].Captures)
	}
	return true
}

// find returns the occurrences of the wording's text in m, with all captures.
// Without text, a message that passes the other tests is one occurrence.
func (w *wording) find(m *message, limit int) []phrase.Match {
	found := []phrase.Match{{}}
	if w.Text != nil {
		found = m.matches(limit, w.Text...)
	}
	shared := map[string]string{}
	if found == nil || !m.hasAll(w.With, shared) || m.matches(1, w.Unless...) != nil {
		return nil
	}
	for i := range found {
		found[i].Captures = merged(shared, found[i].Captures)
	}
	return found
}

func (w *wording) captureNames() []string {
	var names []string
	for _, p := range slices.Concat(w.Text, w.With, w.Then, w.Near) {
		names = append(names, p.Captures()...)
	}
	return names
}

// merged returns a copy of all the captures that have a value. Later ones win.
func merged(captures ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, some := range captures {
		for name, value := range some {
			if value != "" {
				all[name] = excerpt(value, 0, maxCapture)
			}
		}
	}
	return all
}
