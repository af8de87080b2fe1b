package report

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// A phrase is a run of inlines, built by appending.
type phrase = []markup.Inline

// labelled starts a phrase with a label in bold.
func labelled(label, text string, more ...markup.Inline) phrase {
	return append(phrase{markup.Strong(label + ":"), markup.Words(" " + text)}, more...)
}

func plain(p phrase) string {
	var b strings.Builder
	for _, in := range p {
		b.WriteString(in.String())
	}
	return b.String()
}

func (d diagnosis) headline() phrase {
	switch d.verdict {
	case duplicate:
		return d.naming(byConfidence(d.lead, "Likely duplicate of", "Possible duplicate of"))
	case regression:
		return d.naming("Possible regression of")
	case tracked:
		return labelled(byConfidence(d.lead, "Matches", "May match")+" the problem that this bug tracks", sentence(d.lead.Title))
	case known:
		return labelled(byConfidence(d.lead, "Known ", "Possibly a known ")+kindNoun(d.lead.Kind), sentence(d.lead.Title))
	case unexplained:
		return d.unexplainedHeadline()
	case stalled:
		return labelled("No known problem matches", "the update has stalled, and "+cmp.Or(d.complaint(), "no operator says why")+".")
	}
	return nil
}

// complaint words the first complaint as a clause, or is empty.
func (d diagnosis) complaint() string {
	all := d.complaints()
	if all == nil {
		return ""
	}
	return fmt.Sprintf("the %s is %s", all[0].operator, all[0].state())
}

func (d diagnosis) unexplainedHeadline() phrase {
	earliest := d.ailments[0]
	text := fmt.Sprintf("the %s operator is %s.", earliest.operator, earliest.state())
	if d.lead != nil {
		return labelled("No known problem explains the first failure", text)
	}
	names := operators(d.ailments)
	switch n := len(d.firstToFail()); {
	case n > 1:
		text = fmt.Sprintf("the operators %s are unhealthy.", series(names, commentListItems))
	case len(names) > 1:
		text = fmt.Sprintf("the %s operator failed first, then %s.", names[0], series(names[1:], commentListItems))
	}
	return labelled("No known problem matches", text)
}

func (d diagnosis) naming(claim string) phrase {
	return slices.Concat(phrase{markup.Strong(claim + " ")}, d.original.link(), phrase{markup.Words(": " + sentence(d.lead.Title))})
}

func byConfidence(f *finding.Finding, confirmed, possible string) string {
	if f.Confidence == finding.Confirmed {
		return confirmed
	}
	return possible
}

func kindNoun(k finding.Kind) string {
	switch k {
	case finding.Bug:
		return "product bug"
	case finding.Config:
		return "configuration problem"
	}
	return "problem"
}

func (b Bug) link() phrase {
	p := phrase{markup.Anchor(b.label(), b.URL)}
	if b.Status != "" {
		p = append(p, markup.Words(" ("+b.Status+")"))
	}
	return p
}

func (b Bug) label() string {
	key := cmp.Or(b.Key, keyInURL(b.URL))
	if strings.Trim(key, "0123456789") == "" {
		return "bug " + key
	}
	return key
}

// keyInURL returns what a bug's address calls it: Bugzilla's id, or the last
// part of the path.
func keyInURL(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return cmp.Or(u.Query().Get("id"), path.Base(u.Path))
}

// fixNote says where the cluster stands in relation to the fix.
func fixNote(f *finding.Finding, c cluster.Status) string {
	switch {
	case f.FixedIn == "":
		return ""
	case f.Regression && c.Version != "":
		return fmt.Sprintf("It was fixed in %s, so %s should not have it.", f.FixedIn, c.Version)
	}
	return fmt.Sprintf("It is fixed in %s.", f.FixedIn)
}

func workaroundLabel(w finding.Workaround) string {
	label := "Workaround"
	if w.Suggested {
		label = "Suggested workaround"
	}
	switch w.Risk {
	case "":
		return label
	case finding.DataLoss:
		return label + " (can lose data)"
	}
	return fmt.Sprintf("%s (%s)", label, w.Risk)
}

func blocksNote(b finding.Blocks) string {
	return map[finding.Blocks]string{
		finding.BlocksYes:     "blocks updates",
		finding.BlocksMinor:   "blocks minor-version updates",
		finding.BlocksDepends: "may block updates",
	}[b]
}

// release describes a cluster as "OpenShift 4.14.1 on AWS", as far as is known.
func release(c cluster.Status) string {
	if c.Version == "" {
		return ""
	}
	text := "OpenShift " + cmp.Or(c.UpdatingFrom, c.Version)
	if c.Platform != "" && c.Platform != "None" {
		text += " on " + c.Platform
	}
	return text
}

// progress says how the cluster's install or update is going, if it has one.
func progress(c cluster.Status) string {
	switch {
	case c.Installing:
		return "The install has not finished."
	case c.Stalled && len(c.StuckOn) > 0:
		return fmt.Sprintf("The update to %s is stuck on %s.", c.Version, series(c.StuckOn, 4))
	case c.Stalled:
		return fmt.Sprintf("The update to %s has stalled.", c.Version)
	case c.UpdatingFrom != "":
		return fmt.Sprintf("An update to %s is under way.", c.Version)
	case c.UpdatedFrom != "":
		return fmt.Sprintf("It had just been updated from %s.", c.UpdatedFrom)
	}
	return ""
}

func (a ailment) state() string {
	var states []string
	for _, c := range a.conditions {
		states = append(states, conditionState(c))
	}
	return series(slices.Compact(states), len(states))
}

// course is the state, worded to be followed by its onset. An operator's
// conditions turn at different times, and the onset is that of the first.
func (a ailment) course() string {
	switch {
	case a.since().IsZero():
		return "is " + a.state()
	case len(a.conditions) > 1:
		return "has been unhealthy"
	}
	return "has been " + a.state()
}

func conditionState(c finding.Condition) string {
	if c.Condition == "Available" {
		return "unavailable"
	}
	return strings.ToLower(c.Condition)
}

func riskScope(r finding.UpdateRisk) string {
	scope := "may apply"
	if r.Always {
		scope = "applies"
	}
	if r.FixedIn != "" {
		scope += "; fixed in " + r.FixedIn
	}
	return scope
}

// alwaysFirst puts the risks that certainly apply before those that may.
func alwaysFirst(risks []finding.UpdateRisk) []finding.UpdateRisk {
	return slices.SortedStableFunc(slices.Values(risks), func(a, b finding.UpdateRisk) int {
		if a.Always == b.Always {
			return 0
		}
		return trueFirst(a.Always)
	})
}

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

// span words a duration as "40 min", "2 h 5 min" or "3 days".
func span(d time.Duration) string {
	hours, minutes := int(d.Hours()), int(d.Minutes())%60
	switch {
	case hours >= 48:
		return fmt.Sprintf("%d days", hours/24)
	case hours == 0 && minutes == 0:
		return fmt.Sprintf("%d s", int(d.Seconds()))
	case hours == 0:
		return fmt.Sprintf("%d min", minutes)
	case minutes == 0 || hours >= 10:
		return fmt.Sprintf("%d h", hours)
	}
	return fmt.Sprintf("%d h %d min", hours, minutes)
}

// onset says when trouble began and how long it had lasted, as far as is known.
func (d diagnosis) onset(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	if age := d.Cluster.GatheredAt.Sub(t); age >= time.Minute {
		return fmt.Sprintf("since %s (%s)", stamp(t), span(age))
	}
	return "since " + stamp(t)
}

// series joins up to most items as "a, b and c", and counts the rest.
func series(items []string, most int) string {
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	return english.WordSeries(items, "and")
}

// sentence ends text with a full stop, unless it has an ending already.
func sentence(text string) string {
	text = strings.TrimSpace(text)
	if text == "" || strings.HasSuffix(text, "…") || strings.ContainsAny(text[len(text)-1:], ".!?:") {
		return text
	}
	return text + "."
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, isEmpty), separator)
}

func isEmpty(s string) bool { return s == "" }

func first[T any](items []T, most int) []T { return items[:min(most, len(items))] }
