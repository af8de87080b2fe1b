package bot_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/running/similar"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func uncatalogued(node, address string) []byte {
	return sample.Cluster{ID: "one", Degraded: []sample.Operator{{
		Name: "storage", Reason: "VolumeAuditor_ChecksumDrift",
		Message: "VolumeAuditorDegraded: ledger checksum drifted on node " + node + " while replaying journal from " + address,
	}}}.Archive()
}

var otherFault = sample.Cluster{Degraded: []sample.Operator{{
	Name: "storage", Reason: "SnapshotPruner_Overflow", Message: "SnapshotPrunerDegraded: retention counter overflowed for class gp3",
}}}.Archive()

func TestBugsWithOneFaultAndDifferentWordsAreLinked(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		first := s.file(standin.Bug{Title: "Databases lose writes overnight"}, uncatalogued("ip-10-0-1-17.ec2.internal", "10.0.1.17:9443"))
		other := s.file(standin.Bug{Title: "Backups pile up"}, otherFault)
		second := s.file(standin.Bug{Title: "Red banner in the console"}, uncatalogued("ip-10-0-9-201.ec2.internal", "10.0.9.201:9443"))

		s.expectNoText(s.expectComments(other, 1), "other bug")
		report := s.expectComments(second, 1)
		s.expectText(report, "1 other bug has it", "Databases lose writes overnight", "ledger checksum drifted")
		s.expectNoText(report, "2 other bugs")
		s.expectKeywords(second)

		if s.comment(s.triager, second, "/not-duplicate "+s.site.Key(first)); s.edits() {
			s.expectNoText(s.said(second)[0], "other bug")
		}
	})
}

func TestARelatedBugThatWasRestrictedSinceIsNotNamed(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		first := s.file(standin.Bug{Title: "Databases lose writes overnight"}, uncatalogued("worker-1", "10.0.1.17:9443"))
		s.triager.Restrict(first, standin.Triagers)
		s.queue.drain()
		second := s.file(standin.Bug{Title: "Red banner in the console"}, uncatalogued("worker-2", "10.0.9.201:9443"))
		s.expectNoText(s.expectComments(second, 1), "other bug")
	}, "jira-cloud", "bugzilla")
}

type brokenIndex struct{}

var errIndex = errors.New("the index is down")

func (brokenIndex) Put(context.Context, string, similar.Doc) error { return errIndex }
func (brokenIndex) Remove(context.Context, string, string) error   { return errIndex }
func (brokenIndex) Publish(context.Context, string) error          { return errIndex }
func (brokenIndex) Related(context.Context, string, similar.Doc) ([]similar.Match, error) {
	return nil, errIndex
}

func TestAFailingIndexHoldsUpNoReport(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		s.bot.Index = brokenIndex{}
		s.expectComments(s.file(standin.Bug{}, deadlock), 1)
	}, "github")
}

// fileInCommonWords files enough bugs for words to count, and then one to resemble.
func (s *story) fileInCommonWords() (standin.Bug, int) {
	for i, title := range strings.Fields("router registry console scheduler kubelet installer monitoring storage authentication etcd samples insights") {
		s.file(standin.Bug{Title: fmt.Sprint("The ", title, " misbehaves in case ", i)}, nil)
	}
	b := standin.Bug{
		Title:       "Snapshot pruner forgets retention labels after leader election",
		Description: "After a leader election the snapshot pruner drops retention labels, and deletes nightly volume snapshots early.",
	}
	return b, s.file(b, nil)
}

func TestWordsAloneAddToAReportThatIsPostedAnyway(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		b, first := s.fileInCommonWords()
		b.Attachments = []standin.Attachment{{Name: "must-gather.tar.gz", Data: deadlock}}
		other := s.Person("colleague").File(b)
		s.settle()
		s.expectText(s.expectComments(other, 1), "Similar wording", s.site.Key(first))
	}, "jira-cloud")
}

func TestWordsAloneThatWerePostedStay(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		s.project.Report.WordsAlone = true
		b, _ := s.fileInCommonWords()
		s.expectComments(s.file(b, nil), 0) // People know their own bugs.
		other := s.Person("colleague").File(b)
		s.settle()
		s.expectText(s.expectComments(other, 1), "Similar wording")

		s.project.Report.WordsAlone = false
		s.expectNoWrites(func() { s.triager.Comment(other, "Looking.") })
	})
}

func TestWordsAloneStartNoCommentButAnswerRetriage(t *testing.T) {
	onEachTracker(t, func(_ *testing.T, s *story) {
		b, first := s.fileInCommonWords()
		other := s.Person("colleague").File(b)
		s.settle()
		s.expectComments(other, 0)
		s.comment(s.triager, other, "/retriage")
		s.expectText(s.allSaid(other), "Similar wording", s.site.Key(first))
	})
}

func TestADryRunKeepsStatisticsAndSymptoms(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.project.Report.Write = false
		first := s.file(standin.Bug{Title: "Databases lose writes overnight"}, uncatalogued("worker-1", "10.0.1.17:9443"))
		s.triager.Close(first, standin.Fixed)
		if s.settle(); len(s.stats().Unexplained) == 0 {
			t.Error("the symptom was not counted")
		}
		s.project.Report.Write = true
		second := s.file(standin.Bug{Title: "Red banner in the console"}, uncatalogued("worker-2", "10.0.9.201:9443"))
		s.expectText(s.expectComments(second, 1), "1 other bug has it")
	}, "jira-cloud")
}
