package functions

import (
	"os/exec"
	"strings"
	"testing"
)

func dependencies(t *testing.T, function string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "./"+function).CombinedOutput()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	return string(out)
}

// The webhook starts while a tracker waits, so it carries nothing that it does
// not run. Finding each name in the scan function shows that it is spelt right.
func TestWebhookLinksNoScanner(t *testing.T) {
	webhook, scan := dependencies(t, "webhook"), dependencies(t, "scan")
	for _, heavy := range []string{
		"internal/running/bot", "internal/reading/scan", "internal/reading/signature", "internal/reading/gather", "internal/running/similar",
		"cel-go", "mholt/archiver", "go-jira", "go-github", "service/dynamodb", "service/s3",
	} {
		if strings.Contains(webhook, heavy) || !strings.Contains(scan, heavy) {
			t.Errorf("%s should be linked into scan and not into webhook", heavy)
		}
	}
	if strings.Contains(webhook+scan, "sqlite") {
		t.Error("a function links SQLite")
	}
}
