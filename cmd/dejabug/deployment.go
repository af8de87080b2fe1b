package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/app"
	"github.com/dejabug/dejabug/internal/running/bot"
	"github.com/dejabug/dejabug/internal/running/logging"
	"github.com/dejabug/dejabug/internal/running/metrics/prom"
	queuesqlite "github.com/dejabug/dejabug/internal/running/queue/sqlite"
	"github.com/dejabug/dejabug/internal/running/store"
	storesqlite "github.com/dejabug/dejabug/internal/running/store/sqlite"
	"github.com/dejabug/dejabug/internal/values/config"
)

// A deployment is the configured bot and its store. One on AWS has no queue,
// metrics or expiry here.
type deployment struct {
	config  *config.Config
	store   store.Store
	queue   *queuesqlite.Queue
	metrics *prom.Recorder
	bot     *bot.Bot
	expire  func(context.Context) error
	Close   func() error
}

func addConfigFlag(cmd *cobra.Command) {
	cmd.PersistentFlags().StringP("config", "c", cmp.Or(os.Getenv("DEJABUG_CONFIG"), "dejabug.yaml"), "the configuration `file`, also set by DEJABUG_CONFIG")
}

// addDeploymentFlags adds the flags that withDeployment and projects read.
func addDeploymentFlags(cmd *cobra.Command) *cobra.Command {
	addConfigFlag(cmd)
	cmd.PersistentFlags().StringP("project", "p", "", "work on the project with this `name` only")
	return cmd
}

func flagValue(cmd *cobra.Command, name string) string {
	if flag := cmd.Flag(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}

// openLocal opens the deployment on this machine's SQLite.
func openLocal(cmd *cobra.Command, log *zap.Logger) (*deployment, error) {
	cfg, db, err := openDatabase(cmd)
	if err != nil {
		return nil, err
	}
	d := &deployment{config: cfg, store: db.Store(), metrics: prom.New(), Close: db.Close}
	d.expire = func(context.Context) error { return db.ExpireScans(cfg.Server.ScanRetention.Std()) }
	if d.queue, err = queuesqlite.New(db.SQL(), log, queuesqlite.WithLease(cfg.Server.Lease.Std())); err == nil {
		d.bot, err = app.Bot(cfg, os.Getenv, d.store, d.queue, log, d.metrics)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return d, nil
}

func openDatabase(cmd *cobra.Command) (*config.Config, *storesqlite.DB, error) {
	if onStack() {
		return nil, nil, fmt.Errorf("%s is for a deployment on this machine, but %s or %s names an AWS stack", cmd.CommandPath(), tableEnv, bucketEnv)
	}
	cfg, err := config.Load(flagValue(cmd, "config"))
	if err != nil {
		return nil, nil, err
	}
	db, err := storesqlite.Open(cfg.Server.Database)
	return cfg, db, err
}

// withDeployment turns a function of the deployment into a command's RunE. The
// function may not use d.queue, and its output is its result, so only trouble is logged.
func withDeployment(run func(*cobra.Command, []string, *deployment) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		open := openLocal
		if onStack() {
			open = openStack
		}
		d, err := open(cmd, logging.Console(cmd.ErrOrStderr(), zap.WarnLevel))
		if err != nil {
			return err
		}
		return errors.Join(run(cmd, args, d), d.Close())
	}
}
