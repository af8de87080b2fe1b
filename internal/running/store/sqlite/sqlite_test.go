package sqlite_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/store/sqlite"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/storetest"
)

func open(t *testing.T, path string) *sqlite.DB {
	t.Helper()
	db, err := sqlite.Open(path)
	check.NoError(t, err)
	t.Cleanup(func() { check.NoError(t, db.Close()) })
	return db
}

func TestStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.Store { return open(t, filepath.Join(t.TempDir(), "d.db")).Store() })
}

func TestCommitsAreDurable(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "d.db"))
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2"} {
		var got string
		check.NoError(t, db.SQL().QueryRow("pragma "+pragma).Scan(&got))
		if got != want {
			t.Errorf("%s is %s, want %s", pragma, got, want)
		}
	}
}

func TestSeveralOpenersShareANewDatabase(t *testing.T) {
	path, key := filepath.Join(t.TempDir(), "d.db"), store.Key{Partition: "p", Name: "count"}
	var openers errgroup.Group
	for range 4 {
		openers.Go(func() error {
			db, err := sqlite.Open(path)
			if err != nil {
				return err
			}
			defer db.Close()
			for added := 0; added < 10; {
				n, version, err := store.Load[int](t.Context(), db.Store(), key)
				if err != nil {
					return err
				}
				if _, err = store.Save(t.Context(), db.Store(), key, n+1, version); err == nil {
					added++
				} else if !errors.Is(err, store.ErrConflict) {
					return err
				}
			}
			return nil
		})
	}
	check.NoError(t, openers.Wait())
	if n, _, err := store.Load[int](t.Context(), open(t, path).Store(), key); n != 40 {
		t.Errorf("the count is %d (error %v), want 40", n, err)
	}
}

func TestFilesArePrivateAndWhereThePathSays(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new folder?#%20é")
	check.NoError(t, open(t, filepath.Join(dir, "d.db")).Store().Write(t.Context(), "../../v", strings.NewReader("v")))
	files := 0
	check.NoError(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		check.NoError(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %s", path, info.Mode())
		}
		if !info.IsDir() {
			files++
		}
		return nil
	}))
	if files != 4 {
		t.Errorf("found %d files, want the database, its two companions and one value", files)
	}
}

func TestOnlyAbandonedDraftsAreRemoved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	open(t, path)
	old, fresh := path+"-files/drafts/old", path+"-files/drafts/fresh"
	check.NoError(t, errors.Join(os.WriteFile(old, nil, 0o600), os.WriteFile(fresh, nil, 0o600)))
	check.NoError(t, os.Chtimes(old, time.Time{}, time.Now().Add(-2*time.Hour)))
	open(t, path)
	if left, _ := filepath.Glob(path + "-files/drafts/*"); len(left) != 1 || left[0] != fresh {
		t.Errorf("left %q, want only the fresh draft", left)
	}
}

func TestNewerSchemaIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	_, err := open(t, path).SQL().Exec("pragma user_version = 99")
	check.NoError(t, err)
	if _, err := sqlite.Open(path); !errors.Is(err, store.ErrNewerFormat) {
		t.Errorf("got %v, want ErrNewerFormat", err)
	}
}

func TestAnotherFileIsRefusedAndLeftAlone(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "dejabug.yaml"), strings.Repeat("projects: []\n", 100)
	check.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	if _, err := sqlite.Open(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error that names the file", err)
	}
	if got, _ := os.ReadFile(path); string(got) != text {
		t.Error("the file was changed")
	}
}
