package triage

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/link"
	"github.com/dejabug/dejabug/internal/values/markup"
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
	// split is set when the names say that they are parts, of which more may come.
	split bool
}

// Sources lists a bug's sources, newest first.
func Sources(f *Facts, p *config.Project) []Source {
	return newDecision(f, p, time.Time{}).sources()
}

// sources may be called only once the commands have run, since they can add one.
func (d *decision) sources() []Source {
	if d.knownSources == nil {
		d.knownSources = d.findSources()
	}
	return d.knownSources
}

func (d *decision) findSources() []Source {
	var pieces []piece
	for _, a := range d.bug.Attachments {
		if link.LikelyFile(a.Name) && !d.isSelf(a.Author) {
			src := Source{Name: a.Name, By: a.Author, Added: a.Created, Audience: a.Audience, Attachments: []bug.Attachment{a}}
			pieces = append(pieces, newPiece(src, "attachment "+a.ID))
		}
	}

	description := bug.Comment{Author: d.bug.Reporter, Created: d.bug.Created, Body: d.bug.Title + "\n\n" + d.bug.Description}
	var pastes []Source
	for i, c := range slices.Concat([]bug.Comment{description}, d.bug.Comments) {
		if i == 0 || !d.isSelf(c.Author) {
			pastes = append(pastes, pasteOf(c))
			pieces = d.appendLinks(pieces, c)
		}
	}

	all := slices.Concat(pastes, joinParts(pieces))
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b Source) int { return b.Added.Compare(a.Added) })
	return d.withinLimit(all)
}

func pasteOf(c bug.Comment) Source {
	name := "the description"
	if c.ID != "" {
		name = "the comment of " + date(c.Created)
	}
	return Source{Key: digest("paste", c.ID, string(c.Audience)), Kind: Paste, Name: name, By: c.Author, Added: c.Created, Audience: c.Audience, Text: c.Body}
}

// appendLinks adds the likely must-gathers that a comment is the first to link.
func (d *decision) appendLinks(pieces []piece, c bug.Comment) []piece {
	if !strings.Contains(c.Body, "//") {
		return pieces // Most comments have no link, and need no parsing.
	}
	for _, l := range markup.Links(d.facts.Tracker.Syntax, c.Body) {
		wanted := link.Likely(l.URL, l.Label, l.Context) || d.retriagedWith(c, l.URL)
		repeated := slices.ContainsFunc(pieces, func(p piece) bool {
			return slices.Contains(p.URLs, l.URL) && (p.Audience == bug.Open || p.Audience == c.Audience)
		})
		if wanted && !repeated && !d.isAttachmentURL(l.URL) {
			src := Source{Name: link.Name(l.URL), By: c.Author, Added: c.Created, Audience: c.Audience, URLs: []string{l.URL}}
			pieces = append(pieces, newPiece(src, l.URL))
		}
	}
	return pieces
}

// isAttachmentURL reports whether a link leads to one of the bug's own
// attachments, which is a source already, with the audience that it really has.
func (d *decision) isAttachmentURL(raw string) bool {
	u, err := url.Parse(raw)
	home, homeErr := url.Parse(d.bug.URL)
	if err != nil || homeErr != nil || !strings.EqualFold(u.Host, home.Host) || !strings.Contains(u.Path, "attachment") {
		return false
	}
	ids := append(strings.Split(u.Path, "/"), u.Query().Get("id"))
	return slices.ContainsFunc(d.bug.Attachments, func(a bug.Attachment) bool { return slices.Contains(ids, a.ID) })
}

// withinLimit keeps every paste, and the newest archives and loose files. Each
// kind has its own allowance, so that a few logs cannot crowd out a must-gather,
// and nothing crowds out the reporter's newest, which decides the verdict.
func (d *decision) withinLimit(all []Source) []Source {
	left := map[SourceKind]int{Paste: len(all), File: 2 * d.facts.ArchiveLimit, Archive: d.facts.ArchiveLimit}
	reporters := slices.IndexFunc(all, func(s Source) bool {
		return s.Kind == Archive && s.Audience == bug.Open && s.By.ID == d.bug.Reporter.ID
	})
	if reporters >= 0 {
		left[Archive]--
	}
	var kept []Source
	for i, s := range all {
		if i != reporters {
			left[s.Kind]--
		}
		if i == reporters || left[s.Kind] >= 0 {
			kept = append(kept, s)
		}
	}
	return kept
}
