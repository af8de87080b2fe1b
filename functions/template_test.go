//go:build aws

package functions

import (
	"os/exec"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

func TestTemplatePassesCfnLint(t *testing.T) {
	t.Parallel()
	lint := exec.CommandContext(t.Context(), sharedtest.Program(t, "cfn-lint"), "--include-checks", "I", "--template", "../template.yaml")
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
