package bot_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/roles"
	"github.com/dejabug/dejabug/internal/testkit/sample"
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
		open, closed := s.file(standin.Bug{Title: "One"}, deadlock), s.file(standin.Bug{Title: "Another"}, localhost)
		s.triager.Close(closed, standin.Fixed)
		s.review()
		s.review()

		s.config.Signatures.Disable = []string{"static-pod-revision-deadlock", "node-hostname-localhost"}
		s.restart()
		s.review()
		s.expectNoText(s.expectComments(open, 1), "1858763")
		s.expectText(s.expectComments(closed, 1), "1817769")

		s.config.Signatures.Disable = nil
		s.restart()
		s.review()
		s.expectText(s.expectComments(open, 1), "1858763")
		check.Equal(t, "scans", s.logs.FilterMessage("scanned a source").Len(), 0)
	}, "jira-cloud")
}

func TestReviewOnlySuggestsUpgradeBlocker(t *testing.T) {
	onEachTracker(t, func(t *testing.T, s *story) {
		drift := sample.Operator{Name: "storage", Reason: "Drift", Message: "ledger checksum drifted on node worker-1"}
		n := s.file(standin.Bug{}, sample.Cluster{Updating: true, Degraded: []sample.Operator{drift}}.Archive())
		s.addSignature(t, driftCheck)
		s.review()
		s.expectComments(n, 1)
		s.expectKeywords(n)

		s.comment(s.triager, n, "/retriage")
		check.Equal(t, "it is added once a person asks", slices.Contains(s.Bug(n).Keywords, "UpgradeBlocker"), true)
	})
}

func TestReviewJudgesTheScansOfFormat1(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		reported, stale := storedStory(s)
		drifted, scratch := stale+1, t.TempDir()
		check.NoError(t, os.CopyFS(scratch, os.DirFS("testdata/format-1")))
		s.moveTo(t, scratch)
		comments := func() []int { return []int{len(s.said(reported)), len(s.said(stale)), len(s.said(drifted))} }
		before := comments()

		s.addSignature(t, driftCheck)
		s.review()
		s.expectText(s.allSaid(drifted), "The ledger on worker-1 has drifted.")
		s.expectText(s.allSaid(reported), "1817769")
		check.Equal(t, "comments", comments(), before)
		check.Equal(t, "scans", s.logs.FilterMessage("scanned a source").Len(), 0)
	}, "jira-cloud")
}

func TestReviewIsPaced(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		const bugs = 60
		for i := range bugs {
			state := map[string]any{"record": map[string]any{"outcome": map[string]any{"sources": []string{"a"}}}}
			check.NoError(t, store.Set(background, s.store, store.Key{Partition: "bugs/" + s.project.Name, Name: s.site.ID(i + 1)}, state))
		}
		looks := func() (n int) {
			check.NoError(t, s.bot.PollAll(roles.Poll.Assume(background)))
			for _, ok := s.queue.next(); ok; _, ok = s.queue.next() {
				n++
			}
			return n
		}
		check.Equal(t, "looks at each poll", []int{looks(), looks(), looks()}, []int{50, 10, 0})
		s.addSignature(t, driftCheck)
		check.Equal(t, "and with another catalogue", []int{looks(), looks(), looks()}, []int{50, 10, 0})
	}, "github")
}
