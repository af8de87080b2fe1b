package triage

import (
	"slices"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

var (
	temporary = &finding.Failure{Cause: finding.Temporary}
	dead      = &finding.Failure{Cause: finding.DeadLink}
)

func TestAWorseReadNeverReplacesABetterOne(t *testing.T) {
	whole, newWhole := &finding.Result{}, &finding.Result{}
	part, newPart := &finding.Result{Coverage: finding.Coverage{Partial: "cut off"}}, &finding.Result{Coverage: finding.Coverage{Partial: "out of time"}}
	for name, c := range map[string]struct{ old, result, want *finding.Result }{
		"a first part":           {nil, part, part},
		"a part after a part":    {part, newPart, newPart},
		"a whole after a part":   {part, whole, whole},
		"a whole after a whole":  {whole, newWhole, newWhole},
		"a part after a whole":   {whole, part, whole},
		"a failure after a part": {part, nil, part},
	} {
		var failure *finding.Failure
		if c.result == nil {
			failure = dead
		}
		s := Scan{Result: c.old, Unfinished: 2}.With(1, filed, c.result, failure)
		if s.Result != c.want || s.Unfinished != 0 || s.Due(1, filed.Add(config.Day)) || !s.Due(2, filed) {
			t.Errorf("%s gives %+v", name, s)
		}
	}
}

func TestRetriesSlowDownAndEnd(t *testing.T) {
	var minutes []int
	now := filed
	s := Scan{}.With(0, now, nil, temporary)
	for ; s.Retrying() && len(minutes) < 100; s = s.With(0, now, nil, temporary) {
		if s.Due(0, s.RetryAt.Add(-time.Second)) || !s.Due(0, s.RetryAt) {
			t.Errorf("%+v is not due at its time", s)
		}
		minutes, now = append(minutes, int(s.RetryAt.Sub(now).Minutes())), s.RetryAt
	}
	if want := []int{1, 2, 4, 8, 16, 32, 64, 120, 120, 120, 120}; !slices.Equal(minutes, want) {
		t.Errorf("the pauses are %v minutes, want %v", minutes, want)
	}
	if again := s.With(1, now, nil, temporary); again.RetryAt != now.Add(time.Minute) {
		t.Errorf("after /retriage the scan is %+v", again)
	}
}
