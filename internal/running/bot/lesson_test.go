package bot_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func (s *story) commentCounts(bugs []int) (counts []int) {
	for _, n := range bugs {
		counts = append(counts, len(s.said(n)))
	}
	return counts
}

func (s *story) lookAtAll(bugs ...int) {
	for _, n := range bugs {
		s.queue.add(s.lookAt(n), 0)
		s.settle()
	}
}

func TestLessonOutlastsASignatureForItsError(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 3)
		s.comment(s.triager, bugs[0], "/known-issue Drain it.")
		before := s.commentCounts(bugs)
		s.addSignature(t, driftCheck)
		s.review()
		check.Equal(t, "comments", s.commentCounts(bugs), before)
		check.Contains(t, s.expectComments(s.fileDrifting(4, 4)[0], 1), "lost its ledger", "Drain it.")
		check.Equal(t, "outbreaks", len(s.saidWith(bugs[0], "utbreak")), 1)
	}, "bugzilla", "github")
}

func TestLessonIsNotCalledWithdrawnWhenItsSignatureIsDisabled(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := []int{s.file(standin.Bug{}, deadlock), s.file(standin.Bug{}, deadlock)}
		s.comment(s.triager, bugs[0], "/known-issue Force a revision.")
		before := s.commentCounts(bugs)
		s.config.Signatures.Disable = []string{"static-pod-revision-deadlock"}
		s.restart()
		s.review()
		check.Equal(t, "comments", s.commentCounts(bugs), before)
	}, "bugzilla")
}

func TestLessonIsNotToldAgainAfterALostStore(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 2)
		s.comment(s.triager, bugs[0], "/known-issue Drain it.")
		bugs = append(bugs, s.fileDrifting(3, 3)...)
		before := s.commentCounts(bugs)
		s.loseStore()
		s.lookAtAll(bugs...)
		check.Equal(t, "comments", s.commentCounts(bugs), before)
	}, "bugzilla", "github")
}

func TestLessonStaysForgotten(t *testing.T) {
	for name, mishap := range map[string]func(s *story, teacher, forgetter int){
		"the store is lost":           func(s *story, teacher, forgetter int) { s.loseStore(); s.lookAtAll(teacher, forgetter) },
		"the bug that said so leaves": func(s *story, _, forgetter int) { s.triager.Delete(forgetter) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, "github")
			bugs := s.fileDrifting(1, 2)
			s.comment(s.triager, bugs[0], "/known-issue Wipe the disk.")
			s.Advance(day)
			s.comment(s.triager, bugs[1], "/remove-known-issue")
			mishap(s, bugs[0], bugs[1])
			s.settle()
			check.Lacks(t, s.expectComments(s.fileDrifting(3, 3)[0], 1), "Wipe the disk")
		})
	}
}

func TestLessonMayStartWithAnyWordAndHoldASecret(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 1)
		const key = "-----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAmadeupmadeupmadeupmadeupmadeupmadeup\n-----END RSA PRIVATE KEY-----"
		teaching := "/known-issue Cancel the update, and load this:\n" + s.code(key) + "\nThen wait, as [the guide](https://example.com/guide) says.\n/cc someone"
		check.Contains(t, s.comment(s.triager, bugs[0], teaching), "Learnt")
		report := s.expectComments(s.fileDrifting(2, 2)[0], 1)
		check.Contains(t, report, "Cancel the update", "Then wait", "example.com/guide")
		check.Lacks(t, report, "MIIEow", "/cc")
	}, "github")
}

func TestLessonCountsNoBugThatHasJustBeenClosed(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 3)
		s.triager.MarkDuplicate(bugs[1], bugs[0])
		check.Contains(t, s.comment(s.triager, bugs[0], "/known-issue Drain it."), "1 open bug will get it")
	}, "github")
}

func TestLessonThatIsEditedChangesTheImpactQuestions(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		first, second := s.file(standin.Bug{}, localhost), s.file(standin.Bug{}, localhost)
		id := s.triager.Comment(second, "/known-issue Ask Acme Bank how they did it.")
		s.settle()
		check.Contains(t, s.comment(s.triager, first, "/impact-statement"), "Acme Bank", "2 clusters")
		s.triager.EditComment(second, id, "/known-issue Relabel the nodes.")
		s.settle()
		check.Lacks(t, s.allSaid(first), "Acme Bank")
		check.Contains(t, s.saidWith(first, "Seen here")[0], "Relabel the nodes.")

		s.triager.Restrict(second, standin.Triagers)
		s.settle()
		check.Lacks(t, s.allSaid(first), "Relabel the nodes.", "2 clusters", "(2)")
	}, "jira-cloud")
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

func TestBlockerIsNotAddedForWhatAnEarlierBugFixedLater(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		first := s.file(standin.Bug{}, localhost)
		s.triager.SetFixVersions(first, "4.3.9")
		s.triager.Close(first, standin.Fixed)
		s.settle()
		s.expectKeywords(s.file(standin.Bug{}, localhost))
	}, "jira-cloud")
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
