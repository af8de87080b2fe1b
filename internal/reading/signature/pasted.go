package signature

import (
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/signature/paste"
	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// nearLines is how far near looks, in both directions.
const nearLines = 30

// A document is pasted text, with the occurrences of each phrase sought so far.
type document struct {
	*paste.Paste
	source gather.Text
	name   *phrase.Text // of its file, which says whose log it is
	found  map[pattern][]phrase.Match
}

func newDocument(text gather.Text) *document {
	return &document{paste.New(text.Body), text, phrase.Fold(text.File), map[pattern][]phrase.Match{}}
}

func (d *document) all(p pattern) []phrase.Match {
	matches, ok := d.found[p]
	if !ok {
		matches = slices.SortedFunc(d.Find(p.Phrase), func(a, b phrase.Match) int { return a.Start - b.Start })
		d.found[p] = matches
	}
	return matches
}

// between returns the occurrences of a phrase that begin between two offsets.
func (d *document) between(p pattern, start, end int) []phrase.Match {
	matches := d.all(p)
	from := func(offset int) int {
		return sort.Search(len(matches), func(i int) bool { return matches[i].Start >= offset })
	}
	return matches[from(start):from(max(start, end))]
}

// has reports whether a phrase begins between two offsets, and adds its captures to into.
func (d *document) has(p pattern, start, end int, into map[string]string) bool {
	matches := d.between(p, start, end)
	if len(matches) == 0 {
		return false
	}
	maps.Copy(into, matches[0].Captures)
	return true
}

// surrounds tests what a wording asks of the text around a match.
func (d *document) surrounds(w *wording, m phrase.Match, captures map[string]string) bool {
	in := func(start, end int) func(pattern) bool {
		return func(p pattern) bool { return d.has(p, start, end, captures) }
	}
	inPassage, inVicinity := in(d.Passage(m)), in(d.Vicinity(m, nearLines))
	return allPass(w.With, inPassage) &&
		!slices.ContainsFunc(w.Unless, inPassage) &&
		allPass(w.Then, in(d.Around(m, 0, 2*followingLines))) && // wraps add lines
		// The same line is tried first, so that the captures are about this message.
		(w.Near == nil || slices.ContainsFunc(w.Near, in(d.Around(m, 0, 0))) ||
			slices.ContainsFunc(w.Near, inVicinity) || anyIn(w.Near, d.name)) &&
		!slices.ContainsFunc(w.UnlessNear, inVicinity) &&
		!slices.ContainsFunc(w.UnlessThen, func(p pattern) bool { return d.follows(p, m, merged(captures, m.Captures)) })
}

// follows reports whether a phrase comes soon after m, and is about the same thing.
func (d *document) follows(p pattern, m phrase.Match, captures map[string]string) bool {
	_, end := d.Around(m, 0, 2*followingLines)
	return slices.ContainsFunc(d.between(p, m.End, end), func(later phrase.Match) bool {
		named := false
		for name, value := range later.Captures {
			earlier, ok := captures[name]
			if ok && earlier != value {
				return false
			}
			named = named || ok
		}
		return d.Follows(later.Start, m.Start) && (named || d.SameOutput(later.Start, m.Start))
	})
}

func anyIn(ps phrases, t *phrase.Text) bool {
	return slices.ContainsFunc(ps, func(p pattern) bool { return p.in(t) })
}

// search returns the occurrences of text that fit a wording and that accept allows.
// Where a state is sought, those that the paste shows to have cleared are left out.
func (d *document) search(w *wording, text phrases, state bool, accept func(m phrase.Match, captures map[string]string) bool) []*hit {
	var hits []*hit
	for _, p := range text {
		if len(d.all(p)) == 0 {
			continue
		}
		cleared := d.Cleared(p.Phrase)
		for _, m := range d.all(p) {
			captures := map[string]string{}
			if len(hits) == maxCount || state && cleared(m) || !d.surrounds(w, m, captures) || !accept(m, captures) {
				continue
			}
			quote, offset := d.Quote(m)
			hits = append(hits, &hit{
				object: strconv.Itoa(m.Start), captures: merged(captures, m.Captures), passage: d.Message(m),
				evidence: finding.Evidence{
					File: d.source.File, Line: d.source.FileLine(d.Line(m.Start)),
					Text: strings.Join(strings.Fields(excerpt(quote, offset, maxExcerpt)), " "),
				},
			})
		}
	}
	return hits
}

// soughtInText is like sought, but nil for a check that keeps out of pasted text.
func (c *check) soughtInText() phrases {
	if c.Pasted != nil && !*c.Pasted {
		return nil
	}
	return c.sought()
}

// observe returns what the text says of a check, or nil. A paste is a fragment,
// so it never makes a check false, and it needs no count or duration.
func (d *document) observe(c *check) (*observation, error) {
	if c.Alert != nil && c.Text == nil {
		return pastedObservation(c.name, d.firingAlerts(c)), nil
	}
	var failure error
	hits := d.search(&c.wording, c.soughtInText(), !c.historical(), func(m phrase.Match, captures map[string]string) bool {
		if failure != nil || d.OnlyNames(m) || c.calledHealthy(d.Conditions(m.Start)) ||
			!c.Supporting && d.over(c.owner, m) || !c.looksIn(d.UserNamespace(m)) {
			return false
		}
		variables := map[string]any{}
		if fields := d.Fields(m.Start); fields != nil {
			variables["item"] = fields
		}
		holds := yes
		if c.where != nil {
			holds, failure = c.where.test(variables)
		}
		// Text needs only not to be contradicted, but a keyword proves nothing.
		if holds == no || failure != nil || holds == unknown && c.Text == nil {
			return false
		}
		var computed map[string]string
		computed, failure = c.compute(variables)
		maps.Copy(captures, computed)
		return true
	})
	if failure != nil {
		return nil, failure
	}
	return pastedObservation(c.name, hits), nil
}

func pastedObservation(name string, hits []*hit) *observation {
	if hits == nil {
		return nil
	}
	// Sentences are filled from the first hit that has each value, so the fullest goes first.
	slices.SortStableFunc(hits, func(a, b *hit) int { return len(b.captures) - len(a.captures) })
	return &observation{name: name, now: yes, ever: yes, why: "found in the text", hits: hits}
}

// calledHealthy reports whether the conditions that a paste gives for a message
// rule the check out. A healthy row of oc get co can still show the message of a
// condition that has no column, such as Upgradeable.
func (c *check) calledHealthy(stated []paste.Condition) bool {
	if c.Condition == nil {
		return paste.Healthy(stated)
	}
	shown := 0
	for _, is := range c.Condition.Is {
		kind, status, _ := strings.Cut(is, "=")
		if slices.Contains(stated, paste.Condition{Type: kind, Status: status}) {
			return false
		}
		if slices.ContainsFunc(stated, func(s paste.Condition) bool { return s.Type == kind }) {
			shown++
		}
	}
	if len(stated) == 1 {
		return shown > 0 || paste.Healthy(stated)
	}
	return shown > 0 && paste.Healthy(stated)
}

// looksIn reports whether a check looks in a namespace, which may be unknown.
func (c *check) looksIn(namespace string) bool {
	switch {
	case namespace == "":
		return true
	case c.Log != nil:
		return selects(c.Log.Namespace, namespace)
	}
	return c.target == nil || selects(c.target.namespace, namespace)
}

// over reports whether a failure that matters only while it lasts is said to be
// over. A bug is worth naming even then, and so is what a single line or state shows.
func (d *document) over(s *Signature, m phrase.Match) bool {
	return s.Kind != finding.Bug && d.SaidToHaveEnded(m) && slices.ContainsFunc(s.Checks, func(c *check) bool {
		return !c.Supporting && (c.Condition != nil || c.For.Duration > 0 || c.Count > 1)
	})
}

// follow returns what the text says by a signature's extra rules, or nil.
func (d *document) follow(s *Signature) *observation {
	for _, rule := range s.Pasted {
		hits := d.search(&rule.wording, rule.Text, true, func(m phrase.Match, _ map[string]string) bool {
			namespace := d.UserNamespace(m)
			looks := func(c *check) bool { return !c.Supporting && c.looksIn(namespace) }
			return !d.OnlyNames(m) && !paste.Healthy(d.Conditions(m.Start)) && !d.over(s, m) &&
				slices.ContainsFunc(s.Checks, looks)
		})
		if count(hits) >= max(rule.Count, 1) {
			return pastedObservation("pasted", hits)
		}
	}
	return nil
}
