package bot

import (
	"context"
	"fmt"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
)

// An Entry is one write in a bug's journal.
type Entry struct {
	Seq      int             `json:"seq"`
	At       time.Time       `json:"at"`
	Trigger  string          `json:"trigger"`
	Action   triage.Action   `json:"action"`
	Progress triage.Progress `json:"progress"`
	// Error is the tracker's reason for a refusal.
	Error string `json:"error,omitempty"`
	// Unanswered is when a pending write was last under way.
	Unanswered time.Time `json:"unanswered,omitzero"`
}

// Journal returns every write that the bot has made, or meant to make, to a bug.
func (b *Bot) Journal(ctx context.Context, projectName, name string) ([]Entry, error) {
	p, err := b.project(projectName)
	if err != nil {
		return nil, err
	}
	// A bug that is gone still has its journal, under its ID.
	s, err := p.otherBug(ctx, name)
	if err != nil {
		return nil, err
	}
	if s != nil {
		name = s.ID
	}
	entries := []Entry{}
	for e, err := range store.All[Entry](ctx, p.Store, p.journalKey(name, 0).Partition) {
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	if s == nil && len(entries) == 0 {
		return nil, fmt.Errorf("%s: %w", name, tracker.ErrGone)
	}
	return entries, nil
}
