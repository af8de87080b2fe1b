package digest

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/dejabug/dejabug/internal/values/markup"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// A line holds all that is said of the bugs that it names, so that a comment can lose
// them by losing the line. Outside text only ever enters it as inert markup.
type line []markup.Inline

// A section is a list as it is worded.
type section struct {
	ID, Title, Hint string
	Total           int
	Rows            []row
}

// A row is an entry, whose parts the page sets on separate lines.
type row struct {
	Subject, Detail line
	History         []Bucket
}

// More counts the entries that are left out.
func (s section) More() int { return s.Total - len(s.Rows) }

func worded[T any](id, title, hint string, list List[T], word func(T) row) section {
	s := section{ID: id, Title: title, Hint: hint, Total: list.Total}
	for _, item := range list.Items {
		s.Rows = append(s.Rows, word(item))
	}
	return s
}

func (d Digest) sections() []section {
	return []section{
		worded("groups", "Growing groups", "", d.Growing, groupRow),
		worded("duplicates", "Suspected duplicates", "Answer each with /duplicate or /not-duplicate.", d.Duplicates, duplicateRow),
		worded("components", "In the wrong component", "/component moves one.", d.WrongComponent, componentRow),
		worded("blockers", "Suspected blockers", "", d.Blockers, func(i Item) row { return i.row("%s.", stageWords[i.Stage]) }),
		worded("impact", "Unanswered impact requests", "", d.ImpactRequests, func(i Item) row { return i.row("Asked on %s.", date(i.Since)) }),
		worded("waiting", "Waiting on the team", "", d.Waiting, func(i Item) row { return i.row("No reply since %s.", date(i.Since)) }),
		worded("teaching", "Errors worth teaching", "One /known-issue answers every bug that has the error.", d.WorthTeaching, teachingRow),
	}
}

var (
	evidenceWords = map[Evidence]string{
		SameSignature: "The same signature as ", SameError: "The same error as ", SimilarWords: "Only its words are like those of ",
	}
	stageWords = map[Stage]string{
		Suggested: "The bot suggests the keyword", Marked: "It has the keyword", Assessed: "Its impact statement awaits a decision",
	}
)

func words(format string, args ...any) line { return line{markup.Words(fmt.Sprintf(format, args...))} }

func date(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// clip masks before it cuts, since half of a secret is not recognised.
func clip(text string, most int) string {
	runes := []rune(redact.String(text))
	if len(runes) <= most {
		return string(runes)
	}
	return string(runes[:most-1]) + "…"
}

func (b Bug) link() line { return line{markup.Anchor(b.Key, b.URL)} }

func (b Bug) titled() line { return append(b.link(), words(" “%s”", clip(b.Title, 100))...) }

func (i Item) row(format string, args ...any) row {
	return row{Subject: i.titled(), Detail: words(format, args...)}
}

func duplicateRow(i Item) row {
	return row{Subject: i.titled(), Detail: slices.Concat(words("%s", evidenceWords[i.Evidence]), i.Original.titled(), words("."))}
}

func componentRow(i Item) row {
	return i.row("It is in %s, and its cause belongs to %s.", cmp.Or(i.Component, "no component"), i.SuggestedComponent)
}

func teachingRow(g Group) row {
	counts := fmt.Sprintf("%s from %s, %d open.", english.Plural(g.Size, "bug", ""), english.Plural(g.Clusters, "cluster", ""), g.Open)
	r := row{Subject: line{markup.Mono(clip(g.Failure, 200))}, Detail: words("%s", counts)}
	if g.Signature {
		r.Subject = append(words("Signature "), r.Subject...)
	}
	if g.Original != nil {
		r.Detail = slices.Concat(r.Detail, words(" Original: "), g.Original.titled(), words("."))
	}
	for i, b := range g.Newest {
		r.Detail = slices.Concat(r.Detail, words("%s", []string{" Newest: ", ", "}[min(i, 1)]), b.link())
	}
	if len(g.Newest) > 0 {
		r.Detail = append(r.Detail, words(".")...)
	}
	return r
}

func groupRow(g Group) row {
	r := teachingRow(g)
	r.Detail, r.History = append(words("%d new, making ", g.New), r.Detail...), g.History
	if g.Taught {
		r.Detail = append(r.Detail, words(" The team has taught it.")...)
	}
	return r
}

func (w Work) sentences() []string {
	answers := fmt.Sprintf("Saw %s, and answered %d.", english.Plural(w.Filed, "new bug", ""), w.Answered)
	if w.Answered > 0 {
		answers += fmt.Sprintf(" Time to answer: %s at the median, %s at most.", span(w.MedianSeconds), span(w.SlowestSeconds))
	}
	all := []string{answers}
	for _, s := range suggestions {
		all = append(all, fmt.Sprintf("Suggested %ss: %d accepted, %d rejected.", s, w.Accepted[s], w.Rejected[s]))
	}
	return all
}

func span(seconds int) string {
	switch {
	case seconds < 120:
		return fmt.Sprintf("%d s", seconds)
	case seconds < 2*3600:
		return fmt.Sprintf("%d min", seconds/60)
	}
	return fmt.Sprintf("%d h", seconds/3600)
}

func (p Period) words() string {
	const minute = "2006-01-02 15:04"
	return p.Since.UTC().Format(minute) + " to " + p.Until.UTC().Format(minute) + " UTC"
}

// Doc words the digest for a terminal, a Markdown file or a comment.
func (d Digest) Doc() markup.Doc {
	doc := markup.Doc{markup.Paragraph(markup.Strong("Dejabug digest for "+d.Project), markup.Words(", "+d.words()))}
	for _, s := range d.sections() {
		if s.Total == 0 {
			doc = append(doc, markup.Paragraph(markup.Strong(s.Title+":"), markup.Words(" none.")))
			continue
		}
		var items [][]markup.Inline
		for _, r := range s.Rows {
			items = append(items, slices.Concat(r.Subject, words(". "), r.Detail))
		}
		if s.More() > 0 {
			items = append(items, words("And %d more.", s.More()))
		}
		heading := markup.Strong(fmt.Sprintf("%s (%d).", s.Title, s.Total))
		doc = append(doc, markup.Paragraph(heading, markup.Words(" "+s.Hint)), markup.List(items...))
	}
	var items [][]markup.Inline
	for _, sentence := range d.Work.sentences() {
		items = append(items, words("%s", sentence))
	}
	return append(doc, markup.Paragraph(markup.Strong("What the bot did.")), markup.List(items...))
}
