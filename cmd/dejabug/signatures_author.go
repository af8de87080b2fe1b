package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/running/cases"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func newSignaturesNewCommand(load catalogueLoader) *cobra.Command {
	var dir, from, operator string
	cmd := &cobra.Command{
		Use:   "new [ID]",
		Short: "Start a signature and its cases",
		Long: `Writes ID.yaml and ID.txtar. With --from an archive, they describe its first
operator whose trouble no signature explains. With --from a bug, they hold its
taught known issue or its specific error, and the ID may be left out.`,
		Example: "  dejabug signatures new scheduler-revision-invalid --from must-gather.tar.gz --operator kube-scheduler --dir team/\n" +
			"  dejabug signatures new --from OCPBUGS-101 --dir team/",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id := cmp.Or(args...)
			switch {
			case id != "" && !signature.ValidID(id):
				return fmt.Errorf("%q cannot be an id: use lower-case words joined by hyphens", id)
			case namesBug(from) && operator != "":
				return errors.New("--operator is for an archive; on a bug, /known-issue chooses the error")
			case namesBug(from):
				return withDeployment(func(cmd *cobra.Command, _ []string, d *deployment) error {
					return writeSignatureFromBug(cmd, d, from, dir, id)
				})(cmd, args)
			case id == "":
				return errors.New("give the signature an id, or --from a bug")
			}
			condition := finding.Condition{
				Operator: cmp.Or(operator, "TODO"), Condition: "Degraded", Message: "TODO the stable part of the message",
			}
			if from != "" {
				catalogue, err := load()
				if err != nil {
					return err
				}
				if condition, err = unexplainedCondition(cmd, catalogue, from, operator); err != nil {
					return err
				}
			}
			base := filepath.Join(dir, id)
			if err := writeDraft(base, condition); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Wrote %[1]s.yaml and %[1]s.txtar. Replace each TODO, then run:\n  dejabug signatures test %s\n", base, dir)
			return noteOverride(cmd, id)
		},
	}
	cmd.Flags().StringVar(&dir, "dir", ".", "write the files in this `folder`")
	cmd.Flags().StringVar(&from, "from", "", "start from this `archive`, folder or bug")
	cmd.Flags().StringVar(&operator, "operator", "", "take the condition of the operator with this `name`")
	return addDeploymentFlags(cmd)
}

func noteOverride(cmd *cobra.Command, id string) error {
	builtIn, err := signature.Load(nil, nil)
	if err == nil && builtIn.Has(id) {
		fmt.Fprintf(cmd.OutOrStdout(), "It replaces the built-in signature %s. To keep that one, choose another id; to start from it, see:\n  dejabug signatures show %[1]s\n", id)
	}
	return err
}

func scanWith(cmd *cobra.Command, catalogue *signature.Catalogue, path string) (*finding.Result, error) {
	scanner := scan.Scanner{Catalogue: catalogue, Limits: config.DefaultLimits()}
	result, err := scanner.Path(cmd.Context(), path)
	if err != nil {
		return nil, fmt.Errorf("cannot scan %s: %w", path, err)
	}
	return result, nil
}

func unexplainedCondition(cmd *cobra.Command, catalogue *signature.Catalogue, path, operator string) (finding.Condition, error) {
	result, err := scanWith(cmd, catalogue, path)
	if err != nil {
		return finding.Condition{}, err
	}
	if operator == "" && len(result.Unexplained()) > 0 {
		operator = result.Unexplained()[0].Operator
	}
	// Degraded tends to give the cause, and Available only its result.
	for _, kind := range []string{"Degraded", "Available"} {
		for _, c := range result.Unexplained() {
			if c.Operator == operator && c.Condition == kind {
				c.Message = catalogue.Lead(c)
				return c, nil
			}
		}
	}
	return finding.Condition{}, fmt.Errorf("%s has no unexplained condition of %s; see `dejabug scan %[1]s`, or leave out --from",
		path, cmp.Or(operator, "any operator"))
}

func writeDraft(base string, condition finding.Condition) error {
	yaml, txtar, err := cases.Draft(filepath.Base(base), condition)
	if err != nil {
		return err
	}
	return writeSignature(base, yaml, txtar)
}

func writeSignature(base, yaml, txtar string) error {
	for _, name := range []string{base + ".yaml", base + ".txtar"} {
		if _, err := os.Lstat(name); err == nil {
			return fmt.Errorf("%s exists; choose another id, or remove it", name)
		}
	}
	if err := os.MkdirAll(filepath.Dir(base), 0o777); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(base+".yaml", []byte(yaml), 0o666), os.WriteFile(base+".txtar", []byte(txtar), 0o666))
}

func newSignaturesTestCommand(load catalogueLoader) *cobra.Command {
	var only, archives []string
	cmd := &cobra.Command{
		Use:   "test [DIR] [--against ARCHIVE...]",
		Short: "Validate signatures and run their cases",
		Long: `Tests the signatures in DIR, or else the built-in ones. Each case runs its
own signature, and any others that it names. Use --against with healthy clusters'
archives to see that a signature stays quiet on them.`,
		Example: `  dejabug signatures test team/
  dejabug signatures test team/ --id my-signature --against gathers/*.tar.gz`,
	}
	// A shell pattern after --against gives many arguments, and all are archives.
	folders := -1
	cmd.Flags().Func("against", "also show what the signatures match in each `archive` that follows", func(path string) error {
		if archives = append(archives, path); folders < 0 {
			folders = cmd.Flags().NArg()
		}
		return nil
	})
	cmd.Flags().StringSliceVar(&only, "id", nil, "test only the signatures with these `ids`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if folders >= 0 {
			args, archives = args[:folders], append(archives, args[folders:]...)
		}
		catalogue, err := load(args...)
		if err != nil {
			return fmt.Errorf("the signatures are not valid:\n%w", err)
		}
		chosen, err := chooseSignatures(catalogue, only, len(args) > 0)
		if err != nil {
			return err
		}
		return errors.Join(testSignatures(cmd, catalogue, chosen), matchAgainst(cmd, catalogue, chosen, archives))
	}
	return cmd
}

func chooseSignatures(catalogue *signature.Catalogue, ids []string, ownOnly bool) ([]*signature.Signature, error) {
	for _, id := range ids {
		if _, err := catalogue.Lookup(id); err != nil {
			return nil, err
		}
	}
	chosen := slices.DeleteFunc(catalogue.All(), func(s *signature.Signature) bool {
		return ids != nil && !slices.Contains(ids, s.ID) || ids == nil && ownOnly && s.BuiltIn()
	})
	if len(chosen) == 0 {
		return nil, errors.New("the folder holds no .yaml file; start one with `dejabug signatures new`")
	}
	return chosen, nil
}

func testSignatures(cmd *cobra.Command, catalogue *signature.Catalogue, chosen []*signature.Signature) error {
	ran, failed := 0, 0
	for _, s := range chosen {
		n, err := cases.Test(cmd.Context(), catalogue, s)
		if ran += n; err != nil {
			failed++
			fmt.Fprintln(cmd.OutOrStdout(), err)
		}
	}
	signatures := english.Plural(len(chosen), "signature", "")
	if failed > 0 {
		return fmt.Errorf("%d of %s failed", failed, signatures)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "ok: %s, %s\n", signatures, english.Plural(ran, "case", ""))
	return nil
}

func matchAgainst(cmd *cobra.Command, catalogue *signature.Catalogue, chosen []*signature.Signature, archives []string) error {
	var errs []error
	for _, path := range archives {
		result, err := scanWith(cmd, catalogue, path)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		matched := false
		for _, f := range result.Findings {
			if slices.ContainsFunc(chosen, func(s *signature.Signature) bool { return s.ID == f.ID }) {
				matched = true
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %s is %s, at %s:%d\n", path, f.ID, f.Confidence, f.Evidence[0].File, f.Evidence[0].Line)
			}
		}
		for _, skip := range result.Skipped {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: skipped %s: %s\n", path, skip.File, skip.Why)
		}
		if !matched {
			fmt.Fprintf(cmd.OutOrStdout(), "%s: no match\n", path)
		}
	}
	return errors.Join(errs...)
}
