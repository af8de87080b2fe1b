package bot

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/metrics"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// bugSeenFrom is otherBug, for a bug that might be named on another.
func (p *project) bugSeenFrom(ctx context.Context, from *bug.Summary, name string) (*bug.Summary, error) {
	s, err := p.otherBug(ctx, name)
	if err == nil && s != nil && s.Realm != from.Realm {
		s.Public, err = p.isPublic(ctx, s)
	}
	return s, err
}

func (p *project) isPublic(ctx context.Context, s *bug.Summary) (bool, error) {
	realms, ok := p.tracker.(tracker.Realms)
	if !ok || s.Audience != bug.Open {
		return false, nil
	}
	return realms.IsPublic(ctx, s.ID)
}

// A realmAnswer says whether a realm's unrestricted bugs are shared.
type realmAnswer struct {
	shared bool
	at     time.Time
}

// realmMemory is how long such an answer holds. It only decides what is counted.
const realmMemory = 10 * time.Minute

// isShared reports whether all who can see any of the project's bugs can see s.
// Only such a bug is counted in the statistics and the metrics.
func (p *project) isShared(ctx context.Context, s *bug.Summary) bool {
	realms, ok := p.tracker.(tracker.Realms)
	if !ok || s.Audience != bug.Open {
		return s.Audience == bug.Open
	}
	key := p.Name + "/" + s.Realm
	known, _ := p.realmAnswers.Load(key)
	if answer, ok := known.(realmAnswer); ok && p.Now().Sub(answer.at) < realmMemory {
		return answer.shared
	}
	shared, err := realms.IsOnlyRealm(ctx, s.Realm)
	if !shared && err == nil {
		shared, err = realms.IsPublic(ctx, s.ID)
	}
	if err != nil {
		p.log.Warn("could not tell who can see a bug, so it is not counted", zap.String("bug", s.Key), zap.Error(err))
		return false
	}
	p.realmAnswers.Store(key, realmAnswer{shared, p.Now()})
	return shared
}

// metricsFor returns the recorder for what one audience of a bug may know. Anyone
// who can reach the metrics reads them, so for restricted things it records nothing.
func (p *project) metricsFor(ctx context.Context, b *bug.Bug, audience bug.Audience) metrics.Recorder {
	if audience == bug.Open && p.isShared(ctx, &b.Summary) {
		return p.Metrics
	}
	return metrics.Discard
}
