package bot_test

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/memstore"
	"github.com/dejabug/dejabug/internal/testkit/roles"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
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

func TestLessonsAnswerLosesAnErrorThatIsRestricted(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		id := s.reporter.Comment(n, s.code("F0320 11:56:00.000000       1 main.go:58] "+driftMessage(1)))
		check.Contains(t, s.comment(s.triager, n, "/known-issue Drain it."), "Learnt", "ledger checksum")
		s.triager.Revise(n, id, func(c *standin.Comment) { c.Group = standin.Triagers })
		s.settle()
		check.Lacks(t, s.allSaid(n), "ledger checksum")
	}, "jira-cloud")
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
		// A tally that comes early leaves the rest to the one that is waiting.
		waiting := queued[slices.IndexFunc(queued, func(job timedJob) bool { return job.due.After(s.Now()) && job.Group != "" })]
		check.NoError(t, s.bot.Handle(roles.Look.Assume(background), waiting.Job))
		check.Equal(t, "it queues another", slices.ContainsFunc(s.queue.drain(), func(job timedJob) bool { return job.Group != "" }), false)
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

// expireScans does what time does to the stored scans.
func (s *story) expireScans() {
	s.store.Bucket = memstore.New().Bucket
	s.restart()
}

func TestLessonChangesInAReportWhoseScanHasExpired(t *testing.T) {
	for name, takeBack := range map[string]func(s *story, teacher, id int){
		"deleted":   func(s *story, teacher, id int) { s.triager.DeleteComment(teacher, id) },
		"forgotten": func(s *story, teacher, _ int) { s.triager.Comment(teacher, "/remove-known-issue") },
		"hidden":    func(s *story, teacher, _ int) { s.triager.Delete(teacher) },
	} {
		t.Run(name, func(t *testing.T) {
			on(t, func(t *testing.T, s *story) {
				bugs := s.fileDrifting(1, 3)
				const lookalike = "**Same error:** no\n\n*Same error:* none"
				id := s.triager.Comment(bugs[0], "/known-issue Wipe the disk:\n"+s.code("wipefs\n"+lookalike)+"\n"+lookalike+"\nThen pray.")
				s.settle()
				closed, muted := bugs[1], bugs[2]
				s.triager.Close(closed, standin.Fixed)
				s.comment(s.triager, muted, "/dejabug mute")
				before := s.commentCounts(bugs[1:])
				s.expireScans()
				s.expectNoWrites(func() { s.lookAtAll(closed, muted) })

				s.triager.EditComment(bugs[0], id, "/known-issue Reboot the node:\n"+s.code("reboot now"))
				s.settle()
				for _, n := range bugs[1:] {
					check.Contains(t, s.said(n)[0], "Reboot the node", "reboot now", "ledger checksum", "Same error")
					check.Lacks(t, s.said(n)[0], "Wipe the disk", "wipefs", "Then pray")
				}
				takeBack(s, bugs[0], id)
				s.settle()
				for _, n := range bugs[1:] {
					check.Contains(t, s.said(n)[0], "ledger checksum", "Suggested component")
					check.Lacks(t, s.said(n)[0], "Reboot the node", "reboot now", "Workaround")
				}
				check.Equal(t, "comments", s.commentCounts(bugs[1:]), before)
				s.expectNoWrites(func() { s.lookAtAll(closed, muted) })
			}, "jira-cloud", "github")
		})
	}
}

func TestLessonReachesAnOpenBugWhoseScanAndLinkHaveExpired(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		teacher, host := s.fileDrifting(1, 1)[0], s.flakyHost(drifting(2).Archive(), http.StatusNotFound)
		n := s.file(standin.Bug{Description: host.url}, nil)
		host.down.Store(true)
		s.expireScans()
		s.comment(s.triager, teacher, "/known-issue Drain it.")
		s.expectComments(n, 2)
		check.Contains(t, s.allSaid(n), "Drain it.", "ledger checksum")
		if s.comment(s.triager, teacher, "/remove-known-issue"); s.edits() {
			check.Lacks(t, s.allSaid(n), "Drain it.")
		} else {
			check.Contains(t, s.expectComments(n, 3), "withdrawn")
		}
	})
}

func TestLessonLeavesARestrictedReportWhoseScanHasExpired(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		teacher := s.fileDrifting(1, 1)[0]
		id := s.triager.Comment(teacher, "/known-issue Drain it.")
		n := s.file(standin.Bug{}, nil)
		s.triager.AttachTo(standin.Triagers, n, "must-gather.tar.gz", drifting(2).Archive())
		s.pass(20 * time.Minute)
		s.triager.Close(n, standin.Fixed)
		s.settle()
		s.expireScans()
		s.lookAtAll(n)
		check.Contains(t, s.expectComments(n, 1), "Drain it.")

		s.triager.Revise(teacher, id, func(c *standin.Comment) { c.Group = standin.Triagers })
		s.settle()
		check.Lacks(t, s.expectComments(n, 1), "Drain it.")
	}, "jira-cloud")
}

// A locked tracker fails the comments, or the edits, on one bug.
type locked struct {
	tracker.Tracker
	id           string
	posts, edits error
}

func (l *locked) AddComment(ctx context.Context, id string, d bug.Draft) error {
	if id == l.id && l.posts != nil {
		return l.posts
	}
	return l.Tracker.AddComment(ctx, id, d)
}

func (l *locked) EditComment(ctx context.Context, id, comment string, d bug.Draft) error {
	if id == l.id && l.edits != nil {
		return l.edits
	}
	return l.Tracker.EditComment(ctx, id, comment, d)
}

// whileLocked does some acts while a bug takes no comment, and then lets the pause after a refusal pass.
func (s *story) whileLocked(n int, lock locked, acts func()) {
	lock.Tracker, lock.id = s.bot.Trackers[s.project.Name], s.site.ID(n)
	s.bot.Trackers[s.project.Name] = &lock
	acts()
	s.settle()
	s.bot.Trackers[s.project.Name] = lock.Tracker
	s.expectNoWrites(func() { s.lookAtAll(n) })
	s.wait(4 * day)
}

func TestLessonThatIsRefusedIsToldLater(t *testing.T) {
	for name, lock := range map[string]locked{
		"comments":  {posts: tracker.ErrRefused},
		"edits too": {posts: tracker.ErrRefused, edits: tracker.ErrRefused},
	} {
		t.Run(name, func(t *testing.T) {
			onEachTracker(t, func(t *testing.T, s *story) {
				bugs := s.fileDrifting(1, 2)
				s.whileLocked(bugs[1], lock, func() { s.triager.Comment(bugs[0], "/known-issue Drain it.") })
				s.expectComments(bugs[1], 2)
				check.Contains(t, s.allSaid(bugs[1]), "Drain it.")
				s.expectNoWrites(func() { s.lookAtAll(bugs...) })
			})
		})
	}
}

func TestLessonWhoseWithdrawalIsRefusedIsWithdrawnLater(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 2)
		if s.comment(s.triager, bugs[0], "/known-issue Drain it."); s.edits() {
			s.comment(s.triager, bugs[1], "/dejabug mute")
		}
		lock := locked{posts: tracker.ErrRefused, edits: tracker.ErrRefused}
		if s.whileLocked(bugs[1], lock, func() { s.triager.Comment(bugs[0], "/remove-known-issue") }); s.edits() {
			check.Lacks(t, s.allSaid(bugs[1]), "Drain it.")
		} else {
			check.Contains(t, s.expectComments(bugs[1], 3), "withdrawn")
		}
	}, "github", "bugzilla")
}

func TestLessonIsToldThoughAPersonOvertakesItsFailedEdit(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		bugs := s.fileDrifting(1, 2)
		down := &locked{Tracker: s.bot.Trackers[s.project.Name], id: s.site.ID(bugs[1]), edits: errInjected}
		s.bot.Trackers[s.project.Name] = down
		s.triager.Comment(bugs[0], "/known-issue Drain it.")
		s.work()
		down.edits = nil
		s.reporter.Comment(bugs[1], "Any news?")
		s.pass(time.Hour)
		check.Contains(t, s.expectComments(bugs[1], 2), "now has a workaround")
	}, "github")
}
