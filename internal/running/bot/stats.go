package bot

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
)

// Stats say how well the catalogue serves a project. Both lists are most frequent first.
type Stats struct {
	Signatures []SignatureStats `json:"signatures"`
	// Unexplained are the symptoms that no signature accounts for, on unrestricted bugs.
	Unexplained []SymptomStats `json:"unexplained"`
}

// SignatureStats count the bugs on which one signature was a cause.
type SignatureStats struct {
	ID    string `json:"id"`
	Fired int    `json:"fired"`
	// Confirmed bugs were closed as duplicates of the signature's bug.
	Confirmed int `json:"confirmed"`
	// Rejected bugs had a /not-duplicate for it.
	Rejected int `json:"rejected"`
}

// SymptomStats count the bugs whose clusters show one symptom.
type SymptomStats struct {
	Symptom string `json:"symptom"`
	Bugs    int    `json:"bugs"`
}

// Stats adds up the records of the bugs that all of a project's readers can see.
func (b *Bot) Stats(ctx context.Context, projectName string) (Stats, error) {
	return b.StatsSince(ctx, projectName, time.Time{})
}

// isOneRepository reports whether all of the project's bugs have the same readers, even if it is private.
func (p *project) isOneRepository() bool { return p.GitHub != nil && len(p.GitHub.Repos) == 1 }

// StatsSince is Stats for the bugs that were filed since a time.
func (b *Bot) StatsSince(ctx context.Context, projectName string, since time.Time) (Stats, error) {
	p, err := b.project(projectName)
	if err != nil {
		return Stats{}, err
	}
	signatures, symptoms := map[string]SignatureStats{}, map[string]SymptomStats{}
	for s, err := range store.All[state](ctx, p.Store, p.stateKey("").Partition) {
		if err != nil {
			return Stats{}, err
		}
		if s.Record.Outcome.Restricted && !p.isOneRepository() || s.Record.Note.Created.Before(since) {
			continue
		}
		for _, f := range s.Record.Outcome.Fired {
			count := signatures[f.Signature]
			count.ID = f.Signature
			count.Fired++
			if f.Agreed {
				count.Confirmed++
			} else if f.Rejected {
				count.Rejected++
			}
			signatures[f.Signature] = count
		}
		if s.Record.Outcome.Restricted {
			continue
		}
		for _, symptom := range s.Record.Outcome.Symptoms {
			symptoms[symptom] = SymptomStats{symptom, symptoms[symptom].Bugs + 1}
		}
	}
	stats := Stats{
		Signatures:  slices.AppendSeq([]SignatureStats{}, maps.Values(signatures)),
		Unexplained: slices.AppendSeq([]SymptomStats{}, maps.Values(symptoms)),
	}
	slices.SortFunc(stats.Signatures, func(a, b SignatureStats) int { return cmp.Or(b.Fired-a.Fired, cmp.Compare(a.ID, b.ID)) })
	slices.SortFunc(stats.Unexplained, func(a, b SymptomStats) int { return cmp.Or(b.Bugs-a.Bugs, cmp.Compare(a.Symptom, b.Symptom)) })
	return stats, nil
}
