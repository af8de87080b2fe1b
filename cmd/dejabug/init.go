package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/values/config"
)

func newInitCommand() *cobra.Command {
	var tracker string
	cmd := &cobra.Command{
		Use:     "init",
		Short:   "Write a configuration to start from, with writing off",
		Example: "  dejabug init --tracker github",
		Args:    exactArgs(0, "choose the tracker with --tracker, and the file with --config"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			text, err := config.Starter(tracker, time.Now())
			if err != nil {
				return err
			}
			path := flagValue(cmd, "config")
			if err := createFile(path, text); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s for %s, with writing off.\nFill in your tracker, export the secrets that it names, and run: dejabug doctor\n", path, tracker)
			return nil
		},
	}
	addConfigFlag(cmd)
	cmd.Flags().StringVar(&tracker, "tracker", "jira", "jira, github or bugzilla")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("tracker", cobra.FixedCompletions(config.Trackers(), cobra.ShellCompDirectiveNoFileComp)))
	return cmd
}

// exactArgs is cobra.ExactArgs, with advice in place of a count.
func exactArgs(n int, advice string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != n {
			return errors.New(advice)
		}
		return nil
	}
}

// createFile writes a new file, and never an existing one.
func createFile(path string, content []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, os.ErrExist) {
		return fmt.Errorf("%s exists already, and was left as it is", path)
	}
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	return errors.Join(err, f.Close())
}
