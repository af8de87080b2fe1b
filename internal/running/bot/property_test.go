package bot_test

import (
	"flag"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// TestMain fixes the property test's seed. Pass -rapid.seed=0 to explore.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1817419", "rapid.checks": "50", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	// With -short, rapid would run a fifth of the histories: too few to reach every rule.
	if flag.Parse(); testing.Short() {
		if err := flag.Set("rapid.checks", "250"); err != nil {
			panic(err)
		}
	}
	debug.SetGCPercent(400) // The stories keep little, and make much garbage.
	os.Exit(m.Run())
}

func TestRandomHistories(t *testing.T) {
	t.Parallel()
	reached := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		s := newStory(t, rapid.SampledFrom([]string{"jira-cloud", "github", "bugzilla"}).Draw(t, "tracker"))
		p := s.project
		p.Stale.Close, p.TriageLabel.Write, p.AskForData.Write = true, true, true
		p.UpgradeBlocker.RequestImpact = rapid.Bool().Draw(t, "request impact")
		// One bug gets every act. Most acts exempt a bug for good, so another is
		// spared those, and can go all the way to being closed.
		busy := s.file(standin.Bug{Title: "The upgrade is stuck", Priority: s.priority(1), Assignee: "triager"}, nil)
		quiet := s.file(standin.Bug{Title: "A label is misspelt", Priority: s.priority(1)}, nil)

		acts := map[string]func(*rapid.T){"": func(t *rapid.T) { checkHistory(t, s.Bug(busy)); checkHistory(t, s.Bug(quiet)) }}
		maps.Copy(acts, s.actsOfTime(busy, quiet))
		maps.Copy(acts, s.everydayActs(busy, quiet))
		maps.Copy(acts, s.actsOfTriage(busy))
		t.Repeat(acts)
		s.settle()
		acts[""](t)
		tally(reached, s.Bug(busy).History, s.Bug(quiet).History)
	})

	t.Log(reached)
	for _, change := range []string{
		"closed", "priority", "added LifecycleStale", "removed LifecycleStale", "added UpgradeBlocker", "removed UpgradeBlocker",
	} {
		if reached[change] < 5 {
			t.Errorf("the histories are too tame: %q came up %d times", change, reached[change])
		}
	}
}

func (s *story) actsOfTime(bugs ...int) map[string]func(*rapid.T) {
	wait := func(t *rapid.T) {
		s.wait(time.Duration(rapid.SampledFrom([]int{1, 3, 8, 29, 31, 91}).Draw(t, "days")) * day)
	}
	return map[string]func(*rapid.T){
		"wait": wait, "wait more": wait, "wait long": wait,
		"look twice": func(t *rapid.T) { s.lookTwice(rapid.SampledFrom(bugs).Draw(t, "bug")) },
	}
}

func (s *story) everydayActs(bugs ...int) map[string]func(*rapid.T) {
	which := rapid.SampledFrom(bugs)
	person := rapid.SampledFrom([]standin.Person{s.reporter, s.triager, s.Robot("robot")})
	remark := rapid.SampledFrom([]string{"Still there.", "UpcomingSprint", "/dejabug explain", "/lifecycle stale", "/remove-lifecycle stale"})
	return map[string]func(*rapid.T){
		"comment": func(t *rapid.T) { person.Draw(t, "by").Comment(which.Draw(t, "bug"), remark.Draw(t, "remark")) },
		"undo": func(t *rapid.T) {
			n := which.Draw(t, "bug")
			for _, k := range s.Bug(n).Keywords {
				s.triager.RemoveKeyword(n, k)
			}
		},
		"prioritise": func(t *rapid.T) {
			s.triager.SetPriority(which.Draw(t, "bug"), s.priority(rapid.IntRange(0, 2).Draw(t, "priority")))
		},
		"reopen": func(t *rapid.T) {
			if n := which.Draw(t, "bug"); s.Bug(n).Closed() {
				person.Draw(t, "by").Reopen(n)
			}
		},
	}
}

func (s *story) actsOfTriage(n int) map[string]func(*rapid.T) {
	keyword := rapid.SampledFrom([]string{
		"UpgradeBlocker", "LifecycleStale", "LifecycleFrozen", "Upgrades", "ImpactStatementRequested", "ImpactStatementProposed", "dejabug-known",
	})
	command := rapid.SampledFrom([]string{
		"/not-duplicate 1817769", "/retriage", "/dejabug mute", "/dejabug unmute", "/remove-lifecycle frozen", "/remove-upgrade-blocker",
	})
	return map[string]func(*rapid.T){
		"command": func(t *rapid.T) { s.triager.Comment(n, command.Draw(t, "command")) },
		"attach": func(t *rapid.T) {
			s.reporter.Attach(n, "must-gather.tar.gz", [][]byte{localhost, deadlock, healthy}[rapid.IntRange(0, 2).Draw(t, "cluster")])
		},
		"add":    func(t *rapid.T) { s.triager.AddKeyword(n, keyword.Draw(t, "keyword")) },
		"remove": func(t *rapid.T) { s.triager.RemoveKeyword(n, keyword.Draw(t, "keyword")) },
		"close": func(*rapid.T) {
			if !s.Bug(n).Closed() {
				s.triager.Close(n, standin.Fixed)
			}
		},
	}
}

// tally counts the bot's changes by kind.
func tally(reached map[string]int, histories ...[]standin.Change) {
	for _, c := range slices.Concat(histories...) {
		switch {
		case c.By != standin.Bot:
		case c.Field == standin.FieldResolution:
			reached["closed"]++
		case c.Field == standin.FieldKeyword && c.To != "":
			reached["added "+c.To]++
		case c.Field == standin.FieldKeyword:
			reached["removed "+c.From]++
		default:
			reached[c.Field]++
		}
	}
}

// lookTwice takes a look, and checks that another straight after it writes nothing.
func (s *story) lookTwice(n int) {
	var writes [2]int
	for i := range writes {
		if err := s.bot.Handle(background, s.lookAt(n)); err != nil {
			s.t.Fatalf("%v", err)
		}
		writes[i] = len(s.Writes())
	}
	if writes[1] != writes[0] {
		s.t.Fatalf("a second look wrote %+v", s.Writes()[writes[0]:])
	}
	s.settle()
}

// checkHistory judges each of the bot's changes by what people had done before it.
func checkHistory(t *rapid.T, b standin.Bug) {
	for i, c := range b.History {
		if c.By != standin.Bot {
			continue
		}
		past := past{b, b.History[:i], c.At}
		if broken := past.forbids(c); broken != "" {
			t.Fatalf("the bot made %+v, although %s", c, broken)
		}
	}
}

// A past is a bug's history up to one of the bot's changes.
type past struct {
	bug     standin.Bug
	changes []standin.Change
	now     time.Time
}

func (p past) forbids(c standin.Change) string {
	keyword := c.Field == standin.FieldKeyword
	switch {
	case keyword && strings.HasPrefix(c.To, "Upgrade") && !p.removedByHand(c.To).IsZero():
		return "a person had removed that keyword"
	case keyword && c.From == "UpgradeBlocker" && p.blockerPutBack() && !p.commanded("/remove-upgrade-blocker", time.Time{}):
		return "a person had put that keyword back"
	case keyword && strings.HasPrefix(c.From+c.To, "dejabug-") && p.happened(byHand(func(h standin.Change) bool { return h.From+h.To == "dejabug-known" })):
		return "a person had taken over the triage label"
	case keyword && c.To == "LifecycleStale" && !p.commanded("/lifecycle stale", p.removedByHand("LifecycleStale")) && p.now.Sub(p.lastSignOfLife()) < 30*day:
		return "the bug was active"
	case c.Field == standin.FieldPriority && p.priorityCorrected():
		return "a person had corrected its priority"
	case c.Field == standin.FieldResolution && c.To != "":
		return p.forbidsClosing()
	}
	return ""
}

func byHand(match func(standin.Change) bool) func(standin.Change) bool {
	return func(c standin.Change) bool { return c.By != standin.Bot && match(c) }
}

func (p past) happened(match func(standin.Change) bool) bool {
	return slices.ContainsFunc(p.changes, match)
}

func (p past) removedByHand(keyword string) (at time.Time) {
	for _, c := range p.changes {
		if c.By != standin.Bot && c.Field == standin.FieldKeyword && c.From == keyword {
			at = c.At
		}
	}
	return at
}

func (p past) commanded(command string, after time.Time) bool {
	return slices.ContainsFunc(p.bug.CommentsBy("triager"), func(c standin.Comment) bool {
		return c.Body == command && c.Created.After(after)
	})
}

func (p past) lastSignOfLife() time.Time {
	times := []time.Time{p.bug.Created, p.removedByHand("LifecycleStale")}
	for _, c := range p.bug.Comments {
		if c.Author != standin.Bot && c.Author != "robot" && c.Body != "UpcomingSprint" && c.Body != "/dejabug explain" && !c.Created.After(p.now) {
			times = append(times, c.Created)
		}
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// blockerPutBack reports whether a person added the keyword to the closed bug
// after the bot had removed it.
func (p past) blockerPutBack() bool {
	removed, back := false, false
	for _, c := range p.changes {
		switch {
		case c.Field == standin.FieldResolution:
			removed, back = false, false
		case c.Field != standin.FieldKeyword:
		case c.By == standin.Bot && c.From == "UpgradeBlocker":
			removed = true
		case c.By != standin.Bot && c.To == "UpgradeBlocker":
			back = removed
		}
	}
	return back
}

func (p past) priorityCorrected() bool {
	first := slices.IndexFunc(p.changes, func(c standin.Change) bool { return c.By == standin.Bot && c.Field == standin.FieldPriority })
	return first >= 0 && slices.ContainsFunc(p.changes[first:], byHand(func(c standin.Change) bool { return c.Field == standin.FieldPriority }))
}

func (p past) forbidsClosing() string {
	warned := slices.ContainsFunc(p.bug.CommentsBy(standin.Bot), func(c standin.Comment) bool {
		return strings.Contains(c.Body, "it will be closed") && p.now.Sub(c.Created) >= 7*day && c.Created.After(p.lastSignOfLife()) &&
			!p.happened(func(h standin.Change) bool { return h.Field == standin.FieldResolution && h.At.After(c.Created) })
	})
	if !warned {
		return "no warning had stood for a week"
	}
	return ""
}
