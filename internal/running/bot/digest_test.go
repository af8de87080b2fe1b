package bot_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/digest"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/githubsite"
	"github.com/dejabug/dejabug/internal/values/bug"
)

func (s *story) digestFor(name string, period time.Duration) digest.Digest {
	s.t.Helper()
	q := bot.DigestQuery{Period: digest.Period{Since: s.Now().Add(-period), Until: s.Now()}, Limit: 20, For: name}
	d, err := s.bot.Digest(background, s.project.Name, q)
	check.NoError(s.t, err)
	return d
}

func (s *story) digest() digest.Digest { return s.digestFor("", 3*day) }

func (s *story) expectListed(what string, list digest.List[digest.Item], numbers ...int) {
	s.t.Helper()
	var got, want []string
	for _, item := range list.Items {
		got = append(got, item.Key)
	}
	for _, n := range numbers {
		want = append(want, s.site.Key(n))
	}
	check.Equal(s.t, what, got, want)
}

func asJSON(t *testing.T, value any) string {
	data, err := json.Marshal(value)
	check.NoError(t, err)
	return string(data)
}

// fileRestricted pastes the error, since GitHub keeps a private repository's files from the bot.
func (s *story) fileRestricted(n int) int {
	table := "NAME      VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE\n" +
		"storage   4.17.3    True        False         True       3h      " + driftMessage(n)
	return s.file(standin.Bug{Title: "Embargoed", Group: standin.Triagers, Description: s.code(table)}, nil)
}

// standing turns the weekly digest on, and returns its bug.
func (s *story) standing() int {
	n := s.triager.File(standin.Bug{Title: "Triage digests"})
	s.project.Digest.Write, s.project.Digest.Bug = true, s.site.Key(n)
	s.settle()
	return n
}

func TestDigestListsWhatNeedsTheTeamUntilItIsDone(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 3)
		misfiled, blocker := s.file(inCatchAll, deadlock), s.file(standin.Bug{Assignee: "triager"}, localhost)
		s.comment(s.triager, blocker, "/impact-statement")

		d := s.digest()
		g := d.Growing.Items[0]
		check.Equal(t, "groups", []int{d.Growing.Total, g.Size, g.New, g.Clusters, g.History[len(g.History)-1].Bugs}, []int{1, 3, 3, 3, 3})
		check.Equal(t, "original", g.Original.URL, s.site.BugURL(bugs[0]))
		check.Contains(t, d.WorthTeaching.Items[0].Failure, "ledger checksum drifted on node *")
		s.expectListed("duplicates", d.Duplicates, bugs[2], bugs[1])
		s.expectListed("blockers", d.Blockers, blocker)
		s.expectListed("impact requests", d.ImpactRequests, blocker)
		check.Contains(t, d.Doc().Render(bug.Plain, 0), "It is in Unknown, and its cause belongs to kube-apiserver.")
		check.Equal(t, "the longest wait", d.Waiting.Items[0].Key, s.site.Key(bugs[0]))

		s.comment(s.triager, bugs[0], "/known-issue Rebuild the ledger.")
		s.comment(s.triager, bugs[1], "/duplicate "+s.site.Key(bugs[0]))
		s.comment(s.triager, bugs[2], "/not-duplicate "+s.site.Key(bugs[0]))
		s.comment(s.triager, misfiled, "/component")
		s.comment(s.triager, misfiled, "Which platform is this?")
		s.comment(s.triager, blocker, "Every update from 4.3.1 is exposed.")
		d = s.digest()
		s.expectListed("duplicates", d.Duplicates)
		s.expectListed("impact requests", d.ImpactRequests)
		check.Lacks(t, asJSON(t, d.WrongComponent)+asJSON(t, d.Waiting), s.site.Key(misfiled))
		check.Lacks(t, asJSON(t, d.WorthTeaching), "ledger")
		check.Equal(t, "filed and answered", []int{d.Work.Filed, d.Work.Answered}, []int{5, 5})
		check.Equal(t, "accepted", d.Work.Accepted, map[digest.Suggestion]int{"duplicate": 1, "component": 1, "blocker": 1})
		check.Equal(t, "rejected", d.Work.Rejected, map[digest.Suggestion]int{"duplicate": 1, "component": 0, "blocker": 0})

		s.Advance(4 * day)
		d = s.digest()
		check.Equal(t, "what has left the period", []int{d.Growing.Total, d.Work.Answered, d.Work.Accepted["duplicate"]}, []int{0, 0, 0})
		s.expectListed("blockers", d.Blockers, blocker)
		stats, err := s.bot.StatsSince(background, s.project.Name, s.Now().Add(-day))
		check.NoError(t, err)
		check.Equal(t, "signatures, lately and ever", []bool{len(stats.Signatures) > 0, len(s.stats().Signatures) > 0}, []bool{false, true})
	})
}

func TestDigestTimesAnAnswerFromTheData(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.Advance(day)
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		s.Advance(30 * time.Minute)
		s.settle()
		check.Equal(t, "minutes", s.digest().Work.MedianSeconds/60, 30)
	}, "jira-cloud")
}

func TestDigestOffersALikenessOfWordsForOnePeriod(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		b, first := s.fileInCommonWords()
		other := s.Person("colleague").File(b)
		s.settle()
		s.expectComments(other, 0)
		d := s.digest()
		s.expectListed("duplicates", d.Duplicates, other)
		check.Contains(t, d.Doc().Render(bug.Plain, 0), "Only its words are like those of "+s.site.Key(first))
		s.Advance(4 * day)
		s.expectListed("duplicates", s.digest().Duplicates)
	}, "jira-cloud")
}

func TestDigestKeepsWhatIsRestrictedOut(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		secret := s.fileRestricted(9)
		bugs := s.fileDrifting(1, 3)
		d := s.digest()
		check.Lacks(t, asJSON(t, d), "Embargoed", s.site.Key(secret))
		check.Equal(t, "counts", []int{d.Growing.Items[0].Size, d.Work.Filed}, []int{3, 3})
		check.Equal(t, "for its own readers", s.digestFor(s.site.Key(secret), day).Growing.Items[0].Size, 4)

		hidden := s.site.Key(bugs[2])
		s.triager.Hide(bugs[2])
		s.queue.drain() // No look has seen it.
		d = s.digest()
		check.Lacks(t, asJSON(t, d), hidden)
		check.Equal(t, "counts", []int{d.Growing.Items[0].Size, d.Work.Filed}, []int{2, 2})
	})
}

func TestDigestOfOnePrivateRepository(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.GitHub.Repos = []string{githubsite.Private}
		s.restart()
		for n := range 2 {
			s.fileRestricted(n)
		}
		d := s.digest()
		check.Equal(t, "counts", []int{d.Growing.Total, d.Duplicates.Total, d.WorthTeaching.Total}, []int{1, 1, 1})
	}, "github")
}

func TestDigestIsPostedOnceAWeek(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		bugs, standing := s.fileDrifting(1, 2), s.standing()
		s.wait(time.Hour)
		check.Contains(t, s.expectComments(standing, 1), "Growing groups (1)", s.site.Key(bugs[1]), "Trouble at site 2")
		s.expectNoWrites(func() {
			s.wait(time.Hour)
			s.restart()
			s.wait(day)
			s.wait(5 * day)
		})
		entries, err := s.bot.Journal(background, s.project.Name, s.site.Key(standing))
		check.NoError(t, err)
		check.Equal(t, "journal", len(entries), 1)

		s.wait(day)
		check.Contains(t, s.expectComments(standing, 2), "Growing groups:", "Saw 0 new bugs")
		if s.edits() {
			check.Lacks(t, s.said(standing)[0], "Trouble at site")
		}
		s.wait(40 * day)
		s.expectComments(standing, 3)
		s.expectKeywords(standing)
	})
}

func TestDigestIsPostedOnceThoughItsAnswerIsLost(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		standing := s.standing()
		s.Inject(standin.Fault{Writes: true, Path: "/comment", Applied: true, Status: http.StatusBadGateway})
		check.NoError(t, s.bot.SweepAll(background))
		check.Equal(t, "failed jobs", len(s.work()), 1)
		s.wait(day)
		s.expectComments(standing, 1)
	}, "jira-cloud")
}

func TestDigestThatWasDeletedStaysDeleted(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		standing := s.standing()
		s.wait(time.Hour)
		s.triager.DeleteComment(standing, s.Bug(standing).CommentsBy(standin.Bot)[0].ID)
		s.wait(day)
		s.expectComments(standing, 0)
	}, "github")
}

func TestDigestOnTheTrackerLosesWhatIsRestrictedLater(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs, standing := s.fileDrifting(1, 3), s.standing()
		pasted := s.file(standin.Bug{}, nil)
		comment := s.reporter.Comment(pasted, s.code("NAME      VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE\n"+
			"storage   4.17.3    True        False         True       3h      SnapshotPrunerDegraded: retention counter overflowed for class gp3"))
		s.wait(time.Hour)
		check.Contains(t, s.expectComments(standing, 1), "3 bugs from 3 clusters", "Trouble at site 3", "retention counter")

		s.triager.Restrict(bugs[2], standin.Triagers)
		s.settle()
		check.Contains(t, s.expectComments(standing, 1), "2 bugs from 2 clusters")
		check.Lacks(t, s.expectComments(standing, 1), s.site.Key(bugs[2]), "Trouble at site 3")

		s.triager.Revise(pasted, comment, func(c *standin.Comment) { c.Group = standin.Triagers })
		s.settle()
		check.Lacks(t, s.expectComments(standing, 1), "retention counter")

		s.triager.Hide(bugs[1])
		s.queue.drain() // Only a scan finds out, whose role on AWS may do less than a look's.
		s.queue.add(queue.Job{Kind: queue.Scan, Bug: s.lookAt(bugs[1]).Bug}, 0)
		s.settle()
		check.Lacks(t, s.expectComments(standing, 1), "Trouble at site 2", "2 bugs from")
	}, "jira-cloud")
}

func TestDigestHasTheBugsOfAReleasedStoreAfterTheReview(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		reported, stale := storedStory(s)
		scratch := t.TempDir()
		check.NoError(t, os.CopyFS(scratch, os.DirFS(filepath.Join("testdata", "format-1"))))
		s.moveTo(t, scratch)
		s.Advance(time.Hour)
		s.review()
		d := s.digestFor("", 60*day)
		check.Equal(t, "filed", d.Work.Filed, 3)
		s.expectListed("blockers", d.Blockers, reported)
		check.Contains(t, asJSON(t, d.Waiting), s.site.Key(stale))
		check.Contains(t, asJSON(t, d.WorthTeaching), "ledger checksum drifted")
	}, "jira-cloud")
}
