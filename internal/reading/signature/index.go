package signature

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/signatures"
)

// Parsing every signature takes longer than most scans of text, and a source shows
// something of only a few. So a catalogue works from abstracts, and parses a signature
// once a source has shown what it looks for.
//
// The abstracts of the built-in signatures are generated into an index. One is found by
// the content of its file, so an index that is out of date costs time and changes no
// result: a file that it lacks is parsed at once, as a team's own are.

// An abstract is all that a catalogue needs of a signature that no source has called for.
type abstract struct {
	ID string
	// Sum stands for what the abstract was made from, and Stamp for the signature in an Edition.
	Sum, Stamp string

	Explains  []symptom `json:",omitempty"`
	SymptomOf []symptom `json:",omitempty"`
	Outranks  []string  `json:",omitempty"`
	Transient bool      `json:",omitempty"`
	// Alerts are those that it rests on. AnyAlert is set if it takes those that no other does.
	Alerts   globs `json:",omitempty"`
	AnyAlert bool  `json:",omitempty"`

	Plan gather.Plan
	// Words are folded. One is in every text in which the signature can be found.
	Words []string `json:",omitempty"`
}

// An entry is a signature's place in a catalogue.
type entry struct {
	abstract
	file      file
	signature func() *Signature
}

// newEntry takes a file's abstract from the index, or else parses it.
func (c *Catalogue) newEntry(f file, shared lists, index map[string]abstract) (*entry, error) {
	parsed := sync.OnceValues(func() (*Signature, error) { return parse(f, shared) })
	sum := digest(f.Data, shared.usedIn(f.Data))
	a, indexed := index[sum]
	e := &entry{abstract: a, file: f}
	if !indexed {
		s, err := parsed()
		if err != nil {
			return nil, err
		}
		e.abstract = abstract{
			ID: s.ID, Sum: sum, Stamp: s.stamp(),
			Explains: s.Explains, SymptomOf: s.SymptomOf, Outranks: s.Outranks, Transient: s.Transient,
			Alerts: s.toldAlerts(), AnyAlert: slices.ContainsFunc(s.Checks, (*check).takesAnyAlert),
			Plan: s.plan.Plan, Words: s.words(),
		}
	}
	e.signature = sync.OnceValue(func() *Signature {
		s, err := parsed()
		if err != nil {
			panic(fmt.Sprintf("the index has a signature that does not parse: %v", err))
		}
		// Loading has added what other files say of it.
		s.file, s.Explains = e.file, e.Explains
		for _, ch := range s.Checks {
			ch.alerts = c.alerts
		}
		return s
	})
	return e, nil
}

// builtInIndex returns the abstracts by their sums.
func builtInIndex() map[string]abstract {
	index := map[string]abstract{}
	for line := range bytes.Lines(signatures.Index) {
		// A line that a merge has damaged is as good as missing.
		if a := (abstract{}); json.Unmarshal(line, &a) == nil {
			index[a.Sum] = a
		}
	}
	return index
}

// Index returns what [signatures.Index] should hold: a line for each built-in signature.
func Index() ([]byte, error) {
	c := newCatalogue()
	if err := c.add(signatures.FS, builtInFolder, nil); err != nil {
		return nil, err
	}
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	for _, id := range c.IDs() {
		if err := enc.Encode(c.byID[id].abstract); err != nil {
			return nil, err
		}
	}
	return b.Bytes(), nil
}
