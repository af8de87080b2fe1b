package sqlite_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/store/sqlite"
	"github.com/dejabug/dejabug/internal/testkit/check"
)

func TestOnlyOldScansExpire(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.db")
	check.NoError(t, os.Mkdir(path+"-files", 0o700))
	const earlier = store.Scans + "p/1/of-format-1"
	hashed := filepath.Join(path+"-files", fmt.Sprintf("%x", sha256.Sum256([]byte(earlier))))
	check.NoError(t, os.WriteFile(hashed, []byte(`{"format":1,"value":{"round":0}}`), 0o600))
	db, err := sqlite.Open(path)
	check.NoError(t, err)
	defer db.Close()

	names := []string{earlier, store.Scans + "p/1/old", "index/old", store.Scans + "p/1/new"}
	write := func(name string) { check.NoError(t, store.WriteValue(t.Context(), db.Store(), name, struct{}{})) }
	stored := func() (found []string) {
		for _, name := range names {
			if _, err := store.ReadValue[struct{}](t.Context(), db.Store(), name); !errors.Is(err, store.ErrNotFound) {
				found = append(found, name)
			}
		}
		return found
	}
	write(names[1])
	write(names[2])
	check.NoError(t, filepath.WalkDir(path+"-files", func(name string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chtimes(name, time.Time{}, time.Now().Add(-48*time.Hour)))
	}))
	write(names[3])

	check.NoError(t, db.ExpireScans(72*time.Hour))
	check.Equal(t, "before their time", stored(), names)
	check.NoError(t, db.ExpireScans(24*time.Hour))
	check.Equal(t, "after it", stored(), names[2:])
}
