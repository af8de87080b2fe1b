package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/reading/scan"
	"github.com/dejabug/dejabug/internal/reading/updaterisk"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/link"
)

type scanOptions struct {
	json        bool
	html        string
	signatures  []string
	updateRisks string
	explain     string
}

func newScanCommand() *cobra.Command {
	var o scanOptions
	cmd := &cobra.Command{
		Use:   "scan [flags] INPUT...",
		Short: "Say what is wrong in a must-gather, and why",
		Long: `Scan reads a must-gather, names the known problems in it, and traces the others to
their cause, with the evidence and a way out. It needs no configuration, and uploads nothing.

INPUT is an archive, a folder, a URL, the output of oc get, any other text, or -
for standard input. Several inputs are the parts of one split archive, or
one cluster's loose files.

The exit status is 0 if the input was read, even in part and whatever it showed,
2 if the input is unusable, and 1 after any other error.`,
		Example: `  dejabug scan must-gather.tar.gz
  dejabug scan --html report.html must-gather.local.4815162342/
  dejabug scan must-gather.tar.gz.part*
  dejabug scan co.yaml clusterversion.yaml nodes.yaml
  oc get clusterversion,clusteroperators,nodes,mcp -o yaml | dejabug scan -
  dejabug scan --json https://files.example.com/must-gather.tar | jq -r '.findings[].id'`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("scan needs an archive, a folder, a URL, a text file, or - for standard input")
			}
			return nil
		},
		RunE: o.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")
	flags.StringVar(&o.html, "html", "", "also write the report to `FILE`, as one self-contained page")
	flags.StringArrayVar(&o.signatures, "signatures", nil, "add the signatures in `DIR` to the built-in ones (repeatable)")
	flags.StringVar(&o.updateRisks, "update-risks", "", "list the update's declared risks, from the blocked-edges data at `PATH|URL`")
	flags.StringVar(&o.explain, "explain", "", "show each check of the signature `ID` as true, false or unknown, instead of the report")
	flags.StringP("config", "c", "", "name components as the configuration `file` does")
	flags.StringP("project", "p", "", "take them from the project with this `name`")
	cobra.CheckErr(errors.Join(cmd.MarkFlagFilename("html", "html"), cmd.MarkFlagDirname("signatures")))
	return cmd
}

func (o *scanOptions) run(cmd *cobra.Command, args []string) error {
	if err := refuseToOverwrite(o.html, args); err != nil {
		return err
	}
	tuneCollector()
	components, err := configuredComponents(cmd)
	if err != nil {
		return err
	}
	scanner, err := o.scanner(cmd)
	if err != nil {
		return err
	}
	in, err := openInput(cmd, args)
	if err != nil {
		return err
	}
	result, err := in.scan(cmd, scanner)
	if err != nil {
		return err
	}
	d := diagnosis.Of(result, diagnosis.Options{Components: components})
	if err := o.print(cmd.OutOrStdout(), in.name, d); err != nil || o.html == "" {
		return err
	}
	return writePage(o.html, in.name, d)
}

// tuneCollector spares the scan of a usual cluster most collections, and keeps that
// of a very large one under 256 MiB.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(208 << 20)
	}
}

func (o *scanOptions) scanner(cmd *cobra.Command) (*scan.Scanner, error) {
	catalogue, err := loadSignatures(cmd, o.signatures)
	if err != nil {
		return nil, err
	}
	scanner := &scan.Scanner{Catalogue: catalogue, Limits: config.DefaultLimits(), Explain: o.explain}
	if o.explain != "" {
		if _, err := catalogue.Lookup(o.explain); err != nil {
			return nil, fmt.Errorf("--explain: %w", err)
		}
	}
	if o.updateRisks != "" {
		if scanner.Risks, err = updaterisk.Load(cmd.Context(), o.updateRisks, clientFor(o.updateRisks)); err != nil {
			return nil, fmt.Errorf("--update-risks: %w", err)
		}
	}
	return scanner, nil
}

func (o *scanOptions) print(w io.Writer, name string, d diagnosis.Diagnosis) error {
	if !o.json && o.explain != "" {
		_, err := io.WriteString(w, d.Result.Explanation)
		return err
	}
	if !o.json {
		return report.Terminal(w, name, d, wantsColor(w))
	}
	return printJSON(w, report.AsJSON(d))
}

// refuseToOverwrite catches `scan --html *.tar.gz`, where the flag takes an
// archive for its value, as well as a page that is named after its input.
func refuseToOverwrite(page string, inputs []string) error {
	if page != "" && (link.IsArchive(page) || slices.Contains(inputs, page)) {
		return fmt.Errorf("--html would overwrite %s: give it the name of the page to write, such as report.html", page)
	}
	return nil
}

func writePage(path, name string, d diagnosis.Diagnosis) error {
	var page bytes.Buffer
	if err := report.HTML(&page, name, d); err != nil {
		return err
	}
	if err := os.WriteFile(path, page.Bytes(), 0o666); err != nil {
		return fmt.Errorf("--html: %w", err)
	}
	return nil
}
