package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/wildcard"
)

const (
	// digest is in the name of the folder that oc makes for each gather image.
	digest = "-sha256-"
	// hostedRoot is the folder of the hosted cluster in a HyperShift dump.
	hostedRoot = "hostedcluster-*"
)

var (
	// plugIns are the folders that repeat a must-gather's layout inside it. In an
	// image's folder, one of any name does.
	plugIns = []string{"istio", "ceph", "noobaa"}
	// ownImages are the names that the platform's image has outside a release.
	ownImages = []string{"ose-must-gather", "origin-must-gather", "openshift-must-gather"}
	// otherClusters are the folders that do so for another cluster.
	otherClusters = []string{hostedRoot, "external-infra-clusters"}
)

// outerRoot returns how many of the folders above a must-gather's layout are its root.
// The rest are a plug-in's.
func outerRoot(folders []string) int {
	for i, folder := range slices.Backward(folders) {
		if strings.Contains(folder, digest) {
			return i + 1
		}
		if slices.ContainsFunc(otherClusters, func(name string) bool { return wildcard.Match(name, folder) }) {
			break
		}
	}
	n := len(folders)
	if n > 1 && folders[n-2] == "namespaces" { // ODF inspects all namespaces into namespaces/all
		n -= 2
	}
	if n > 0 && slices.Contains(plugIns, folders[n-1]) {
		n--
	}
	return n
}

// Image returns a name for the gather image whose folder the root is, if it is one. One run
// of oc adm must-gather leaves such folders side by side. The platform's own image goes by
// many names, so all that are not plainly a product's count as the same.
func (p *Place) Image() (name string, ok bool) {
	image, _, ok := strings.Cut(path.Base(p.Root), digest)
	isOwn := func(name string) bool { return strings.Contains(image, name) }
	if !strings.Contains(image, "must-gather") || slices.ContainsFunc(ownImages, isOwn) {
		image = "platform"
	}
	return path.Join(path.Dir(p.Root), image), ok && Family(p.Kind) == finding.MustGather
}

// HoldsOperators reports whether the file is where the platform's own image puts its operators.
func (p *Place) HoldsOperators() bool {
	return strings.HasPrefix(p.File, "cluster-scoped-resources/config.openshift.io/clusteroperators")
}

// Family returns the kind whose files a gather of some kind has among its own, or else
// the kind itself. It is empty for loose files. The files of a family that have one
// root are one gather.
func Family(kind finding.Input) finding.Input {
	switch kind {
	case finding.Insights, finding.ManagementDump, finding.HostedDump:
		return finding.MustGather
	case finding.GatherExtra, finding.Objects, finding.Text:
		return ""
	}
	return kind
}

// specificity orders the kinds of a family by how much it takes to be one.
var specificity = []finding.Input{
	"", finding.Text, finding.Objects, finding.GatherExtra,
	finding.MustGather, finding.Insights, finding.ManagementDump, finding.HostedDump,
}

// Narrower returns the kind of a gather that has shown signs of two in one family.
func Narrower(a, b finding.Input) finding.Input {
	if a == "" || slices.Index(specificity, b) > slices.Index(specificity, a) {
		return b
	}
	return a
}

// KeepsObjectsLoose reports whether a layout's objects are the loose files in its root.
func KeepsObjectsLoose(kind finding.Input) bool { return kind == finding.GatherExtra }
