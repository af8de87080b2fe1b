package github

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v60/github"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
)

// usualLimit is how long GitHub asks for when it names no time.
const usualLimit = time.Minute

// throttled recognises GitHub's rate limits, which answer 403 as often as 429.
func throttled(resp *http.Response, body []byte) (time.Duration, bool) {
	if resp.StatusCode != http.StatusForbidden && resp.StatusCode != http.StatusTooManyRequests {
		return 0, false
	}
	reset, err := strconv.ParseInt(resp.Header.Get("X-RateLimit-Reset"), 10, 64)
	if err == nil && resp.Header.Get("X-RateLimit-Remaining") == "0" {
		return until(time.Unix(reset, 0)), true
	}
	return usualLimit, bytes.Contains(bytes.ToLower(body), []byte("rate limit"))
}

func until(reset time.Time) time.Duration { return max(time.Until(reset), time.Second) }

// status returns the HTTP status that caused an error, or zero.
func status(err error) int {
	if e, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return e.Response.StatusCode
	}
	return 0
}

// explain rewords an error of the SDK. The result has no status, so a failure
// to sign in cannot later be taken for an answer about an issue.
func explain(err error) error {
	// The SDK holds back a request when the last answer said that none remain.
	if e, ok := errors.AsType[*gh.RateLimitError](err); ok {
		return &rest.BusyError{Wait: until(e.Rate.Reset.Time)}
	}
	e, ok := errors.AsType[*gh.ErrorResponse](err)
	if !ok {
		return rest.Cause(err)
	}
	code := e.Response.StatusCode
	parts := []string{fmt.Sprintf("GitHub answered %d: %s", code, cmp.Or(e.Message, http.StatusText(code)))}
	for _, detail := range e.Errors {
		parts = append(parts, cmp.Or(detail.Message, detail.Field+" is "+detail.Code))
	}
	if code == http.StatusUnauthorized {
		parts = append(parts, "check the token, or the App's id and key")
	}
	return errors.New(strings.Join(parts, "; "))
}

// readError says what a failure to read an issue means for the caller.
func readError(is issue, err error) error {
	switch status(err) {
	case http.StatusForbidden, http.StatusNotFound, http.StatusGone, http.StatusUnavailableForLegalReasons:
		return fmt.Errorf("reading %s: %w (%w)", is, tracker.ErrGone, explain(err))
	}
	return fmt.Errorf("reading %s: %w", is, explain(err))
}

// writeError does the same for a write. It returns nil for nil.
func writeError(doing string, is issue, err error) error {
	switch code := status(err); {
	case err == nil:
		return nil
	case code/100 == 3:
		return fmt.Errorf("%s %s: %w (it was transferred, or its repository was renamed)", doing, is, tracker.ErrGone)
	case code == http.StatusNotFound, code == http.StatusGone:
		return fmt.Errorf("%s %s: %w (%w)", doing, is, tracker.ErrGone, explain(err))
	case code == http.StatusBadRequest, code == http.StatusForbidden, code == http.StatusUnprocessableEntity:
		return fmt.Errorf("%s %s: %w (%w)", doing, is, tracker.ErrRefused, explain(err))
	}
	return fmt.Errorf("%s %s: %w", doing, is, explain(err))
}
