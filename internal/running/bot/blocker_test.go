package bot_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// The order of events in bug 1813895.
func TestASuspectIsAskedAboutAndClearedLongAfterClosing(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		original := s.file(standin.Bug{Title: "Wrong labels", Keywords: []string{"LifecycleFrozen"}}, nil)
		n := s.file(standin.Bug{Assignee: "engineer"}, localhost)
		s.expectText(s.comment(s.triager, n, "/impact-statement"), "engineer", "4.3.1 to 4.3.5", "AWS", "localhost", "safe")
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades", "ImpactStatementRequested")

		s.expectNoWrites(func() { s.wait(6 * day) })
		s.wait(2 * day)
		s.expectText(s.expectComments(n, 3), "engineer", "only reminder")
		s.expectNoWrites(func() { s.wait(40 * day) })

		s.triager.MarkDuplicate(n, original)
		s.wait(89 * day)
		s.expectComments(n, 3)
		s.wait(2 * day)
		s.expectText(s.expectComments(n, 4), "Removed UpgradeBlocker", "add the keyword again")
		s.expectKeywords(n, "Upgrades", "ImpactStatementRequested")
	})
}

// The order of events in bug 1815203, whose keyword a person added.
func TestAPersonWhoPutsTheBlockerBackHasTheLastWord(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{Assignee: "engineer"}, nil)
		s.triager.AddKeyword(n, "UpgradeBlocker")
		s.expectNoWrites(func() { s.wait(45 * day) })
		s.triager.Close(n, standin.Fixed)
		s.expectNoWrites(func() { s.Person("passerby").Attach(n, "must-gather.tar.gz", localhost) })

		s.wait(100 * day)
		s.expectKeywords(n)
		s.expectComments(n, 1)
		s.triager.AddKeyword(n, "UpgradeBlocker")
		s.expectNoWrites(func() { s.wait(400 * day) })
	})
}

func TestWhatEarnsUpgradeBlocker(t *testing.T) {
	mystery := []sample.Operator{{Name: "insights", Reason: "Confused", Message: "the flux table is inside out"}}
	misplaced := []sample.Operator{{
		Name: "ingress", Reason: "IngressDegraded",
		Message: `PodsScheduled=False (PodsNotScheduled: Some pods are not scheduled: Pod "router-default-1" cannot be scheduled: 0/6 nodes are available)`,
	}}
	on(t, func(t *testing.T, s *story) {
		s.project.Report.Related = false
		for _, c := range []struct {
			name             string
			cluster          sample.Cluster
			whenStalled      bool
			added, suggested bool
		}{
			{name: "a known bug in an update", cluster: sample.Cluster{Updating: true, Deadlock: true}, added: true},
			{name: "a known bug, and no update", cluster: sample.Cluster{Deadlock: true}},
			{name: "a normal update", cluster: sample.Cluster{Updating: true}, whenStalled: true},
			{name: "an unexplained stall", cluster: sample.Cluster{Updating: true, Degraded: mystery}, suggested: true},
			{name: "the same, with the setting", cluster: sample.Cluster{Updating: true, Degraded: mystery}, whenStalled: true, added: true},
			{name: "the user's configuration", cluster: sample.Cluster{Updating: true, Degraded: misplaced}, whenStalled: true},
		} {
			s.project.UpgradeBlocker.AddWhenStalled = c.whenStalled
			n := s.file(standin.Bug{}, c.cluster.Archive())
			suggested := slices.ContainsFunc(s.said(n), contains("Consider UpgradeBlocker"))
			if added := s.Bug(n).Has("UpgradeBlocker"); added != c.added || suggested != c.suggested {
				t.Errorf("%s: added is %v and suggested %v", c.name, added, suggested)
			}
		}
	}, "jira-cloud")
}

func TestABlockerThatAPersonRemovedStaysOff(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, localhost)
		s.triager.RemoveKeyword(n, "UpgradeBlocker")
		s.reporter.Attach(n, "another.tar.gz", sample.Cluster{Updating: true, Deadlock: true}.Archive())
		s.triager.AddKeyword(n, "ImpactStatementRequested")
		s.comment(s.triager, n, "/retriage")
		s.expectKeywords(n, "Upgrades", "ImpactStatementRequested")
	})
}

func TestStagesFollowTheLastChange(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		for _, stage := range []string{"ImpactStatementRequested", "ImpactStatementProposed", "ImpactStatementRequested", "UpdateRecommendationsBlocked"} {
			s.triager.AddKeyword(n, stage)
			s.settle()
			s.expectKeywords(n, "UpgradeBlocker", "Upgrades", stage)
		}
	})
}

func TestASettingAsksAboutEachSuspectOnce(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.project.UpgradeBlocker.RequestImpact = true
		n := s.file(standin.Bug{}, localhost)
		s.expectComments(n, 2)
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades", "ImpactStatementRequested")
		s.expectNoWrites(func() { s.triager.RemoveKeyword(n, "ImpactStatementRequested") })
	})
}

func TestARejectedSuspectIsNotAskedAbout(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.UpgradeBlocker.RequestImpact = true
		n := s.file(standin.Bug{}, localhost)
		s.comment(s.triager, n, "/not-duplicate 1817769")
		s.expectKeywords(n, "Upgrades")
	}, "jira-cloud")
}

func TestABackportIsNotAskedWhatItsParentWas(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.UpgradeBlocker.RequestImpact = true
		parent := s.file(standin.Bug{Keywords: []string{"LifecycleFrozen"}}, nil)
		s.expectNoWrites(func() {
			s.file(standin.Bug{ClonedFrom: parent, Keywords: []string{"UpgradeBlocker", "Upgrades"}}, nil)
			s.file(standin.Bug{ClonedFrom: parent, Keywords: []string{"UpgradeBlocker", "Upgrades", "ImpactStatementRequested"}}, nil)
			s.wait(8 * day)
		})
	}, "jira-cloud")
}

// link posts a link to an archive, and returns the comment's ID.
func (s *story) link(by standin.Person, number int, archive []byte) int {
	s.t.Helper()
	host := s.host(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(archive) })
	id := by.Comment(number, host+"/must-gather.tar.gz")
	s.settle()
	return id
}

func TestBlockerNeedsTheReportersOrTheTeamsEvidence(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.link(s.Person("passerby"), n, localhost)
		s.expectKeywords(n)
		s.expectText(s.expectComments(n, 1), "Consider UpgradeBlocker (the team can comment /upgrade-blocker)")

		id := s.link(s.triager, n, localhost)
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades")
		s.triager.DeleteComment(n, id)
		s.settle()
		s.expectKeywords(n, "Upgrades")

		s.comment(s.reporter, n, "That is my cluster: "+s.Bug(n).CommentsBy("passerby")[0].Body)
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades")
	})
}

func TestBlockerGoesAndComesWithItsEvidence(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.project.UpgradeBlocker.RequestImpact = true
		n := s.file(standin.Bug{}, nil)
		first, second := s.link(s.reporter, n, localhost), s.link(s.reporter, n, localhost)
		s.link(s.reporter, n, healthy)
		s.reporter.DeleteComment(n, second)
		s.settle()
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades", "ImpactStatementRequested")

		s.reporter.DeleteComment(n, first)
		s.settle()
		s.expectKeywords(n, "Upgrades")
		s.link(s.reporter, n, localhost)
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades")
	})
}

func TestBlockerGoesWhenItsEvidenceIsRestricted(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.UpgradeBlocker.AddWhenStalled = true
		stalled := sample.Cluster{Updating: true, Degraded: []sample.Operator{{Name: "insights", Reason: "Confused"}}}
		for _, archive := range [][]byte{localhost, stalled.Archive()} {
			n := s.file(standin.Bug{}, nil)
			id := s.link(s.reporter, n, archive)
			s.expectKeywords(n, "UpgradeBlocker", "Upgrades")
			s.triager.Revise(n, id, func(c *standin.Comment) { c.Group = standin.Triagers })
			s.settle()
			s.expectKeywords(n, "Upgrades")
		}
	}, "jira-cloud", "bugzilla")
}

func TestBlockerStaysOnceAPersonHasTakenItUp(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.UpgradeBlocker.RequestImpact, s.project.UpgradeBlocker.AddWhenStalled = true, true
		for name, takeUp := range map[string]func(int){
			"a command":   func(n int) { s.triager.Comment(n, "/upgrade-blocker") },
			"a request":   func(n int) { s.triager.Comment(n, "/impact-statement") },
			"a keyword":   func(n int) { s.triager.AddKeyword(n, "ImpactStatementProposed") },
			"a statement": func(n int) { s.triager.Comment(n, "Every update from 4.3 is exposed.") },
		} {
			n := s.file(standin.Bug{Assignee: "triager"}, nil)
			id := s.link(s.reporter, n, localhost)
			s.Advance(time.Minute)
			takeUp(n)
			s.reporter.DeleteComment(n, id)
			if s.settle(); !s.Bug(n).Has("UpgradeBlocker") {
				t.Errorf("the keyword went after %s", name)
			}
		}
	})
}

func TestBlockerOutlastsItsAuthorsPlaceOnTheTeam(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.link(s.triager, n, localhost)
		s.Revoke("triager", standin.Triagers)
		s.restart()
		s.expectNoWrites(func() { s.reporter.Comment(n, "Any update?") })
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades")
	})
}

func TestBlockerWaitsOutAPermissionOutage(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.Inject(standin.Fault{Path: "/permission", Status: http.StatusBadRequest, Times: 1000})
		s.link(s.triager, n, localhost)
		s.expectKeywords(n)
		s.Heal()
		s.pass(10 * time.Minute)
		s.expectKeywords(n, "UpgradeBlocker", "Upgrades")
	}, "github")
}
