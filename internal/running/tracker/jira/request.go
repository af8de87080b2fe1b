package jira

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
)

const (
	apiPath = "rest/api/2/"
	// pageSize is a wish: Jira may give fewer.
	pageSize        = 100
	conflictRetries = 2
	conflictPause   = 200 * time.Millisecond
)

// A statusError is an answer other than success, with Jira's explanation.
type statusError struct {
	status  int
	reasons []string
}

func (e *statusError) Error() string {
	text := "Jira answered " + strconv.Itoa(e.status) + " " + http.StatusText(e.status)
	if len(e.reasons) > 0 {
		text += ": " + strings.Join(e.reasons, " ")
	}
	return text
}

func readError(resp *http.Response) *statusError {
	var body struct {
		Messages []string          `json:"errorMessages"`
		Fields   map[string]string `json:"errors"`
	}
	// A proxy's error page explains nothing, and leaves the status to speak.
	_ = json.NewDecoder(resp.Body).Decode(&body)
	e := &statusError{status: resp.StatusCode, reasons: body.Messages}
	for _, field := range slices.Sorted(maps.Keys(body.Fields)) {
		e.reasons = append(e.reasons, field+": "+body.Fields[field])
	}
	return e
}

func hasStatus(err error, statuses ...int) bool {
	e, ok := errors.AsType[*statusError](err)
	return ok && slices.Contains(statuses, e.status)
}

// send makes a request to a path under the site. The caller closes the body of
// a successful response.
func (t *Tracker) send(ctx context.Context, method, path string, body any) (*http.Response, error) {
	req, err := t.client.NewRequestWithContext(ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	resp, err := t.client.Do(req, nil)
	switch {
	case resp == nil:
		return nil, rest.Cause(err)
	case signInFailed(resp.Response):
		err = fmt.Errorf("the token in %s does not sign in to Jira; it may have expired", t.project.Jira.TokenEnv)
	case err != nil:
		err = readError(resp.Response)
	default:
		return resp.Response, nil
	}
	resp.Body.Close()
	return nil, err
}

// signInFailed looks beyond the status, since Cloud serves a bad token as it
// would a stranger: with empty searches, and bugs that seem not to exist.
func signInFailed(resp *http.Response) bool {
	reason := resp.Header.Get("X-Seraph-LoginReason")
	return resp.StatusCode == http.StatusUnauthorized ||
		strings.Contains(reason, "AUTHENTICATED_FAILED") || strings.Contains(reason, "AUTHENTICATION_DENIED")
}

func (t *Tracker) get(ctx context.Context, path string, query url.Values, into any) error {
	_, err := t.getDated(ctx, path, query, into)
	return err
}

// getDated also returns the time on Jira's clock.
func (t *Tracker) getDated(ctx context.Context, path string, query url.Values, into any) (time.Time, error) {
	if len(query) > 0 {
		path += "?" + query.Encode()
	}
	resp, err := t.send(ctx, http.MethodGet, apiPath+path, nil)
	if err != nil {
		return time.Time{}, err
	}
	defer resp.Body.Close()
	if err := json.NewDecoder(resp.Body).Decode(into); err != nil {
		return time.Time{}, fmt.Errorf("the answer is cut off or is not Jira's, such as a login page: %w", err)
	}
	now, err := http.ParseTime(resp.Header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return now, nil
}

// write makes a change. Only a conflict is retried, as that changed nothing.
func (t *Tracker) write(ctx context.Context, method, path string, body any) error {
	for retries := 0; ; retries++ {
		resp, err := t.send(ctx, method, apiPath+path, body)
		switch {
		case err == nil:
			return resp.Body.Close()
		case hasStatus(err, http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity):
			return fmt.Errorf("%w: %w", tracker.ErrRefused, err)
		case !hasStatus(err, http.StatusConflict) || retries == conflictRetries:
			return err
		}
		if err := rest.Sleep(ctx, conflictPause); err != nil {
			return err
		}
	}
}

// orGone turns the failure of a request about one bug into ErrGone, where it
// means that. It first makes sure that the bot is signed in.
func (t *Tracker) orGone(ctx context.Context, err error) error {
	if errors.Is(err, tracker.ErrRefused) || !hasStatus(err, http.StatusNotFound, http.StatusForbidden) {
		return err
	}
	if _, err := t.myself(ctx); err != nil {
		return err
	}
	return tracker.ErrGone
}

func issuePath(name string, below ...string) string {
	return strings.Join(append([]string{"issue", url.PathEscape(name)}, below...), "/")
}

// collect reads a list that is paged by offset. A deletion between two pages
// would hide an item, which might be the bot's own comment, so that is an error.
func collect[T any](page func(query url.Values) (items []T, total int, err error)) ([]T, error) {
	var all []T
	for expected := 0; ; {
		items, total, err := page(url.Values{"startAt": {strconv.Itoa(len(all))}, "maxResults": {strconv.Itoa(pageSize)}})
		if err != nil {
			return nil, err
		}
		if total < expected {
			return nil, errors.New("the list changed while it was being read; try again")
		}
		all, expected = append(all, items...), total
		if len(items) == 0 || len(all) >= total {
			return all, nil
		}
	}
}

// wrap adds what was being done to an error, if there is one.
func wrap(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}
