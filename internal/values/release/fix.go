package release

import "regexp"

// A Standing is where a cluster stands in relation to a fix.
type Standing int

// The standings.
const (
	Unclear Standing = iota
	Before           // the cluster lacks the fix
	After            // it should have the fix
)

// fixName finds the version in what trackers hold, such as "openshift-4.17.4" or "4.17.z".
var fixName = regexp.MustCompile(`(\d+\.\d+(?:\.\d+)?)(\.[zx])?`)

// Fix returns the one of a tracker's fix versions that bears most on a running version:
// that of its branch, or else the newest. With no running version it is the first.
func Fix(names []string, running string) (name string, standing Standing) {
	if len(names) == 0 {
		return "", Unclear
	}
	v, err := Parse(running)
	if err != nil {
		return names[0], Unclear
	}
	name = names[0]
	var newest Branch
	for _, candidate := range names {
		m := fixName.FindStringSubmatch(candidate)
		if m == nil {
			continue
		}
		fix, err := Parse(m[1])
		if err != nil || fix.Major != v.Major || fix.Branch != v.Branch && fix.Branch.Compare(newest) < 0 {
			continue // a component may have a numbering of its own
		}
		name, newest, standing = candidate, fix.Branch, After
		switch order, known := v.Compare(fix); {
		case !known || fix.Branch == v.Branch && m[2] != "":
			standing = Unclear
		case order < 0:
			standing = Before
		}
		if fix.Branch == v.Branch {
			break
		}
	}
	return name, standing
}
