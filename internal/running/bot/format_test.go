package bot_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/dejabug/dejabug/internal/running/store/sqlite"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// formats holds a store for each released format, as that release left it after
// storedStory. Never rewrite one. To add one, name it here and run the test.
var formats = []string{"format-1"}

// storedStory gives the store a scan, a report, commands, a stale mark and an
// indexed bug. It returns the reported bug and the stale one.
func storedStory(s *story) (reported, stale int) {
	reported = s.file(standin.Bug{Title: "Stuck"}, localhost)
	s.comment(s.triager, reported, "/lifecycle frozen")
	stale = s.file(standin.Bug{Title: "Quiet", Priority: s.priority(1)}, nil)
	s.file(standin.Bug{Title: "Databases lose writes", Keywords: []string{"LifecycleFrozen"}}, uncatalogued("worker-1", "10.0.1.17:9443"))
	if err := s.bot.PublishIndexes(background); err != nil {
		s.t.Fatalf("%v", err)
	}
	s.wait(31 * day)
	return reported, stale
}

func (s *story) moveTo(t *testing.T, dir string) {
	t.Helper()
	db, err := sqlite.Open(filepath.Join(dir, "store.sqlite"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	s.store = db.Store()
	s.restart()
}

func TestAReleasedStoreStillOpens(t *testing.T) {
	t.Parallel()
	for _, format := range formats {
		t.Run(format, func(t *testing.T) {
			dir := filepath.Join("testdata", format)
			if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
				recordFormat(t, dir)
			}
			// The story puts the tracker as it was, and the old store takes over from there.
			s := newStory(t, "jira-cloud")
			reported, stale := storedStory(s)
			scratch := t.TempDir()
			if err := os.CopyFS(scratch, os.DirFS(dir)); err != nil {
				t.Fatal(err)
			}
			s.moveTo(t, scratch)

			entries, err := s.bot.Journal(background, s.project.Name, s.site.Key(reported))
			if err != nil || len(entries) != 5 || entries[3].Action.Value != "LifecycleFrozen" {
				t.Errorf("the journal is %+v, %v", entries, err)
			}
			stats, err := s.bot.Stats(background, s.project.Name)
			if got := fmt.Sprint(stats.Signatures); err != nil || got != "[{node-hostname-localhost 1 0 0}]" {
				t.Errorf("the statistics are %s, %v", got, err)
			}

			// The first poll reviews what is stored, which joins the bugs to their groups.
			check.NoError(t, s.bot.PollAll(background))
			s.settle()
			s.expectText(s.comment(s.triager, reported, "/dejabug explain"), "node-hostname-localhost (confirmed)")
			s.expectComments(reported, 3)
			if s.logs.FilterMessage("scanned a source").Len() > 0 {
				t.Error("a stored scan was done again")
			}
			s.comment(s.reporter, stale, "Still there.")
			s.expectPriority(stale, s.priority(1))
			again := s.file(standin.Bug{Title: "Red banner"}, uncatalogued("worker-2", "10.0.9.201:9443"))
			s.expectText(s.expectComments(again, 1), "Databases lose writes")
		})
	}
}

func recordFormat(t *testing.T, dir string) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	s := newStory(t, "jira-cloud")
	s.moveTo(t, dir)
	storedStory(s)
	t.Fatalf("recorded %s, which needs committing", dir)
}
