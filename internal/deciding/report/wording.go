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

func words(text string) phrase { return phrase{markup.Words(text)} }

func plain(p phrase) string {
	var b strings.Builder
	for _, in := range p {
		b.WriteString(in.String())
	}
	return b.String()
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

func (b Bug) name() phrase { return phrase{markup.Anchor(b.label(), b.URL)} }

func (b Bug) link() phrase { return append(b.name(), markup.Words(aside(b.Status))) }

func (b Bug) titled() phrase {
	return append(b.link(), markup.Words(": "+sentence(clip(b.Title, 120))))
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

// nextStep labels advice on finding a way out, as against a way out that a source states.
const nextStep = "Next step"

func workaroundLabel(w finding.Workaround) string {
	label := "Workaround"
	if w.Suggested {
		label = nextStep
	}
	switch {
	case w.Risk == "", w.Suggested && w.Risk == finding.Safe:
		return label
	case w.Risk == finding.DataLoss:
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
	parted := part(risks, func(r finding.UpdateRisk) bool { return r.Always })
	return append(parted.Troubled, parted.Fine...)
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
func onset(t time.Time, s *cluster.Snapshot) string {
	if t.IsZero() || s.Clock == cluster.Relative {
		return ""
	}
	if age := s.Status.GatheredAt.Sub(t); age >= time.Minute {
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

// capitalized starts a clause with a capital, if it starts with a word of ours and not a name.
func capitalized(clause string) string {
	word, _, _ := strings.Cut(clause, " ")
	if !slices.Contains([]string{"a", "an", "the", "no", "pod", "node", "claim", "service", "bootstrapping", "workers"}, word) {
		return clause
	}
	return strings.ToUpper(clause[:1]) + clause[1:]
}

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func plural(n int, noun string) string { return english.PluralWord(n, noun, "") }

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
