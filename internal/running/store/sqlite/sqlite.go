// Package sqlite is the store of a deployment on one machine: a SQLite file for
// the table, and a folder beside it for the bucket. Several processes can use
// it at once, so commands work while the server runs.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/dejabug/dejabug/internal/running/store"
)

// migrations[n] takes the schema from version n to n+1.
var migrations = []string{
	`create table items (
		partition text not null,
		name      text not null,
		version   integer not null,
		value     blob,
		primary key (partition, name)
	) strict`,
}

// busyTime is how long to wait for another process's write.
const busyTime = 10 * time.Second

// A DB is an open store.
type DB struct {
	// SQLite admits one writer at a time, and makes the others sleep and try
	// again. Queueing for a single connection is quicker, and fair to webhooks.
	writer, readers *sql.DB
	files           folder
}

// Open opens the database at path, creating it if need be. Large values go in
// the folder path+"-files". Only their owner can read either.
func Open(path string) (*DB, error) {
	db, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("open the database %s: %w", path, err)
	}
	return db, nil
}

func open(path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := create(path); err != nil {
		return nil, err
	}
	db := &DB{files: folder(path + "-files")}
	if db.writer, err = pool(path, 1); err != nil {
		return nil, err
	}
	if db.readers, err = pool(path, 4); err != nil {
		return nil, errors.Join(err, db.writer.Close())
	}
	for _, step := range []func() error{db.useWAL, db.migrate, db.files.prepare} {
		if err := step(); err != nil {
			return nil, errors.Join(err, db.Close())
		}
	}
	return db, nil
}

// create makes the file private, which SQLite would not. It never opens an
// existing file, because closing that would drop this process's locks on it.
func create(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return f.Close()
}

func pool(path string, size int) (*sql.DB, error) {
	settings := url.Values{
		"_pragma": {fmt.Sprintf("busy_timeout(%d)", busyTime.Milliseconds()), "synchronous(full)"},
		"_txlock": {"immediate"},
	}
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(path)+"?"+settings.Encode())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db, nil
}

// useWAL does its own waiting: when two processes switch a new file at once,
// SQLite refuses one of them without regard to the busy timeout.
func (db *DB) useWAL() error {
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		_, err := db.writer.Exec("pragma journal_mode = wal")
		refusal, ok := errors.AsType[*sqlite.Error](err)
		if !ok || refusal.Code() != codes.SQLITE_BUSY || time.Since(start) > busyTime {
			return err
		}
	}
}

func (db *DB) migrate() error {
	// A busy server can keep the write lock from a command, which needs it only to migrate.
	var current int
	if err := db.readers.QueryRow("pragma user_version").Scan(&current); err != nil || current == len(migrations) {
		return err
	}
	tx, err := db.writer.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after a commit.
	var version uint
	if err := tx.QueryRow("pragma user_version").Scan(&version); err != nil {
		return err
	}
	if version > uint(len(migrations)) {
		return fmt.Errorf("schema %d: %w", version, store.ErrNewerFormat)
	}
	for _, step := range migrations[version:] {
		version++
		if _, err := tx.Exec(fmt.Sprintf("%s; pragma user_version = %d", step, version)); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// Store returns the table and the bucket.
func (db *DB) Store() store.Store { return store.Store{Table: table{db}, Bucket: db.files} }

// SQL returns the connection for writing, for the queue to share. There is only
// one, so using it while holding its rows or its transaction would deadlock.
func (db *DB) SQL() *sql.DB { return db.writer }

// Close closes the database.
func (db *DB) Close() error { return errors.Join(db.readers.Close(), db.writer.Close()) }
