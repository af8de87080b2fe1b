package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/reading/updaterisk"
	"github.com/dejabug/dejabug/internal/running/app"
	"github.com/dejabug/dejabug/internal/running/store"
	storesqlite "github.com/dejabug/dejabug/internal/running/store/sqlite"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/config"
)

func newDoctorCommand() *cobra.Command {
	return addDeploymentFlags(&cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up, and say how to mend it",
		Long: `Doctor checks the configuration, the store, the signatures, and each project's
credentials, permissions, scope, keywords and priorities. It writes nothing to
a tracker, and exits 1 if a check fails.`,
		Example: "  dejabug doctor",
		Args:    cobra.NoArgs,
		RunE:    runDoctor,
	})
}

func runDoctor(cmd *cobra.Command, _ []string) error {
	path := flagValue(cmd, "config")
	cfg, err := config.Load(path)
	if err != nil {
		return err
	}
	names, err := projects(cmd, cfg)
	if err != nil {
		return err
	}
	failed := 0
	show := func(heading string, checkups []tracker.Checkup) {
		out := cmd.OutOrStdout()
		fmt.Fprintln(out, heading)
		for _, c := range checkups {
			if c.OK {
				printLine(out, "  ok    %s: %s", c.Subject, c.Detail)
				continue
			}
			failed++
			printLine(out, "  FAIL  %s: %s\n        Fix: %s", c.Subject, c.Detail, c.Fix)
		}
	}
	downloads := download.New(cfg.Downloads, cfg.Limits, os.Getenv)
	show(path, checkMachine(cmd.Context(), cfg, downloads))
	for _, name := range names {
		show("project "+name, checkProject(cmd.Context(), cfg.Project(name), downloads))
	}
	if failed > 0 {
		return fmt.Errorf("checks that failed: %d", failed)
	}
	return nil
}

func checkup(subject, found string, err error, fix string) tracker.Checkup {
	if err != nil {
		return tracker.Checkup{Subject: subject, Detail: err.Error(), Fix: fix}
	}
	return tracker.Checkup{Subject: subject, OK: true, Detail: found}
}

func checkSecret(subject, name, fix string) tracker.Checkup {
	var err error
	if os.Getenv(name) == "" {
		err = errors.New(name + " is not set")
	}
	return checkup(subject, name+" is set", err, fix)
}

func checkMachine(ctx context.Context, cfg *config.Config, downloads *download.Client) []tracker.Checkup {
	db, err := storesqlite.Open(cfg.Server.Database)
	if err == nil {
		err = errors.Join(store.Probe(ctx, db.Store()), db.Close())
	}
	checkups := []tracker.Checkup{checkup("store", cfg.Server.Database+" and its -files folder can be written", err,
		"Let this user write server.database and the -files folder beside it, on a disk that has room.")}

	_, err = signature.Load(cfg.Signatures.Dirs, cfg.Signatures.Disable)
	checkups = append(checkups, checkup("signatures", "the catalogue loads", err, "Correct that file, or the signatures section."))

	if cfg.UpdateRisks != "" {
		_, err = updaterisk.Load(ctx, cfg.UpdateRisks, downloads)
		checkups = append(checkups, checkup("update risks", "the data loads", err, "Point updateRisks at a blocked-edges folder, archive or URL."))
	}
	for _, c := range cfg.Downloads.Credentials {
		checkups = append(checkups, checkSecret("downloads", c.TokenEnv, "Export the token for "+c.Host+"."))
	}
	return checkups
}

func checkProject(ctx context.Context, p *config.Project, downloads *download.Client) []tracker.Checkup {
	t, err := app.Tracker(p, os.Getenv, downloads, nil)
	if err != nil {
		return []tracker.Checkup{checkup("credentials", "", err, "Export the secret that the project's tracker section names.")}
	}
	checkups := t.Diagnose(ctx)
	if p.WebhookSecretEnv != "" {
		checkups = append(checkups, checkSecret("webhook", p.WebhookSecretEnv,
			"Export the secret that you give the tracker's webhook, or delete webhookSecretEnv to rely on polling."))
	}
	if c := p.Commands; c.Write && p.GitHub == nil && len(c.Users)+len(c.Groups) == 0 {
		checkups = append(checkups, checkup("commands", "", errors.New("nobody may run them"), "List your team in commands.groups or commands.users."))
	}
	if p.Digest.Write {
		name, _ := t.Name(p.Digest.Bug, "")
		_, err := t.Bug(ctx, cmp.Or(name, p.Digest.Bug))
		checkups = append(checkups, checkup("digest", "it goes on "+p.Digest.Bug, err, "Set digest.bug to a bug in the project's scope."))
	}
	return append(checkups, checkup("writing", describeWriting(p), nil, ""))
}

func describeWriting(p *config.Project) string {
	var on []string
	for _, f := range []struct {
		name  string
		write bool
	}{
		{"report", p.Report.Write}, {"commands", p.Commands.Write}, {"upgradeBlocker", p.UpgradeBlocker.Write},
		{"stale", p.Stale.Write}, {"triageLabel", p.TriageLabel.Write}, {"askForData", p.AskForData.Write},
		{"route", p.Route.Write}, {"digest", p.Digest.Write},
	} {
		if f.write {
			on = append(on, f.name)
		}
	}
	if len(on) == 0 {
		return "off, so the bot only logs what it would do"
	}
	return "on for " + strings.Join(on, ", ")
}
