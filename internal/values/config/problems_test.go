package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/config"
)

func problems(t *testing.T, text string) string {
	t.Helper()
	_, err := config.Parse("f.yaml", []byte(text))
	if err == nil {
		t.Fatalf("this was accepted:\n%s", text)
	}
	return err.Error()
}

func TestEachProblemHasItsLineAndItsFix(t *testing.T) {
	const (
		address    = "must be an address such as https://bugs.example.com, with no password or query"
		host       = "must be a host, such as files.example.com, with no scheme or path"
		secret     = "must name an environment variable, such as MY_TOKEN, and never hold the secret itself"
		month      = "must be at least 1d; m means minutes, so write a month as 30d"
		smartQuote = `holds a smart quote (U+201C); type " or ', or write \u201c inside "quotes" if it is meant`
	)
	without := func(text, part string) string { return strings.Replace(text, part, "", 1) }
	for _, tc := range []struct{ text, want string }{
		{jira + "sever: {}", `7: the file has no key "sever"; did you mean server?`},
		{jira + "      token: x", `7: jira has no key "token"; did you mean tokenEnv?`},
		{jira + "    Report: {}", `7: an item of projects has no key "Report"; did you mean report?`},
		{jira + "signatures: {folders: []}", `7: signatures has no key "folders"; the nearest is dirs, of dirs, disable`},
		{jira + "    report: &r {related: true}\n    askForData: *r", `7: askForData has no key "related"; the nearest is write, of write`},
		{jira + "    report: {<<: [{wirte: true}]}", `7: report has no key "wirte"; did you mean write?`},
		{jira + "    report: {}\n    report: {}", "8: report is already set on line 7; keep one of them"},
		{jira + "    report: true", "7: report needs keys under it, such as related"},
		{jira + "    bots: robot", "7: bots is a list: start each item with a dash, or write [one, two]"},
		{jira + "      email: [a]", "7: email takes one value; put it in quotes if it holds brackets or colons"},
		{jira + "    report: {write: ture}", `7: write cannot be "ture"; did you mean true?`},
		{jira + "    stale: {after: 30}", `7: after: "30" is not a length of time such as 30d, 12h or 5m`},
		{jira + "    stale: {after: -1h}", `7: after: "-1h" is not a length of time such as 30d, 12h or 5m`},
		{jira + "limits: {download: lots}", `7: download: "lots" is not a size such as 500MiB or 8GiB`},
		{jira + "limits: {depth: deep}", `7: depth: "deep" is not a whole number`},
		{jira + "limits: {entries: 2.000}", `7: entries: "2.000" is not a whole number`},
		{strings.Replace(jira, "2026-01-31", "01/02/2026", 1), `3: start: "01/02/2026" is not a date such as 2026-01-31`},

		{jira + "server:\n  lookWorkers: 0", "8: lookWorkers must be more than zero"},
		{jira + "server: {sweepHour: 24}", "7: sweepHour must be from 0 to 23"},
		{jira + "server: {lease: 5ms}", "7: lease must be at least 1s"},
		{jira + `server: {database: ""}`, "7: database must name a file"},
		{jira + "server: {listen: 8080}", "7: listen must be an address and a port, such as 127.0.0.1:8080"},
		{jira + "limits: {scanTime: 0s}", "7: scanTime must be at least 1s"},
		{jira + "downloads:\n  allowHosts:\n  - a\n  - http://b", "10: allowHosts " + host},
		{jira + "downloads: {credentials: [{tokenEnv: A}]}", "7: host " + host},
		{jira + "downloads: {credentials: [{host: a}]}", "7: tokenEnv " + secret},

		{jira + "    route: {write: true}", "7: route needs from, the catch-all components to move bugs out of, such as [Unknown]"},
		{jira + "    components: {owners: [{component: a}]}", "7: owners must each own something, such as namespaces or operators"},
		{jira + "    components: {owners: [{component: a, workloads: [b]}]}", "7: workloads must be written NAMESPACE/NAME"},
		{jira + `    components: {names: {Etcd: ""}}`, "7: names has no name for Etcd"},
		{jira + "    components: {names: {“Etcd”: db}}", "7: a key of names " + smartQuote},

		{"projects: []", "1: projects must list at least one project"},
		{head, "2: projects must each have exactly one of jira, github and bugzilla"},
		{jira + without(github, head), "2: projects must each have exactly one of jira, github and bugzilla"},
		{jira + without(github, "projects:\n"), "7: name is already that of another project"},
		{strings.Replace(jira, "ocp", "my bugs", 1), "2: name must be up to 40 of the letters a to z, digits and dashes, since it goes in a URL"},
		{without(jira, "start: 2026-01-31"), "2: start must give the date from which the bot reports on new bugs, such as 2026-01-31"},
		{jira + "    webhookSecretEnv: $HOOK", "7: webhookSecretEnv " + secret},
		{github + "    commands: {role: maintainer}", `6: role cannot be "maintainer"; did you mean maintain?`},
		{jira + "    commands: {retriagesPerDay: -1}", "7: retriagesPerDay must be zero or more"},
		{jira + "    stale: {perNight: 1001}", "7: perNight must be at most 1000"},
		{jira + "    stale: {closeAfter: 0d}", "7: closeAfter " + month},
		{jira + "    stale: {after: 1m}", "7: after " + month},
		{jira + "    stale: {after: 30s}", "7: after " + month},
		{jira + "    stale: {after: 1M}", `7: after: "1M" is not a length of time such as 30d, 12h or 5m`},
		{jira + "    upgradeBlocker: {removeAfter: 3m}", "7: removeAfter " + month},
		{jira + "server: {pollEvery: 5ms}", "7: pollEvery must be at least 1s"},
		{jira + "    dropBuiltIn: [stale.exempt.titel]", `7: dropBuiltIn cannot be "stale.exempt.titel"; did you mean stale.exempt.title?`},
		{jira + `    fixPosted: [{field: status, is: [""]}]`, "7: fixPosted has an empty value, which matches nothing"},
		{jira + "    stale: {exempt: [{field: keyword, is: [“keep”]}]}", "7: an item of is " + smartQuote},
		{jira + "    commands: {users: [“bob”]}", "7: an item of users " + smartQuote},
		{jira + `    stale: {boilerplate: [""]}`, "7: boilerplate must not hold an empty phrase"},
		{jira + "    upgradeBlocker: {remindAfter: 0d}", "7: remindAfter " + month},
		{jira + "    needInfo:\n    - is: [a]", "8: needInfo needs a field, such as keyword, status or severity"},
		{jira + "    keywords: {stale: very old}", "7: stale must be one word"},

		{without(jira, "https://"), "5: url " + address},
		{jira + "      apiUrl: https://a.example.com/?b", "7: apiUrl " + address},
		{jira + `      tokenEnv: ""`, "7: tokenEnv " + secret},
		{without(jira, "project = OCPBUGS"), "6: jql must give the project's scope, such as project = OCPBUGS"},
		{without(github, "example/bugs"), "5: repos must list at least one repository"},
		{without(github, "example/"), "5: repos must be written owner/name"},
		{bugzilla + "      flavor: RedHat", `8: flavor cannot be "RedHat"; did you mean redhat?`},
		{without(bugzilla, "bot@example.com"), "6: login must give the account that owns the API key"},
		{without(bugzilla, "OpenShift"), "7: products must list at least one product"},
	} {
		check.Equal(t, tc.text, problems(t, tc.text), "f.yaml:"+tc.want)
	}
}

func TestEveryProblemIsListedAtOnce(t *testing.T) {
	got := problems(t, jira+"server: {sweepHour: 30}\nlimits: {depth: 0}")
	check.Equal(t, "problems", got, "f.yaml:7: sweepHour must be from 0 to 23\nf.yaml:8: depth must be more than zero")
}

func TestAFileThatIsNotOneDocumentNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing yet\n":                "the file is empty",
		jira + "---\n" + github:          "f.yaml:7: a second document begins here",
		"server:\n\tlisten: a:1":         "never tabs",
		"server:\u00a0x\n  listen: a:1":  "no-break spaces",
		jira + "    bots: [*automation]": "quote any value",
	} {
		if got := problems(t, text); !strings.HasPrefix(got, "f.yaml:") || !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAPastedSecretIsRefusedAndNeverRepeated(t *testing.T) {
	const secret = "madeUp0123456789abcdefgh"
	for _, text := range []string{
		jira + "      tokenEnv: %s",
		jira + "      token: %s",
		jira + "      %s:",
		jira + "      apiUrl: https://bot:%s@jira.example.com",
		jira + "      apiUrl: https://jira.example.com/?key=%s",
		jira + "    webhookSecretEnv: %s",
		jira + "    report: {write: %s}",
		jira + "    stale: {after: %s}",
		jira + "limits: {download: %s}",
		jira + "downloads: {credentials: [{host: a, tokenEnv:%s}]}",
		github + "      appId: %s",
		github + "      privateKeyEnv: |\n        %s",
		bugzilla + "      flavor: %s",
	} {
		if got := problems(t, fmt.Sprintf(text, secret)); strings.Contains(got, secret[:7]) {
			t.Errorf("the secret is in %q", got)
		}
	}
}

func TestAliasesCannotMakeEndlessWork(t *testing.T) {
	bomb := "&a0 {write: true}"
	for i := range 60 {
		bomb = fmt.Sprintf("&a%d {<<: [%s, *a%d]}", i+1, bomb, i)
	}
	for report, want := range map[string]string{bomb: "excessive aliasing", "&a {<<: *a}": "contains itself"} {
		if got := problems(t, jira+"    report: "+report); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
