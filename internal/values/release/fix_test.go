package release

import (
	"strings"
	"testing"
)

func TestFixPlacesAClusterAgainstTheTrackersVersions(t *testing.T) {
	for _, c := range []struct {
		fixes, running, name string
		standing             Standing
	}{
		{"4.17.4", "4.17.3", "4.17.4", Before},
		{"4.17.4", "4.17.4", "4.17.4", After},
		{"4.18.0 4.17.4 4.16.9", "4.17.10", "4.17.4", After},
		{"4.16.9 4.18.0", "4.17.10", "4.18.0", Before},
		{"openshift-4.16", "4.17.1", "openshift-4.16", After},
		{"4.17.z", "4.17.3", "4.17.z", Unclear},
		{"4.17.4", "4.17.0-0.okd-scos.0", "4.17.4", Unclear},
		{"v1.2.0", "4.17.3", "v1.2.0", Unclear},
		{"Sprint-12", "4.17.3", "Sprint-12", Unclear},
		{"4.17.4", "", "4.17.4", Unclear},
		{"", "4.17.3", "", Unclear},
	} {
		if name, standing := Fix(strings.Fields(c.fixes), c.running); name != c.name || standing != c.standing {
			t.Errorf("fixed in %q, running %q: got %q and %d, want %q and %d", c.fixes, c.running, name, standing, c.name, c.standing)
		}
	}
}
