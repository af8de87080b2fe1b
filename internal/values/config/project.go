package config

import (
	"slices"
	"time"
)

// A Project is one team's bugs on one tracker. Exactly one of Jira, GitHub and
// Bugzilla is set.
type Project struct {
	// Name is the last part of the project's webhook URL, and keys its stored data.
	Name     string    `yaml:"name"`
	Jira     *Jira     `yaml:"jira"`
	GitHub   *GitHub   `yaml:"github"`
	Bugzilla *Bugzilla `yaml:"bugzilla"`
	// WebhookSecretEnv names the secret that signs webhooks. Without one, the
	// project accepts none, and polling is its only trigger.
	WebhookSecretEnv string `yaml:"webhookSecretEnv"`

	// Start keeps the bot quiet about older bugs and commands.
	Start time.Time `yaml:"start"`
	// Bots are automated accounts that the tracker does not know to be so.
	Bots     []string `yaml:"bots"`
	Keywords Keywords `yaml:"keywords"`
	// Priorities are field values, or GitHub labels, highest first.
	Priorities []string `yaml:"priorities"`
	// FixPosted recognises bugs whose fix is on its way.
	FixPosted []Rule `yaml:"fixPosted"`
	// NeedInfo recognises an open request for information.
	NeedInfo []Rule `yaml:"needInfo"`
	// DropBuiltIn names built-in rules to do without: a list such as stale.exempt, or
	// its rule on one field, such as stale.exempt.title.
	DropBuiltIn []string   `yaml:"dropBuiltIn"`
	Components  Components `yaml:"components"`

	Report         Report         `yaml:"report"`
	Commands       Commands       `yaml:"commands"`
	Stale          Stale          `yaml:"stale"`
	UpgradeBlocker UpgradeBlocker `yaml:"upgradeBlocker"`
	TriageLabel    Feature        `yaml:"triageLabel"`
	AskForData     Feature        `yaml:"askForData"`
	Route          Route          `yaml:"route"`
	Digest         Digest         `yaml:"digest"`
}

// Fields lists the tracker fields that the project's rules test, apart from
// those that every bug.Summary has.
func (p *Project) Fields() []string {
	var fields []string
	for _, r := range slices.Concat(p.FixPosted, p.NeedInfo, p.Stale.Exempt) {
		if r.Field != "" && !slices.Contains(summaryFields, r.Field) && !slices.Contains(fields, r.Field) {
			fields = append(fields, r.Field)
		}
	}
	return fields
}

// Jira is a project's scope on Jira Cloud or Data Center.
type Jira struct {
	// URL is the site that people browse.
	URL string `yaml:"url"`
	// APIURL is where requests go, if not to URL. Cloud's scoped tokens need it.
	APIURL string `yaml:"apiUrl"`
	// Email owns a Cloud API token. Without it, the token is a personal access token.
	Email    string `yaml:"email"`
	TokenEnv string `yaml:"tokenEnv"`
	JQL      string `yaml:"jql"`
	// SameReaders are the keys of Jira projects that the same people may browse.
	SameReaders []string `yaml:"sameReaders"`
	// DuplicateResolution and StaleResolution are those that bugs are closed with.
	DuplicateResolution string `yaml:"duplicateResolution"`
	StaleResolution     string `yaml:"staleResolution"`
}

// GitHub is a project's repositories, reached with a token or as an App.
type GitHub struct {
	// URL differs from GitHub's own only on GitHub Enterprise. APIURL follows it.
	URL    string `yaml:"url"`
	APIURL string `yaml:"apiUrl"`
	// Repos are written "owner/name".
	Repos []string `yaml:"repos"`
	// Types narrows the scope to some issue types. "none" stands for issues without one.
	Types []string `yaml:"types"`
	// ComponentLabel starts each label that names a component.
	ComponentLabel string `yaml:"componentLabel"`
	TokenEnv       string `yaml:"tokenEnv"`
	AppID          int64  `yaml:"appId"`
	PrivateKeyEnv  string `yaml:"privateKeyEnv"`
}

// Bugzilla is a project's products on one Bugzilla.
type Bugzilla struct {
	URL string `yaml:"url"`
	// Flavor is "upstream", "mozilla" or "redhat".
	Flavor string `yaml:"flavor"`
	// Login is the account that owns the API key.
	Login      string   `yaml:"login"`
	TokenEnv   string   `yaml:"tokenEnv"`
	Products   []string `yaml:"products"`
	Components []string `yaml:"components"`
	// Whiteboard lists the keywords that are kept as whiteboard words.
	Whiteboard []string `yaml:"whiteboard"`
}

// Keywords are the names that a project gives to the keywords the bot knows.
type Keywords struct {
	Stale           string `yaml:"stale"`
	Frozen          string `yaml:"frozen"`
	UpgradeBlocker  string `yaml:"upgradeBlocker"`
	Upgrades        string `yaml:"upgrades"`
	ImpactRequested string `yaml:"impactRequested"`
	ImpactProposed  string `yaml:"impactProposed"`
	UpdatesBlocked  string `yaml:"updatesBlocked"`
	Known           string `yaml:"known"`
	Unexplained     string `yaml:"unexplained"`
	NeedsData       string `yaml:"needsData"`
}

// WrittenKeywords lists the keywords that the features which are switched on
// may add or remove.
func (p *Project) WrittenKeywords() []string {
	k := p.Keywords
	var words []string
	if p.Stale.Write || p.Commands.Write {
		words = append(words, k.Stale, k.Frozen)
	}
	if p.UpgradeBlocker.Write || p.Commands.Write {
		words = append(words, k.UpgradeBlocker, k.Upgrades, k.ImpactRequested, k.ImpactProposed, k.UpdatesBlocked)
	}
	if p.TriageLabel.Write {
		words = append(words, k.Known, k.Unexplained, k.NeedsData)
	}
	return words
}
