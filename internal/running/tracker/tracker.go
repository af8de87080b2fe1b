// Package tracker defines what Dejabug needs from a bug tracker. Its
// subpackages implement that for Jira, GitHub and Bugzilla, and one conformance
// suite holds them to the same behaviour.
package tracker

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// Errors that no retry will mend. Any other error is worth another try, and one
// with a method RetryAfter() time.Duration says how long to wait.
var (
	// ErrGone means that the bug was deleted, or that the bot may not see it.
	ErrGone = errors.New("the bug does not exist, or is hidden from the bot")
	// ErrOutOfScope means that the bug is outside the project's scope.
	ErrOutOfScope = errors.New("the bug is outside the project's scope")
	// ErrRefused means that the tracker understood a write and declined it.
	ErrRefused = errors.New("the tracker refused the change")
)

// A Tracker is one project's view of a bug tracker.
type Tracker interface {
	Reader
	Writer
}

// A Reader asks the tracker questions. Wherever it takes a name, that is a
// bug's ID or key.
type Reader interface {
	// Capabilities describes the tracker, without asking it.
	Capabilities() bug.Capabilities
	// Name returns the name of the bug that text refers to, without asking the
	// tracker. The text is a key or a URL as people type it. A short form such
	// as "#12" is relative to the bug whose ID is from, which may be empty.
	Name(text, from string) (name string, ok bool)
	// Self returns the bot's own account, and remembers it.
	Self(ctx context.Context) (bug.User, error)

	// Bug reads all of a bug in the project's scope.
	Bug(ctx context.Context, name string) (*bug.Bug, error)
	// Summary reads any bug on the tracker, in scope or not.
	Summary(ctx context.Context, name string) (bug.Summary, error)
	// Search returns a page of the bugs in scope. The cursor is empty at first,
	// and then the previous page's Next. A bug that matches throughout is on some
	// page, whatever else changes meanwhile, but it may be on several.
	Search(ctx context.Context, q Query, cursor string) (Page, error)
	// Open returns the content of an attachment that Bug listed.
	Open(ctx context.Context, id string, a bug.Attachment) (io.ReadCloser, error)

	// Components lists those that a bug can be moved to, each in full. A component
	// that needs a sub-component is listed only with each of those.
	Components(ctx context.Context, id string) ([]string, error)

	// Permitted reports whether the project lets a user run commands on a bug.
	// An error means that the tracker could not say.
	Permitted(ctx context.Context, id string, u bug.User) (bool, error)
	// Diagnose checks credentials, permissions, scope, keywords, priorities and
	// components, without writing anything.
	Diagnose(ctx context.Context) []Checkup
}

// Realms is also implemented by a tracker whose bugs have a [bug.Summary.Realm].
type Realms interface {
	// IsPublic reports whether a bug can be read without signing in.
	IsPublic(ctx context.Context, id string) (bool, error)
	// IsOnlyRealm reports whether every bug in scope is in the realm.
	IsOnlyRealm(ctx context.Context, realm string) (bool, error)
}

// A Writer changes bugs. It never repeats a write whose outcome it does not
// know: it returns an error, and the next look finds out what happened.
type Writer interface {
	AddComment(ctx context.Context, id string, d bug.Draft) error
	EditComment(ctx context.Context, id, commentID string, d bug.Draft) error
	// AddKeyword and RemoveKeyword leave other keywords alone, and succeed when
	// there is nothing to do.
	AddKeyword(ctx context.Context, id, keyword string) error
	RemoveKeyword(ctx context.Context, id, keyword string) error
	SetPriority(ctx context.Context, id, priority string) error
	// SetComponent leaves the bug in that component alone. Calling it again finishes
	// a call that got half way.
	SetComponent(ctx context.Context, id, component string) error
	// CloseDuplicate links the bug to its original and closes it. Calling it
	// again finishes a call that got half way.
	CloseDuplicate(ctx context.Context, id string, original bug.Summary) error
	// CloseStale closes the bug as one that will not be fixed.
	CloseStale(ctx context.Context, id string) error
}

// A Query narrows a project's scope. Its zero value matches every bug there.
type Query struct {
	// UpdatedSince keeps bugs that changed at or after it. A tracker with a
	// coarse clock may add some that are slightly older.
	UpdatedSince time.Time
	State        State
	Keyword      string
	// Native is in the tracker's own language: JQL, GitHub's search syntax, or
	// the query string of a Bugzilla search.
	Native string
}

// A State selects open or closed bugs.
type State int

// The states that a query can ask for.
const (
	AnyState State = iota
	OnlyOpen
	OnlyClosed
)

// A Page is part of a search's result.
type Page struct {
	Bugs []bug.Summary
	// Next continues the search, in this process or another. It is empty at the end.
	Next string
	// Total counts the whole result, or is zero where the tracker does not say.
	Total int
}

// A Checkup is the outcome of checking one part of a set-up.
type Checkup struct {
	Subject string
	OK      bool
	// Detail says what was found, and Fix how to mend a failure.
	Detail string
	Fix    string
}
