// Package markup reads and writes the text of each tracker: Jira's wiki markup,
// GitHub's Markdown and Bugzilla's plain text.
//
// Reading tells a person's own words from what they quoted or pasted, and finds
// their links. Writing goes through a Doc, in which only the structure is live.
// Its text comes from strangers' bugs and archives, so none of it can open
// markup, mention anyone, link to an issue, or give a command to another bot.
// Its secrets are masked too, wherever the text came from.
package markup

import (
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// A Doc is a comment that has yet to be given a syntax.
type Doc []Block

// A Block is a paragraph, a list, or preformatted text.
type Block struct {
	kind  blockKind
	lines [][]Inline
}

type blockKind int

const (
	paragraph blockKind = iota
	list
	code
)

// Paragraph returns a block of running text.
func Paragraph(inlines ...Inline) Block { return Lines(inlines) }

// Lines returns a paragraph whose lines each start afresh.
func Lines(lines ...[]Inline) Block { return Block{paragraph, lines} }

// List returns a bulleted list.
func List(items ...[]Inline) Block { return Block{list, items} }

// Code returns a block that keeps its lines and spacing.
func Code(text string) Block {
	b := Block{kind: code}
	for line := range strings.SplitSeq(strings.Trim(Printable(redact.String(text)), "\n"), "\n") {
		b.lines = append(b.lines, []Inline{{text: line}})
	}
	return b
}

// An Inline is a piece of one line. Line breaks in its text become spaces.
type Inline struct {
	kind inlineKind
	text string
	// target is an anchor's URL, or the id of a mentioned account.
	target string
}

type inlineKind int

const (
	words inlineKind = iota
	strong
	mono
	anchor
	mention
)

// showable returns text on one line, and without its secrets.
func showable(text string) string { return flatten(redact.String(text)) }

// Words returns ordinary text.
func Words(text string) Inline { return Inline{kind: words, text: showable(text)} }

// Strong returns bold text.
func Strong(text string) Inline { return Inline{kind: strong, text: showable(text)} }

// Mono returns fixed-width text.
func Mono(text string) Inline { return Inline{kind: mono, text: showable(text)} }

// Anchor returns a link, or only its label if url is not an http or https URL.
// An empty label stands for the URL.
func Anchor(label, url string) Inline {
	if label = strings.TrimSpace(showable(label)); label == "" {
		label = showable(url)
	}
	target, ok := linkTarget(url)
	if !ok {
		return Words(label)
	}
	return Inline{kind: anchor, text: label, target: target}
}

// Mention names a user, and notifies them where the tracker can.
func Mention(u bug.User) Inline {
	name := u.Name
	if name == "" {
		name = u.ID
	}
	if !accountID.MatchString(u.ID) {
		return Words(name)
	}
	return Inline{kind: mention, text: flatten(name), target: u.ID}
}

// String returns the text that a reader sees.
func (in Inline) String() string { return in.text }

// URL returns an anchor's address, and "" for anything else.
func (in Inline) URL() string {
	if in.kind != anchor {
		return ""
	}
	return in.target
}

// IsMono reports whether the text is in fixed-width type.
func (in Inline) IsMono() bool { return in.kind == mono }

// joined merges neighbors of one kind, so that two harmless halves cannot make
// something live, and moves spaces outside the marks, where every syntax needs them.
func joined(inlines []Inline) []Inline {
	var merged, out []Inline
	for _, in := range inlines {
		merged = appendInline(merged, in)
	}
	for _, in := range merged {
		core := strings.TrimSpace(in.text)
		before, after, _ := strings.Cut(in.text, core)
		out = appendInline(out, Words(before))
		out = appendInline(out, Inline{in.kind, core, in.target})
		out = appendInline(out, Words(after))
	}
	return out
}

func appendInline(line []Inline, in Inline) []Inline {
	if in.text == "" {
		return line
	}
	if last := len(line) - 1; last >= 0 && line[last].kind == in.kind && in.target == "" {
		line[last].text += in.text
		return line
	}
	return append(line, in)
}
