package signature

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/release"
)

// A fix is a Bug, parsed. The zero branch is an unknown one.
type fix struct {
	Bug
	branch release.Branch
	fixed  *release.Version
}

func (b Bug) parse() (fix, error) {
	f := fix{Bug: b}
	if b.Branch == "" && b.Fixed == "" {
		return f, nil
	}
	v, err := release.Parse(cmp.Or(b.Fixed, b.Branch))
	if err != nil {
		return f, err
	}
	if f.branch = v.Branch; b.Branch != "" && b.Branch != f.branch.String() {
		return f, fmt.Errorf("branch %q should be %q", b.Branch, f.branch)
	}
	if b.Fixed != "" {
		f.fixed = &v
	}
	return f, nil
}

// placeBugs fills in the finding's bugs as they stand for this cluster.
func (s *Signature) placeBugs(f *finding.Finding, cluster cluster.Status) {
	var fixes []fix
	for _, b := range s.Bugs {
		parsed, _ := b.parse() // checked on loading
		fixes = append(fixes, parsed)
	}
	if v, err := release.Parse(cluster.Version); err == nil {
		if own := onBranch(fixes, v.Branch); own != nil {
			f.Bugs, f.FixedIn = append(f.Bugs, own.URL), own.Fixed
		}
	}
	for _, b := range s.Bugs {
		if !slices.Contains(f.Bugs, b.URL) {
			f.Bugs = append(f.Bugs, b.URL)
		}
	}
	// During an update, the old version's code is still running somewhere.
	f.Regression = hasFix(fixes, cluster.Version) && (cluster.UpdatingFrom == "" || hasFix(fixes, cluster.UpdatingFrom))
}

func onBranch(fixes []fix, branch release.Branch) *fix {
	if i := slices.IndexFunc(fixes, func(f fix) bool { return f.branch == branch }); i >= 0 {
		return &fixes[i]
	}
	return nil
}

// hasFix reports whether a version is known to hold the fix.
func hasFix(fixes []fix, version string) bool {
	v, err := release.Parse(version)
	if err != nil {
		return false
	}
	if own := onBranch(fixes, v.Branch); own != nil {
		if own.fixed == nil {
			return false
		}
		order, known := v.Compare(*own.fixed)
		return known && order >= 0
	}
	// Fixes reach the newest branch first, so every later one has them. Only the
	// next branch's early builds may be older than the fix.
	known := false
	for _, f := range fixes {
		next := release.Branch{Major: f.branch.Major, Minor: f.branch.Minor + 1}
		if v.Branch.Compare(f.branch) < 0 || v.Branch == next && !v.Stable() {
			return false
		}
		known = known || f.fixed != nil
	}
	return known
}
