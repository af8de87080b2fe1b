package bot_test

import (
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/roles"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const driftCheck = "  drifted:\n    condition: {operator: storage, is: Degraded=True}\n    text: ledger checksum drifted on node <node>\n"

// addSignature restarts the bot with one more signature, which has these checks.
func (s *story) addSignature(t *testing.T, checks string) {
	t.Helper()
	dir := t.TempDir()
	check.NoError(t, os.WriteFile(filepath.Join(dir, "ledger-drift.yaml"), []byte(`id: ledger-drift
title: The volume auditor has lost its ledger
kind: bug
bugs: [{url: "https://bugs.example.com/show_bug.cgi?id=77"}]
component: Storage
blocks: yes
summary: The ledger on <node> has drifted.
workaround: {risk: safe, steps: Rebuild the ledger., verify: The operator recovers.}
sources: https://example.com/ledger
checks:
`+checks), 0o600))
	s.config.Signatures.Dirs = append(s.config.Signatures.Dirs, dir)
	s.restart()
}

// review polls once the bugs' last changes are too old to bring a look, so only a review can.
func (s *story) review() {
	s.t.Helper()
	s.Advance(time.Hour)
	check.NoError(s.t, s.bot.PollAll(roles.Poll.Assume(background)))
	s.settle()
}

// fileDrift files a bug with a link to an unknown failure, and counts its downloads.
func (s *story) fileDrift() (int, *atomic.Int32) {
	var downloads atomic.Int32
	url := s.host(func(w http.ResponseWriter, _ *http.Request) {
		downloads.Add(1)
		_, _ = w.Write(uncatalogued("worker-1", "10.0.1.17:9443"))
	})
	n := s.file(standin.Bug{Description: "See " + url + "/must-gather.tar.gz"}, nil)
	s.review()
	s.review()
	return n, &downloads
}

func TestReviewBringsANewSignatureToAScannedBug(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		s.project.TriageLabel.Write = true
		n, downloads := s.fileDrift()
		s.expectNoText(s.expectComments(n, 1), "lost its ledger")
		s.expectKeywords(n, "dejabug-unexplained")

		s.addSignature(t, driftCheck)
		s.review()
		s.expectKeywords(n, "dejabug-known")
		if report := s.expectComments(n, 1); s.edits() {
			s.expectText(report, "lost its ledger", "The ledger on worker-1 has drifted.", "Rebuild the ledger.")
		} else {
			s.expectNoText(report, "lost its ledger")
		}
		s.expectNoWrites(s.review)
		s.expectText(s.comment(s.triager, n, "/dejabug explain"), "ledger-drift (confirmed)")
		check.Equal(t, "downloads", downloads.Load(), 1)

		s.comment(s.triager, n, "/retriage")
		s.expectText(s.allSaid(n), "The ledger on worker-1 has drifted.")
	})
}

func TestReviewLeavesToRetriageWhatTheSnapshotLacks(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		n, downloads := s.fileDrift()
		s.addSignature(t, driftCheck+"    where: object.apiVersion == 'config.openshift.io/v1'\n")
		s.expectNoWrites(s.review)

		o, err := s.bot.Triage(background, s.project.Name, s.site.Key(n), false)
		check.NoError(t, err)
		check.Equal(t, "unsettled", o.Stored[0].Result.Again.Unsettled, []string{"ledger-drift"})
		check.Equal(t, "downloads", downloads.Load(), 1)

		s.comment(s.triager, n, "/retriage")
		s.expectText(s.allSaid(n), "lost its ledger")
	}, "github")
}

func TestReviewDropsADisabledSignatureAndSparesClosedBugs(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		open, closed := s.file(standin.Bug{Title: "One"}, deadlock), s.file(standin.Bug{Title: "Another"}, deadlock)
		s.triager.Close(closed, standin.Fixed)
		s.review()
		s.review()

		s.config.Signatures.Disable = []string{"static-pod-revision-deadlock"}
		s.restart()
		s.review()
		s.expectNoText(s.expectComments(open, 1), "1858763")
		s.expectText(s.expectComments(closed, 1), "1858763")

		s.config.Signatures.Disable = nil
		s.restart()
		s.review()
		s.expectText(s.expectComments(open, 1), "1858763")
		check.Equal(t, "scans", s.logs.FilterMessage("scanned a source").Len(), 0)
	}, "jira-cloud")
}
