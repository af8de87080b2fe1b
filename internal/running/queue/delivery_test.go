package queue

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

func TestPausesGrowAndLastADay(t *testing.T) {
	var last, total time.Duration
	for attempt := 1; attempt < MaxAttempts; attempt++ {
		pause := Pause(attempt, errors.New("down"))
		if pause < max(last, time.Second) || pause > MaxDelay || attempt == 1 && pause > 2*time.Second {
			t.Fatalf("pause %d is %s, after %s", attempt, pause, last)
		}
		last, total = pause, total+pause
	}
	if total < 24*time.Hour {
		t.Errorf("a job is given up on after %s", total)
	}
}

type retryAfter time.Duration

func (retryAfter) Error() string               { return "slow down" }
func (r retryAfter) RetryAfter() time.Duration { return time.Duration(r) }

func TestRetryAfterOnlyLengthensAPause(t *testing.T) {
	for asked, want := range map[time.Duration]time.Duration{0: MaxDelay, time.Hour: time.Hour, 1000 * time.Hour: maxPause} {
		if got := Pause(20, fmt.Errorf("look: %w", retryAfter(asked))); got != want {
			t.Errorf("asked for %s: got %s, want %s", asked, got, want)
		}
	}
}

// Jobs wait in queues across an upgrade, so this form must stay readable.
func TestDecode(t *testing.T) {
	got, err := Decode([]byte(`{"format":1,"kind":"scan","bug":{"project":"ocp","id":"7"},"trigger":"poll","source":"s"}`))
	if want := (Job{Kind: Scan, Bug: bug.Ref{Project: "ocp", ID: "7"}, Trigger: "poll", Source: "s"}); got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	for _, body := range []string{``, `hello`, `{}`, `null`, `{"format":2,"kind":"look"}`} {
		if _, err := Decode([]byte(body)); err == nil {
			t.Errorf("%q was read as a job", body)
		}
	}
}
