// Package phrase finds a product's message in text, however the text was
// wrapped, quoted or escaped on its way there.
//
// A phrase is the message as the product prints it, with placeholders for the
// parts that vary:
//
//	<node>      one word, captured as "node"
//	<#count>    digits
//	<error...>  any text, on the same passage
//	<a|b>       either wording
//
// <_>, <#> and <...> capture nothing. Case, white space, quotes, brackets and
// backslashes are ignored on both sides, so one phrase serves for a parsed
// condition, a JSON log line and a paste from a narrow terminal.
package phrase

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Phrase is a compiled pattern. It is safe for concurrent use.
type Phrase struct {
	source   string
	wordings []wording
	literals []string
}

// A wording is a phrase with each choice made. Slot i stands before literal i,
// and the last slot after the last literal. Only the outer slots may be empty.
type wording struct {
	literals []string // folded
	slots    []slot
	verbatim string
	// runs has the longest run of letters in each literal.
	runs []string
	// identifier is set for one word alone, such as a condition's reason. It must
	// stay one word: RolloutHung is not in "the rollout hung".
	identifier bool
}

type slot struct {
	shape shape
	name  string
	// apartLeft and apartRight are set where the phrase has a space or a quote
	// beside the slot. They keep `"<pod>" -n` from ending inside "my-nginx".
	apartLeft, apartRight bool
}

type shape uint8

const (
	none shape = iota
	number
	oneWord
	anyText
)

const maxWordings = 64

var (
	choice      = regexp.MustCompile(`<[^<>|]*(\|[^<>|]*)+>`)
	identifier  = regexp.MustCompile(`^\w+$`)
	placeholder = regexp.MustCompile(`<(#?)([A-Za-z_]\w*)?(\.\.\.)?>`)
)

// Compile parses a phrase.
func Compile(source string) (*Phrase, error) {
	p := &Phrase{source: source}
	for todo := []string{strings.TrimSpace(source)}; len(todo) > 0; {
		next := todo[0]
		todo = todo[1:]
		if len(todo)+len(p.wordings) >= maxWordings {
			return nil, fmt.Errorf("phrase %q has over %d wordings; use a placeholder for some choices", source, maxWordings)
		}
		if at := choice.FindStringIndex(next); at != nil {
			for option := range strings.SplitSeq(next[at[0]+1:at[1]-1], "|") {
				todo = append(todo, next[:at[0]]+option+next[at[1]:])
			}
			continue
		}
		w, err := parseWording(next)
		if err != nil {
			return nil, fmt.Errorf("phrase %q %w", source, err)
		}
		p.wordings = append(p.wordings, w)
		if !slices.Contains(p.literals, w.verbatim) {
			p.literals = append(p.literals, w.verbatim)
		}
	}
	return p, nil
}

// MustCompile is Compile for phrases in Go source.
func MustCompile(source string) *Phrase {
	p, err := Compile(source)
	if err != nil {
		panic(err)
	}
	return p
}

func parseWording(source string) (wording, error) {
	w := wording{identifier: identifier.MatchString(source)}
	var open slot
	holes := placeholder.FindAllStringSubmatch(source, -1)
	parts := placeholder.Split(source, -1)
	for i, part := range parts {
		text := Fold("x" + part + "x")
		literal := text.folded[1 : len(text.folded)-1]
		switch {
		case literal != "":
			open.apartRight = text.seams[1] != joined
			w.slots, w.literals = append(w.slots, open), append(w.literals, literal)
			w.verbatim = longest(w.verbatim, plainStretch(part))
			w.runs = append(w.runs, longestRun(part))
			open = slot{}
		case i > 0 && i < len(holes):
			return w, errors.New("has two placeholders with no word between them; use one <...>")
		}
		if i < len(holes) {
			open = parseSlot(holes[i])
			open.apartLeft = text.seams[len(text.folded)-1] != joined
		}
	}
	w.slots = append(w.slots, open)
	if len(w.literals) == 0 {
		return w, errors.New("has no words of its own")
	}
	return w, nil
}

func parseSlot(hole []string) slot {
	s := slot{shape: oneWord, name: strings.TrimPrefix(hole[2], "_")}
	if hole[1] != "" {
		s.shape = number
	} else if hole[3] != "" {
		s.shape = anyText
	}
	return s
}

// plainStretch returns the longest part of a literal that no encoder would
// escape.
func plainStretch(literal string) string {
	best := ""
	for stretch := range strings.FieldsFuncSeq(literal, func(r rune) bool {
		return r != ' ' && (r > '~' || seamOf(r) != joined)
	}) {
		best = longest(best, strings.TrimSpace(stretch))
	}
	return strings.ToLower(best)
}

func longestRun(literal string) (best string) {
	for run := range strings.FieldsFuncSeq(strings.ToLower(literal), func(r rune) bool { return r < 'a' || r > 'z' }) {
		best = longest(best, run)
	}
	return best
}

func longest(a, b string) string {
	if len(b) > len(a) {
		return b
	}
	return a
}

func (p *Phrase) String() string { return p.source }

// Captures returns the names of the phrase's placeholders.
func (p *Phrase) Captures() []string {
	var names []string
	for _, w := range p.wordings {
		for _, s := range w.slots {
			if s.name != "" && !slices.Contains(names, s.name) {
				names = append(names, s.name)
			}
		}
	}
	return names
}

// Literals returns lower-case strings of which one stands unbroken, but for its
// case, wherever the product itself printed the phrase.
func (p *Phrase) Literals() []string { return p.literals }

// Words returns strings of which one is in [Text.Folded] wherever the phrase occurs.
func (p *Phrase) Words() []string {
	words := make([]string, len(p.wordings))
	for i, w := range p.wordings {
		for _, literal := range w.literals {
			words[i] = longest(words[i], literal)
		}
	}
	return words
}

// MayBeIn spares the folding of a line that is in lower case, and was never wrapped.
func (p *Phrase) MayBeIn(line string) bool {
	lacks := func(run string) bool { return !strings.Contains(line, run) }
	return slices.ContainsFunc(p.wordings, func(w wording) bool { return !slices.ContainsFunc(w.runs, lacks) })
}
