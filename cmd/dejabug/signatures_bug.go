package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/running/cases"
)

// namesBug reports whether a --from is a bug's key or URL, and not a file that exists or is mistyped.
func namesBug(from string) bool {
	_, err := os.Lstat(from)
	return err != nil && regexp.MustCompile(`(?i)^(?:https?://.+|[a-z]\w*-\d+|(?:[\w.-]+/[\w.-]+)?#\d+|\d+)$`).MatchString(from)
}

// writeSignatureFromBug writes one under id or, if that is empty, under one made from the error.
func writeSignatureFromBug(cmd *cobra.Command, d *deployment, typed, dir, id string) error {
	project, name, err := d.findBug(cmd, typed)
	if err != nil {
		return err
	}
	specimen, err := d.bot.Specimen(cmd.Context(), project, name)
	if err != nil {
		return err
	}
	id, yaml, txtar, err := cases.FromSpecimen(id, specimen)
	if err != nil {
		return fmt.Errorf("no signature can be made from %s: %w", typed, err)
	}
	base := filepath.Join(dir, id)
	if err := writeSignature(base, yaml, txtar); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Wrote %[1]s.yaml and %[1]s.txtar. Check kind, blocks and risk, and the names in the quoted error, then run:\n"+
		"  dejabug signatures test %s\n", base, dir)
	if specimen.Restricted {
		fmt.Fprintln(cmd.ErrOrStderr(), "dejabug: warning: the bug is restricted, and both files quote it")
	}
	return noteOverride(cmd, id)
}
