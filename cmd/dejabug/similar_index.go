package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/running/similar"
	"github.com/dejabug/dejabug/internal/values/markup"
)

func newSimilarIndexCommand() *cobra.Command {
	var restart bool
	cmd := &cobra.Command{
		Use:   "index",
		Short: "Index the bugs that a tracker already has",
		Long: `Index reads the title, description and component of every bug in each project's
scope, closed ones included, so that new bugs can be compared with them. Run it
once: after that the bot keeps the index current.

It writes nothing to the tracker, and may run while the bot does. If it is
interrupted, run it again and it carries on.`,
		Example: "  dejabug similar index\n  dejabug similar index --project ocpbugs --restart",
		Args:    cobra.NoArgs,
		RunE: withDeployment(func(cmd *cobra.Command, _ []string, d *deployment) error {
			return eachProject(cmd, d, func(project string) error { return indexProject(cmd, d, project, restart) })
		}),
	}
	cmd.Flags().BoolVar(&restart, "restart", false, "start from the first bug, and not where the last run stopped")
	return addDeploymentFlags(cmd)
}

func indexProject(cmd *cobra.Command, d *deployment, project string, restart bool) error {
	library, tracker := similar.NewLibrary(d.store), d.bot.Trackers[project]
	if restart {
		if err := library.RestartBackfill(cmd.Context(), project); err != nil {
			return err
		}
	}
	text := func(description string) string { return markup.Text(tracker.Capabilities().Syntax, description) }
	bar := newProgressBar(cmd.ErrOrStderr(), "Indexing "+project)
	indexed := 0
	err := library.Backfill(cmd.Context(), project, tracker, text, func(done, total int) {
		indexed = done
		bar.set(int64(done), int64(total))
	})
	bar.close()
	if err != nil {
		return fmt.Errorf("%w; run the command again to carry on, or with --restart to start afresh", err)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Bugs indexed in %s: %d\n", project, indexed)
	return err
}
