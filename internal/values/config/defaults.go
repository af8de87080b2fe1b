package config

import (
	"strings"
	"time"
)

// Default returns a configuration with no projects.
func Default() Config {
	return Config{
		Server: Server{
			Listen:        "127.0.0.1:8080",
			Database:      "dejabug.db",
			LookWorkers:   4,
			ScanWorkers:   1,
			PollEvery:     Duration(5 * time.Minute),
			SweepHour:     3,
			ScanRetention: Duration(365 * Day),
			Lease:         Duration(time.Minute),
		},
		Limits: DefaultLimits(),
	}
}

// defaults returns a project with p's name and tracker, and nothing else of p's.
func (p *Project) defaults() Project {
	switch p.Kind() {
	case KindJira:
		return NewJiraProject(p.Name, *p.Jira)
	case KindGitHub:
		return NewGitHubProject(p.Name, *p.GitHub)
	case KindBugzilla:
		return NewBugzillaProject(p.Name, *p.Bugzilla)
	}
	return defaultProject(p.Name)
}

// NewJiraProject returns a project on j, with every default filled in.
func NewJiraProject(name string, j Jira) Project {
	p := defaultProject(name)
	p.Jira = &j
	setDefault(&j.TokenEnv, "JIRA_TOKEN")
	setDefault(&j.DuplicateResolution, "Duplicate")
	setDefault(&j.StaleResolution, "Won't Do")
	p.Priorities = []string{"Blocker", "Critical", "Major", "Normal", "Minor"}
	p.Stale.Exempt = append(p.Stale.Exempt,
		Rule{Field: "priority", Is: []string{"Blocker", "Critical", "Highest"}},
		Rule{Field: "security"})
	return p
}

// NewGitHubProject returns a project on g, with every default filled in.
func NewGitHubProject(name string, g GitHub) Project {
	p := defaultProject(name)
	p.GitHub = &g
	const public = "https://github.com"
	setDefault(&g.URL, public)
	if site := strings.TrimRight(g.URL, "/"); site != public {
		// An Enterprise server's token must never go to the public API.
		setDefault(&g.APIURL, site+"/api/v3")
	}
	setDefault(&g.APIURL, "https://api.github.com")
	setDefault(&g.ComponentLabel, "component/")
	setDefault(&g.TokenEnv, "GITHUB_TOKEN")
	setDefault(&g.PrivateKeyEnv, "GITHUB_APP_KEY")
	p.FixPosted = []Rule{{Field: "keyword", Is: []string{"fix-posted"}}}
	p.Stale.Exempt = append(p.Stale.Exempt, Rule{Field: "priority", Is: []string{"*urgent*", "*critical*"}})
	return p
}

// NewBugzillaProject returns a project on b, with every default filled in.
func NewBugzillaProject(name string, b Bugzilla) Project {
	p := defaultProject(name)
	p.Bugzilla = &b
	setDefault(&b.Flavor, "upstream")
	setDefault(&b.TokenEnv, "BUGZILLA_API_KEY")
	p.Stale.Exempt = append(p.Stale.Exempt,
		Rule{Field: "priority", Is: []string{"urgent", "Highest", "P1"}},
		Rule{Field: "severity", Is: []string{"urgent", "blocker", "critical", "S1"}})
	switch b.Flavor {
	case "redhat":
		p.Priorities = []string{"urgent", "high", "medium", "low"}
		p.Stale.Exempt = append(p.Stale.Exempt, Rule{Field: "external_bugs", Is: []string{"*Customer Portal*"}})
	case "mozilla":
		p.Priorities = []string{"P1", "P2", "P3", "P4", "P5"}
	default:
		p.Priorities = []string{"Highest", "High", "Normal", "Low", "Lowest"}
	}
	return p
}

func defaultProject(name string) Project {
	return Project{
		Name: name,
		Keywords: Keywords{
			Stale:           "LifecycleStale",
			Frozen:          "LifecycleFrozen",
			UpgradeBlocker:  "UpgradeBlocker",
			Upgrades:        "Upgrades",
			ImpactRequested: "ImpactStatementRequested",
			ImpactProposed:  "ImpactStatementProposed",
			UpdatesBlocked:  "UpdateRecommendationsBlocked",
			Known:           "dejabug-known",
			Unexplained:     "dejabug-unexplained",
			NeedsData:       "dejabug-needs-data",
		},
		FixPosted: []Rule{{Field: "status", Is: []string{"POST", "MODIFIED", "ON_QA", "VERIFIED", "RELEASE_PENDING", "Release Pending", "Code Review"}}},
		NeedInfo:  []Rule{{Field: "keyword", Is: []string{"needinfo", "*needs-information"}}},
		Report:    Report{Related: true},
		Commands:  Commands{Role: "triage", RetriagesPerDay: 3},
		Stale: Stale{
			After:       Duration(30 * Day),
			CloseAfter:  Duration(7 * Day),
			PerNight:    50,
			Boilerplate: DefaultBoilerplate(),
			Exempt: []Rule{
				{Field: "keyword", Is: []string{"*Security*", "*Blocker*", "*urgent*", "customer-case"}},
				{Field: "title", Is: []string{"*CVE-*"}},
				// Sites invent types for their plans, but name their bugs alike.
				{Field: "type", Not: []string{"*bug*", "*defect*"}},
			},
		},
		UpgradeBlocker: UpgradeBlocker{RemindAfter: Duration(7 * Day), RemoveAfter: Duration(90 * Day)},
		Digest:         Digest{Day: "monday"},
	}
}

// DefaultBoilerplate returns the default of stale.boilerplate.
func DefaultBoilerplate() []string {
	return []string{"UpcomingSprint", "PM Score", "bug is actively worked on"}
}

func setDefault(field *string, value string) {
	if *field == "" {
		*field = value
	}
}
