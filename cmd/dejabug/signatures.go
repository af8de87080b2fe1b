package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/running/cases"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func newSignaturesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "signatures",
		Short: "List, write and test the signatures of known problems",
		Long: "A signature is a YAML file that describes one known problem. docs/signatures.md teaches the format.\n" +
			"The configuration's signatures section applies only to the bot: here and in scan, use --signatures.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	dirs := cmd.PersistentFlags().StringArray("signatures", nil, "add the signatures in this `folder` to the built-in ones (repeatable)")
	load := func(more ...string) (*signature.Catalogue, error) { return loadSignatures(cmd, append(*dirs, more...)) }
	cmd.AddCommand(
		newSignaturesListCommand(load), newSignaturesShowCommand(load), newSignaturesNewCommand(load),
		newSignaturesTestCommand(load), newSignaturesSchemaCommand(),
	)
	return cmd
}

func loadSignatures(cmd *cobra.Command, dirs []string) (*signature.Catalogue, error) {
	catalogue, err := signature.Load(dirs, nil)
	if err != nil {
		return nil, err
	}
	for _, warning := range catalogue.Warnings() {
		fmt.Fprintln(cmd.ErrOrStderr(), "dejabug: warning:", warning)
	}
	return catalogue, nil
}

// A catalogueLoader loads the signatures that the flags name, and more folders.
type catalogueLoader func(more ...string) (*signature.Catalogue, error)

type listedSignature struct {
	ID        string         `json:"id"`
	Kind      finding.Kind   `json:"kind"`
	Title     string         `json:"title"`
	Component string         `json:"component"`
	Blocks    finding.Blocks `json:"blocks"`
	Bugs      []string       `json:"bugs"`
	File      string         `json:"file"`
	BuiltIn   bool           `json:"builtIn"`
}

func newSignaturesListCommand(load catalogueLoader) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the signatures",
		Example: "  dejabug signatures list --signatures team/",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			catalogue, err := load()
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), listSignatures(catalogue))
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "ID\tKIND\tBLOCKS\tTITLE")
			for _, s := range catalogue.All() {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", s.ID, s.Kind, s.Blocks, s.Title)
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

func listSignatures(catalogue *signature.Catalogue) []listedSignature {
	var all []listedSignature
	for _, s := range catalogue.All() {
		bugs := []string{}
		for _, b := range s.Bugs {
			bugs = append(bugs, b.URL)
		}
		all = append(all, listedSignature{s.ID, s.Kind, s.Title, s.Component, s.Blocks, bugs, s.File(), s.BuiltIn()})
	}
	return all
}

func newSignaturesShowCommand(load catalogueLoader) *cobra.Command {
	var showCases bool
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Print a signature's file",
		Example: `  dejabug signatures show node-not-ready
  dejabug signatures show node-not-ready > team/node-not-ready.yaml   # to override it`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			catalogue, err := load()
			if err != nil {
				return err
			}
			s, err := catalogue.Lookup(args[0])
			if err != nil {
				return err
			}
			content := []byte(s.Source())
			if showCases {
				if _, content, err = cases.File(s); err != nil {
					return fmt.Errorf("cannot read the cases of %s: %w", s.ID, err)
				}
			}
			_, err = cmd.OutOrStdout().Write(content)
			return err
		},
	}
	cmd.Flags().BoolVar(&showCases, "cases", false, "print its cases instead")
	return cmd
}

func newSignaturesSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of a signature, for editors",
		Example: "  dejabug signatures schema > team/schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema, err := signature.Schema()
			if err == nil {
				_, err = cmd.OutOrStdout().Write(schema)
			}
			return err
		},
	}
}
