package triage

import (
	"time"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	// maxAttempts bounds the tries at a source that keeps failing for now. With
	// pauses that double from a minute to maxPause, they span about ten hours.
	maxAttempts = 12
	maxPause    = 2 * time.Hour
	// quietAttempts is how often an attachment may fail before the report says so.
	// A tracker's hiccup is no news for the reporter.
	quietAttempts = 4
)

// A Scan is what has come of reading one source.
type Scan struct {
	Result  *finding.Result  `json:"result,omitempty"`
	Failure *finding.Failure `json:"failure,omitempty"`
	// Inherited is set on a result from format 1 of the store.
	Inherited bool `json:"inherited,omitempty"`
	// Round is the Record.Round of the last try that ended.
	Round int `json:"round"`
	// Attempts counts that round's temporary failures in a row, and RetryAt is when
	// the next try is due, if there is to be one.
	Attempts int       `json:"attempts,omitempty"`
	RetryAt  time.Time `json:"retryAt,omitzero"`
	// Posters is how many people had posted the link at that try.
	Posters int `json:"posters,omitempty"`
	// Unfinished counts the tries that have begun since the last one that ended.
	Unfinished int `json:"unfinished,omitempty"`
}

// current reports whether a try has ended since the bug was last retriaged.
func (s Scan) current(round int) bool {
	return (s.Result != nil || s.Failure != nil) && s.Round >= round
}

// Outdated reports whether a link failed for want of the team's word, and has been
// posted by someone else since.
func (s Scan) Outdated(src Source) bool {
	return s.Result == nil && s.Failure != nil && s.Failure.Cause == finding.Unvouched && s.Posters < len(src.Posters)
}

// Retrying reports whether the source failed in a way that earns another try.
func (s Scan) Retrying() bool { return !s.RetryAt.IsZero() }

// Due reports whether the source should be read now.
func (s Scan) Due(round int, now time.Time) bool {
	return !s.current(round) || s.Retrying() && !now.Before(s.RetryAt)
}

// With returns the scan after one more try has ended. A failed or partial read
// never replaces a complete one.
func (s Scan) With(round int, now time.Time, result *finding.Result, failure *finding.Failure) Scan {
	next := Scan{Result: s.Result, Inherited: s.Inherited, Failure: failure, Round: round}
	if result != nil && (result.Partial == "" || s.Result == nil || s.Result.Partial != "") {
		next.Result, next.Inherited = result, false
	}
	if failure == nil || failure.Cause != finding.Temporary {
		return next
	}
	if s.Round == round {
		next.Attempts = s.Attempts
	}
	if next.Attempts++; next.Attempts < maxAttempts {
		next.RetryAt = now.Add(min(time.Minute<<(next.Attempts-1), maxPause))
	}
	return next
}

// whyUnusable says why an archive gave nothing to go on, or returns nil.
func (s Scan) whyUnusable() *finding.Failure {
	switch {
	case s.Result == nil:
		return s.Failure
	case !s.Result.Input.Provides().Data && !diagnosis.Of(s.Result, diagnosis.Options{}).Troubled():
		return &finding.Failure{Cause: finding.NotArchive, Detail: "it holds only text"}
	}
	return nil
}
