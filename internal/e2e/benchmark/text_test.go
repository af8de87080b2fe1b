//go:build unix

package benchmark

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/stage"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// BenchmarkInstallLogAgainstGzip sets 211 KB of text against an archive 600 times its size.
func BenchmarkInstallLogAgainstGzip(b *testing.B) {
	log := sharedtest.Path(b, "corpus/installs/okd-4.17-bootstrap-failed.log.gz")
	againstGzip(b, scan(b, log, []string{"dns-pods-unavailable", "node-not-ready"}), largest)
}

// BenchmarkPasteTenTimes stays under the size above which a text is taken for a log,
// and spared the search for a reporter's words.
func BenchmarkPasteTenTimes(b *testing.B) {
	const (
		size    = 25_000
		trouble = "The update is stuck, and etcd says: 2 of 3 members are available, master-0 is unhealthy\n\n"
	)
	piece := trouble + realComments(b, 1, size-len(trouble))[0]
	paste := func(n int) *command {
		file := filepath.Join(b.TempDir(), "paste.txt")
		check(b, os.WriteFile(file, []byte(strings.Repeat(piece, n)), 0o600))
		return scan(b, file, []string{"etcd-member-unhealthy"})
	}
	ten, one := paste(10), paste(1)
	race(b, ten, one)
	compare(b, ten, one, "time")
}

// BenchmarkSecondLook starts a process for each look, so that only the store can help it.
func BenchmarkSecondLook(b *testing.B) {
	binary, err := build()
	check(b, err)
	for _, flavor := range []string{"jira-cloud", "github", "bugzilla"} {
		b.Run(flavor, func(b *testing.B) {
			s, err := stage.New(binary, flavor, "  report: {write: true}")
			check(b, err)
			b.Cleanup(func() { check(b, s.Close()) })
			long, bare := secondLook(b, s, realComments(b, 100, 7000)), secondLook(b, s, nil)
			race(b, long, bare)
			compare(b, long, bare, "no-comments")
		})
	}
}

// secondLook files a bug, takes the first look at it, and returns the command for another.
func secondLook(b *testing.B, s *stage.Stage, logs []string) *command {
	draft := standin.Bug{Title: "The API server is slow", Description: "Its logs follow.", Created: time.Now().Add(-time.Hour)}
	for _, log := range logs {
		draft.Comments = append(draft.Comments, standin.Comment{Body: log})
	}
	key := s.Site.Key(s.World.Person("reporter").File(draft))
	_, err := s.Run(b.Context(), "triage", "--write", key)
	check(b, err)
	return &command{args: []string{"dejabug", "triage", key}, prepare: s.Command, verify: func(out []byte) {
		if !bytes.Contains(out, []byte("Nothing to write.")) {
			b.Fatalf("a second look has more to write:\n%s", out)
		}
	}}
}

// realComments cuts real logs into different pieces of whole lines, each of about one size.
func realComments(b *testing.B, count, size int) []string {
	logs := slices.Concat(realFile(b, "/kube-apiserver/logs/current.log"), realFile(b, "/etcd-operator/logs/current.log"))
	var pieces []string
	var piece []byte
	for line := range bytes.Lines(logs) {
		if piece = append(piece, line...); len(piece) >= size {
			pieces, piece = append(pieces, string(piece)), nil
		}
	}
	if len(pieces) < count {
		b.Fatalf("the logs give only %d pieces", len(pieces))
	}
	return pieces[:count]
}
