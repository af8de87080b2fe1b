package report

import (
	"cmp"
	"path"
	"strings"

	"github.com/dejabug/dejabug/internal/values/markup"
)

// otherSources says what each further source shows, if it shows anything.
func (t telling) otherSources() section {
	var items []phrase
	for i, s := range t.Sources {
		if i == 0 || s.Failure != nil {
			continue
		}
		other := Report{Sources: []Source{s}, Bugs: t.Bugs}.tell()
		same := other.subject() == t.subject()
		item := append(s.credit(), markup.Words(aside(release(other.Status()))))
		switch {
		case !other.speaks(), same && s.Reporter:
			continue
		case same:
			item = append(item, markup.Words(" shows the same."))
		default:
			item = append(append(item, markup.Words(". ")), unstressed(other.headline())...)
		}
		items = append(items, item)
	}
	return section{Label: "In other sources", Items: capped(items)}
}

// unstressed keeps a side note from looking like the verdict.
func unstressed(headline phrase) phrase {
	return append(phrase{markup.Words(headline[0].String())}, headline[1:]...)
}

func (t telling) related() section {
	var items []phrase
	for _, rel := range t.Related {
		if rel.Self || (rel.Key != "" && rel.Key == t.original.Key) {
			continue
		}
		item := rel.titled()
		if len(rel.Words) > 0 {
			item = append(item, markup.Words(" Similar wording: "+strings.Join(first(rel.Words, 5), ", ")+"."))
		}
		items = append(items, item)
	}
	return section{Label: "Possibly related", Items: first(items, commentListItems)}
}

// isFileName tells a name from a description, such as "the Google Drive file".
func isFileName(name string) bool {
	return name != "" && (!strings.Contains(name, " ") || path.Ext(name) != "")
}

// credit names a source, and whose it is unless it is the reporter's. Nobody is
// mentioned, since a report should not page the people who helped.
func (s Source) credit() phrase {
	name := clip(s.Name, 120)
	p := phrase{markup.Mono(name)}
	if !isFileName(name) {
		p = phrase{markup.Words(name)}
	}
	if who := cmp.Or(s.By.Name, s.By.ID); !s.Reporter && who != "" {
		p = append(p, markup.Words(" from "+clip(who, 60)))
	}
	return p
}
