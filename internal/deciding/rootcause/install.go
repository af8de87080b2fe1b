package rootcause

import "github.com/dejabug/dejabug/internal/values/cluster"

// withInstall returns the causes of a cluster whose install may have failed.
func withInstall(_ *cluster.Snapshot, traced []Cause) []Cause { return traced }

// GuidesInstall reports whether the cause places an error in an install, and says what to do there.
func (c Cause) GuidesInstall() bool { return c.Stage != "" && c.Error != "" }
