package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/running/store"
)

func newSweepCommand() *cobra.Command {
	var write bool
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Show, or run, tonight's pass over stale bugs and old blockers",
		Long: `Sweep ranks the bugs that are due to be marked stale, closed, reminded or taken
off the list of suspected blockers, and prints what would change and why. With
--write it makes the changes, within the same nightly cap as the scheduled sweep.`,
		Example: "  dejabug sweep\n  dejabug sweep --write --project openshift",
		Args:    cobra.NoArgs,
		RunE: withDeployment(func(cmd *cobra.Command, _ []string, d *deployment) error {
			return eachProject(cmd, d, func(project string) error {
				return inTurn(cmd, func() error { return runSweep(cmd, d, project, write) })
			})
		}),
	}
	cmd.Flags().BoolVar(&write, "write", false, "make the changes")
	return addDeploymentFlags(cmd)
}

func runSweep(cmd *cobra.Command, d *deployment, project string, write bool) error {
	out := cmd.OutOrStdout()
	if p := d.config.Project(project); write && !p.Stale.Write && !p.UpgradeBlocker.Write {
		fmt.Fprintf(out, "%s: nothing was done, since stale.write and upgradeBlocker.write are off.\n", project)
		return nil
	}
	var errs []error
	changed := 0
	for o, err := range d.bot.Sweep(cmd.Context(), project, write) {
		if errors.Is(err, store.ErrHeld) {
			return err
		}
		errs = append(errs, err, refusals(o))
		if len(o.Plan.Actions) == 0 {
			continue
		}
		changed++
		printHeading(out, &o.Bug.Summary)
		for _, a := range o.Plan.Actions {
			printAction(out, a, write)
		}
	}
	label := "bugs that would change"
	if write {
		label = "bugs changed"
	}
	fmt.Fprintf(out, "%s: %s: %d\n", project, label, changed)
	return errors.Join(errs...)
}
