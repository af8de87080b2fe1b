package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/values/markup"
	versions "github.com/dejabug/dejabug/internal/values/release"
)

// A Group is what a report may say of the other bugs that have this one's failure.
type Group struct {
	Print string
	// Signature is set if they share a signature, and not an error.
	Signature bool
	// Leads is set if the failure is the one that the report leads with.
	Leads bool
	// Original is zero if it is the bug in hand, or if the team's marks disagree.
	Original        Bug
	Marked, Dissent int
	// Others are a few of the other members, and Size counts them all.
	Others []Bug
	Size   int
	Lesson *group.Lesson
}

// IsZero reports whether there is nothing to say.
func (g Group) IsZero() bool { return g.Original.Key == "" && len(g.Others) == 0 && g.Lesson == nil }

// Claim is what the headline says of the group's original, such as "Likely duplicate of X", or "".
func (r Report) Claim() string {
	if claim := r.tell().claim(); claim != "" {
		return claim + " " + r.Group.Original.Key
	}
	return ""
}

// groupLeads reports whether the group may know better than the diagnosis.
func (t telling) groupLeads() bool {
	return t.Group.Leads && !t.Group.Signature && t.original.URL == ""
}

func (t telling) claim() string {
	switch g := t.Group; {
	case !t.groupLeads() || g.Marked == 0 || g.Original.Key == "":
		return ""
	case t.regressed():
		return "Possible regression of"
	case g.Dissent > 0:
		return "Possible duplicate of"
	}
	return "Likely duplicate of"
}

// groupHeadline is the headline if the team knows better than the diagnosis, or nil.
func (t telling) groupHeadline() phrase {
	switch claim := t.claim(); {
	case claim != "":
		what := words(": " + sentence(t.Lead().Title()))
		return slices.Concat(phrase{markup.Strong(claim + " ")}, t.Group.Original.link(), what)
	case t.groupLeads() && t.Group.Lesson != nil:
		return labelled("Known issue", sentence(t.Lead().Title()))
	}
	return nil
}

// regressed reports whether the cluster should have the original's fix.
func (t telling) regressed() bool {
	_, standing := versions.Fix(t.Group.Original.FixedIn, t.Status().Version)
	return standing == versions.After
}

// sameFailure names the other members, and says what the team made of them.
func (t telling) sameFailure() section {
	g := t.Group
	if g.Original.Key == "" && len(g.Others) == 0 {
		return section{}
	}
	s := section{Label: "Same error"}
	if g.Signature {
		s.Label = "On this tracker"
	}
	var sentences []phrase
	if !g.Leads && !g.Signature {
		sentences = append(sentences, phrase{markup.Mono(clip(g.Print, 200)), markup.Words(".")})
	}
	sentences = append(sentences, t.members(), t.marks(), t.fix())
	for _, p := range sentences {
		if p != nil {
			s.Text = slices.Concat(s.Text, p, words(" "))
		}
	}
	for _, b := range g.Others {
		s.Items = append(s.Items, b.titled())
	}
	return s
}

func (t telling) members() phrase {
	g := t.Group
	if len(g.Others) == 0 {
		return nil
	}
	// A large count is rounded, or each new member would cause an edit of every report.
	for _, floor := range []int{1000, 500, 200, 100, 50, 20} {
		if g.Size > floor {
			return words(fmt.Sprintf("More than %d other bugs have it.", floor))
		}
	}
	return words(fmt.Sprintf("%s %s it.", english.Plural(g.Size, "other bug", ""), english.PluralWord(g.Size, "has", "have")))
}

func (t telling) marks() phrase {
	g := t.Group
	var p phrase
	switch {
	case g.Original.Key == "":
	case g.Marked > 0:
		closed := fmt.Sprintf("The team closed %d as %s of ", g.Marked, english.PluralWord(g.Marked, "a duplicate", "duplicates"))
		p = slices.Concat(words(closed), g.Original.name(), words("."))
	case g.Size > 1:
		p = slices.Concat(words("The oldest open one is "), g.Original.name(), words("."))
	}
	if g.Dissent > 0 {
		p = append(p, markup.Words(fmt.Sprintf(" The team told %d more apart, so the error may have several causes.", g.Dissent)))
	}
	return p
}

// Fixed returns the original if it has a fix, or else another member that has, or a zero bug.
func (g Group) Fixed() Bug {
	for _, b := range slices.Concat([]Bug{g.Original}, g.Others) {
		if len(b.FixedIn) > 0 {
			return b
		}
	}
	return Bug{}
}

// fix says where the cluster stands in relation to the group's fix.
func (t telling) fix() phrase {
	fixed := t.Group.Fixed()
	if fixed.Key == "" {
		return nil
	}
	running := t.Status().Version
	fix, standing := versions.Fix(fixed.FixedIn, running)
	text := " is fixed in " + clip(fix, 60)
	switch {
	case standing == versions.After:
		text += "; this cluster runs " + running + ", so this is a possible regression"
	case running != "":
		text += "; this cluster runs " + running
	}
	return append(fixed.name(), markup.Words(text+"."))
}

// Links names some bugs with their statuses, and counts the rest of a total.
func Links(bugs []Bug, total int) []markup.Inline {
	var p phrase
	for i, b := range bugs {
		if i > 0 {
			p = append(p, markup.Words(", "))
		}
		p = append(p, b.link()...)
	}
	if more := total - len(bugs); more > 0 {
		p = append(p, markup.Words(fmt.Sprintf(" and %d more", more)))
	}
	return p
}

// Lesson words what the team has taught, for a comment of its own.
func Lesson(l *group.Lesson) markup.Doc { return lesson(l).blocks() }

func lesson(l *group.Lesson) section {
	if l == nil {
		return section{}
	}
	comment := markup.Anchor(Bug{Key: l.Bug}.label(), l.URL)
	from := phrase{markup.Words("from " + clip(l.Author, 60) + ", in "), comment, markup.Words(".")}
	if strings.TrimSpace(l.Workaround) == "" {
		return section{Label: "Known to the team", Text: append(from, markup.Words(" It gives no workaround yet."))}
	}
	return section{Label: "Workaround", Text: from, Steps: l.Workaround, Outside: true}
}

// isTaught reports whether the team's workaround stands in for the advice on a problem.
func (t telling) isTaught(p diagnosis.Problem) bool {
	l := t.Group.Lesson
	own, has := p.Workaround()
	return l != nil && l.Workaround != "" && t.Group.Leads && (!has || own.Suggested)
}
