// Package release orders OpenShift versions. They look like semantic versions,
// but a nightly, CI or OKD build is named after its branch's ".0" whichever
// patches it holds, so some pairs have no order at all.
package release

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Branch is a minor release, such as 4.14.
type Branch struct{ Major, Minor int }

// Compare orders branches.
func (b Branch) Compare(c Branch) int {
	return cmp.Or(cmp.Compare(b.Major, c.Major), cmp.Compare(b.Minor, c.Minor))
}

func (b Branch) String() string { return fmt.Sprintf("%d.%d", b.Major, b.Minor) }

// A Version is a release, a candidate for one, or a build from a branch.
type Version struct {
	Branch
	patch int
	stage int    // an index in stages, or stable
	round int    // the 3 of rc.3
	built bool   // not on the numbered line of releases
	date  string // of such a build, where its name has one
}

var stages = map[string]int{"ec": 1, "fc": 2, "rc": 3}

const stable = 4

var (
	syntax    = regexp.MustCompile(`^v?(\d{1,3})\.(\d{1,3})(?:\.(\d{1,4}))?(?:-((?:0\.)?[a-z][\w.-]*?))??(?:[-+](?:x86_64|amd64|aarch64|arm64|ppc64le|s390x|multi))?$`)
	candidate = regexp.MustCompile(`^(ec|fc|rc)\.(\d{1,3})$`)
	buildDate = regexp.MustCompile(`\d{4}-\d\d-\d\d-\d{6}`)
)

// Parse reads a version. A bare branch stands for its first release.
func Parse(s string) (Version, error) {
	m := syntax.FindStringSubmatch(strings.TrimSpace(s))
	if m == nil {
		return Version{}, fmt.Errorf("%q is not a version such as 4.14.2", s)
	}
	v := Version{Branch: Branch{number(m[1]), number(m[2])}, patch: number(m[3]), stage: stable}
	if c := candidate.FindStringSubmatch(m[4]); c != nil {
		v.stage, v.round = stages[c[1]], number(c[2])
	} else if m[4] != "" {
		v.built, v.date = true, buildDate.FindString(m[4])
	}
	return v, nil
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // the patterns admit only a few digits, or none
	return n
}

// Stable reports whether v is a generally available release.
func (v Version) Stable() bool { return v.stage == stable && !v.built }

// Compare orders v and w, and reports whether their names tell the order.
func (v Version) Compare(w Version) (order int, known bool) {
	switch {
	case v.Branch != w.Branch:
		return v.Branch.Compare(w.Branch), true
	case v.built || w.built:
		return cmp.Compare(v.date, w.date), v.date != "" && w.date != ""
	}
	return cmp.Or(cmp.Compare(v.patch, w.patch), cmp.Compare(v.stage, w.stage), cmp.Compare(v.round, w.round)), true
}

// A Range is a span of versions, with both ends included.
type Range struct{ from, to bound }

// A bound is a version or, when it was written without a patch, a whole branch.
type bound struct {
	Version
	whole bool
}

// ParseRange reads "4.14", "4.14.2" or "4.14.2 to 4.15".
func ParseRange(s string) (Range, error) {
	first, last, found := strings.Cut(s, " to ")
	if !found {
		last = first
	}
	from, errFrom := Parse(first)
	to, errTo := Parse(last)
	if errFrom != nil || errTo != nil || from.Branch.Compare(to.Branch) > 0 {
		return Range{}, fmt.Errorf(`%q is not a range such as "4.14" or "4.14.2 to 4.14.9"`, s)
	}
	// The candidates for a branch's first release belong with that release.
	opens := from.Stable() && from.patch == 0 && (found || strings.Count(first, ".") == 1)
	return Range{bound{from, opens}, bound{to, strings.Count(last, ".") == 1}}, nil
}

// Contains reports whether v is in r, and whether its name tells.
func (r Range) Contains(v Version) (in, known bool) {
	low, lowKnown := r.from.compare(v)
	high, highKnown := r.to.compare(v)
	if lowKnown && low < 0 || highKnown && high > 0 {
		return false, true
	}
	return lowKnown && highKnown, lowKnown && highKnown
}

func (b bound) compare(v Version) (int, bool) {
	if b.whole {
		return v.Branch.Compare(b.Branch), true
	}
	return v.Compare(b.Version)
}
