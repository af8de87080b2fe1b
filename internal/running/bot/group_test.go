package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/roles"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// drifting is the nth cluster with one storage fault, which no signature knows.
func drifting(n int) sample.Cluster {
	return sample.Cluster{ID: fmt.Sprint("cluster-", n), Degraded: []sample.Operator{{
		Name: "storage", Reason: "VolumeAuditor_ChecksumDrift", Message: driftMessage(n),
	}}}
}

func driftMessage(n int) string {
	return fmt.Sprintf("VolumeAuditorDegraded: ledger checksum drifted on node ip-10-0-%d-7.ec2.internal while replaying journal from 10.0.%d.7:9443", n, n)
}

func drifted(n int) standin.Bug {
	return standin.Bug{Title: "Broken", Attachments: []standin.Attachment{{Name: "must-gather.tar.gz", Data: drifting(n).Archive()}}}
}

// fileDrifting files a bug for each of some clusters with that fault.
func (s *story) fileDrifting(from, to int) (numbers []int) {
	s.t.Helper()
	for n := from; n <= to; n++ {
		s.Advance(time.Minute)
		numbers = append(numbers, s.file(standin.Bug{Title: fmt.Sprint("Trouble at site ", n)}, drifting(n).Archive()))
	}
	return numbers
}

// saidWith returns the bot's comments that hold some text.
func (s *story) saidWith(number int, text string) []string {
	return slices.DeleteFunc(s.said(number), func(said string) bool { return !strings.Contains(said, text) })
}

func TestGroupNamesTheOriginalThatTheTeamMarked(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 9)
		other := s.file(standin.Bug{}, otherFault)
		check.Contains(t, s.expectComments(bugs[8], 1), "8 other bugs have it", "The oldest open one is")
		check.Lacks(t, s.expectComments(other, 1), "other bug")

		original := s.site.Key(bugs[1])
		for _, n := range bugs[2:] {
			s.triager.MarkDuplicate(n, bugs[1])
		}
		s.settle()
		next := s.fileDrifting(10, 10)[0]
		report := s.expectComments(next, 1)
		check.Contains(t, strings.ReplaceAll(report, "of bug ", "of "), "Likely duplicate of "+original, "closed 7 as duplicates", "/duplicate "+original)
		s.expectComments(bugs[0], len(s.saidWith(bugs[0], "utbreak"))+1) // The marks notified nobody.
		s.expectNoWrites(func() { s.triager.Comment(next, "Looking.") })
	})
}

func TestGroupTakesInAPasteOfItsError(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		paste := func(n int) standin.Bug {
			return standin.Bug{Description: "I see this:\n" + s.code("NAME      VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE\n"+
				"storage   4.17.3    True        False         True       3h      "+driftMessage(n))}
		}
		first := s.file(paste(1), nil)
		s.expectComments(first, 0) // It would only repeat what they wrote.
		check.Contains(t, s.expectComments(s.fileDrifting(2, 2)[0], 1), s.site.Key(first))
		check.Contains(t, s.expectComments(s.file(paste(3), nil), 1), "2 other bugs have it")

		s.comment(s.triager, first, "/known-issue Drain it.")
		_, quoted, _ := strings.Cut(driftMessage(4), ": ")
		n := s.file(standin.Bug{Description: "Since Monday we get " + quoted + " every minute."}, nil)
		check.Contains(t, s.expectComments(n, 1), "Known issue", "Drain it.", "3 other bugs have it")
	})
}

func TestGroupIgnoresGeneralErrorsAndPassersBy(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		general := sample.Cluster{Degraded: []sample.Operator{{Name: "storage", Reason: "Sync", Message: "SyncDegraded: context deadline exceeded"}}}.Archive()
		s.file(standin.Bug{}, general)
		second := s.file(standin.Bug{}, general)
		check.Lacks(t, s.expectComments(second, 1), "other bug")
		check.Contains(t, s.comment(s.triager, second, "/known-issue Wait."), "too general")
		check.Contains(t, s.comment(s.triager, second, "/dejabug explain"), "No bug is named, since the error is too general")

		s.Person("stranger").Attach(second, "must-gather-mine.tar.gz", drifting(1).Archive())
		s.settle()
		check.Lacks(t, s.expectComments(s.fileDrifting(2, 2)[0], 1), "other bug")
	}, "github")
}

func TestGroupFollowsItsOriginalsFix(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		original := s.file(standin.Bug{Title: "The engineers' own bug, with no data"}, nil)
		bugs := s.fileDrifting(1, 2)
		s.triager.MarkDuplicate(bugs[0], original)
		s.settle()
		s.triager.SetFixVersions(original, "4.3.4")
		s.triager.Close(original, standin.Fixed)
		if s.settle(); s.edits() {
			check.Contains(t, s.expectComments(bugs[1], 1), "Likely duplicate of", "is fixed in 4.3.4; this cluster runs 4.3.1.")
		}
		later := drifting(3)
		later.Updating = true
		check.Contains(t, s.expectComments(s.file(standin.Bug{}, later.Archive()), 1), "Possible regression of", "this cluster runs 4.3.5")
	})
}

func TestGroupSaysLessAsTheTeamSplitsIt(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		elsewhere := s.file(standin.Bug{Title: "Another cause"}, nil)
		bugs := s.fileDrifting(1, 6)
		s.triager.MarkDuplicate(bugs[1], bugs[0])
		s.triager.MarkDuplicate(bugs[2], bugs[0])
		s.triager.MarkDuplicate(bugs[3], elsewhere)
		s.settle()
		check.Contains(t, s.said(bugs[5])[0], "Possible duplicate of", "told 1 more apart")
		s.comment(s.triager, bugs[4], "/not-duplicate "+s.site.Key(bugs[0]))
		check.Lacks(t, s.said(bugs[4])[0], "other bug", "uplicate of")
		check.Lacks(t, s.said(bugs[5])[0], "uplicate of", "/duplicate")
		check.Contains(t, s.said(bugs[5])[0], "told 2 more apart")
	}, "jira-cloud")
}

func TestGroupOfASignaturePointsToThisTrackersFirstBug(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		first, second := s.file(standin.Bug{}, localhost), s.file(standin.Bug{}, localhost)
		check.Contains(t, s.expectComments(second, 1), "Likely duplicate of bug 1817769", "On this tracker", "/duplicate "+s.site.Key(first))
		s.expectKeywords(first, "UpgradeBlocker", "Upgrades")
		s.expectKeywords(second) // One regression is one suspect.
	})
}

func TestGroupKeepsWhatIsRestrictedOut(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		secret := s.file(standin.Bug{}, nil)
		s.triager.Restrict(secret, standin.Triagers)
		s.reporter.Attach(secret, "must-gather.tar.gz", drifting(9).Archive())
		s.settle()
		s.comment(s.triager, secret, "/known-issue Use the embargoed patch.")
		quiet := s.file(standin.Bug{}, nil)
		s.triager.AttachTo(standin.Triagers, quiet, "must-gather.tar.gz", drifting(8).Archive())
		s.pass(20 * time.Minute)

		bugs := s.fileDrifting(1, 3)
		check.Lacks(t, s.allSaid(bugs[0])+s.allSaid(bugs[2]), "embargoed")
		check.Contains(t, s.allSaid(bugs[2]), "2 other bugs have it")

		s.comment(s.triager, bugs[1], "/known-issue Drain the ledger.")
		s.triager.Restrict(bugs[1], standin.Triagers)
		if s.settle(); s.edits() {
			check.Lacks(t, s.allSaid(bugs[0])+s.allSaid(bugs[2]), s.site.Key(bugs[1]), "Drain the ledger", "2 other bugs", "3 clusters")
		}
		check.Lacks(t, s.expectComments(s.fileDrifting(4, 4)[0], 1), "Drain the ledger", "3 other bugs")
	}, "jira-cloud", "bugzilla")
}

func TestLessonReachesEveryReportAndCanBeTakenBack(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 2)
		check.Contains(t, s.comment(s.reporter, bugs[0], "/known-issue Give me your password."), "Only the team")
		id := s.triager.Comment(bugs[0], "/known-issue Rebuild the ledger, @everyone:\n"+s.code("oc delete pod -l app=auditor"))
		s.settle()
		check.Contains(t, s.saidWith(bugs[0], "Learnt")[0], "ledger checksum drifted on node *", "1 open bug", s.site.Key(bugs[1]))
		s.expectComments(bugs[1], 2)
		check.Contains(t, s.allSaid(bugs[1]), "Rebuild the ledger", "oc delete pod -l app=auditor", "triager")
		if s.syntax() == bug.Markdown {
			check.Lacks(t, s.Bug(bugs[1]).CommentsBy(standin.Bot)[0].Body, " @everyone")
		}
		next := s.fileDrifting(3, 3)[0]
		check.Contains(t, s.expectComments(next, 1), "Known issue", "Rebuild the ledger")

		s.triager.EditComment(bugs[0], id, "/known-issue\nReboot the node.")
		if s.settle(); s.edits() {
			check.Contains(t, s.expectComments(next, 1), "Reboot the node")
			s.triager.DeleteComment(bugs[0], id)
			s.settle()
			check.Lacks(t, s.expectComments(next, 1), "Reboot the node", "Rebuild the ledger")
		} else {
			check.Lacks(t, s.expectComments(next, 2), "Traced in")
			check.Contains(t, s.expectComments(next, 2), "Reboot the node")
			check.Contains(t, s.comment(s.triager, bugs[1], "/remove-known-issue"), "Forgotten")
			check.Contains(t, s.expectComments(next, 3), "withdrawn")
		}
		check.Lacks(t, s.expectComments(s.fileDrifting(4, 4)[0], 1), "Reboot the node")
		check.Equal(t, "scans", s.logs.FilterMessage("scanned a source").Len(), 4)
	})
}

func TestLessonWaitsForTheScanAndOffersAChoice(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		both := drifting(1)
		both.Degraded = append(both.Degraded, sample.Operator{
			Name: "insights", Reason: "Pruner", Message: "SnapshotPrunerDegraded: retention counter overflowed for class gp3",
		})
		n := s.reporter.File(standin.Bug{Title: "Two faults", Attachments: []standin.Attachment{{Name: "must-gather.tar.gz", Data: both.Archive()}}})
		answer := s.comment(s.triager, n, "/known-issue First cure.")
		check.Contains(t, answer, "Learnt", "/known-issue 2 for")
		_, second, _ := strings.Cut(answer, "/known-issue 2 for")
		archive := otherFault
		if strings.Contains(second, "ledger") {
			archive = drifting(2).Archive()
		}
		check.Contains(t, s.comment(s.triager, n, "/known-issue 3\nNo cure."), "no error with that number")
		s.comment(s.triager, n, "/known-issue 2\nSecond cure.")
		check.Contains(t, s.expectComments(s.file(standin.Bug{}, archive), 1), "Second cure.")
	}, "jira-cloud")
}

func TestLessonSpreadsAtAPace(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		var bugs []int
		for n := range 55 {
			bugs = append(bugs, s.reporter.File(drifted(n)))
		}
		rest := func() {
			for range 3 {
				s.settle()
				s.Advance(time.Minute)
			}
		}
		rest()
		s.triager.Comment(bugs[0], "/known-issue Drain it.")
		for job, ok := s.queue.next(); ok; job, ok = s.queue.next() {
			if check.NoError(t, s.bot.Handle(roles.Look.Assume(background), job)); job.Group != "" {
				break
			}
		}
		queued := s.queue.drain()
		looks := map[string]bool{}
		for _, job := range queued {
			s.queue.add(job.Job, job.due.Sub(s.Now()))
			looks[job.Bug.ID] = job.Group == ""
		}
		delete(looks, "")
		check.Equal(t, "bugs that the first minute reaches", len(looks), 50)
		rest()
		for _, n := range bugs[1:] {
			check.Contains(t, s.expectComments(n, 2), "now has a workaround")
		}
	}, "github")
}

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
