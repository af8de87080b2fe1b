// Package app builds a bot from a configuration. Only the mains import it:
// they choose the store and the queue, and share the rest of the wiring here.
package app

import (
	"fmt"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/running/metrics"
	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/similar"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/running/tracker/bugzilla"
	"github.com/dejabug/dejabug/internal/running/tracker/github"
	"github.com/dejabug/dejabug/internal/running/tracker/jira"
	"github.com/dejabug/dejabug/internal/running/tracker/rest"
	"github.com/dejabug/dejabug/internal/values/config"
)

// Bot returns a bot for every project of cfg. It makes no request.
func Bot(cfg *config.Config, secrets config.Secrets, st store.Store, q queue.Sender, log *zap.Logger, m metrics.Recorder) (*bot.Bot, error) {
	catalogue, err := catalogueFor(cfg.Signatures)
	if err != nil {
		return nil, err
	}
	for _, warning := range catalogue.Warnings() {
		log.Warn("a signature may be missing", zap.String("why", warning))
	}
	downloads := download.New(cfg.Downloads, cfg.Limits, secrets)
	b := &bot.Bot{
		Config:   cfg,
		Trackers: map[string]tracker.Tracker{},
		Store:    st,
		Queue:    q,
		Scanner: &riskScanner{
			Scanner:   scan.Scanner{Catalogue: catalogue, Limits: cfg.Limits},
			location:  cfg.UpdateRisks,
			downloads: downloads,
			log:       log,
		},
		IsSignature: catalogue.Has,
		Downloads:   downloads,
		Index:       similar.NewLibrary(st),
		Metrics:     m,
		Log:         log,
		Now:         time.Now,
	}
	for i := range cfg.Projects {
		p := &cfg.Projects[i]
		// Projects on one tracker share its limits, and so its pause.
		pause := rest.NewPause(st, p.Site(), func() time.Time { return b.Now() })
		if b.Trackers[p.Name], err = Tracker(p, secrets, downloads, pause); err != nil {
			return nil, fmt.Errorf("project %s: %w", p.Name, err)
		}
	}
	return b, nil
}

// builtIn never changes, so the bots of one process share it, and what it has parsed.
var builtIn = sync.OnceValues(func() (*signature.Catalogue, error) { return signature.Load(nil, nil) })

func catalogueFor(s config.Signatures) (*signature.Catalogue, error) {
	if len(s.Dirs)+len(s.Disable) == 0 {
		return builtIn()
	}
	return signature.Load(s.Dirs, s.Disable)
}

// Tracker returns the client for a project's tracker.
func Tracker(
	p *config.Project, secrets config.Secrets, downloads *download.Client, pause *rest.Pause,
) (tracker.Tracker, error) {
	switch p.Kind() {
	case config.KindJira:
		return jira.New(p, secrets, downloads.HTTP(), pause)
	case config.KindGitHub:
		return github.New(p, secrets, pause)
	case config.KindBugzilla:
		return bugzilla.New(p, secrets, pause)
	}
	return nil, fmt.Errorf("project %s needs exactly one of jira, github and bugzilla", p.Name)
}
