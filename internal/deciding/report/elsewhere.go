package report

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/dejabug/dejabug/internal/values/markup"
)

// otherClusters says what each further source shows, if it shows anything.
func (r Report) otherClusters(main diagnosis) []phrase {
	var items []phrase
	for i, s := range r.Sources {
		if i == 0 || s.Result == nil {
			continue
		}
		d := diagnose(s.Result, r.Bugs)
		same := d.verdict == main.verdict && d.subject() == main.subject()
		item := append(s.credit(), markup.Words(aside(release(d.Cluster))))
		switch {
		case d.verdict == nothing, same && s.Reporter:
			continue
		case same:
			item = append(item, markup.Words(" shows the same."))
		default:
			item = append(append(item, markup.Words(". ")), unstressed(d.headline())...)
		}
		items = append(items, item)
	}
	return capped(items)
}

// subject is the finding or the operator that the verdict is about.
func (d diagnosis) subject() string {
	switch d.verdict {
	case unexplained:
		return d.ailments[0].operator
	case nothing, stalled:
		return ""
	}
	return d.lead.ID
}

// unstressed keeps a side note from looking like the verdict.
func unstressed(headline phrase) phrase {
	return append(phrase{markup.Words(headline[0].String())}, headline[1:]...)
}

func (r Report) related(d diagnosis) []phrase {
	var items []phrase
	for _, rel := range r.Related {
		if rel.Self || (rel.Key != "" && rel.Key == d.original.Key) {
			continue
		}
		item := append(rel.link(), markup.Words(": "+sentence(clip(rel.Title, 120))))
		switch {
		case len(rel.Symptoms) > 0:
			item = append(item, markup.Words(" Both clusters show "), markup.Mono(clip(rel.Symptoms[0], 160)))
			if more := len(rel.Symptoms) - 1; more > 0 {
				item = append(item, markup.Words(fmt.Sprintf(" and %d more %s", more, plural(more, "symptom"))))
			}
			item = append(item, markup.Words("."))
		case len(rel.Words) > 0:
			item = append(item, markup.Words(" Similar wording: "+strings.Join(first(rel.Words, 5), ", ")+"."))
		}
		items = append(items, item)
	}
	return first(items, commentListItems)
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
