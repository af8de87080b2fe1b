// Package digest tells a triage lead what needs the team, and what the bot has done.
//
// Each look leaves a [Note] in its bug's record. The bot collects the notes that a
// digest's readers may see into a [Material], and [Material.Compose] selects from them.
// A note may be out of date, so no bug is named until the tracker has been asked about
// it: Compose says which to ask about, and is called again.
//
// A [Digest] is its own JSON. wording.go words it once, for text, comments and the page.
package digest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/group"
)

// A Digest is one project's, for one period and one set of readers.
type Digest struct {
	Project string `json:"project"`
	Period

	Growing        List[Group] `json:"growingGroups"`
	Duplicates     List[Item]  `json:"suspectedDuplicates"`
	WrongComponent List[Item]  `json:"wrongComponent"`
	Blockers       List[Item]  `json:"suspectedBlockers"`
	ImpactRequests List[Item]  `json:"unansweredImpactRequests"`
	Waiting        List[Item]  `json:"waitingOnTeam"`
	WorthTeaching  List[Group] `json:"worthTeaching"`
	Work           Work        `json:"bot"`
}

// A Period includes both of its ends.
type Period struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
}

func (p Period) has(t time.Time) bool { return !t.Before(p.Since) && !t.After(p.Until) }

// A List has the first few of a total.
type List[T any] struct {
	Total int `json:"total"`
	Items []T `json:"items"`
}

// A Bug is one that the readers can see, as the tracker has it now.
type Bug struct {
	Key       string `json:"key"`
	URL       string `json:"url"`
	Title     string `json:"title"`
	Component string `json:"component,omitempty"`
}

// An Item is a bug on a list, with the fields that say why it is on that one.
type Item struct {
	Bug
	Original           *Bug      `json:"original,omitempty"`
	Evidence           Evidence  `json:"evidence,omitempty"`
	SuggestedComponent string    `json:"suggestedComponent,omitempty"`
	Stage              Stage     `json:"stage,omitempty"`
	Since              time.Time `json:"since,omitzero"`
}

// A Group is the bugs that have one failure.
type Group struct {
	// Failure is a masked error, or the id of a signature.
	Failure   string `json:"failure"`
	Signature bool   `json:"signature"`
	Taught    bool   `json:"taught"`
	Size      int    `json:"size"`
	// New bugs were filed in the period.
	New      int `json:"new"`
	Open     int `json:"open"`
	Clusters int `json:"clusters"`
	// Original is absent where the team's marks disagree.
	Original *Bug `json:"original,omitempty"`
	// Newest are a few of the new bugs, other than the original.
	Newest  []Bug    `json:"newest"`
	History []Bucket `json:"history"`

	original string
	members  []group.Member
}

// A Bucket counts the bugs that were filed after one time, and up to the next bucket's.
type Bucket struct {
	From time.Time `json:"from"`
	Bugs int       `json:"bugs"`
}

// Work is what the bot did in the period.
type Work struct {
	Filed    int `json:"filed"`
	Answered int `json:"answered"`
	// These measure the time to answer.
	MedianSeconds  int `json:"medianSeconds"`
	SlowestSeconds int `json:"slowestSeconds"`
	// These have an entry for each kind of suggestion.
	Accepted map[Suggestion]int `json:"accepted"`
	Rejected map[Suggestion]int `json:"rejected"`
}

// Material is all that a digest is made from. It holds nothing that its readers may not see.
type Material struct {
	Project string
	Period
	// Limit bounds each list.
	Limit int
	Notes []Note
	// Members are those of the groups that have a bug from the period.
	Members []group.Member
	// Unexplained holds the prints that no signature accounts for.
	Unexplained map[string]bool
	// Bugs holds the tracker's answers by key: nil for a bug that the readers cannot see.
	Bugs map[string]*Bug
}

// Compose makes the digest. It is not ready until there are no keys left to ask about.
func (m Material) Compose() (d Digest, ask []string) {
	c := &composer{Material: m}
	c.Notes = slices.DeleteFunc(slices.Clone(m.Notes), func(n Note) bool { return c.isHidden(n.Key) || n.Created.After(m.Until) })
	groups := c.groups()
	d = Digest{
		Project: m.Project, Period: m.Period,
		Growing: c.growing(groups), WorthTeaching: c.worthTeaching(groups),
		Duplicates: c.items(c.isDuplicate, wordsLast, func(t ToDo) Item {
			return Item{Original: c.bug(t.Original), Evidence: t.Evidence}
		}),
		WrongComponent: c.items(func(n Note) bool { return n.ToDo.Component != "" }, newestFirst, func(t ToDo) Item {
			return Item{SuggestedComponent: t.Component}
		}),
		Blockers: c.items(func(n Note) bool { return n.ToDo.Blocker != "" }, newestFirst, func(t ToDo) Item {
			return Item{Stage: t.Blocker}
		}),
		ImpactRequests: c.overdue(func(t ToDo) time.Time { return t.ImpactAsked }),
		Waiting:        c.overdue(func(t ToDo) time.Time { return t.Waiting }),
		Work:           c.work(),
	}
	return d, slices.Compact(slices.Sorted(slices.Values(c.ask)))
}

type composer struct {
	Material
	ask []string
}

func (c *composer) isHidden(key string) bool {
	b, asked := c.Bugs[key]
	return asked && b == nil
}

// bug returns one that is not known to be hidden, or a stand-in if that has yet to be asked.
func (c *composer) bug(key string) *Bug {
	if b := c.Bugs[key]; b != nil {
		return b
	}
	c.ask = append(c.ask, key)
	return &Bug{}
}

func first[From, To any](all []From, limit int, convert func(From) To) List[To] {
	list := List[To]{Total: len(all), Items: []To{}}
	for _, v := range all[:min(len(all), limit)] {
		list.Items = append(list.Items, convert(v))
	}
	return list
}

func (c *composer) items(wanted func(Note) bool, order func(a, b Note) int, describe func(ToDo) Item) List[Item] {
	var notes []Note
	for _, n := range c.Notes {
		if wanted(n) {
			notes = append(notes, n)
		}
	}
	slices.SortStableFunc(notes, order)
	return first(notes, c.Limit, func(n Note) Item {
		item := describe(n.ToDo)
		item.Bug = *c.bug(n.Key)
		return item
	})
}

func newestFirst(a, b Note) int { return b.Created.Compare(a.Created) }

func wordsLast(a, b Note) int {
	weak := map[Evidence]int{SimilarWords: 1}
	return cmp.Or(weak[a.ToDo.Evidence]-weak[b.ToDo.Evidence], newestFirst(a, b))
}

// isDuplicate offers a likeness of words for one period only. Most are chance, and
// nobody should have to say no to each.
func (c *composer) isDuplicate(n Note) bool {
	return n.ToDo.Original != "" && !c.isHidden(n.ToDo.Original) && (n.ToDo.Evidence != SimilarWords || c.has(n.Created))
}

// overdue lists the bugs that have waited for something, the longest first.
func (c *composer) overdue(since func(ToDo) time.Time) List[Item] {
	return c.items(
		func(n Note) bool { return !since(n.ToDo).IsZero() && !since(n.ToDo).After(c.Until) },
		func(a, b Note) int { return since(a.ToDo).Compare(since(b.ToDo)) },
		func(t ToDo) Item { return Item{Since: since(t)} },
	)
}

// groups returns those with a new bug, the fastest growing first. They are tallied
// afresh, so that only what these readers can see is counted.
func (c *composer) groups() []Group {
	visible, byPrint := map[string]bool{}, map[string][]group.Member{}
	for _, n := range c.Notes {
		visible[n.Key] = true
	}
	for _, m := range c.Members {
		if visible[m.Key] {
			byPrint[m.Print] = append(byPrint[m.Print], m)
		}
	}
	var groups []Group
	for _, text := range slices.Sorted(maps.Keys(byPrint)) {
		if g := c.tally(byPrint[text]); g.New > 0 {
			groups = append(groups, g)
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Or(b.New-a.New, b.Size-a.Size) })
	return groups
}

func (c *composer) tally(members []group.Member) Group {
	t := group.Tally("", members)
	g := Group{Failure: t.Print, Signature: t.Signature, Taught: t.Lesson != nil, Size: len(members), members: members}
	if !t.Split() {
		g.original = t.Original
	}
	clusters := map[string]bool{}
	for _, m := range members {
		clusters[cmp.Or(m.Cluster, m.ID)] = true
		if c.has(m.Created) {
			g.New++
		}
		if !m.Closed {
			g.Open++
		}
	}
	g.Clusters = len(clusters)
	return g
}

func (c *composer) growing(groups []Group) List[Group] {
	return first(slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return g.Size < 2 }), c.Limit, c.detailed)
}

// worthTeaching puts first the errors on which a lesson would answer most people.
func (c *composer) worthTeaching(groups []Group) List[Group] {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return g.Taught || !c.Unexplained[g.Failure] })
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Or(b.Clusters-a.Clusters, b.Open-a.Open) })
	return first(groups, c.Limit, c.detailed)
}

// maxNewest is how many of a group's new bugs are named.
const maxNewest = 3

// detailed adds what only a group that is shown needs.
func (c *composer) detailed(g Group) Group {
	if g.original != "" && !c.isHidden(g.original) {
		g.Original = c.bug(g.original)
	}
	g.Newest, g.History = []Bug{}, c.history(g.members)
	for _, m := range slices.SortedStableFunc(slices.Values(g.members), func(a, b group.Member) int { return b.Created.Compare(a.Created) }) {
		if len(g.Newest) < maxNewest && c.has(m.Created) && !strings.EqualFold(m.Key, g.original) {
			g.Newest = append(g.Newest, *c.bug(m.Key))
		}
	}
	return g
}

const (
	day     = 24 * time.Hour
	buckets = 28
)

// history counts members by day, or by as many days as it takes to cover the period.
func (c *composer) history(members []group.Member) []Bucket {
	width := (c.Until.Sub(c.Since)/(buckets*day) + 1) * day
	history := make([]Bucket, buckets)
	for i := range history {
		history[i].From = c.Until.Add(-time.Duration(buckets-i) * width)
	}
	for _, m := range members {
		if back := int(c.Until.Sub(m.Created) / width); back < buckets {
			history[buckets-1-back].Bugs++
		}
	}
	return history
}

var suggestions = []Suggestion{OfDuplicate, OfComponent, OfBlocker}

func (c *composer) work() Work {
	w := Work{Accepted: map[Suggestion]int{}, Rejected: map[Suggestion]int{}}
	for _, s := range suggestions {
		w.Accepted[s], w.Rejected[s] = 0, 0
	}
	var seconds []int
	for _, n := range c.Notes {
		if c.has(n.Created) {
			w.Filed++
		}
		if c.has(n.Answered) {
			seconds = append(seconds, int(n.Took/time.Second))
		}
		for _, v := range n.Verdicts {
			if c.has(v.At) && v.Accepted {
				w.Accepted[v.On]++
			} else if c.has(v.At) {
				w.Rejected[v.On]++
			}
		}
	}
	if w.Answered = len(seconds); w.Answered > 0 {
		slices.Sort(seconds)
		w.MedianSeconds, w.SlowestSeconds = (seconds[(w.Answered-1)/2]+seconds[w.Answered/2])/2, seconds[w.Answered-1]
	}
	return w
}
