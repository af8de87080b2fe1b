package main

import (
	"fmt"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sample"
)

func TestScanNamesComponentsAsAProjectDoes(t *testing.T) {
	const example = "../../infra/examples/everything.yaml"
	gather := string(sample.Cluster{Deadlock: true}.Archive())
	_, err := runScan(t, gather, "--config", example, "-")
	check.Contains(t, fmt.Sprint(err), "--project")

	out, err := runScan(t, gather, "--json", "--config", example, "--project", "ocp", "-")
	check.NoError(t, err)
	check.Contains(t, out, `"component": "Control plane"`)
}
