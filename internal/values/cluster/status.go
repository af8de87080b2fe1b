package cluster

import "time"

// A Status is what a source says about the cluster as a whole.
type Status struct {
	// Version is the one that the cluster runs, or is moving to.
	Version string `json:"version"`
	// UpdatingFrom is set only while an update is under way.
	UpdatingFrom string `json:"updatingFrom"`
	// UpdatedFrom is set when an update finished shortly before the gather.
	UpdatedFrom string `json:"updatedFrom,omitempty"`
	// Installing is set when the install never finished.
	Installing bool `json:"installing,omitempty"`
	Stalled    bool `json:"stalled"`
	// StuckOn names the operators or pools that a stalled update is waiting for.
	StuckOn []string `json:"stuckOn,omitempty"`
	// Rebooting names the nodes that a rollout is draining, or has just taken down or brought back.
	Rebooting  []string  `json:"rebooting,omitempty"`
	Platform   string    `json:"platform"`
	GatheredAt time.Time `json:"gatheredAt,omitzero"`
}

// RebootTime is how long a planned reboot may keep a node away.
const RebootTime = 10 * time.Minute

// CameWithReboot reports whether trouble that began at a time is so new that a
// planned reboot would account for it.
func (c Status) CameWithReboot(began time.Time) bool {
	return len(c.Rebooting) > 0 && c.GatheredAt.Sub(began) < RebootTime
}
