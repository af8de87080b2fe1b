package triage

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/link"
)

// A piece is an attachment or link that may be one part of a split archive.
type piece struct {
	Source
	// whole is empty unless the piece is a part.
	whole string
	index int
}

var looseExtensions = []string{".yaml", ".yml", ".json", ".log", ".txt", ".text", ".out"}

func newPiece(src Source, identity string) piece {
	src.Key, src.Kind = digest(identity, string(src.Audience)), Archive
	plainName := !link.IsArchive(src.Name) && !link.IsGather(src.Name)
	if containsFold(looseExtensions, path.Ext(strings.TrimSuffix(src.Name, ".gz"))) || plainName && src.Attachments != nil {
		src.Kind = File
	}
	p := piece{Source: src}
	if whole, index, ok := link.Part(src.Name); ok {
		p.whole, p.index, p.Kind = whole, index, Archive
	}
	return p
}

// joinParts turns pieces into sources, with the parts of each split archive as one.
func joinParts(pieces []piece) []Source {
	type archive struct {
		name, by string
		audience bug.Audience
		linked   bool
	}
	var sources []Source
	var order []archive
	parts := map[archive][]piece{}
	for _, p := range pieces {
		if p.whole == "" {
			sources = append(sources, p.Source)
			continue
		}
		a := archive{p.whole, p.By.ID, p.Audience, p.URLs != nil}
		if parts[a] == nil {
			order = append(order, a)
		}
		// A part that is uploaded again replaces the first try.
		parts[a] = append(slices.DeleteFunc(parts[a], func(old piece) bool { return old.index == p.index }), p)
	}
	for _, a := range order {
		sources = append(sources, join(parts[a]))
	}
	return sources
}

func join(parts []piece) Source {
	newest := parts[len(parts)-1]
	src := Source{Kind: Archive, Name: newest.whole, By: newest.By, Added: newest.Added, Audience: newest.Audience, split: true}
	slices.SortFunc(parts, func(a, b piece) int { return cmp.Compare(a.index, b.index) })
	for _, p := range parts {
		src.Key = digest(src.Key, p.Key)
		src.URLs = append(src.URLs, p.URLs...)
		src.Attachments = append(src.Attachments, p.Attachments...)
	}
	return src
}
