package bot_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestSeveralCommandsGetOneAnswerAndRunOnce(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.comment(s.triager, n, "As discussed.\r\n\r\n/Lifecycle FROZEN\r\n/upgrade-blocker")
		s.expectText(s.expectComments(n, 1), "LifecycleFrozen", "UpgradeBlocker")
		s.expectKeywords(n, "LifecycleFrozen", "UpgradeBlocker", "Upgrades")
		s.expectNoWrites(func() { s.triager.RemoveKeyword(n, "LifecycleFrozen") })

		entries, err := s.bot.Journal(background, s.project.Name, s.site.Key(n))
		if err != nil || len(entries) != len(s.Writes()) {
			t.Fatalf("the journal has %d entries for %d writes: %v", len(entries), len(s.Writes()), err)
		}
		if e := entries[0]; e.Progress != triage.Done || e.Trigger != "webhook" || !strings.Contains(e.Action.Why, "/lifecycle frozen from") {
			t.Errorf("the first entry is %+v", e)
		}
	})
}

func TestWhatIsNotACommand(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.Grant("robot", standin.Triagers)
		s.expectNoWrites(func() {
			s.Robot("robot").Comment(n, "/lifecycle frozen")
			for _, body := range []string{
				s.quote("/lifecycle frozen"), s.code("/lifecycle frozen"), "You could say /lifecycle frozen here.",
				"/triage accepted\n/retest\n/lifecycle rotten\n/assign", "/dejabug/config.yaml is missing",
			} {
				s.triager.Comment(n, body)
			}
			old := standin.Comment{Author: "triager", Body: "/lifecycle frozen", Created: epoch.Add(-day)}
			s.file(standin.Bug{Created: epoch.Add(-2 * day), Comments: []standin.Comment{old}}, nil)
		})
	})
}

func TestWhoMayDoWhat(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		stranger := s.Person("stranger")
		n := s.file(standin.Bug{}, nil)
		help := s.comment(stranger, n, "/dejabug help")
		for _, c := range triage.AllCommands() {
			s.expectText(help, c.Usage())
		}
		s.expectText(s.comment(stranger, n, "/retriage"), "Only the team")
		s.expectText(s.comment(s.reporter, n, "/upgrade-blocker"), "Only the team")
		s.expectText(s.comment(s.triager, n, "/lifecycle forzen"), "Did you mean /lifecycle frozen?")
		s.expectText(s.comment(s.triager, n, "/duplicate"), "/duplicate BUG")
		s.expectKeywords(n)

		for range 3 {
			s.expectText(s.comment(s.reporter, n, "/retriage"), "Looked again")
		}
		s.expectText(s.comment(s.reporter, n, "/retriage"), "3 times a day")
		s.wait(day)
		s.expectText(s.comment(s.reporter, n, "/retriage"), "Looked again")

		for range 8 {
			s.comment(stranger, n, "/dejabug help")
		}
		s.expectNoWrites(func() { stranger.Comment(n, "/dejabug help") })
	})
}

func TestNothingIsDoneWhilePermissionCannotBeChecked(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.Inject(standin.Fault{Path: "/permission", Status: http.StatusBadRequest, Times: 1000})
		s.expectNoWrites(func() { s.triager.Comment(n, "/lifecycle frozen") })
		s.Heal()
		s.wait(2 * time.Minute)
		s.expectKeywords(n, "LifecycleFrozen")

		s.Inject(standin.Fault{Path: "/permission", Status: http.StatusBadRequest, Times: 1000})
		s.comment(s.Triager("second"), n, "/upgrade-blocker")
		s.wait(2 * time.Hour)
		s.expectText(s.expectComments(n, 2), "could not be checked")
		s.expectKeywords(n, "LifecycleFrozen")
	}, "github")
}

func TestDuplicateRefusesNonsense(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		n, middle, far := s.file(standin.Bug{Title: "One"}, nil), s.file(standin.Bug{Title: "Two"}, nil), s.file(standin.Bug{Title: "Three"}, nil)
		s.triager.MarkDuplicate(middle, n)
		s.triager.MarkDuplicate(far, middle)
		for argument, want := range map[string]string{
			s.site.Key(n):      "itself",
			s.site.BugURL(far): "loop",
			s.site.Key(999):    "There is no bug",
			"@everyone":        "not a bug on this tracker",
		} {
			s.expectText(s.comment(s.triager, n, "/duplicate "+argument), want)
		}
		if s.Bug(n).Closed() {
			t.Error("the bug was closed")
		}
	})
}

func TestCommandsRunAsCopiedFromTheReport(t *testing.T) {
	offer := regexp.MustCompile(`(?:\{\{|\x60)?/not-duplicate [^\s.]+`)
	onEachTracker(t, func(t *testing.T, s *story) {
		s.knownAs(t, "static-pod-revision-deadlock", s.file(standin.Bug{Title: "The original"}, nil))
		n := s.file(standin.Bug{}, deadlock)
		copied := offer.FindString(s.Bug(n).CommentsBy(standin.Bot)[0].Body)
		s.expectNoWrites(func() {
			for _, body := range []string{s.quote(copied), s.code(copied), "Should I say " + copied + " here?"} {
				s.triager.Comment(n, body)
			}
		})
		s.expectText(s.comment(s.triager, n, "Not the same.\n"+copied), "will not suggest")
		s.expectText(s.comment(s.triager, n, "`/lifecycle frozen`"), "will not go stale")
	})
}

func TestDuplicateTakesANumberAndFindsTheOriginal(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		original, middle := s.file(standin.Bug{Title: "One"}, nil), s.file(standin.Bug{Title: "Two"}, nil)
		s.triager.MarkDuplicate(middle, original)
		for argument, want := range map[string]string{
			fmt.Sprint(original):      "duplicate of " + s.site.Key(original) + ".",
			fmt.Sprint("#", original): "duplicate of " + s.site.Key(original) + ".",
			s.site.Key(middle):        "duplicate of " + s.site.Key(original) + ", since " + s.site.Key(middle) + " is itself",
		} {
			n := s.file(standin.Bug{}, nil)
			s.expectText(s.comment(s.triager, n, "/duplicate "+argument), want)
			if got := s.Bug(n).DuplicateOf; got != original {
				t.Errorf("/duplicate %s made it a duplicate of %d", argument, got)
			}
		}
	})
}

func TestDuplicateNamesNoRestrictedOriginal(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		original, middle := s.file(standin.Bug{Title: "One"}, nil), s.file(standin.Bug{Title: "Two"}, nil)
		s.triager.MarkDuplicate(middle, original)
		s.triager.Restrict(original, standin.Triagers)
		answer := s.comment(s.triager, s.file(standin.Bug{}, nil), "/duplicate "+s.site.Key(middle))
		s.expectText(answer, "Closed as a duplicate of "+s.site.Key(middle)+".")
	}, "jira-cloud", "bugzilla-redhat")
}

func TestCommandsAreOfferedWithWhoMayGiveThem(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.AskForData.Write = true
		quiet := s.file(standin.Bug{Title: "The upgrade is stuck"}, nil)
		s.pass(time.Hour)
		s.wait(31 * day)
		s.file(standin.Bug{}, deadlock)
		s.knownAs(t, "static-pod-revision-deadlock", quiet)
		s.file(standin.Bug{}, deadlock)
		n := s.file(standin.Bug{}, nil)
		locked := s.host(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
		s.expectText(s.comment(s.Person("passerby"), n, locked+"/must-gather.tar.gz"), "/retriage")
		s.comment(s.reporter, n, "/lifecycle forzen")
		s.comment(s.reporter, n, "/duplicate")
		s.comment(s.triager, n, "/dejabug mute")
		s.comment(s.reporter, n, "/retriage")

		for _, b := range s.Bugs() {
			for line := range strings.Lines(strings.Join(s.said(b.Number), "\n")) {
				if slices.ContainsFunc(triage.AllCommands(), func(c triage.Command) bool { return strings.Contains(line, " /"+c.Name) }) {
					s.expectText(strings.ToLower(line), "the team")
				}
			}
		}

		open, closed, _ := strings.Cut(s.comment(s.reporter, n, "/dejabug help"), "For the team:")
		s.expectText(open, "/dejabug help", "/retriage")
		s.expectText(closed, "/duplicate", "/dejabug explain")
		s.project.Commands.RetriagesPerDay = 0
		_, closed, _ = strings.Cut(s.comment(s.reporter, n, "/dejabug help"), "For the team:")
		s.expectText(closed, "/retriage")
	})
}

func TestNotDuplicateHoldsForGood(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.Report.Related = false
		for _, argument := range []string{"1817769", "https://bugzilla.redhat.com/show_bug.cgi?id=1817769", "node-hostname-localhost"} {
			n := s.file(standin.Bug{}, localhost)
			s.expectText(s.comment(s.triager, n, "/not-duplicate "+argument), "will not suggest")
			s.expectKeywords(n, "Upgrades")
			s.reporter.Attach(n, "again.tar.gz", localhost)
			s.comment(s.triager, n, "/retriage")
			said := s.said(n)
			if !s.edits() {
				said = said[1:]
			}
			s.expectNoText(strings.Join(said, "\n"), "Likely duplicate")
		}
		stats, err := s.bot.Stats(background, s.project.Name)
		if got := fmt.Sprint(stats.Signatures); err != nil || got != "[{node-hostname-localhost 3 0 3}]" {
			t.Errorf("the statistics are %s, %v", got, err)
		}
	})
}

func TestAgreementIsCounted(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		original := s.file(standin.Bug{Title: "Installer controller deadlocks"}, nil)
		s.knownAs(t, "static-pod-revision-deadlock", original)
		s.file(standin.Bug{}, deadlock)
		n := s.file(standin.Bug{}, deadlock)
		s.triager.MarkDuplicate(n, original)
		s.settle()
		stats, err := s.bot.Stats(background, s.project.Name)
		if got := fmt.Sprint(stats.Signatures); err != nil || got != "[{static-pod-revision-deadlock 2 1 0}]" {
			t.Errorf("the statistics are %s, %v", got, err)
		}

		var agreed []string
		s.expectNoWrites(func() {
			for trial, err := range s.bot.Try(background, s.project.Name, "") {
				if err != nil {
					t.Fatal(err)
				}
				if trial.Agrees() {
					agreed = append(agreed, trial.Bug.Key)
				}
			}
		})
		if fmt.Sprint(agreed) != fmt.Sprint([]string{s.site.Key(n)}) {
			t.Errorf("the trial agrees with people on %v", agreed)
		}
	})
}

func TestLifecycleCommands(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{Priority: s.priority(1)}, nil)
		s.comment(s.triager, n, "/lifecycle stale")
		s.comment(s.triager, n, "Nobody has seen this in ages.")
		s.expectKeywords(n, "LifecycleStale")
		s.comment(s.reporter, n, "I have.")
		s.expectKeywords(n)

		s.wait(31 * day)
		s.comment(s.triager, n, "/remove-lifecycle stale")
		s.expectKeywords(n)
		s.expectPriority(n, s.priority(1))

		s.wait(31 * day)
		s.comment(s.triager, n, "/lifecycle frozen")
		s.wait(99 * day)
		s.expectKeywords(n, "LifecycleFrozen")
		s.expectPriority(n, s.priority(1))
		s.comment(s.triager, n, "/remove-lifecycle frozen")
		s.expectKeywords(n)
	})
}

func TestMuteAndExplain(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.comment(s.triager, n, "/remove-upgrade-blocker\n/dejabug mute")
		s.expectNoWrites(func() {
			s.reporter.Attach(n, "must-gather.tar.gz", localhost)
			s.wait(40 * day)
		})
		s.expectText(s.comment(s.triager, n, "/dejabug explain"), "muted")
		s.expectText(s.comment(s.triager, n, "/dejabug unmute"), "1817769")
		s.expectKeywords(n)
		s.expectText(s.comment(s.triager, n, "/dejabug explain"), "node-hostname-localhost (confirmed)", "removed or declined", "last active")
	})
}

func TestALateCommandGivesWayToALaterEdit(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.triager.Comment(n, "/lifecycle frozen")
		s.triager.AddKeyword(n, "LifecycleFrozen")
		s.triager.RemoveKeyword(n, "LifecycleFrozen")
		s.settle()
		s.expectText(s.expectComments(n, 1), "by hand")
		s.expectKeywords(n)
	})
}

func TestCommandsFromTwoPeopleInOneLook(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, localhost)
		s.triager.Comment(n, "/impact-statement")
		s.Triager("second").Comment(n, "/lifecycle frozen")
		s.settle()
		s.expectComments(n, 3)
		s.expectText(s.said(n)[1], "4.3.1 to 4.3.5")
	}, "github")
}

func TestAnEditedCommentRunsOnlyWhatIsNew(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		id := s.triager.Comment(n, "/upgrade-blocker\n/lifecycle forzen")
		s.settle()
		s.triager.RemoveKeyword(n, "UpgradeBlocker")
		s.triager.EditComment(n, id, "/upgrade-blocker\n/lifecycle frozen")
		s.settle()
		s.expectNoText(s.expectComments(n, 2), "UpgradeBlocker")
		s.expectKeywords(n, "Upgrades", "LifecycleFrozen")
		s.expectNoWrites(func() { s.triager.EditComment(n, id, "Sorry.\n/lifecycle frozen") })
	}, "jira-cloud", "github")
}

func TestAnIgnoredCommandDoesNotRunOnceItsAuthorJoinsTheTeam(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		for range 9 {
			s.comment(s.Person("newcomer"), n, "/upgrade-blocker")
		}
		s.Grant("newcomer", standin.Triagers)
		s.restart()
		s.expectNoWrites(func() { s.reporter.Comment(n, "Any news?") })
	}, "github")
}

func TestOldCommandsAreHeededButChangeNothing(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.Commands.Write = false
		n := s.file(standin.Bug{}, nil)
		s.comment(s.triager, n, "/upgrade-blocker\n/dejabug mute")
		s.Advance(20 * day)
		s.project.Commands.Write = true
		s.expectNoWrites(func() { s.reporter.Attach(n, "must-gather.tar.gz", localhost) })
	}, "github")
}

func TestAPermissionOutageHoldsUpNoReportForLong(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.Report.Related = false
		s.Inject(standin.Fault{Path: "/permission", Status: http.StatusBadRequest, Times: 1000})
		n := s.file(standin.Bug{}, nil)
		s.expectText(s.comment(s.reporter, n, "/retriage"), "Looked again")

		s.Person("stranger").Comment(n, "/dejabug mute")
		s.reporter.Attach(n, "must-gather.tar.gz", deadlock)
		s.pass(15 * time.Minute)
		s.expectText(s.expectComments(n, 2), "1858763")
	}, "github")
}

func TestACrowdOfCommandsDoesNotOutgrowTheStore(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes thousands of comments")
	}
	on(t, func(t *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.comment(s.triager, n, "/dejabug mute")
		for i := range 2500 {
			s.Person(fmt.Sprint("visitor-", i%40)).Comment(n, "/dejabug help")
		}
		s.pass(10 * time.Minute)
		if got := len(s.said(n)); got > 50 {
			t.Errorf("the bot made %d comments", got)
		}
		s.expectText(s.comment(s.triager, n, "/dejabug explain"), "muted")
	}, "bugzilla")
}

func TestExplainingAStaleBugLeavesItStale(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.wait(31 * day)
		s.expectText(s.comment(s.triager, n, "/dejabug explain"), "It is stale")
		s.expectKeywords(n, "LifecycleStale")
	}, "github")
}

func TestAMutedBotLeavesAPersonsStaleMark(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.comment(s.triager, n, "/dejabug mute")
		s.expectNoWrites(func() {
			s.triager.AddKeyword(n, "LifecycleStale")
			s.reporter.Comment(n, "Still there.")
		})
	}, "github")
}

func TestAnImpactRequestDoesNotUndoADeclaredRisk(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{Keywords: []string{"UpgradeBlocker", "Upgrades", "UpdateRecommendationsBlocked"}}, nil)
		s.comment(s.triager, n, "/impact-statement")
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades", "UpdateRecommendationsBlocked")
	}, "github")
}

func TestACorrectionHidesNothingAndCanBeUndone(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, localhost)
		// correct gives a command, which gets one comment, and returns the report as it then stands.
		correct := func(command string) string {
			before := len(s.said(n))
			s.comment(s.triager, n, command)
			if answer := s.expectComments(n, before+1); !s.edits() {
				return answer
			}
			return s.said(n)[0]
		}
		report := correct("/not-duplicate 1817769")
		s.expectText(report, "Known problem", "hostname")
		s.expectNoText(report, "Likely duplicate")
		s.expectText(correct("/remove-not-duplicate 1817769"), "Likely duplicate of bug 1817769")

		report = correct("/not-duplicate node-hostname-localhost")
		s.expectText(report, "router")
		s.expectNoText(report, "Likely duplicate", "nothing to report")
		s.expectText(correct("/remove-not-duplicate node-hostname-localhost"), "Likely duplicate of bug 1817769")
		s.expectText(s.comment(s.triager, n, "/remove-not-duplicate 1817769"), "Nobody has said")
	})
}
