package bot

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/running/similar"
	"github.com/dejabug/dejabug/internal/running/store"
)

// indexPatience is how long a look waits for the index. A failing index must
// never hold up a report, so its errors are only logged.
const indexPatience = 20 * time.Second

// PublishIndexes folds the documents that looks have written into each project's snapshot.
func (b *Bot) PublishIndexes(ctx context.Context) error {
	return b.eachProject(func(p *project) error {
		if !p.Report.Related {
			return nil
		}
		return p.Index.Publish(ctx, p.Name)
	})
}

func (p *project) similarTo(ctx context.Context, doc triage.Document) *triage.Similar {
	ctx, cancel := context.WithTimeout(ctx, indexPatience)
	defer cancel()
	matches, err := p.Index.Related(ctx, p.Name, similar.Doc(doc))
	if err != nil {
		p.log.Warn("could not search for similar bugs", zap.String("bug", doc.Key), zap.Error(err))
	}
	answer := &triage.Similar{Failed: err != nil}
	for _, m := range matches {
		answer.Matches = append(answer.Matches, triage.RelatedBug{ID: m.ID, Words: m.Words})
	}
	return answer
}

// index gives the index the bug's document, if that has changed.
func (l *look) index(ctx context.Context, doc *triage.Document) error {
	if doc == nil || !l.Report.Related {
		return nil
	}
	digest := digestOf(doc)
	if digest == l.state.Indexed {
		return nil
	}
	patient, cancel := context.WithTimeout(ctx, indexPatience)
	defer cancel()
	if err := l.Index.Put(patient, l.Name, similar.Doc(*doc)); err != nil {
		l.log.Warn("could not index a bug", zap.String("bug", doc.Key), zap.Error(err))
		return nil
	}
	l.state.Indexed = digest
	return l.save(ctx)
}

// withdraw takes a bug that is gone out of its groups, the index and the statistics, until
// it comes back. The reports that name it get a look, to find out whether they may.
func (p *project) withdraw(ctx context.Context, id string) error {
	if err := p.noteVisibility(ctx, id, nil); err != nil {
		return err
	}
	s, version, err := store.Load[state](ctx, p.Store, p.stateKey(id))
	if err == nil {
		err = p.leaveGroups(ctx, id, s.Groups)
	}
	noted := s.Record.Note.Key != "" && !s.Record.Note.Gone
	if s.Record.Note.Gone = true; err == nil && version != 0 {
		s.Indexed, s.Grouped, s.Groups, s.Record.Outcome.Restricted = "", "", nil, true
		_, err = store.Save(ctx, p.Store, p.stateKey(id), s, version)
	}
	if err == nil && noted {
		err = p.requestDigest(ctx, s.Record.Note.Key)
	}
	if err == nil {
		p.removeFromIndex(ctx, id)
	}
	return err
}

// removeFromIndex may fail, since the tracker is asked again before a bug is named.
func (p *project) removeFromIndex(ctx context.Context, id string) {
	if err := p.Index.Remove(ctx, p.Name, id); err != nil {
		p.log.Warn("could not take a bug out of the index", zap.String("bug", id), zap.Error(err))
	}
}
