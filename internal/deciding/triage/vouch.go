package triage

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// The bot's download credentials reach files that a passer-by may not see. So it
// signs in only for a link that the team stands behind, by posting it or by
// vouching for it. This file finds who stands behind each.

// posters returns the people who gave all of a source's links in their own words,
// to the source's own audience. Quoting a link is not posting it.
func (d *decision) posters(src Source) []bug.User {
	var posters []bug.User
	for _, c := range d.texts() {
		mine := c.ID != "" || !d.bug.Reworded
		if mine && c.Audience == src.Audience && !slices.Contains(posters, c.Author) && d.gives(c, src.URLs[0]) {
			posters = append(posters, c.Author)
		}
	}
	// The parts of a split archive are all one person's.
	return slices.DeleteFunc(posters, func(u bug.User) bool { return len(src.URLs) > 1 && u.ID != src.By.ID })
}

// gives reports whether a comment has a link outside any quotation.
func (d *decision) gives(c bug.Comment, url string) bool {
	if d.parsed(c).Links == nil {
		return false
	}
	prose := markup.Prose(d.facts.Tracker.Syntax, c.Body)
	return slices.ContainsFunc(markup.Links(bug.Plain, prose), func(l markup.Link) bool { return l.URL == url })
}

// vouch notes the links that a team member's /retriage approves: those that were on
// the bug when it was typed. One in a restricted comment approves nothing for others.
func (d *decision) vouch(command bug.Comment) {
	for _, src := range (sourceFinder{d}).findSources() {
		sameReaders := command.Audience == bug.Open || command.Audience == src.Audience
		if src.URLs != nil && sameReaders && !src.Vouched && src.written.Before(command.Created.Add(time.Second)) {
			d.record.Vouched = append(d.record.Vouched, src.Key)
		}
	}
	d.record.Vouched = d.record.Vouched[max(0, len(d.record.Vouched)-maxRemembered):]
}

// trust says whether the reporter or one of the team gave a source. Several people
// can post one link.
func (d *decision) trust(src Source) Permission {
	givers := slices.Concat([]bug.User{src.By}, src.Posters)
	if slices.ContainsFunc(givers, func(u bug.User) bool { return u.ID == d.bug.Reporter.ID }) {
		return Allowed
	}
	hasPermission := func(p Permission) bool {
		return slices.ContainsFunc(givers, func(u bug.User) bool { return u.ID != "" && d.permission(u) == p })
	}
	switch {
	case hasPermission(Allowed):
		return Allowed
	case !hasPermission(Unknown):
		return Denied
	case d.now.Sub(src.Added) < permissionWait:
		d.revisit(time.Minute)
	}
	return Unknown
}
