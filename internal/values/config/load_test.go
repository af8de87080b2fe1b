package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/dejabug/dejabug/internal/testkit/check"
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

func writes(p *config.Project) []bool {
	return []bool{
		p.Report.Write, p.Commands.Write, p.Stale.Write, p.Stale.Close,
		p.UpgradeBlocker.Write, p.TriageLabel.Write, p.AskForData.Write,
	}
}

func TestDefaultsFollowTheTracker(t *testing.T) {
	for name, tc := range map[string]struct{ text, priorities, fixPosted, exempt string }{
		"jira":     {jira, "Blocker Critical Major Normal Minor", "status", "keyword title type priority security"},
		"github":   {github, "", "keyword", "keyword title type priority"},
		"upstream": {bugzilla, "Highest High Normal Low Lowest", "status", "keyword title type priority severity"},
		"mozilla":  {bugzilla + "      flavor: mozilla", "P1 P2 P3 P4 P5", "status", "keyword title type priority severity"},
		"redhat":   {bugzilla + "      flavor: redhat", "urgent high medium low", "status", "keyword title type priority severity external_bugs"},
	} {
		t.Run(name, func(t *testing.T) {
			p := parse(t, tc.text).Project("ocp")
			check.Equal(t, "priorities", strings.Join(p.Priorities, " "), tc.priorities)
			check.Equal(t, "fixPosted", fieldsOf(p.FixPosted), tc.fixPosted)
			check.Equal(t, "exempt", fieldsOf(p.Stale.Exempt), tc.exempt)
			check.Equal(t, "stale.after", p.Stale.After.Std(), 30*config.Day)
			check.Equal(t, "writing", writes(p), make([]bool, 7))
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

func TestRulesAddToTheBuiltInOnes(t *testing.T) {
	const (
		builtIn = "keyword title type priority security"
		own     = "\n    stale: {exempt: [{field: a}]}\n    fixPosted: [{field: b}]\n    needInfo: [{field: c}]"
	)
	for settings, want := range map[string][]string{
		own:                   {"a " + builtIn, "b status", "c keyword"},
		"stale: {exempt: []}": {builtIn, "status", "keyword"},
		"dropBuiltIn: [stale.exempt, needInfo]" + own: {"a", "b status", "c"},
		"dropBuiltIn: [stale.exempt.type, fixPosted]": {"keyword title priority security", "", "keyword"},
	} {
		p := parse(t, jira+"    "+settings).Projects[0]
		check.Equal(t, settings, []string{fieldsOf(p.Stale.Exempt), fieldsOf(p.FixPosted), fieldsOf(p.NeedInfo)}, want)
	}
}

func TestSecretsHaveUsualNames(t *testing.T) {
	g := parse(t, github).Projects[0].GitHub
	got := []string{parse(t, jira).Projects[0].Jira.TokenEnv, g.TokenEnv, g.PrivateKeyEnv, parse(t, bugzilla).Projects[0].Bugzilla.TokenEnv}
	check.Equal(t, "names", got, []string{"JIRA_TOKEN", "GITHUB_TOKEN", "GITHUB_APP_KEY", "BUGZILLA_API_KEY"})
}

func TestGitHubsAPIFollowsItsSite(t *testing.T) {
	for settings, want := range map[string]string{
		"":                              "https://api.github.com",
		"url: https://github.com/":      "https://api.github.com",
		"url: https://git.example.com/": "https://git.example.com/api/v3",
		"url: https://git.example.com\n      apiUrl: https://api.example.com": "https://api.example.com",
	} {
		check.Equal(t, settings, parse(t, github+"      "+settings).Projects[0].GitHub.APIURL, want)
	}
}

func TestGivenValuesReplaceOnlyTheirOwnDefaults(t *testing.T) {
	got := parse(t, jira+`      tokenEnv: OTHER
    priorities: [High, Low]
    keywords: {stale: rotten}
    report: {write: true, related: false}
    commands: {retriagesPerDay: 0, role: read}
    stale: {after: 36h, boilerplate: [ping]}
server: {sweepHour: 0}
limits: {download: 1.5 GiB}
`)
	want := parse(t, jira)
	p := &want.Projects[0]
	p.Jira.TokenEnv, p.Priorities, p.Keywords.Stale = "OTHER", []string{"High", "Low"}, "rotten"
	p.Report.Write, p.Report.Related = true, false
	p.Commands.RetriagesPerDay, p.Commands.Role = 0, "read"
	p.Stale.After, p.Stale.Boilerplate = config.Duration(36*time.Hour), []string{"ping"}
	want.Server.SweepHour, want.Limits.Download = 0, 3<<29
	check.Equal(t, "configuration", got, want)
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
		t.Run(name, func(t *testing.T) { check.Equal(t, "configuration", parse(t, text), parse(t, clean)) })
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
	check.Equal(t, "the second project", c.Projects[1], want)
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
	check.Equal(t, "database", c.Server.Database, filepath.Join(dir, "dejabug.db"))
	check.Equal(t, "dirs", c.Signatures.Dirs, []string{filepath.Join(dir, "ours"), "/srv/theirs"})
	check.Equal(t, "a path", c.UpdateRisks, filepath.Join(filepath.Dir(dir), "edges"))
	check.Equal(t, "a URL", load("updateRisks: https://example.com/e.tgz").UpdateRisks, "https://example.com/e.tgz")
	check.Equal(t, "nothing", load("").UpdateRisks, "")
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
		check.Equal(t, "kind", string(p.Kind()), tracker)
		check.Equal(t, tracker+" start", p.Start, now)
		check.Equal(t, tracker+" writing", writes(p), make([]bool, 7))
	}
	if _, err := config.Starter("gitub", now); err == nil || !strings.Contains(err.Error(), "did you mean github?") {
		t.Errorf("got %v", err)
	}
}
