// Package group works out what the bugs that share a failure say together: which is
// the original, how sure the team is of that, how far the failure has spread, and what
// the team has taught about it.
//
// Each bug describes itself as a [Member] of the group for each of its prints. [Tally]
// adds the members up into a [Group], whose size is bounded. A look reads only that, so
// it costs the same however many members there are. Both types are stored.
//
// A group's [Key] covers who can see its bugs, so nothing restricted ever joins, counts
// in or teaches a wider group.
package group

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// Key names the group of the bugs that have a print and the same readers.
func Key(realm string, audience bug.Audience, text string) string {
	return digest(realm, string(audience), text)
}

func digest(parts ...any) string {
	return fmt.Sprintf("%.10x", sha256.Sum256(fmt.Appendf(nil, "%#v", parts)))
}

// A Member is one bug's part in a group.
type Member struct {
	ID       string    `json:"id"`
	Key      string    `json:"key"`
	Created  time.Time `json:"created"`
	Closed   bool      `json:"closed,omitempty"`
	ClosedAt time.Time `json:"closedAt,omitzero"`
	// DuplicateOf and Rejected are the team's marks, as keys of other bugs.
	DuplicateOf string   `json:"duplicateOf,omitempty"`
	Rejected    []string `json:"rejected,omitempty"`
	// Incumbent is set by whoever tallies, on the bug that has been told of an outbreak.
	Incumbent bool `json:"-"`
	Sighting
	Lesson *Lesson `json:"lesson,omitempty"`
	// Forgot is when the team last told the bot, on this bug, to forget the group's lesson.
	Forgot time.Time `json:"forgot,omitzero"`
}

// A Sighting is a print, and the cluster that it was seen in.
type Sighting struct {
	Print     string `json:"print"`
	Signature bool   `json:"signature,omitempty"`
	// Cluster stands for the cluster's ID, where the source gives one.
	Cluster  string `json:"cluster,omitempty"`
	Version  string `json:"version,omitempty"`
	From     string `json:"from,omitempty"`
	Platform string `json:"platform,omitempty"`
	// News is unset if only a new release of the bot brought it to light.
	News bool `json:"news,omitempty"`
}

// A Lesson is what a team member taught with /known-issue.
type Lesson struct {
	// Bug is the key of the bug that it was taught on, and URL the address of the comment.
	Bug    string    `json:"bug"`
	URL    string    `json:"url"`
	Author string    `json:"author"`
	At     time.Time `json:"at"`
	// Workaround may be empty. Its indented lines are commands.
	Workaround string `json:"workaround,omitempty"`
}

// Digest stands for what a lesson says. It is empty for no lesson.
func (l *Lesson) Digest() string {
	if l == nil {
		return ""
	}
	return digest(l.Bug, l.Author, l.Workaround)
}

// A Group is what its members say together. Those that the team has told apart from the
// original count only in Dissent.
type Group struct {
	Key       string `json:"key"`
	Print     string `json:"print"`
	Signature bool   `json:"signature,omitempty"`

	// Original is the key of the bug that the team's duplicate marks lead to, or else of
	// the oldest open member. It need not be a member.
	Original string `json:"original,omitempty"`
	// Host is the key of a member that keeps the comment on an outbreak, though an older
	// one has since come to light. It is empty if the comment is the original's.
	Host string `json:"host,omitempty"`
	// Marked members were closed as its duplicates. Dissent counts those that were closed
	// as another's, or that rejected it.
	Marked  int `json:"marked,omitempty"`
	Dissent int `json:"dissent,omitempty"`

	Size     int `json:"size"`
	Open     int `json:"open"`
	Clusters int `json:"clusters"`
	// First is when the first member was filed, and Last the last that is not the original.
	First time.Time `json:"first"`
	Last  time.Time `json:"last,omitzero"`
	// News is set if that of a member is, which came after the original took another's place.
	News bool `json:"news,omitempty"`
	// Keys are some members, and OpenKeys some open ones, oldest first.
	Keys     []string `json:"keys"`
	OpenKeys []string `json:"openKeys,omitempty"`
	// IDs holds the ID for each of those keys.
	IDs map[string]string `json:"ids,omitempty"`
	// These count clusters, the commonest first.
	Versions  []Count `json:"versions,omitempty"`
	Updates   []Count `json:"updates,omitempty"`
	Platforms []Count `json:"platforms,omitempty"`

	Lesson *Lesson `json:"lesson,omitempty"`
	// Forgot is when the team last said to forget the lesson.
	Forgot time.Time `json:"forgot,omitzero"`
	// Outbreak is set by whoever tallies, once the original is to be told of one.
	Outbreak bool `json:"outbreak,omitempty"`
	// Edition changes whenever members' reports have to. Tally leaves it to the caller.
	Edition string `json:"edition,omitempty"`
}

// A Count is a number of clusters that have something in common.
type Count struct {
	Name     string `json:"name"`
	Clusters int    `json:"clusters"`
}

// OutbreakSize is the number of clusters that makes an outbreak.
const OutbreakSize = 3

// Split reports whether the team has told as many members apart as together. The
// group then names no original.
func (g *Group) Split() bool { return g.Dissent >= max(g.Marked, 1) }

// Gist stands for what members' reports must follow at once. Counts are not part of it:
// a growing group would keep rewriting every report. It is empty while there is nothing to say.
func (g *Group) Gist() string {
	if g.Size+g.Dissent < 2 && g.Marked == 0 && g.Lesson == nil {
		return ""
	}
	return digest(g.Original, g.Marked > 0, g.Dissent > 0, g.Split(), g.Lesson.Digest())
}

// The bounds on a group's lists.
const (
	maxKeys   = 20
	maxCounts = 8
)

// Tally adds up a group's members, of which there must be one.
func Tally(key string, members []Member) Group {
	members = slices.SortedFunc(slices.Values(members), func(a, b Member) int {
		return cmp.Or(a.Created.Compare(b.Created), len(a.Key)-len(b.Key), cmp.Compare(a.Key, b.Key))
	})
	g := Group{Key: key, Print: members[0].Print, Signature: members[0].Signature}
	g.learn(members)
	ends := endsOfMarks(members)
	g.Original = originalOf(members, ends)

	var agreeing []Member
	for _, m := range members {
		end, marked := ends[strings.ToLower(m.Key)]
		rejects := slices.ContainsFunc(m.Rejected, func(key string) bool { return strings.EqualFold(key, g.Original) })
		if marked && !strings.EqualFold(end, g.Original) || rejects && !marked {
			g.Dissent++
			continue
		}
		if marked {
			g.Marked++
		}
		agreeing = append(agreeing, m)
	}
	g.count(agreeing)
	g.keepHost(agreeing)
	return g
}

// endsOfMarks returns the bug at the end of each marked member's chain of duplicates,
// by the member's key in lower case.
func endsOfMarks(members []Member) map[string]string {
	const longestChain = 10 // a tracker may let one form a loop
	next, ends := map[string]string{}, map[string]string{}
	for _, m := range members {
		if m.DuplicateOf != "" {
			next[strings.ToLower(m.Key)] = m.DuplicateOf
		}
	}
	for key, end := range next {
		for range longestChain {
			end = cmp.Or(next[strings.ToLower(end)], end)
		}
		ends[key] = end
	}
	return ends
}

func originalOf(members []Member, ends map[string]string) string {
	var original string
	votes := map[string]int{}
	for _, m := range members {
		if end := ends[strings.ToLower(m.Key)]; end != "" {
			if votes[end]++; votes[end] > votes[original] {
				original = end
			}
		}
	}
	return cmp.Or(original, oldestOpen(members).Key, members[0].Key)
}

// sameMoment is how close together bugs count as filed at once. Their scans end in any order.
const sameMoment = 15 * time.Minute

// keepHost leaves an outbreak's comment where it is among bugs that were filed at once,
// or each slow scan would cause another.
func (g *Group) keepHost(members []Member) {
	oldest := oldestOpen(members)
	for _, m := range members {
		if m.Incumbent && !m.Closed && g.Marked == 0 && m.Key != oldest.Key && m.Created.Sub(oldest.Created) < sameMoment {
			g.Host, g.IDs[m.Key] = m.Key, m.ID
		}
	}
}

// OutbreakOn returns the key of the bug that is told of an outbreak.
func (g *Group) OutbreakOn() string { return cmp.Or(g.Host, g.Original) }

// oldestOpen returns a zero member if all are closed.
func oldestOpen(members []Member) Member {
	for _, m := range members {
		if !m.Closed {
			return m
		}
	}
	return Member{}
}

// learn takes the newest lesson, unless the team has since said to forget it.
func (g *Group) learn(members []Member) {
	for _, m := range members {
		if m.Lesson != nil && (g.Lesson == nil || m.Lesson.At.After(g.Lesson.At)) {
			g.Lesson = m.Lesson
		}
	}
	for _, m := range members {
		g.Forget(m.Forgot)
	}
}

// Forget drops a lesson that was taught before some time.
func (g *Group) Forget(before time.Time) {
	if before.After(g.Forgot) {
		g.Forgot = before
	}
	if g.Lesson != nil && g.Forgot.After(g.Lesson.At) {
		g.Lesson = nil
	}
}

func (g *Group) count(members []Member) {
	clusters, ids, since := map[string]Sighting{}, map[string]string{}, g.succession(members)
	for _, m := range members {
		ids[m.Key] = m.ID
		clusters[cmp.Or(m.Cluster, m.ID)] = m.Sighting
		g.First, g.News = cmp.Or(g.First, m.Created), g.News || m.News && !m.Created.Before(since)
		if !strings.EqualFold(m.Key, g.Original) {
			g.Last = m.Created
		}
		g.Keys = append(g.Keys, m.Key)
		if !m.Closed {
			g.OpenKeys = append(g.OpenKeys, m.Key)
		}
	}
	g.Size, g.Open, g.Clusters = len(g.Keys), len(g.OpenKeys), len(clusters)
	g.Keys, g.OpenKeys = g.Keys[:min(g.Size, maxKeys)], g.OpenKeys[:min(g.Open, maxKeys)]
	g.IDs = map[string]string{}
	for _, key := range slices.Concat(g.Keys, g.OpenKeys) {
		g.IDs[key] = ids[key]
	}
	g.Versions = counts(clusters, func(s Sighting) string { return s.Version })
	g.Platforms = counts(clusters, func(s Sighting) string { return s.Platform })
	g.Updates = counts(clusters, func(s Sighting) string {
		if s.From == "" {
			return ""
		}
		return s.From + " to " + s.Version
	})
}

// succession returns when the original came to be one because older members were
// closed, or zero. The group had its say on those, and need not repeat it on each heir.
func (g *Group) succession(members []Member) (at time.Time) {
	for _, m := range members {
		if g.Marked > 0 || !m.Closed {
			break
		}
		if m.ClosedAt.After(at) {
			at = m.ClosedAt
		}
	}
	return at
}

func counts(clusters map[string]Sighting, name func(Sighting) string) []Count {
	byName := map[string]int{}
	for _, s := range clusters {
		byName[name(s)]++
	}
	delete(byName, "")
	var all []Count
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		all = append(all, Count{name, byName[name]})
	}
	slices.SortStableFunc(all, func(a, b Count) int { return b.Clusters - a.Clusters })
	return all[:min(len(all), maxCounts)]
}
