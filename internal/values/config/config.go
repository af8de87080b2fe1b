// Package config reads the one YAML file that configures a deployment. The file
// names secrets but never holds them.
package config

import (
	"slices"
	"time"
)

// Config is a whole deployment.
type Config struct {
	Server     Server     `yaml:"server"`
	Signatures Signatures `yaml:"signatures"`
	// UpdateRisks is the path or URL of OpenShift's blocked-edges data.
	UpdateRisks string    `yaml:"updateRisks"`
	Downloads   Downloads `yaml:"downloads"`
	Limits      Limits    `yaml:"limits"`
	Projects    []Project `yaml:"projects"`
}

// Project returns the project with the given name, or nil.
func (c *Config) Project(name string) *Project {
	i := slices.IndexFunc(c.Projects, func(p Project) bool { return p.Name == name })
	if i < 0 {
		return nil
	}
	return &c.Projects[i]
}

// Server configures `dejabug serve`. On AWS the template does that job.
type Server struct {
	Listen      string   `yaml:"listen"`
	Database    string   `yaml:"database" prose:"yes"`
	LookWorkers int      `yaml:"lookWorkers"`
	ScanWorkers int      `yaml:"scanWorkers"`
	PollEvery   Duration `yaml:"pollEvery"`
	// SweepHour is the hour of the nightly sweep, in UTC.
	SweepHour int `yaml:"sweepHour"`
	// ScanRetention is how long the result of a scan is kept.
	ScanRetention Duration `yaml:"scanRetention"`
	// Lease is how long a killed worker holds up its bug.
	Lease Duration `yaml:"lease"`
}

// Signatures changes the built-in catalogue.
type Signatures struct {
	// Dirs hold signatures that add to the built-in ones, or replace them by id.
	Dirs    []string `yaml:"dirs"`
	Disable []string `yaml:"disable"`
}

// Downloads says where links may lead.
type Downloads struct {
	// AllowHosts may resolve to loopback, private or link-local addresses.
	// Each is a host, or a host and port.
	AllowHosts  []string     `yaml:"allowHosts"`
	Credentials []Credential `yaml:"credentials"`
}

// A Credential is a bearer token for one file host.
type Credential struct {
	Host     string `yaml:"host"`
	TokenEnv string `yaml:"tokenEnv"`
}

// Limits bound the work that one stranger's input can cause.
type Limits struct {
	Download       Size     `yaml:"download"`
	Unpacked       Size     `yaml:"unpacked"`
	Entries        int      `yaml:"entries"`
	Depth          int      `yaml:"depth"`
	Object         Size     `yaml:"object"`
	Line           Size     `yaml:"line"`
	ArchivesPerBug int      `yaml:"archivesPerBug"`
	ScanTime       Duration `yaml:"scanTime"`
	WebhookBody    Size     `yaml:"webhookBody"`
	// DownloadIdle is how long a download may make next to no progress.
	DownloadIdle Duration `yaml:"downloadIdle"`
	// UpdateIdle is how long an update may make no progress before it is stalled.
	UpdateIdle Duration `yaml:"updateIdle"`
	// LateWrite is how long a write that got no answer may still reach the tracker.
	LateWrite Duration `yaml:"lateWrite"`
	// GroupLooks is how many of one group's bugs are brought up to date in a minute.
	GroupLooks int `yaml:"groupLooks"`
}

// DefaultLimits returns the limits that hold where the file sets none.
func DefaultLimits() Limits {
	return Limits{
		Download:       8 << 30,
		Unpacked:       64 << 30,
		Entries:        2_000_000,
		Depth:          3,
		Object:         2 << 20,
		Line:           1 << 20,
		ArchivesPerBug: 5,
		ScanTime:       Duration(13 * time.Minute),
		WebhookBody:    5 << 20,
		DownloadIdle:   Duration(time.Minute),
		UpdateIdle:     Duration(2 * time.Hour),
		LateWrite:      Duration(2 * time.Minute),
		GroupLooks:     50,
	}
}

// Secrets looks a secret up by the name that the file gives it, and returns ""
// for one that is not set. On one machine it is os.Getenv.
type Secrets func(name string) string
