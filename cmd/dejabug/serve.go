package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"golang.org/x/term"

	"github.com/dejabug/dejabug/internal/running/app"
	"github.com/dejabug/dejabug/internal/running/logging"
	"github.com/dejabug/dejabug/internal/running/webhook"
)

func newServeCommand() *cobra.Command {
	var verbose bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the bot on this machine",
		Long: `Serve takes webhooks at /webhook/PROJECT, polls, sweeps nightly, and works off
its queues, with everything kept in SQLite. It also answers /healthz, /readyz
and /metrics. It logs to stderr, as JSON unless that is a terminal.`,
		Example: "  dejabug serve --config /etc/dejabug/dejabug.yaml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d, err := openLocal(cmd, serverLogger(cmd, verbose))
			if err != nil {
				return err
			}
			return errors.Join(serve(cmd, d), d.Close())
		},
	}
	addConfigFlag(cmd)
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "log more detail")
	return cmd
}

func serve(cmd *cobra.Command, d *deployment) error {
	log := d.bot.Log
	for _, p := range d.config.Projects {
		log.Info("serving a project", zap.String("project", p.Name), zap.String("writing", describeWriting(&p)))
		if p.WebhookSecretEnv != "" && os.Getenv(p.WebhookSecretEnv) == "" {
			log.Warn(p.WebhookSecretEnv+" is not set, so webhooks are refused and only polling finds changes", zap.String("project", p.Name))
		}
	}
	makeRoomForScans(d.config.Server.ScanWorkers)
	listener, err := net.Listen("tcp", d.config.Server.Listen)
	if err != nil {
		return fmt.Errorf("%w; server.listen sets the address", err)
	}
	log.Info("listening", zap.Stringer("address", listener.Addr()), zap.String("version", cmd.Root().Version))
	defer log.Info("stopped")

	d.metrics.WatchQueue(d.queue.Depth, log)
	s := app.Server{
		Bot: d.bot, Queue: d.queue, Metrics: d.metrics, Expire: d.expire,
		Webhooks: webhook.New(d.config, os.Getenv, d.queue, log),
	}
	return s.Run(cmd.Context(), listener)
}

// makeRoomForScans adds threads for the goroutines that a scan keeps busy.
// Without them a webhook waits out one of Go's 10 ms time slices at each step,
// whereas the kernel runs a waking thread at once.
func makeRoomForScans(scans int) {
	const perScan = 4
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + perScan*scans)
}

func serverLogger(cmd *cobra.Command, verbose bool) *zap.Logger {
	level := zap.InfoLevel
	if verbose {
		level = zap.DebugLevel
	}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return logging.Console(cmd.ErrOrStderr(), level)
	}
	return logging.JSON(cmd.ErrOrStderr(), level)
}
