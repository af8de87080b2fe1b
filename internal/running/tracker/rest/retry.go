package rest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

const (
	attempts   = 3
	firstPause = 100 * time.Millisecond
	// longestPause is the most that a worker waits in place. For longer, its job
	// goes back to the queue.
	longestPause = 5 * time.Second
	// usualLimit is how long a rate limit is taken to last when the tracker does not say.
	usualLimit = time.Minute
)

// A BusyError means that the tracker wants no requests for a while.
type BusyError struct {
	Wait time.Duration
	// Down marks an outage, as opposed to a rate limit. It may concern one request
	// only, and a proxy may have passed that request on.
	Down bool
}

// IsRateLimit reports whether a request was turned away, or held back, for a rate limit.
func IsRateLimit(err error) bool {
	busy, ok := errors.AsType[*BusyError](err)
	return ok && !busy.Down
}

func (e *BusyError) Error() string {
	return fmt.Sprintf("the tracker is limiting requests; try again in %s", e.Wait.Round(time.Second))
}

// RetryAfter returns how long to wait.
func (e *BusyError) RetryAfter() time.Duration { return e.Wait }

// persist sends a request until it is answered, as far as that is safe.
func (t *transport) persist(req *http.Request) (*http.Response, error) {
	for attempt, pause := 1, firstPause; ; attempt, pause = attempt+1, pause*4 {
		if err := t.Pause.await(req.Context()); err != nil {
			return nil, err
		}
		resp, body, err := t.send(req)
		wait, busy := t.limit(resp, body)
		down := busy && resp.StatusCode >= http.StatusInternalServerError
		if busy && !down {
			if err := t.Pause.extend(req.Context(), wait); err != nil {
				return nil, errors.Join(&BusyError{Wait: wait}, err)
			}
		}
		switch {
		case busy && (attempt == attempts || wait > longestPause || !repeatable(req, resp)):
			return nil, &BusyError{Wait: wait, Down: down}
		case busy:
		case attempt == attempts || !isRead(req) || (err == nil && resp.StatusCode < http.StatusInternalServerError):
			return resp, err
		}
		if err := Sleep(req.Context(), max(wait, pause)); err != nil {
			return nil, err
		}
	}
}

// repeatable reports whether a request that was told to wait may be sent again.
// A 4xx turns a write away, but a 503 may come from a proxy that passed it on.
func repeatable(req *http.Request, resp *http.Response) bool {
	rewinds := req.Body == nil || req.GetBody != nil
	return isRead(req) || (rewinds && resp.StatusCode < http.StatusInternalServerError)
}

// limit returns how long a response asks the client to wait, if it does.
func (t *transport) limit(resp *http.Response, body []byte) (time.Duration, bool) {
	if resp == nil || resp.StatusCode < http.StatusBadRequest {
		return 0, false
	}
	header := resp.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(time.Until(at), 0), true
	}
	if t.Throttled != nil {
		if wait, ok := t.Throttled(resp, body); ok {
			return wait, true
		}
	}
	if resp.StatusCode == http.StatusTooManyRequests {
		return usualLimit, true
	}
	return 0, false
}

// Sleep waits for a time, or until the context ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
