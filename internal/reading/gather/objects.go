package gather

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/reading/gather/layout"
)

// An objectFile is the reading of one file of objects.
type objectFile struct {
	*pass
	gather *Gather
	at     layout.Place
	// seen counts the objects and Lists in it, wanted or not, and failed the
	// pieces that could not be read.
	seen, failed int
}

func (f *objectFile) read(r *bufio.Reader) error {
	if f.oracle != nil {
		return f.oracle.read(f, r)
	}
	return f.splitter.split(r, f.piece)
}

func (f *objectFile) piece(p *piece) {
	var s screening
	if h, ok := p.sniff(); ok && !isList(h.kind) {
		f.count()
		s = f.screen(h)
		cover(f.gather.coverage.Objects, s.queries, extentAt(f.at))
		if !p.over && len(s.queries) > 0 {
			s.queries = f.prefilter.keep(f.index, p, s.queries)
		}
		if len(s.queries) == 0 {
			return
		}
	}
	switch o := &f.outline; {
	case p.over:
		f.fail(p, s.header, flaw{fmt.Errorf("it is larger than %s, the limit for one object", f.limits.Object)})
	case p.isTooDense():
		f.fail(p, s.header, errValues)
	case o.read(p) && (f.index.onlySkim(s.queries) || o.agreesWithParser(p)):
		f.outlined(p, s, o)
	default:
		f.parsers.start(p, func(p *piece, docs []*yaml.Node, err error) { f.parsed(p, s, docs, err) })
	}
}

// outlined handles a piece that needs no parser.
func (f *objectFile) outlined(p *piece, s screening, o *outline) {
	f.parsers.wait() // so that a file's objects are shown in order
	if s.queries == nil {
		f.parsed(p, s, []*yaml.Node{o.field(0).value}, nil)
	} else {
		f.show(&Object{source: p.source, outline: o}, s)
	}
}

func (f *objectFile) count() { f.seen, f.gather.hasObjects = f.seen+1, true }

// A screening is what was learnt of an object before it was parsed, if anything.
type screening struct {
	header
	queries []int
}

// screen finds the queries for an object. They are shared.
func (p *pass) screen(h header) screening {
	h.kind = p.index.meantKind(h.kind)
	return screening{h, p.objectQueries(h)}
}

// objectQueries returns the queries that select an object. The result is shared.
func (p *pass) objectQueries(h header) []int {
	if h != p.lastHeader { // the items of a List are much alike
		p.lastHeader = h
		p.lastQueries = slices.DeleteFunc(slices.Clone(p.index.byKind[h.kind]), func(q int) bool {
			return !p.index.Objects[q].selects(h)
		})
	}
	return p.lastQueries
}

func (f *objectFile) parsed(p *piece, s screening, docs []*yaml.Node, err error) {
	for _, doc := range docs {
		if s.queries == nil {
			err = cmp.Or(err, f.node(p, doc, nil))
			continue
		}
		if doc.Kind == yaml.SequenceNode && len(doc.Content) == 1 {
			doc = doc.Content[0] // with its dash, it is a sequence of one
		}
		err = cmp.Or(err, f.object(p, doc, s))
	}
	if err != nil {
		f.fail(p, s.header, err)
	}
}

// node handles an object, a List or a sequence of objects. list is the List that
// holds it, if that is known.
func (f *objectFile) node(p *piece, n, list *yaml.Node) error {
	if n.Kind == yaml.SequenceNode {
		return f.items(p, n, list)
	}
	h := newHeader(text(n, "apiVersion"), text(n, "kind"), text(n, "metadata", "namespace"))
	items, hasItems := field{value: n}.child("items")
	switch {
	case isList(h.kind) || hasItems && h.kind == "":
		f.count()
		h.kind, h.namespace = strings.TrimSuffix(h.kind, "List"), f.at.Namespace()
		f.coverList(h, n)
		if hasItems {
			return f.items(p, items.value, n)
		}
		return nil
	case h.kind == "" && f.at.ObjectKind != "" && text(n, "metadata", "name") != "":
		h = newHeader(f.at.APIVersion, f.at.ObjectKind, h.namespace)
	case h.kind == "":
		// The API server names the kind only on the List.
		if list == nil {
			list = p.listStart()
		}
		if h = newHeader(text(list, "apiVersion"), strings.TrimSuffix(text(list, "kind"), "List"), h.namespace); h.kind == "" {
			return lostKind(p, n)
		}
	}
	f.count()
	s := f.screen(h)
	s.queries = slices.Clone(s.queries)
	return f.object(p, n, s)
}

// coverList notes a List.
func (f *objectFile) coverList(h header, list *yaml.Node) {
	queries, coverage := f.objectQueries(h), f.gather.coverage
	cover(coverage.Objects, queries, Whole)
	if text(list, "metadata", "continue") != "" {
		return
	}
	for _, q := range queries {
		if listed := coverage.Listed[q]; len(listed) < maxListed && f.index.Objects[q].Skim {
			coverage.Listed[q] = append(listed, strings.Clone(h.namespace))
		}
	}
}

// maxListed is the number of namespaces in the largest cluster that OpenShift supports.
const maxListed = 10_000

// lostKind tells an object that lacks its kind from a file that never has one,
// such as install-config.yaml.
func lostKind(p *piece, n *yaml.Node) error {
	if version := text(n, "apiVersion"); strings.Contains(version, "/") || version != "" && p.item {
		return errNoKind
	}
	return nil
}

func (f *objectFile) items(p *piece, items, list *yaml.Node) error {
	var errs []error
	for _, item := range items.Content {
		errs = append(errs, f.node(p, item, list))
	}
	return cmp.Or(errs...)
}

// longestListStart bounds what is parsed again for every item that has no kind.
const longestListStart = 4 << 10

// listStart parses what came before the items of the List that holds a piece.
func (p *piece) listStart() *yaml.Node {
	if len(p.list) > longestListStart {
		return &yaml.Node{}
	}
	start := piece{json: p.json}
	if start.text = p.list; p.json {
		start.text = append(start.text, "]}"...)
	}
	if docs, _ := start.parse(); len(docs) > 0 {
		return docs[0]
	}
	return &yaml.Node{}
}

func (f *objectFile) object(p *piece, n *yaml.Node, s screening) error {
	if len(s.queries) == 0 || n.Kind != yaml.MappingNode {
		return nil
	}
	c := converter{budget: min(4*len(p.text), 2*maxValues)}
	fields := c.value(n, 0)
	if c.err != nil {
		return c.err
	}
	cover(f.gather.coverage.Objects, s.queries, extentAt(f.at))
	f.show(&Object{Line: p.offset + n.Line, fields: fields, node: n, source: p.source}, s)
	return nil
}

// show names an object, and gives it to the visitors that want it.
func (f *objectFile) show(o *Object, s screening) {
	root := o.Root()
	o.Group, o.Kind, o.Namespace, o.Name = s.group, s.kind, s.namespace, root.Get("metadata", "name").Text()
	o.File, o.Line = f.at.File, root.Line()
	for plan, own := range byPlan(s.queries, f.index.objectEnds) {
		f.gather.visitors[plan].Object(o, own)
	}
}

// fail reports a piece that could not be read, if it may have been wanted.
func (f *objectFile) fail(p *piece, h header, err error) {
	f.failed++
	queries := f.objectQueries(h)
	if h.kind == "" || isList(h.kind) {
		queries = f.queriesByName(f.at)
	}
	if len(queries) == 0 && f.at.Role != layout.Loose {
		return
	}
	cover(f.gather.coverage.Objects, queries, Part)
	why := err.Error()
	if _, ok := errors.AsType[flaw](err); !ok {
		if f.at.Role == layout.Loose && (bytes.Contains(p.text, []byte("$ oc ")) || bytes.Contains(p.text, []byte("]# oc "))) {
			return // it is a terminal's session, which is read as text
		}
		why = "it is not valid YAML or JSON" // the parser's own words may quote a secret
	}
	f.gather.skip(f.at.File, fmt.Sprintf("the object at line %d: %s", p.offset+1, why))
}

// queriesByName returns the queries that a file seems to be for, by its name.
func (p *pass) queriesByName(at layout.Place) []int {
	var queries []int
	for kind, all := range p.index.byKind {
		if at.IsNamedFor(kind) {
			for _, q := range all {
				if matches(p.index.Objects[q].Namespace, at.Namespace()) {
					queries = append(queries, q)
				}
			}
		}
	}
	return queries
}

func isList(kind string) bool { return strings.HasSuffix(kind, "List") }
