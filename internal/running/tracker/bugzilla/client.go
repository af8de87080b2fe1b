package bugzilla

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
)

// maxAnswer bounds any answer but an attachment's content.
const maxAnswer = 128 << 20

// Bugzilla's error codes. Its HTTP statuses say less: 404 may be an unknown
// keyword, and 401 a hidden bug.
const (
	codeNoSuchObject  = 51
	codeInvalidBug    = 100
	codeNoSuchBug     = 101
	codeHiddenBug     = 102
	codeBadLogin      = 300
	codeDisabled      = 301
	codeBadKey        = 306
	codeBadToken      = 307
	codeLoginRequired = 410
)

// An apiError is Bugzilla's own account of a failure.
type apiError struct {
	Failed  boolean `json:"error"`
	Code    int     `json:"code"`
	Message string  `json:"message"`
}

func (e *apiError) Error() string {
	text := fmt.Sprintf("Bugzilla answered with error %d: %s", e.Code, strings.Join(strings.Fields(e.Message), " "))
	if e.aboutCredentials() {
		text += " Check the API key, and bugzilla.flavor."
	}
	return text
}

// Is makes a missing or hidden bug tracker.ErrGone.
func (e *apiError) Is(target error) bool {
	return target == tracker.ErrGone && (e.Code == codeInvalidBug || e.Code == codeNoSuchBug || e.Code == codeHiddenBug)
}

func (e *apiError) aboutCredentials() bool {
	switch e.Code {
	case codeBadLogin, codeDisabled, codeBadKey, codeBadToken, codeLoginRequired:
		return true
	}
	return false
}

// code returns the code of Bugzilla's error, or zero for any other.
func code(err error) int {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.Code
	}
	return 0
}

// throttled recognises Mozilla's rate limit, a JSON error with status 400.
func throttled(_ *http.Response, body []byte) (time.Duration, bool) {
	var e apiError
	limited := json.Unmarshal(body, &e) == nil && strings.Contains(strings.ToLower(e.Message), "rate limit")
	return time.Minute, limited
}

func (t *Tracker) get(ctx context.Context, path string, query url.Values, answer any) error {
	return t.call(ctx, http.MethodGet, path, query, nil, answer)
}

// write sends a change. Bugzilla makes all of it or none, and gives its own
// faults negative codes, so a positive one is a refusal.
func (t *Tracker) write(ctx context.Context, method, path string, change, answer any) error {
	body, err := json.Marshal(change)
	if err != nil {
		return err
	}
	err = t.call(ctx, method, path, nil, bytes.NewReader(body), answer)
	if e, ok := errors.AsType[*apiError](err); ok && e.Code > 0 && !e.aboutCredentials() && !errors.Is(e, tracker.ErrGone) {
		return fmt.Errorf("%w (%w)", tracker.ErrRefused, err)
	}
	return err
}

func (t *Tracker) call(ctx context.Context, method, path string, query url.Values, body io.Reader, answer any) error {
	resp, err := t.send(ctx, method, path, query, body)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswer))
	if err != nil {
		return fmt.Errorf("reading Bugzilla's answer: %w", err)
	}
	if err := t.failure(resp, data); err != nil {
		return err
	}
	if err := json.Unmarshal(data, answer); err != nil {
		return fmt.Errorf("decoding Bugzilla's answer: %w", err)
	}
	return nil
}

func (t *Tracker) send(ctx context.Context, method, path string, query url.Values, body io.Reader) (*http.Response, error) {
	target := t.site.JoinPath("rest", path)
	target.RawQuery = query.Encode()
	req, err := http.NewRequestWithContext(ctx, method, target.String(), body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Accept", "application/json")
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := t.client.Do(req)
	return resp, rest.Cause(err)
}

// failure returns the error that an answer holds. Some servers send errors, and
// even web pages, with status 200.
func (t *Tracker) failure(resp *http.Response, data []byte) error {
	e := &apiError{}
	switch err := json.Unmarshal(data, e); {
	case err == nil && bool(e.Failed):
		if wait, ok := throttled(resp, data); ok {
			return t.pause.Begin(resp.Request.Context(), wait)
		}
		e.Message = strings.ReplaceAll(e.Message, t.key, "REDACTED")
		return e
	case resp.StatusCode >= http.StatusInternalServerError:
		return fmt.Errorf("the server answered %s", resp.Status)
	case err != nil && !json.Valid(data), resp.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("the answer (%s) is not from Bugzilla's REST API; check that %s/rest/version works in a browser", resp.Status, t.site.Redacted())
	}
	return nil
}
