package app

import (
	"context"
	"io"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/reading/updaterisk"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const (
	// risksKeepFor is how long the declared update risks are used before they are read again.
	risksKeepFor = 6 * time.Hour
	// risksRetryAfter keeps every scan from waiting in turn for a host that is down.
	risksRetryAfter = 5 * time.Minute
)

// A riskScanner reads the declared update risks when a scan first needs them,
// and keeps them fresh. They are only context, so a scan goes on without them.
type riskScanner struct {
	scan.Scanner
	location  string
	downloads *download.Client
	log       *zap.Logger

	mu    sync.Mutex
	risks *updaterisk.Set
	due   time.Time
}

func (s *riskScanner) Stream(ctx context.Context, name string, r io.Reader) (*finding.Result, error) {
	scanner := s.Scanner
	scanner.Risks = s.currentRisks(ctx)
	return scanner.Stream(ctx, name, r)
}

func (s *riskScanner) currentRisks(ctx context.Context) *updaterisk.Set {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.location == "" || time.Now().Before(s.due) {
		return s.risks
	}
	// The source's download is already open, and waits meanwhile.
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	risks, err := updaterisk.Load(ctx, s.location, s.downloads)
	if err != nil {
		s.log.Warn("could not read the declared update risks", zap.Error(err))
		s.due = time.Now().Add(risksRetryAfter)
		return s.risks
	}
	for _, skip := range risks.Skipped {
		s.log.Warn("skipped a declared update risk", zap.String("file", skip.File), zap.String("why", skip.Why))
	}
	s.risks, s.due = risks, time.Now().Add(risksKeepFor)
	return risks
}
