package layout

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// emptyList is more than the size of what oc prints when the cluster does not answer.
const emptyList = 200

var (
	// worthFetching are the kinds that are read from a remote folder, the best last.
	worthFetching = []finding.Input{finding.LogBundle, finding.MustGather, finding.GatherExtra}
	// notWorthFetching are the largest of gather-extra's Lists, which tell nothing of a failure.
	notWorthFetching = []string{"configmaps", "machineconfigs", "openapi", "rolebindings", "roles", "secrets"}
)

// Unpacked finds the gather that tells most among the files of a remote folder, given
// with their sizes. It returns its kind and the files of it that are read, if there is one.
func Unpacked(sizes map[string]int64) (finding.Input, []string) {
	names := slices.Sorted(maps.Keys(sizes))
	var best Place
	for _, name := range names {
		at := Locate(name)
		at.Kind = at.signOf(sizes[name])
		if slices.Index(worthFetching, at.Kind) > slices.Index(worthFetching, best.Kind) {
			best = at
		}
	}
	if best.Kind == "" {
		return "", nil
	}
	return best.Kind, slices.DeleteFunc(names, func(name string) bool { return !best.reads(Locate(name)) })
}

// signOf returns the kind of gather that a file shows to have something in it. A job
// also inspects single namespaces, and runs gather-extra on clusters that never came up.
func (p *Place) signOf(size int64) finding.Input {
	switch {
	case strings.HasSuffix(p.Root, "gather-extra/artifacts") && p.File == "clusteroperators.json" && size > emptyList:
		return finding.GatherExtra
	case p.Kind == finding.MustGather && !p.HoldsOperators(), p.Role == Marker, size == 0:
		return ""
	}
	return p.Kind
}

// reads reports whether a file is read as a part of the gather that p is in.
func (p *Place) reads(file Place) bool {
	switch file.Role {
	case Timestamp:
		return file.Root == p.Root || file.Root == path.Dir(p.Root)
	case Loose:
		resource, isList := strings.CutSuffix(strings.TrimSuffix(file.File, ".gz"), ".json")
		return file.Root == p.Root && KeepsObjectsLoose(p.Kind) && isList && !slices.Contains(notWorthFetching, resource)
	case Marker:
		return false
	default:
		return file.Root == p.Root && file.Kind == p.Kind && (file.Role != OnRequest || strings.HasSuffix(file.File, ".json"))
	}
}
