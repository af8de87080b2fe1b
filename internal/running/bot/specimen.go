package bot

import (
	"context"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/values/config"
)

// Specimen returns what a signature for a bug's failure would be written from. It reads
// any source that has no stored scan, and changes neither the tracker nor the store.
func (b *Bot) Specimen(ctx context.Context, projectName, name string) (s triage.Specimen, err error) {
	p, err := b.project(projectName)
	if err != nil {
		return s, err
	}
	f, err := p.peek(ctx, name)
	if err != nil {
		return s, err
	}
	if _, err := p.decideWithScans(ctx, f, false); err != nil {
		return s, err
	}
	_, err = p.decide(ctx, f, func(f *triage.Facts, p *config.Project, now time.Time) (plan triage.Plan) {
		s, plan = triage.FindSpecimen(f, p, now)
		return plan
	})
	return s, err
}
