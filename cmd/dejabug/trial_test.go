package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/running/bot"
)

func TestATrialComparesTheBotWithPeople(t *testing.T) {
	naming := report.Report{Related: []report.Related{{Bug: report.Bug{Key: "A-1"}}}}
	for want, tc := range map[string]struct {
		trial bot.Trial
		err   error
		tally tally
	}{
		"People agree":                        {bot.Trial{Report: naming, Originals: []string{"A-2", "A-1"}}, nil, tally{reports: 1, marked: 1, agreed: 1}},
		"People marked it a duplicate of A-2": {bot.Trial{Report: naming, Originals: []string{"A-2"}}, nil, tally{reports: 1, marked: 1, differed: 1}},
		"No report. People marked":            {bot.Trial{Originals: []string{"A-2"}}, nil, tally{marked: 1}},
		"A-1":                                 {bot.Trial{Report: naming}, nil, tally{reports: 1, unmarkedSuggestions: 1}},
		"Could not be read: gone":             {bot.Trial{}, errors.New("gone"), tally{unread: 1}},
	} {
		var got tally
		tc.tally.bugs = 1
		if line := got.add(tc.trial, tc.err); got != tc.tally || !strings.Contains(line, want) {
			t.Errorf("got %q and %+v, want %q and %+v", line, got, want, tc.tally)
		}
	}
}
