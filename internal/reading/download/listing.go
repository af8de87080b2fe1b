package download

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// maxFolders bounds the search below a directory listing.
const maxFolders = 10

// An entry is a file in a folder. Its size is 0 where the listing gives none.
type entry struct {
	url  *url.URL
	size int64
}

// listing opens the archive that a page lists, in its own folder or one below.
func (v *visit) listing(ctx context.Context, top *page) (*File, error) {
	if !strings.HasSuffix(top.url.Path, "/") {
		return nil, top.failure()
	}
	files, folders := top.children()
	for i := 0; pick(files) == nil && i < min(len(folders), maxFolders); i++ {
		if path.Base(folders[i].Path) == "cluster-scoped-resources" {
			return nil, fail(finding.NotArchive, "it is an unpacked must-gather, not an archive of one")
		}
		file, p, err := v.fetch(ctx, folders[i])
		switch {
		case file != nil:
			_ = file.Close()
		case p != nil && strings.HasPrefix(p.url.String(), folders[i].String()):
			more, deeper := p.children()
			files, folders = append(files, more...), append(folders, deeper...)
		case ctx.Err() != nil, hasCause(err, finding.Temporary):
			return nil, err
		}
	}
	if parts := pick(files); parts != nil {
		return v.join(ctx, parts, v.file)
	}
	return nil, top.failure()
}

// children returns what p links to below itself. That leaves out its parent, the
// links that sort it, and other sites.
func (p *page) children() (files []entry, folders []*url.URL) {
	for _, u := range p.links() {
		if u.Host != p.url.Host || u.RawQuery != "" || u.Path == p.url.Path || !strings.HasPrefix(u.Path, p.url.Path) {
			continue
		}
		if !strings.HasSuffix(u.Path, "/") {
			files = append(files, entry{url: u})
		} else if len(folders) == 0 || folders[len(folders)-1].Path != u.Path { // an icon and a name
			folders = append(folders, u)
		}
	}
	return files, folders
}

// pick returns the likeliest must-gather among entries, as one URL or as its parts.
// An archive with some other name will do only if there is no choice.
func pick(entries []entry) []*url.URL {
	archives := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !link.IsArchive(path.Base(e.url.Path)) })
	if len(archives) == 0 {
		return nil
	}
	// Of two gathers the larger is the more complete, and the later name the newer.
	best := slices.MaxFunc(archives, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.size, b.size), cmp.Compare(a.whole(), b.whole()))
	})
	var names []string
	for _, e := range archives {
		names = append(names, e.url.String())
	}
	var parts []*url.URL
	for _, e := range archives {
		switch {
		case e.url.Path == best.url.Path && !e.isPart(names):
			parts = []*url.URL{e.url}
		case e.whole() == best.whole() && e.isPart(names) && best.isPart(names):
			parts = append(parts, e.url)
		case best.rank() == unknown && e.whole() != best.whole():
			return nil
		}
	}
	return parts
}

// The ranks of archives, by how much their names promise.
const (
	unknown = iota
	lesser  // a log bundle, a sosreport, or one namespace
	dump    // HyperShift's
	mustGather
)

func (e entry) rank() int {
	switch name := strings.ToLower(path.Base(e.url.Path)); {
	case link.IsDump(name), strings.Contains(e.url.Path, "/dump-management-cluster/artifacts/artifacts."):
		return dump
	case !link.IsGather(name):
		return unknown
	case !strings.Contains(name, "gather"):
		return lesser
	}
	return mustGather
}

func (e entry) isPart(among []string) bool {
	_, _, ok := link.PartAmong(e.url.String(), among)
	return ok
}

// whole is the same for all parts of one archive.
func (e entry) whole() string {
	whole, _, _ := link.Part(e.url.String())
	return cmp.Or(whole, e.url.String())
}
