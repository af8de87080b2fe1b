package cluster

// A Stage is one step of an install.
type Stage string

// The stages, in the order in which an install goes through them.
const (
	InstallConfig  Stage = "install-config"
	Infrastructure Stage = "infrastructure"
	BootstrapAPI   Stage = "bootstrap-api"
	Bootstrapping  Stage = "bootstrapping"
	WorkersJoining Stage = "workers-joining"
	Operators      Stage = "operators"
)

// An Install is what the installer's output and the hosts' journals show of an
// install that has not succeeded, or of a machine that does not become a working node.
type Install struct {
	// Stage is where the installer's last run ended, and Shown the line that says so.
	// They are empty if there are only journals.
	Stage Stage `json:"stage,omitempty"`
	Shown Quote `json:"shown,omitzero"`
	// GaveUp is set if that run failed, as against being cut off while it waited.
	GaveUp bool `json:"gaveUp,omitempty"`
	// Errors are those of that stage, in order. Retries are what it said while it waited, the newest first.
	Errors  []Quote `json:"errors,omitempty"`
	Retries []Quote `json:"retries,omitempty"`
	// Obstacles are what still stands at the ends of the journals.
	Obstacles []Obstacle `json:"obstacles,omitempty"`

	// Certain is set if the source is known to be of an install. A node's journal alone may be of any day.
	Certain bool `json:"certain,omitempty"`
	// Agent is set for the agent-based installer, and Bundled for the installer's log bundle.
	Agent   bool `json:"agent,omitempty"`
	Bundled bool `json:"bundled,omitempty"`
}

// An Obstacle is one kind of trouble on one host, with the last line that shows it.
type Obstacle struct {
	Quote
	// Kind is one of the names in the journal reader's data, such as "no-pod-network".
	Kind string `json:"kind"`
	// Host and Role are empty where the lines do not say.
	Host string   `json:"host,omitempty"`
	Role HostRole `json:"role,omitempty"`
	// Unit is the service that it is about.
	Unit string `json:"unit,omitempty"`
	// APIUp is set for a bootstrap machine whose journal shows that its API has answered.
	APIUp bool `json:"apiUp,omitempty"`
	// Error is a line that says why, if there is one.
	Error Quote `json:"error,omitzero"`
}

// A HostRole is what a machine is for.
type HostRole string

// The roles.
const (
	BootstrapHost    HostRole = "bootstrap"
	ControlPlaneHost HostRole = "control-plane"
	WorkerHost       HostRole = "worker"
)
