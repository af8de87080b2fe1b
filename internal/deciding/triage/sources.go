package triage

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// A SourceKind says what a source appears to be, before it is read.
type SourceKind int

// The kinds of source.
const (
	Paste   SourceKind = iota // a description or a comment
	File                      // a log, or the output of oc get
	Archive                   // anything that may be a must-gather
)

// A Source is something on a bug that may hold evidence.
type Source struct {
	// Key is stable, and safe to log. It covers the audience, so that nothing read
	// for one audience is ever found for another.
	Key      string
	Kind     SourceKind
	Name     string
	By       bug.User
	Added    time.Time
	Audience bug.Audience

	// One of these holds the content. Several are the parts of a split archive.
	Text        string
	URLs        []string
	Attachments []bug.Attachment
	// Parts are their names, in order, if those say that they are parts. More may come.
	Parts []string

	// Posters are the people who gave the link in their own words, and Vouched is
	// whether a team member's /retriage approved it.
	Posters []bug.User
	Vouched bool
	// written is when the text that it is, or that holds its link, last changed.
	written time.Time
}

// FirstName is the name of the file with which the content starts.
func (s Source) FirstName() string {
	if s.isSplit() {
		return s.Parts[0]
	}
	return s.Name
}

func (s Source) isSplit() bool { return len(s.Parts) > 0 }

// Sources lists a bug's sources, newest first.
func Sources(f *Facts, p *config.Project) []Source {
	return newDecision(f, p, time.Time{}).sources()
}

// sources may be called only once the commands have run, since they can add one.
func (d *decision) sources() []Source {
	if d.knownSources == nil {
		d.knownSources = sourceFinder{d}.findSources()
	}
	return d.knownSources
}

// isGather reports whether a source is, or was meant as, a must-gather. An
// attached zip of screenshots is neither.
func (d *decision) isGather(src Source) bool {
	if src.Kind != Archive {
		return false
	}
	failure := d.scan(src).whyUnusable()
	return failure == nil || failure.Cause != finding.NotArchive || src.URLs != nil || link.IsGather(src.Name)
}

// sourceFinder lists what a bug's attachments, links and comments hold.
type sourceFinder struct{ *decision }

func (sf sourceFinder) findSources() []Source {
	var candidates []candidate
	for _, a := range sf.bug.Attachments {
		if link.LikelyFile(a.Name) && !sf.isSelf(a.Author) {
			src := Source{Name: a.Name, By: a.Author, Added: a.Created, Audience: a.Audience, Attachments: []bug.Attachment{a}}
			candidates = append(candidates, newCandidate(src, "attachment "+a.ID))
		}
	}

	var pastes []Source
	for _, c := range sf.texts() {
		pastes = append(pastes, pasteOf(c))
		candidates = sf.appendLinks(candidates, c)
	}

	all := slices.Concat(pastes, joinParts(candidates))
	for i, src := range all {
		if src.URLs != nil {
			all[i].Posters, all[i].Vouched = sf.posters(src), slices.Contains(sf.record.Vouched, src.Key)
		}
	}
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b Source) int { return b.Added.Compare(a.Added) })
	return all
}

// texts returns the description, as a comment with no ID, and the comments of others.
func (d *decision) texts() []bug.Comment {
	description := bug.Comment{Author: d.bug.Reporter, Created: d.bug.Created, Body: d.bug.Title + "\n\n" + d.bug.Description}
	others := slices.DeleteFunc(slices.Clone(d.bug.Comments), func(c bug.Comment) bool { return d.isSelf(c.Author) })
	return slices.Insert(others, 0, description)
}

func pasteOf(c bug.Comment) Source {
	name := descriptionName
	if c.ID != "" {
		name = "the comment of " + date(c.Created)
	}
	return Source{
		Key: digest("paste", c.ID, string(c.Audience)), Kind: Paste, Name: name, Text: c.Body,
		By: c.Author, Added: c.Created, Audience: c.Audience, written: cmp.Or(c.Edited, c.Created),
	}
}

const descriptionName = "the description"

func (s Source) isDescription() bool { return s.Kind == Paste && s.Name == descriptionName }

// appendLinks adds the likely must-gathers that a comment is the first to link.
func (sf sourceFinder) appendLinks(candidates []candidate, c bug.Comment) []candidate {
	for _, l := range sf.parsed(c).Links {
		wanted := l.Likely || sf.retriagedWith(c, l.URL)
		repeated := slices.ContainsFunc(candidates, func(p candidate) bool {
			return slices.Contains(p.URLs, l.URL) && (p.Audience == bug.Open || p.Audience == c.Audience)
		})
		if wanted && !repeated && !sf.isAttachmentURL(l.URL) {
			src := Source{Name: link.Name(l.URL), By: c.Author, Added: c.Created, Audience: c.Audience, URLs: []string{l.URL}}
			src.written = cmp.Or(c.Edited, c.Created)
			candidates = append(candidates, newCandidate(src, l.URL))
		}
	}
	return candidates
}

// retriagedWith reports whether a comment gave a URL to a /retriage that ran.
func (sf sourceFinder) retriagedWith(c bug.Comment, url string) bool {
	ran := sf.record.ran(call{Command: Command{Name: "retriage"}, argument: url, comment: c})
	return ran != nil && ran.Done
}

// isAttachmentURL reports whether a link leads to one of the bug's own
// attachments, which is a source already, with the audience that it really has.
func (sf sourceFinder) isAttachmentURL(raw string) bool {
	u, err := url.Parse(raw)
	home, homeErr := url.Parse(sf.bug.URL)
	if err != nil || homeErr != nil || !bug.SameHost(u.Host, home.Host) || !strings.Contains(u.Path, "attachment") {
		return false
	}
	ids := append(strings.Split(u.Path, "/"), u.Query().Get("id"))
	return slices.ContainsFunc(sf.bug.Attachments, func(a bug.Attachment) bool { return slices.Contains(ids, a.ID) })
}

// A candidate is an attachment or link that may be one part of a split archive.
type candidate struct {
	Source
	// joinParts sets these for a part.
	whole string
	index int
}

var looseExtensions = []string{".yaml", ".yml", ".json", ".log", ".txt", ".text", ".out"}

func newCandidate(src Source, identity string) candidate {
	src.Key, src.Kind = digest(identity, string(src.Audience)), Archive
	plainName := !link.IsArchive(src.Name) && !link.IsGather(src.Name)
	if containsFold(looseExtensions, path.Ext(strings.TrimSuffix(src.Name, ".gz"))) || plainName && src.Attachments != nil {
		src.Kind = File
	}
	return candidate{Source: src}
}

// joinParts turns candidates into sources, with the parts of each split archive as one.
func joinParts(candidates []candidate) []Source {
	type origin struct {
		by       string
		audience bug.Audience
		linked   bool
	}
	type archive struct {
		name string
		origin
	}
	originOf := func(c candidate) origin { return origin{c.By.ID, c.Audience, c.URLs != nil} }
	names := map[origin][]string{}
	for _, c := range candidates {
		names[originOf(c)] = append(names[originOf(c)], c.Name)
	}
	var sources []Source
	var order []archive
	parts := map[archive][]candidate{}
	for _, p := range candidates {
		if p.whole, p.index, _ = link.PartAmong(p.Name, names[originOf(p)]); p.whole == "" {
			sources = append(sources, p.Source)
			continue
		}
		a := archive{p.whole, originOf(p)}
		if parts[a] == nil {
			order = append(order, a)
		}
		// A part that is uploaded again replaces the first try.
		parts[a] = append(slices.DeleteFunc(parts[a], func(old candidate) bool { return old.index == p.index }), p)
	}
	for _, a := range order {
		sources = append(sources, join(parts[a]))
	}
	return sources
}

func join(parts []candidate) Source {
	newest := parts[len(parts)-1]
	src := Source{Kind: Archive, Name: newest.whole, By: newest.By, Added: newest.Added, Audience: newest.Audience}
	slices.SortFunc(parts, func(a, b candidate) int { return cmp.Compare(a.index, b.index) })
	for _, p := range parts {
		src.Key = digest(src.Key, p.Key)
		src.Parts = append(src.Parts, p.Name)
		src.URLs = append(src.URLs, p.URLs...)
		if p.written.After(src.written) {
			src.written = p.written
		}
		src.Attachments = append(src.Attachments, p.Attachments...)
	}
	return src
}
