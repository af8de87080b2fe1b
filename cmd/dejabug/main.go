// Dejabug triages OpenShift bugs: it matches their must-gathers against known
// problems, and keeps their lifecycle keywords true. Run `dejabug help` for the
// commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/values/finding"
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	err := newRootCommand().ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "dejabug:", err)
	if _, unusable := errors.AsType[*finding.Failure](err); unusable {
		return 2
	}
	return 1
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "dejabug",
		Short: "Find the known problem behind an OpenShift bug",
		Example: `  dejabug scan must-gather.tar.gz
  dejabug init --tracker jira && dejabug doctor && dejabug serve`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Diagnose a cluster", newScanCommand(), newSignaturesCommand())
	group("Set up the bot", newInitCommand(), newDoctorCommand(), newTriageCommand(), newSimilarCommand())
	group("Run it", newServeCommand(), newPollCommand(), newSweepCommand())
	group("See what it did", newDigestCommand(), newLogCommand(), newStatsCommand(), newQueueCommand())
	return root
}
