package config

// A Feature is something that the bot can do to a bug. Until Write is set, it
// only logs what it would do.
type Feature struct {
	Write bool `yaml:"write"`
}

// Report configures the comment that gives a bug's findings.
type Report struct {
	Feature `yaml:",inline"`
	// Related is whether the report may name similar bugs.
	Related bool `yaml:"related"`
	// WordsAlone is whether similar wording is enough to start a comment.
	WordsAlone bool `yaml:"wordsAlone"`
}

// Commands says who may run slash commands.
type Commands struct {
	Feature `yaml:",inline"`
	// Users are account ids or logins.
	Users []string `yaml:"users"`
	// Groups are Jira or Bugzilla groups.
	Groups []string `yaml:"groups"`
	// Role is the lowest GitHub repository role that suffices.
	Role string `yaml:"role"`
	// RetriagesPerDay limits a reporter who has no permission.
	RetriagesPerDay int `yaml:"retriagesPerDay"`
}

// Stale configures LifecycleStale.
type Stale struct {
	Feature `yaml:",inline"`
	After   Duration `yaml:"after"`
	// Close is whether a bug is closed when CloseAfter has passed since its notice.
	Close      bool     `yaml:"close"`
	CloseAfter Duration `yaml:"closeAfter"`
	// PerNight caps the bugs that are marked or closed in one night.
	PerNight int `yaml:"perNight"`
	// Boilerplate holds phrases that keep a comment from counting as activity.
	Boilerplate []string `yaml:"boilerplate"`
	Exempt      []Rule   `yaml:"exempt"`
	// Notice, TeamNotice and CloseNotice replace the opening of the comments for a
	// quiet bug, one that waits on its assignee, and one that is being closed.
	Notice      string `yaml:"notice" prose:"yes"`
	TeamNotice  string `yaml:"teamNotice" prose:"yes"`
	CloseNotice string `yaml:"closeNotice" prose:"yes"`
}

// UpgradeBlocker configures that keyword, and the stages that follow it.
type UpgradeBlocker struct {
	Feature `yaml:",inline"`
	// AddWhenStalled adds the keyword where the bot would only suggest it.
	AddWhenStalled bool `yaml:"addWhenStalled"`
	// RequestImpact asks for an impact statement on every suspect.
	RequestImpact bool     `yaml:"requestImpact"`
	RemindAfter   Duration `yaml:"remindAfter"`
	// RemoveAfter is how long a closed bug keeps the keyword.
	RemoveAfter Duration `yaml:"removeAfter"`
}
