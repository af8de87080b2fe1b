package gather

import (
	"path"
	"slices"

	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// A gatherKey is what the files of one gather have in common.
type gatherKey struct {
	root string
	// family keeps loose files apart from a layout with the same root.
	family finding.Input
}

// keyOf joins the folders of gather images that lie side by side. A second folder of
// one image is from another day, and stays apart.
func (p *pass) keyOf(at layout.Place) gatherKey {
	key := gatherKey{at.Root, layout.Family(at.Kind)}
	if image, ok := at.Image(); ok {
		if p.images[image] == "" && len(p.images) < maxGathers {
			p.images[image] = at.Root
		}
		if p.images[image] == at.Root {
			key.root = path.Join(parent(at.Root), "*")
		}
	}
	return key
}

// gather returns the gather that a file belongs to, or nil if there are too many.
func (p *pass) gather(at layout.Place) *Gather {
	key := p.keyOf(at)
	g := p.gathers[key]
	if g == nil {
		if len(p.gathers) == maxGathers {
			p.tooMany = true
			return nil
		}
		g = &Gather{Root: at.Root, Kind: at.Kind, coverage: p.index.newCoverage()}
		g.visitors = p.visit(g)
		p.gathers[key] = g
	}
	g.include(at)
	return g
}

// include lets a file tell more of its gather. Of several images' folders, the root
// is the one with the operators.
func (g *Gather) include(at layout.Place) {
	g.Kind = layout.Narrower(g.Kind, at.Kind)
	g.laidOut = g.laidOut || at.Kind != "" && !at.Common
	if !slices.Contains(g.folders, at.Root) {
		g.folders = append(g.folders, at.Root)
	}
	if at.HoldsOperators() {
		g.Root, g.anchored = at.Root, true
	} else if !g.anchored {
		g.Root = min(g.Root, at.Root)
	}
}

// isInLayout reports whether a folder lies in a must-gather, or another gather that has a layout.
func (p *pass) isInLayout(folder string) bool {
	holds := func(root string) bool { return within(folder, root) }
	for _, g := range p.gathers {
		if g.laidOut && slices.ContainsFunc(g.folders, holds) {
			return true
		}
	}
	return false
}

// isNeedless reports whether a folder's loose files are parts of a layout that nothing needs.
func (p *pass) isNeedless(folder string) bool {
	own := p.gathers[gatherKey{root: folder}]
	return p.isInLayout(folder) && (own == nil || !layout.KeepsObjectsLoose(own.Kind))
}
