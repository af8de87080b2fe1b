package signature

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A census notes every match of a check in a few bytes, so that counts stay true
// beyond the sample. Which of them are in time is known only at the end.
type census struct {
	entries map[censusKey]censusEntry
	size    int
}

// A censusKey is an object in one state, or the log lines with the same values.
type censusKey struct {
	object string
	// values are those of the signature's counted captures, joined by newlines.
	values string
	// when is the object's time, or the era of the lines.
	when int64
}

type censusEntry struct {
	about   cluster.Ref
	at      time.Time
	repeats int
}

const (
	// censusBytes has room for every pod of the largest cluster that Kubernetes supports.
	censusBytes   = 48 << 20
	bytesPerEntry = 150
)

// identity are the captures that say which object a match is about.
var identity = []string{"namespace", "name", "pod", "container", "node"}

// countedCaptures returns those whose every value matters: the ones that a signature
// lists or gives commands for, and the ones that tie its matches together.
func (s *Signature) countedCaptures() []string {
	var names []string
	for _, ref := range reference.FindAllStringSubmatch(s.Source(), -1) {
		if ref[1] != "" || slices.Contains(identity, ref[3]) {
			names = append(names, ref[3])
		}
	}
	for _, c := range s.Checks {
		_, shared, _ := strings.Cut(c.Shares, ".")
		names = append(names, c.Same, shared)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// count notes a match of c. That in a log has no object.
func (e *Evaluation) count(c *check, object string, h *hit) {
	key := censusKey{object, e.countedValues(c, h), h.at.Unix()}
	if object == "" {
		key.when = int64(era(h.at))
	}
	e.tally(c).census.add(key, censusEntry{h.about, h.at, h.repeats})
}

func (e *Evaluation) countedValues(c *check, h *hit) string {
	var values []string
	for _, name := range e.counted(c.owner) {
		values = append(values, strings.ReplaceAll(h.captures[name], "\n", " "))
	}
	return strings.Join(values, "\n")
}

func (e *Evaluation) counted(s *Signature) []string {
	names, known := e.countedBy[s]
	if !known {
		names = s.countedCaptures()
		e.countedBy[s] = names
	}
	return names
}

func (c *census) add(key censusKey, entry censusEntry) {
	old, known := c.entries[key]
	if !known {
		if c.isFull() {
			return
		}
		c.size += bytesPerEntry + len(key.object) + len(key.values)
	}
	if !known || cmp.Or(entry.at.Compare(old.at), entry.repeats-old.repeats, strings.Compare(entry.about.Name, old.about.Name)) > 0 {
		c.entries[key] = entry
	}
}

func (c *census) isFull() bool { return c.size >= censusBytes }

// everyHit returns c's census as hits that have no evidence, in the order of a sample.
func (e *Evaluation) everyHit(c *check, gathered time.Time) []*hit {
	entries, names := e.tally(c).census.entries, e.counted(c.owner)
	var hits []*hit
	for _, key := range slices.SortedFunc(maps.Keys(entries), func(a, b censusKey) int { return strings.Compare(a.values, b.values) }) {
		entry := entries[key]
		h := &hit{object: key.object, about: entry.about, at: gather.Dated(entry.at, gathered), repeats: entry.repeats, captures: map[string]string{}}
		for i, value := range strings.Split(key.values, "\n")[:len(names)] {
			h.captures[names[i]] = value
		}
		hits = append(hits, h)
	}
	slices.SortStableFunc(hits, compareHits)
	return hits
}

// completeFromCensus adds to an observation the matches that its sample had no room
// for, and gives its totals. counts says which matches do.
func (e *Evaluation) completeFromCensus(o *observation, c *check, gathered time.Time, counts func(*hit) bool) {
	t := e.tally(c)
	all := slices.DeleteFunc(e.shared(c, e.everyHit(c, gathered)), func(h *hit) bool {
		return !counts(h) || c.Same != "" && (o.hits == nil || h.captures[c.Same] != o.hits[0].captures[c.Same])
	})
	o.understated = t.abridged || t.census.isFull()
	o.totals = map[string]string{"count": strconv.Itoa(max(count(o.hits), count(all), t.lines))}
	if o.understated {
		o.totals["count"] = "at least " + o.totals["count"]
	} else if c.Same != "" {
		o.totals["total"] = strconv.Itoa(len(t.population))
	}
	seen := map[string]bool{}
	for _, h := range o.hits {
		seen[e.countedValues(c, h)] = true
	}
	for _, h := range all {
		if values := e.countedValues(c, h); !seen[values] {
			o.hits, seen[values] = append(o.hits, h), true
		}
	}
}

var andMore = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` and (\d+ more)\b`) })

// hedged keeps the counts in some text true where not every match is known.
func (m *match) hedged(text string) string {
	if !slices.ContainsFunc(m.observations, func(o *observation) bool { return o.understated }) {
		return text
	}
	return andMore().ReplaceAllString(text, " and at least $1")
}
