package bot_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// refuse makes the tracker decline the write after the next skip.
func (s *story) refuse(skip int) {
	s.Inject(standin.Fault{Writes: true, Skip: skip, Status: http.StatusBadRequest})
}

// A picky tracker refuses one keyword, or every comment.
type picky struct {
	tracker.Tracker
	keyword  string
	comments bool
}

func (p *picky) AddKeyword(ctx context.Context, id, keyword string) error {
	if keyword == p.keyword {
		return tracker.ErrRefused
	}
	return p.Tracker.AddKeyword(ctx, id, keyword)
}

func (p *picky) AddComment(ctx context.Context, id string, d bug.Draft) error {
	if p.comments {
		return tracker.ErrRefused
	}
	return p.Tracker.AddComment(ctx, id, d)
}

func (p *picky) EditComment(ctx context.Context, id, comment string, d bug.Draft) error {
	if p.comments {
		return tracker.ErrRefused
	}
	return p.Tracker.EditComment(ctx, id, comment, d)
}

func TestAReportNeverClaimsAKeywordThatWasRefused(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.bot.Trackers[s.project.Name] = &picky{Tracker: s.bot.Trackers[s.project.Name], keyword: "UpgradeBlocker"}
		n := s.file(standin.Bug{}, localhost)
		s.expectText(s.expectComments(n, 1), "Consider UpgradeBlocker")
	}, "bugzilla")
}

func TestARefusedCorrectionIsPostedLater(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.UpgradeBlocker.Write = false
		n := s.file(standin.Bug{}, deadlock)
		fussy := &picky{Tracker: s.bot.Trackers[s.project.Name], comments: true}
		s.bot.Trackers[s.project.Name] = fussy
		s.expectNoWrites(func() { s.reporter.Attach(n, "newer.tar.gz", localhost) })
		fussy.comments = false
		s.Advance(4 * day)
		s.expectText(s.comment(s.reporter, n, "Any news?"), "1817769")
	}, "jira-cloud", "bugzilla")
}

func TestRefusedChoresAreTriedAgainAndHogNoNight(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.project.Stale.PerNight = 1
		suspect := standin.Bug{Keywords: []string{"UpgradeBlocker"}, Resolution: standin.Fixed, Created: epoch.Add(-200 * day)}
		first := s.file(suspect, nil)
		suspect.Created = epoch.Add(-100 * day)
		second := s.file(suspect, nil)
		s.refuse(0)
		s.wait(0)
		s.wait(day)
		s.expectKeywords(first, "UpgradeBlocker")
		s.expectKeywords(second)
		s.wait(3 * day)
		s.expectKeywords(first)
	}, "jira-cloud")
}

func TestACommandThatIsRefusedHalfwayIsOwnedUpToOnce(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.refuse(1)
		answer := s.comment(s.triager, n, "/upgrade-blocker\n/lifecycle frozen")
		s.expectText(answer, "refused to add Upgrades")
		s.expectKeywords(n, "UpgradeBlocker")
		s.expectNoWrites(func() {
			s.triager.DeleteComment(n, s.Bug(n).CommentsBy(standin.Bot)[0].ID)
			s.wait(time.Hour)
		})
	}, "jira-cloud")
}

func TestARefusedWriteIsOwnedUpToAndNotHammered(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, nil)
		s.Inject(standin.Fault{Writes: true, Status: http.StatusBadRequest})
		answer := s.comment(s.triager, n, "/upgrade-blocker")
		s.expectText(answer, "refused to add UpgradeBlocker")
		s.expectNoText(answer, "is set")

		s.Inject(standin.Fault{Writes: true, Status: http.StatusBadRequest})
		refused := s.file(standin.Bug{Title: "The report is refused"}, deadlock)
		s.expectNoWrites(func() { s.reporter.Comment(refused, "Hello?") })
		s.expectText(s.comment(s.triager, refused, "/retriage"), "1858763")
	}, "jira-cloud")
}
