package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/dejabug/dejabug/internal/values/config"
)

// The smallest valid file for each tracker. Each ends inside its tracker's section.
const (
	head     = "projects:\n  - name: ocp\n    start: 2026-01-31\n"
	jira     = head + "    jira:\n      url: https://jira.example.com\n      jql: project = OCPBUGS\n"
	github   = head + "    github:\n      repos: [example/bugs]\n"
	bugzilla = head + "    bugzilla:\n      url: https://bugs.example.com\n      login: bot@example.com\n      products: [OpenShift]\n"
)

func parse(t *testing.T, text string) *config.Config {
	t.Helper()
	c, err := config.Parse("f.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func writes(p *config.Project) []bool {
	return []bool{
		p.Report.Write, p.Commands.Write, p.Stale.Write, p.Stale.Close,
		p.UpgradeBlocker.Write, p.TriageLabel.Write, p.AskForData.Write,
	}
}

func TestDefaultsFollowTheTracker(t *testing.T) {
	for name, tc := range map[string]struct{ text, priorities, fixPosted, exempt string }{
		"jira":     {jira, "Blocker Critical Major Normal Minor", "status", "keyword title priority security"},
		"github":   {github, "", "keyword", "keyword title priority"},
		"upstream": {bugzilla, "Highest High Normal Low Lowest", "status", "keyword title priority severity"},
		"mozilla":  {bugzilla + "      flavor: mozilla", "P1 P2 P3 P4 P5", "status", "keyword title priority severity"},
		"redhat":   {bugzilla + "      flavor: redhat", "urgent high medium low", "status", "keyword title priority severity external_bugs"},
	} {
		t.Run(name, func(t *testing.T) {
			p := parse(t, tc.text).Project("ocp")
			expect(t, "priorities", strings.Join(p.Priorities, " "), tc.priorities)
			expect(t, "fixPosted", fieldsOf(p.FixPosted), tc.fixPosted)
			expect(t, "exempt", fieldsOf(p.Stale.Exempt), tc.exempt)
			expect(t, "stale.after", p.Stale.After.Std(), 30*config.Day)
			expect(t, "writing", writes(p), make([]bool, 7))
		})
	}
}

func fieldsOf(rules []config.Rule) string {
	var fields []string
	for _, r := range rules {
		fields = append(fields, r.Field)
	}
	return strings.Join(fields, " ")
}

func TestSecretsHaveUsualNames(t *testing.T) {
	g := parse(t, github).Projects[0].GitHub
	got := []string{parse(t, jira).Projects[0].Jira.TokenEnv, g.TokenEnv, g.PrivateKeyEnv, parse(t, bugzilla).Projects[0].Bugzilla.TokenEnv}
	expect(t, "names", got, []string{"JIRA_TOKEN", "GITHUB_TOKEN", "GITHUB_APP_KEY", "BUGZILLA_API_KEY"})
}

func TestGitHubsAPIFollowsItsSite(t *testing.T) {
	for settings, want := range map[string]string{
		"":                              "https://api.github.com",
		"url: https://github.com/":      "https://api.github.com",
		"url: https://git.example.com/": "https://git.example.com/api/v3",
		"url: https://git.example.com\n      apiUrl: https://api.example.com": "https://api.example.com",
	} {
		expect(t, settings, parse(t, github+"      "+settings).Projects[0].GitHub.APIURL, want)
	}
}

func TestGivenValuesReplaceOnlyTheirOwnDefaults(t *testing.T) {
	got := parse(t, jira+`      tokenEnv: OTHER
    priorities: [High, Low]
    keywords: {stale: rotten}
    report: {write: true, related: false}
    commands: {retriagesPerDay: 0, role: read}
    stale: {after: 12h, exempt: [], boilerplate: [ping]}
server: {sweepHour: 0}
limits: {download: 1.5 GiB}
`)
	want := parse(t, jira)
	p := &want.Projects[0]
	p.Jira.TokenEnv, p.Priorities, p.Keywords.Stale = "OTHER", []string{"High", "Low"}, "rotten"
	p.Report.Write, p.Report.Related = true, false
	p.Commands.RetriagesPerDay, p.Commands.Role = 0, "read"
	p.Stale.After, p.Stale.Exempt, p.Stale.Boilerplate = config.Duration(12*time.Hour), []config.Rule{}, []string{"ping"}
	want.Server.SweepHour, want.Limits.Download = 0, 3<<29
	expect(t, "configuration", got, want)
}

func TestAFileAsPeopleSaveItReadsAsACleanOne(t *testing.T) {
	const clean = jira + "    report: {write: true}\nserver: {sweepHour: 2}\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           utf16,
		"document markers": "---\n" + clean + "---\n",
		"a code fence":     "```yaml\n" + clean + "```",
		"empty lists":      strings.Replace(clean, "server", "    stale: {boilerplate: , exempt: }\nserver", 1),
		"empty sections":   clean + "limits:\ndownloads:\n",
		"yes for true":     strings.Replace(clean, "true", "yes", 1),
		"quotes":           strings.NewReplacer("true", `"true"`, "2026-01-31", `'2026-01-31'`, " 2}", ` "2"}`).Replace(clean),
		"JSON": `{"server": {"sweepHour": 2}, "projects": [{"name": "ocp", "start": "2026-01-31", "report": {"write": true},
			"jira": {"url": "https://jira.example.com", "jql": "project = OCPBUGS"}}]}`,
	} {
		t.Run(name, func(t *testing.T) { expect(t, "configuration", parse(t, text), parse(t, clean)) })
	}
}

func TestProjectsCanShareSettingsThroughAnchors(t *testing.T) {
	c := parse(t, `projects:
  - &first
    name: one
    start: 2026-01-31
    github: {repos: [example/one]}
    stale: {after: 9d}
  - <<: *first
    name: two
`)
	want := c.Projects[0]
	want.Name = "two"
	expect(t, "the second project", c.Projects[1], want)
}

func TestRelativePathsStartFromTheFile(t *testing.T) {
	dir := t.TempDir()
	load := func(settings string) *config.Config {
		path := filepath.Join(dir, "dejabug.yaml")
		if err := os.WriteFile(path, []byte(jira+settings), 0o600); err != nil {
			t.Fatal(err)
		}
		c, err := config.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	c := load("signatures: {dirs: [ours, /srv/theirs]}\nupdateRisks: ../edges")
	expect(t, "database", c.Server.Database, filepath.Join(dir, "dejabug.db"))
	expect(t, "dirs", c.Signatures.Dirs, []string{filepath.Join(dir, "ours"), "/srv/theirs"})
	expect(t, "a path", c.UpdateRisks, filepath.Join(filepath.Dir(dir), "edges"))
	expect(t, "a URL", load("updateRisks: https://example.com/e.tgz").UpdateRisks, "https://example.com/e.tgz")
	expect(t, "nothing", load("").UpdateRisks, "")
}

func TestAMissingFileSaysHowToMakeOne(t *testing.T) {
	_, err := config.Load(filepath.Join(t.TempDir(), "none.yaml"))
	if err == nil || !strings.Contains(err.Error(), "dejabug init") {
		t.Errorf("got %v", err)
	}
}

func TestStartersAreValidWithWritingOff(t *testing.T) {
	now := time.Date(2026, 1, 31, 9, 30, 0, 0, time.FixedZone("", 3600))
	for _, tracker := range config.Trackers() {
		text, err := config.Starter(tracker, now)
		if err != nil {
			t.Fatal(err)
		}
		p := &parse(t, string(text)).Projects[0]
		expect(t, "kind", string(p.Kind()), tracker)
		expect(t, tracker+" start", p.Start, now)
		expect(t, tracker+" writing", writes(p), make([]bool, 7))
	}
	if _, err := config.Starter("gitub", now); err == nil || !strings.Contains(err.Error(), "did you mean github?") {
		t.Errorf("got %v", err)
	}
}
