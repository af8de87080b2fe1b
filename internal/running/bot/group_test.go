package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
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

func TestGroupLosesABugThatIsHiddenWithoutAnEvent(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 2)
		s.triager.Hide(bugs[1])
		s.queue.drain()
		s.fileDrifting(3, 3)
		check.Lacks(t, s.allSaid(bugs[0]), "Outbreak")
		s.fileDrifting(4, 4)
		check.Contains(t, s.allSaid(bugs[0]), "3 clusters have this bug's failure, in 3 bugs")
	}, "bugzilla")
}

func TestGroupOffersNoClosedOrYoungerBugAsItsOldestOpenOne(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		early := s.file(standin.Bug{}, nil)
		bugs := s.fileDrifting(1, 2)
		for _, n := range bugs {
			s.triager.Close(n, standin.Fixed)
		}
		s.settle()
		check.Lacks(t, s.said(s.fileDrifting(3, 3)[0])[0], "oldest open", "/duplicate")
		s.reporter.Attach(early, "must-gather.tar.gz", drifting(4).Archive())
		s.pass(day / 48)
		check.Lacks(t, s.said(early)[0], "oldest open", "/duplicate")
	}, "bugzilla")
}

func TestGroupsOriginalIsPartOfTheVerdict(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 3)
		s.triager.MarkDuplicate(bugs[1], bugs[0])
		s.settle()
		s.comment(s.triager, bugs[2], "/retriage")
		check.Contains(t, s.allSaid(bugs[2]), "Likely duplicate of")
		before := len(s.said(bugs[2]))
		check.Lacks(t, s.comment(s.triager, bugs[2], "/not-duplicate "+s.site.Key(bugs[0])), "still stands")
		s.expectComments(bugs[2], before+1)
	}, "bugzilla", "github")
}

func TestExplainSaysTrulyWhyNoBugIsNamed(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		explain := func(n int) string { return s.comment(s.triager, n, "/dejabug explain") }
		secret := s.file(standin.Bug{}, nil)
		s.triager.Restrict(secret, standin.Triagers)
		first := s.fileDrifting(1, 1)[0]
		s.comment(s.triager, first, "/not-duplicate 4321")
		check.Contains(t, explain(first), "no other bug that everyone here can see has the same error")

		second := s.fileDrifting(2, 2)[0]
		check.Contains(t, explain(first), "this bug is the original")
		s.triager.MarkDuplicate(first, secret)
		s.settle()
		check.Lacks(t, explain(second), "this bug is the original")

		s.project.Report.Related = false
		check.Contains(t, explain(second), "this project does not link bugs")
	}, "jira-cloud")
}

func TestAskIsNotCausedByANewSignature(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.AskForData.Write = true
		const text = "It says that the ledger checksum drifted on node worker-1"
		old := s.file(standin.Bug{Title: "Odd", Description: text}, nil)
		s.pass(time.Hour)
		s.addSignature(t, driftCheck)
		s.lookAtAll(old)
		s.expectComments(old, 0)

		fresh := s.file(standin.Bug{Title: "Peculiar", Description: text}, nil)
		s.pass(time.Hour)
		check.Contains(t, s.allSaid(fresh), "oc adm must-gather")
	}, "github")
}

func TestAskSparesAReporterWhoHasTheTeamsWorkaround(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.AskForData.Write = true
		s.comment(s.triager, s.fileDrifting(1, 1)[0], "/known-issue Drain it.")
		n := s.file(standin.Bug{Title: "The storage operator is degraded", Description: driftMessage(2)}, nil)
		s.pass(time.Hour)
		check.Contains(t, s.expectComments(n, 1), "Drain it.")
	}, "github")
}
