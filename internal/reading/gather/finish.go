package gather

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/archive"
	"github.com/dejabug/dejabug/internal/reading/gather/layout"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// finish settles what only the whole source can tell: which gathers there are,
// and which files belong to them.
func (p *pass) finish(outcome archive.Outcome, err error) (*Contents, error) {
	p.parsers.stop()
	p.feeder.stop()
	if err != nil {
		return nil, err
	}
	p.adoptResources()
	p.placeTexts()
	if p.tooMany {
		return nil, &finding.Failure{
			Cause:  finding.OverLimit,
			Detail: fmt.Sprintf("it has cluster data in more than %d separate folders, the limit", maxGathers),
		}
	}
	p.dropLoose()
	if len(p.gathers) == 0 {
		return nil, p.nothingRead(outcome)
	}
	gathers := slices.SortedFunc(maps.Values(p.gathers), func(a, b *Gather) int {
		return cmp.Or(strings.Compare(a.Root, b.Root), cmp.Compare(a.Kind, b.Kind))
	})
	for _, g := range gathers {
		p.end(g, outcome.Partial != "")
	}
	return &Contents{Gathers: gathers, Partial: outcome.Partial}, nil
}

// dropLoose forgets the folders of loose files that lie in a layout, or that gave
// no object. Of the latter, it keeps what could not be read.
func (p *pass) dropLoose() {
	for key, g := range p.gathers {
		switch {
		case g.laidOut:
		case p.isInLayout(key.root):
			delete(p.gathers, key)
		case !g.hasObjects && len(g.Texts) == 0:
			for _, s := range g.skips.first {
				p.strays.add(finding.Skip{File: path.Join(g.Root, s.File), Why: s.Why})
			}
			delete(p.gathers, key)
		}
	}
}

// adoptResources gives a log bundle that lacks the usual name its objects. They were
// read as loose files, so their gather takes the bundle's place.
func (p *pass) adoptResources() {
	for key, bundle := range p.gathers {
		if !layout.HasLooseResources(key.family, key.root) {
			continue
		}
		loose := gatherKey{root: path.Join(key.root, layout.Resources)}
		if g := p.gathers[loose]; g != nil && g.Kind.Provides().State {
			for _, s := range bundle.skips.all() {
				g.skips.add(s)
			}
			g.Root, g.Kind, g.folders, g.laidOut = key.root, key.family, bundle.folders, true
			p.gathers[key] = g
			delete(p.gathers, loose)
		}
	}
}

// placeTexts gives each text to the bundle or the loose objects that it lies
// with. The others have no time to tell them apart, and make one gather.
func (p *pass) placeTexts() {
	for _, t := range withoutPastContainers(p.bundledTexts.texts) {
		g := p.gather(layout.Locate(t.name))
		g.Texts = append(g.Texts, t.Text)
	}
	var rest []Text
	for _, t := range p.looseTexts.texts {
		if p.isInLayout(t.root) {
			continue
		}
		if g := p.objectsAround(t.root); g != nil {
			t.File = relative(t.name, g.Root)
			g.Texts = append(g.Texts, t.Text)
		} else {
			t.File = t.name
			rest = append(rest, t.Text)
		}
	}
	if rest == nil {
		return
	}
	if g := p.gather(layout.Place{}); g != nil {
		g.Kind, g.Texts = cmp.Or(g.Kind, finding.Text), append(g.Texts, rest...)
	}
}

func (p *pass) objectsAround(folder string) *Gather {
	for ; ; folder = parent(folder) {
		if g := p.gathers[gatherKey{root: folder}]; g != nil && g.Kind.Provides().State {
			return g
		}
		if folder == "" {
			return nil
		}
	}
}

func (p *pass) end(g *Gather, partial bool) {
	g.Time = p.timeOf(g.Root)
	for _, s := range p.strays.all() {
		if !p.isInLayout(s.File) {
			g.skip(relative(s.File, g.Root), s.Why)
		}
	}
	if dropped := p.textsOf(g.Kind).dropped; dropped != "" && !g.Kind.Provides().Logs {
		g.skip(relative(dropped, g.Root), fmt.Sprintf("it and the text files after it are over %d MiB in all, the limit", maxTexts>>20))
	}
	g.Skipped = g.skips.all()
	if !g.Kind.Provides().WholeCluster {
		clear(g.coverage.Listed) // a person's List may have been filtered
	}
	if partial {
		for _, extents := range [][]Extent{g.coverage.Objects, g.coverage.Logs, g.coverage.Files} {
			for i, e := range extents {
				if e == Whole {
					extents[i] = Part
				}
			}
		}
	}
	for plan, v := range g.visitors {
		v.End(p.index.coverageOf(g.coverage, plan))
	}
}

// timeOf falls back on the timestamp that oc writes beside the image's folder.
func (p *pass) timeOf(root string) time.Time {
	return cmp.Or(p.times[root], p.times[parent(root)])
}

func (p *pass) nothingRead(outcome archive.Outcome) *finding.Failure {
	switch {
	case outcome.Refusal != nil:
		return outcome.Refusal
	case outcome.Partial != "":
		return &finding.Failure{Cause: finding.Unreadable, Detail: outcome.Partial + ", and no cluster data could be read"}
	case outcome.Single && p.unusable != nil:
		return p.unusable
	case len(p.strays.first) > 0:
		s := p.strays.first[0]
		return &finding.Failure{Cause: finding.Unreadable, Detail: s.File + ": " + s.Why}
	}
	return &finding.Failure{Cause: finding.NotArchive, Detail: "it holds no cluster objects, logs or text"}
}

func parent(folder string) string {
	dir, _ := path.Split(folder)
	return strings.TrimSuffix(dir, "/")
}

func relative(name, root string) string { return strings.TrimPrefix(name, root+"/") }

// within reports whether a folder is root, or is below it.
func within(folder, root string) bool {
	rest, ok := strings.CutPrefix(folder, root)
	return ok && (root == "" || rest == "" || rest[0] == '/')
}
