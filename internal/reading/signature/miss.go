package signature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather"
)

// Explaining returns a catalogue with the same verdicts, whose Explain says at which
// stage each check of one signature failed. For that it reads even the objects that
// lack the signature's phrases.
func (c *Catalogue) Explaining(id string) *Catalogue {
	if !c.Has(id) {
		return c
	}
	explaining := *c
	explaining.explained, explaining.plan.Objects = id, slices.Clone(c.plan.Objects)
	for i, owner := range c.plan.objects {
		if owner.ID == id {
			explaining.plan.Objects[i].Phrases = nil
		}
	}
	return &explaining
}

func (e *Evaluation) explains(c *check) bool { return e.catalogue.explained == c.owner.ID }

// A stage is one of a check's tests. They are in the order in which they are made.
type stage int

const (
	atName stage = iota
	atPlace
	atText
	atWording
	atWhere
)

// A miss is an object, an item or a line that failed a check, and how.
type miss struct {
	stage stage
	why   string
}

// note keeps the miss that came nearest, whatever the order in which they come.
func (t *tally) note(misses ...miss) {
	t.nearest = slices.MaxFunc(append(misses, t.nearest), func(a, b miss) int {
		return cmp.Or(cmp.Compare(a.stage, b.stage), cmp.Compare(a.why, b.why))
	})
}

// whyNone says why a check has no hits.
func (c *check) whyNone(t *tally) string {
	switch {
	case slices.ContainsFunc(t.samples[:], func(s sample) bool { return s.hits != nil }):
		return "`shares` fails: it matches, but none has a value of " + c.Shares
	case t.nearest.stage > atName:
		return t.nearest.why
	case c.readsLogs():
		return "no line of the selected logs has the text"
	}
	return "nothing of that kind has that namespace and name"
}

func (c *check) missesIn(s subject) []miss {
	if !selects(c.target.name, s.name) {
		return nil
	}
	name := strings.TrimSpace(s.kind + " " + s.name)
	misses := []miss{{atPlace, c.whyUnselected(name, s)}}
	for _, field := range c.target.fields {
		for _, item := range items(s.fields, field) {
			if p, ok := c.target.pick(s.fields, item); ok {
				misses = append(misses, c.missInItem(name, s, item, newMessage(flatten(valueAt(item, p.message...)))))
			}
		}
	}
	return misses
}

func (c *check) whyUnselected(name string, s subject) string {
	switch {
	case c.Condition != nil:
		var has []string
		for _, item := range items(s.fields, c.target.fields[0]) {
			has = append(has, strings.TrimSuffix(fmt.Sprintf("%s=%s (%s)", stringAt(item, "type"), stringAt(item, "status"), stringAt(item, "reason")), " ()"))
		}
		return fmt.Sprintf("no such condition: %s has %s", name, cmp.Or(brief(strings.Join(has, ", ")), "none"))
	case c.Container != nil:
		return "no container of that name is in that state, as in " + name
	case c.Event != nil:
		return "no event has that reason and is about that name"
	case c.Alert != nil:
		return name + " is not firing"
	}
	return "no such field, as in " + name
}

func (c *check) missInItem(name string, s subject, item any, m *message) miss {
	switch {
	case c.find(m, 1) == nil:
		return c.missInMessage(name, m)
	case c.Mentions != nil && c.Text == nil && !mentions(s.fields, c.keywords):
		return miss{atText, name + " is selected, but has no word of `mentions`"}
	case c.where == nil:
		return miss{}
	}
	_, absent, _ := c.where.run(s.variables(item)) // hits reports a failure
	return miss{atWhere, strings.TrimSuffix("`where` is false for "+name+": "+absent, ": ")}
}

func (c *check) missInLine(l *gather.Line, m *message) miss {
	name := fmt.Sprintf("%s:%d", l.Log.File, l.Number)
	if c.find(m, 1) != nil {
		return miss{atWording, name + " has the text, but `then` does not follow"}
	}
	return c.missInMessage(name, m)
}

func (w *wording) missInMessage(name string, m *message) miss {
	switch {
	case w.Text != nil && m.matches(1, w.Text...) == nil:
		return miss{atText, name + " is selected, but does not have the text: " + cmp.Or(brief(m.raw), "its message is empty")}
	case !m.hasAll(w.With, map[string]string{}):
		return miss{atWording, name + " lacks a phrase of `with`: " + brief(m.raw)}
	}
	return miss{atWording, name + " has a phrase of `unless`: " + brief(m.raw)}
}

func brief(text string) string {
	return strings.Join(strings.Fields(excerpt(text, 0, maxCapture)), " ")
}

// whyNotPasted says why the texts that a trial read did not fit a wording.
func (t *trial) whyNotPasted(w *wording, sought phrases) string {
	if sought == nil {
		return "it is not sought in text"
	}
	for _, d := range t.texts {
		for _, p := range sought {
			if all := d.all(p); all != nil {
				at := fmt.Sprintf("%s:%d has the text, but ", d.source.File, d.source.FileLine(d.Line(all[0].Start)))
				if !d.surrounds(w, all[0], map[string]string{}) {
					return at + "what is around it fails `with`, `unless`, `then`, `near` or the like"
				}
				return at + "only as healthy, past or mentioned, or `where` or `count` rules it out"
			}
		}
	}
	return "not in the text, or only quoted there as past or absent"
}
