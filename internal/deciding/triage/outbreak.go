package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// outbreakFeature keeps one comment on a group's original that says how far its failure
// has spread. The comment's marker holds its count and a digest of its text, so the
// record needs only to know that it was posted.
type outbreakFeature struct{ grouper }

const (
	outbreakPrefix = "outbreak/"
	// outbreakKeys is how many bugs the comment names.
	outbreakKeys = 20
)

// led returns the largest group whose outbreak this bug is told of, or nil. That of other
// readers does not count: the comment would tell of its bugs.
func (g grouper) led() *group.Group {
	var largest *group.Group
	for _, key := range g.ledKeys() {
		known := g.group(key)
		if known != nil && strings.EqualFold(known.OutbreakOn(), g.bug.Key) && known.Key == g.keyOf(known.Print) &&
			(largest == nil || known.Clusters > largest.Clusters) {
			largest = known
		}
	}
	return largest
}

// widest returns the group that the bug leads, or else its own for its likeliest failure, or nil.
func (g grouper) widest() *group.Group {
	if led, seen := g.led(), g.record.Outcome.Sightings; led != nil || len(seen) == 0 {
		return led
	}
	return g.group(g.keyOf(g.record.Outcome.Sightings[0].Print))
}

func (g grouper) ledKeys() []string {
	var keys []string
	for _, r := range g.requests(Lead) {
		keys = append(keys, r.Group)
	}
	return keys
}

func (o outbreakFeature) keepOutbreak() {
	o.batch = outbreakPrefix
	existing := last(o.bug.Comments, func(c bug.Comment) bool {
		return o.isSelf(c.Author) && strings.HasPrefix(c.Marker, outbreakPrefix)
	})
	known, clusters := o.led(), 0
	if known == nil && existing != nil && o.facts.Tracker.EditComments && o.bug.Closed && o.bug.DuplicateOf == "" {
		known = o.widest() // what it was an outbreak of stays true once it is fixed
	}
	text := plainText("Dejabug no longer counts an outbreak on this bug.")
	if known != nil && known.Outbreak {
		clusters, text = known.Clusters, o.outbreakText(known)
	}
	body := o.render(text)
	marker := fmt.Sprintf("%s%d-%s", outbreakPrefix, clusters, digest(body)[:verdictLength])
	why := fmt.Sprintf("%d clusters have this bug's failure", clusters)

	switch {
	case existing != nil && o.facts.Tracker.EditComments:
		if existing.Marker != marker {
			draft := bug.Draft{Marker: marker, Body: body, Audience: existing.Audience}
			o.act(Action{Op: EditComment, Key: marker, Value: existing.ID, Comment: draft, Why: why})
		}
	case clusters == 0 || o.record.Muted || known.Split() || !known.News:
	case slices.ContainsFunc(known.Keys, o.isHidden): // the tally will follow
	case existing == nil && o.record.Outbreak: // someone deleted it
	case existing == nil || clusters >= 2*clustersIn(existing.Marker):
		o.record.Outbreak = o.say(marker, bug.Open, text, why)
	}
}

func (o outbreakFeature) isHidden(key string) bool {
	s := o.otherBug(key)
	return s == nil || !o.mayName(s)
}

func clustersIn(marker string) (clusters int) {
	_, _ = fmt.Sscanf(marker, outbreakPrefix+"%d-", &clusters) // the bot wrote it
	return clusters
}

func (o outbreakFeature) outbreakText(g *group.Group) markup.Doc {
	failure := markup.Doc{markup.Code(g.Print)}
	if g.Signature {
		failure = markup.Doc{markup.Paragraph(markup.Words("They match the signature "), markup.Mono(g.Print), markup.Words("."))}
	}
	var facts [][]markup.Inline
	fact := func(label string, more ...markup.Inline) {
		facts = append(facts, append([]markup.Inline{markup.Strong(label + ":"), markup.Words(" ")}, more...))
	}
	for _, c := range []struct {
		label  string
		counts []group.Count
	}{{"Versions", g.Versions}, {"Updates", g.Updates}, {"Platforms", g.Platforms}} {
		if c.counts != nil {
			fact(c.label, markup.Words(tallied(c.counts)))
		}
	}
	others := slices.DeleteFunc(slices.Clone(g.Keys), func(key string) bool { return strings.EqualFold(key, o.bug.Key) })
	named := o.listed(others, outbreakKeys)
	fact("Bugs", report.Links(named, g.Size-len(g.Keys)+len(named))...)

	bugs := english.Plural(g.Size, "bug", "")
	opening := words(" %d clusters have this bug's failure, in %s since %s.", g.Clusters, bugs, date(g.First))
	return slices.Concat(
		markup.Doc{markup.Paragraph(markup.Strong("Outbreak:"), opening)}, failure,
		markup.Doc{markup.List(facts...), markup.Paragraph(o.offers(g)...)},
	)
}

// offers names the commands that would save the team most work.
func (o outbreakFeature) offers(g *group.Group) []markup.Inline {
	if !o.project.Commands.Write {
		return nil
	}
	var p []markup.Inline
	open := slices.DeleteFunc(slices.Clone(g.OpenKeys), func(key string) bool {
		return strings.EqualFold(key, g.Original) || !containsFold(g.Keys, key) || o.nameable(key) == nil
	})
	command := markup.Mono("/duplicates " + strings.Join(open, " "))
	switch original := o.listed([]string{g.Original}, 1); {
	case len(open) == 0:
	case strings.EqualFold(g.Original, o.bug.Key):
		p = append(p, words("The team can close the open ones together: "), command, words(". "))
	case original != nil:
		p = slices.Concat(p, []markup.Inline{words("On ")}, report.Links(original, 1))
		p = append(p, words(", the original, the team can close the open ones together: "), command, words(". "))
	}
	if g.Lesson == nil {
		p = append(p, words("The team can give them all a workaround with "), markup.Mono("/"+knownIssue), words("."))
	}
	return p
}

// tallied words counts as "4.17.3 (5), 4.17.2 (1)".
func tallied(counts []group.Count) string {
	var parts []string
	for _, c := range counts {
		parts = append(parts, fmt.Sprintf("%s (%d)", c.Name, c.Clusters))
	}
	return strings.Join(parts, ", ")
}
