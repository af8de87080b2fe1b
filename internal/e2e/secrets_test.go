package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestSecretsReachNoOutput(t *testing.T) {
	const secret, kept = "swordfish", `secret "router-certs" not found`
	p := newPlay(t, "bugzilla", "  report: {write: true}\n")
	archive, page := filepath.Join(t.TempDir(), "must-gather.tar.gz"), filepath.Join(t.TempDir(), "report.html")
	for _, leak := range []string{
		`HTTPS_PROXY=bob:PW@proxy:3128`,
		`parse "http://bob:PW/x@h": invalid port ":PW"`,
		`with password "PW"`,
		`the password is PW`,
		`ipmitool -U root -P PW`,
		`--src-creds bob:PW`,
		`DB_PASSWORD_PROD=PW`,
		`client secret 'PW'`,
		`*password:* PW`,
		"\x1b[36mpassword\x1b[0m=PW",
		`https://hooks.slack.com/services/T0A1B2C3D/B0A1B2C3D/PW`,
	} {
		leak = strings.ReplaceAll(leak, "PW", secret)
		fault := sample.Operator{Name: "storage", Reason: "MadeUp", Message: kept + ": " + leak}
		data := sample.Cluster{Degraded: []sample.Operator{fault}}.Archive()
		check.NoError(t, os.WriteFile(archive, data, 0o600))
		// The bugs are alike, so each report also quotes the titles of earlier ones.
		number := file(p.World, standin.Bug{
			Title:       "Storage fails: " + leak,
			Attachments: []standin.Attachment{{Name: "must-gather.tar.gz", Data: data}},
		})
		key := fmt.Sprint(number)

		outputs := []string{
			p.run("scan", "--json", "--html", page, archive),
			p.run("scan", archive),
		}
		p.run("triage", "--write", key)
		html, err := os.ReadFile(page)
		check.NoError(t, err)
		outputs = append(outputs, string(html), p.run("log", "--json", key))
		comments := p.World.Bug(number).CommentsBy(standin.Bot)
		if len(comments) != 1 {
			t.Fatalf("%s: the bot made %d comments", leak, len(comments))
		}
		outputs = append(outputs, comments[0].Body)
		for _, output := range outputs {
			check.Contains(t, output, "router-certs", "[redacted]")
			check.Lacks(t, output, secret)
		}
	}
}
