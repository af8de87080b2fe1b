package bot_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/roles"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestOutbreakIsOneCommentOnTheOriginal(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 2)
		s.fileDrifting(2, 2) // The same cluster counts once.
		check.Equal(t, "comments on two clusters", len(s.saidWith(bugs[0], "Outbreak")), 0)
		bugs = append(bugs, s.fileDrifting(3, 5)...)
		said := s.saidWith(bugs[0], "Outbreak")
		check.Equal(t, "comments on five clusters", len(said), 1)
		if !s.edits() {
			check.Contains(t, said[0], "3 clusters")
			s.fileDrifting(6, 6)
			check.Contains(t, s.saidWith(bugs[0], "Outbreak")[1], "6 clusters")
			return
		}
		check.Contains(t, said[0], "5 clusters", "6 bugs since 2031-03-03", "4.3.1 (5)", "AWS (5)", s.site.Key(bugs[4]), "/duplicates ")
	})
}

func TestOutbreakOfTenReportsAtOneMoment(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		var bugs []int
		for n := range 10 {
			bugs = append(bugs, s.reporter.File(drifted(n)))
		}
		for range 30 {
			var workers sync.WaitGroup
			for job, ok := s.queue.next(); ok; job, ok = s.queue.next() {
				workers.Go(func() {
					if err := s.bot.Handle(roles.For(job).Assume(background), job); err != nil {
						t.Error(err)
					}
				})
			}
			workers.Wait()
			s.Advance(time.Minute)
		}
		s.settle()
		for _, n := range bugs[1:] {
			s.expectComments(n, 1)
		}
		if said := s.saidWith(bugs[0], "Outbreak"); s.edits() {
			check.Equal(t, "comments", len(said), 1)
			check.Contains(t, said[0], "10 clusters")
		} else if len(said) == 0 || len(said) > 2 {
			t.Errorf("%d comments, though the count can have doubled only once", len(said))
		}
	})
}

func TestOutbreakKeepsItsOriginalFresh(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		original := s.fileDrifting(1, 1)[0]
		s.wait(25 * day)
		s.fileDrifting(2, 2)
		s.wait(10 * day)
		s.expectKeywords(original)
		s.wait(25 * day)
		s.expectKeywords(original, "LifecycleStale")
	}, "github")
}

func TestDuplicatesClosesBugsTogether(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 4)
		s.triager.Close(bugs[3], standin.Fixed)
		command := fmt.Sprintf("/duplicates %s, %s and %s 9999", s.site.Key(bugs[1]), s.site.Key(bugs[2]), s.site.Key(bugs[3]))
		check.Contains(t, s.comment(s.reporter, bugs[0], command), "Only the team")
		check.Contains(t, s.comment(s.triager, bugs[0], command), "Closing "+s.site.Key(bugs[1])+" and ", "already closed", "There is no bug")
		for _, n := range bugs[1:3] {
			check.Equal(t, "original", s.Bug(n).DuplicateOf, bugs[0])
		}
		s.triager.Reopen(bugs[1])
		s.settle()
		check.Equal(t, "closed again", s.Bug(bugs[1]).Closed(), false)
	})
}

func TestBlockerMovesFromADuplicateToItsOriginal(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		original := s.file(standin.Bug{Title: "The engineers' own bug"}, nil)
		duplicate := s.file(standin.Bug{}, localhost)
		s.comment(s.triager, duplicate, "/duplicate "+s.site.Key(original))
		s.expectKeywords(duplicate, "Upgrades")
		s.expectKeywords(original, "UpgradeBlocker", "Upgrades")

		s.triager.SetFixVersions(original, "4.3.9")
		s.triager.RemoveKeyword(original, "UpgradeBlocker")
		s.triager.Close(original, standin.Fixed)
		s.expectKeywords(s.file(standin.Bug{}, localhost))

		s.triager.SetFixVersions(original, "4.3.2")
		regression := s.file(standin.Bug{}, localhost)
		s.comment(s.triager, regression, "/duplicate "+s.site.Key(original))
		s.expectKeywords(regression, "UpgradeBlocker", "Upgrades")
	})
}

func TestImpactStatementDrawsOnTheWholeGroup(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		first := s.file(standin.Bug{}, localhost)
		s.file(standin.Bug{}, localhost)
		s.comment(s.triager, first, "/known-issue Relabel the nodes.")
		check.Contains(t, s.comment(s.triager, first, "/impact-statement"), "4.3.1 to 4.3.5 (2)", "2 clusters", "Relabel the nodes.")
		s.comment(s.triager, first, "/remove-known-issue")
		check.Lacks(t, s.allSaid(first), "Relabel the nodes.")
	}, "jira-cloud")
}

func TestOutbreakDoesNotHopAsItsBugsAreClosed(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 5)
		before := s.commentCounts(bugs)
		for _, n := range bugs[:3] {
			s.Advance(day)
			s.triager.Close(n, standin.Fixed)
			s.settle()
		}
		check.Equal(t, "comments", s.commentCounts(bugs), before)
		check.Contains(t, s.allSaid(bugs[0]), "5 clusters")
		s.fileDrifting(6, 6)
		check.Contains(t, s.allSaid(bugs[3]), "6 clusters")
	}, "github")
}

func TestBlockerIsNotAddedForWhatAnEarlierBugFixedLater(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		first := s.file(standin.Bug{}, localhost)
		s.triager.SetFixVersions(first, "4.3.9")
		s.triager.Close(first, standin.Fixed)
		s.settle()
		s.expectKeywords(s.file(standin.Bug{}, localhost))
	}, "jira-cloud")
}

func TestBlockerIsOneForBugsFiledTogetherAndStaysCleared(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		var bugs []int
		for range 3 {
			gather := standin.Attachment{Name: "must-gather.tar.gz", Data: localhost}
			bugs = append(bugs, s.reporter.File(standin.Bug{Title: "Stuck", Attachments: []standin.Attachment{gather}}))
		}
		// Looks that run at once find no group yet, as these do.
		s.project.Report.Related = false
		s.settle()
		s.expectKeywords(bugs[2], "UpgradeBlocker", "Upgrades")
		s.project.Report.Related = true
		s.lookAtAll(bugs...)
		s.expectKeywords(bugs[0], "UpgradeBlocker", "Upgrades")
		s.expectKeywords(bugs[2], "Upgrades")

		s.comment(s.triager, bugs[0], "/remove-upgrade-blocker")
		s.lookAtAll(bugs...)
		s.expectKeywords(bugs[2], "Upgrades")
	}, "github")
}

func TestOutbreakStaysWhereItIsWhenTheOldestScanEndsLast(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		slow := s.file(standin.Bug{}, nil)
		bugs := s.fileDrifting(1, 3)
		s.upload(s.reporter, slow, "must-gather.tar.gz", drifting(4).Archive())
		check.Equal(t, "comments on the oldest", len(s.saidWith(slow, "Outbreak")), 0)
		check.Contains(t, s.allSaid(bugs[0]), "4 clusters")
	}, "github")
}

func TestOutbreaksOriginalIsTheOldestThoughItsScanEndsLast(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		slow := s.file(standin.Bug{}, nil)
		bugs := s.fileDrifting(1, 3)
		s.upload(s.reporter, slow, "must-gather.tar.gz", drifting(4).Archive())
		next := s.fileDrifting(5, 5)[0]
		check.Contains(t, s.expectComments(next, 1), "The oldest open one is", "/duplicate "+s.site.Key(slow))
		s.expectComments(slow, 1)
		if outbreak := s.expectComments(bugs[0], 2); s.edits() {
			check.Contains(t, outbreak, "5 clusters", "On ", "/duplicates "+s.site.Key(bugs[0]))
			check.Contains(t, s.said(bugs[0])[0], "/duplicate "+s.site.Key(slow))

			s.triager.MarkDuplicate(bugs[0], slow)
			s.settle()
			check.Lacks(t, s.allSaid(bugs[0]), "Outbreak")
			check.Contains(t, s.expectComments(slow, 2), "5 clusters")
		}
	})
}
