// Package signature loads descriptions of known failures, and judges a
// cluster's data or pasted text against them. A signature is data: this package
// knows where to look and how to weigh what it finds, but no failure.
//
// A gather is judged in one pass. The Catalogue says what is worth reading, an
// Evaluation takes objects and log lines in any order and keeps a bounded
// sample, and its Judge method gives the Verdict.
//
// docs/signature-format.md describes the format.
package signature

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/signatures"

	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

// A Catalogue is a set of signatures. It is safe for concurrent use.
type Catalogue struct {
	edition     finding.Edition
	byID        map[string]*entry
	all         []*entry // by id
	plan        jointPlan
	words       func() wordIndex
	sideEffects []effect
	lists       lists
	alerts      alerts
	warnings    []string
	// explained is the id of the signature whose misses an Evaluation notes.
	explained string
}

func newCatalogue() *Catalogue {
	return &Catalogue{byID: map[string]*entry{}, lists: lists{}, alerts: alerts{}}
}

// builtInFolder is where messages say that the built-in signatures are.
const builtInFolder = "signatures"

// sideEffectsFile, at the top of a folder, lists messages rather than a signature.
const sideEffectsFile = "side-effects.yaml"

// Load returns the built-in signatures and those in dirs, without the ids in
// disable. A signature replaces an earlier folder's that has its id. The error
// lists every mistake, each with its file and line.
func Load(dirs, disable []string) (*Catalogue, error) {
	c := newCatalogue()
	errs := []error{c.add(signatures.FS, builtInFolder, builtInIndex())}
	for _, dir := range dirs {
		errs = append(errs, c.add(os.DirFS(dir), dir, nil))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	errs = append(errs, c.joinCauses(), c.checkLinks())
	known := c.IDs()
	for _, id := range disable {
		if !slices.Contains(known, id) {
			errs = append(errs, fmt.Errorf("cannot disable %q: no signature has that id%s", id, suggest(id, known)))
		}
		delete(c.byID, id)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	c.alerts.assign(c.byID)
	c.join()
	return c, nil
}

// add reads a folder. What the index lacks must be parsed, so it uses every core.
func (c *Catalogue) add(fsys fs.FS, dir string, index map[string]abstract) error {
	names, misnamed, err := yamlFiles(fsys)
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == "." {
		err = e.Err
	}
	if err != nil {
		return fmt.Errorf("cannot read the signature folder %s: %w", dir, err)
	}
	for _, name := range misnamed {
		c.warnings = append(c.warnings, filepath.Join(dir, name)+" is not read: rename it so that it ends in .yaml, in lower case")
	}
	if len(names)+len(misnamed) == 0 {
		c.warnings = append(c.warnings, "the signature folder "+dir+" holds no .yaml file")
	}
	read := func(name string) (f file, err error) {
		f = file{File: yamlfile.File{Name: filepath.Join(dir, name)}, builtIn: index != nil}
		f.Data, err = fs.ReadFile(fsys, name)
		return f, err
	}
	if names, err = c.addTables(names, read); err != nil {
		return err
	}
	shared := maps.Clone(c.lists) // as they are before a later folder replaces any
	entries, errs := make([]*entry, len(names)), make([]error, len(names))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		g.Go(func() error {
			var f file
			if f, errs[i] = read(name); errs[i] == nil {
				entries[i], errs[i] = c.newEntry(f, shared, index)
			}
			return nil
		})
	}
	errs = append(errs, g.Wait())
	added := map[string]*entry{}
	for _, s := range slices.DeleteFunc(entries, func(s *entry) bool { return s == nil }) {
		if twin := added[s.ID]; twin != nil {
			errs = append(errs, s.file.Errorf("id", "%s has the same id", twin.file.Name))
		}
		added[s.ID], s.file.replaces = s, c.byID[s.ID]
	}
	maps.Copy(c.byID, added)
	return errors.Join(errs...)
}

// addTables reads the files that hold no signature, and returns the names of the others.
func (c *Catalogue) addTables(names []string, read func(string) (file, error)) (others []string, err error) {
	tables := map[string]func(file) error{sideEffectsFile: c.addSideEffects, listsFile: c.lists.add, alertsFile: c.alerts.add}
	var errs []error
	for _, name := range names {
		add := tables[name]
		if add == nil {
			others = append(others, name)
		} else if f, err := read(name); err != nil {
			errs = append(errs, err)
		} else {
			errs = append(errs, add(f))
		}
	}
	return others, errors.Join(errs...)
}

// nearlyYAML is what an editor on Windows makes of a name.
var nearlyYAML = regexp.MustCompile(`(?i)\.ya?ml(\.txt)?$`)

func yamlFiles(fsys fs.FS) (names, misnamed []string, err error) {
	err = fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(d.Name(), "."):
			// Editors, macOS and mounted ConfigMaps keep hidden copies.
			if d.IsDir() {
				return fs.SkipDir
			}
		case !d.IsDir() && (path.Ext(name) == ".yaml" || path.Ext(name) == ".yml"):
			names = append(names, name)
		case !d.IsDir() && nearlyYAML.MatchString(name):
			misnamed = append(misnamed, name)
		}
		return nil
	})
	return names, misnamed, err
}

func (c *Catalogue) addSideEffects(f file) error {
	var more []effect
	if err := f.Decode(&more); err != nil {
		return err
	}
	m := &mistakes{file: f}
	for i := range more {
		c.lists.expand(m, "", &more[i].Text)
	}
	c.sideEffects = append(c.sideEffects, more...)
	return errors.Join(m.errs...)
}

// join prepares the signatures to be sought together.
func (c *Catalogue) join() {
	for _, id := range c.IDs() {
		c.all = append(c.all, c.byID[id])
		c.plan.add(c.byID[id])
	}
	c.plan.Excerpts = append(c.plan.Excerpts, ending(recovery))
	c.words = sync.OnceValue(func() wordIndex { return newWordIndex(c.all) })
	c.stamp()
}

// Only returns a catalogue of those of the signatures that have one of these ids.
func (c *Catalogue) Only(ids ...string) *Catalogue {
	some := &Catalogue{byID: map[string]*entry{}, sideEffects: c.sideEffects}
	for _, id := range ids {
		if c.Has(id) {
			some.byID[id] = c.byID[id]
		}
	}
	some.join()
	return some
}

// Warnings says which files and folders gave no signature, though they seem meant to.
func (c *Catalogue) Warnings() []string { return c.warnings }

// Has reports whether a signature has this id.
func (c *Catalogue) Has(id string) bool { return c.byID[id] != nil }

// IDs returns the signatures' ids, sorted.
func (c *Catalogue) IDs() []string { return slices.Sorted(maps.Keys(c.byID)) }

// All returns the signatures, sorted by id.
func (c *Catalogue) All() []*Signature {
	all := make([]*Signature, len(c.all))
	for i, e := range c.all {
		all[i] = e.signature()
	}
	return all
}

// Lookup returns the signature with this id.
func (c *Catalogue) Lookup(id string) (*Signature, error) {
	if e := c.byID[id]; e != nil {
		return e.signature(), nil
	}
	return nil, fmt.Errorf("no signature has the id %q (see `dejabug signatures list`)%s", id, suggest(id, c.IDs()))
}

// File returns the name of the signature's file.
func (s *Signature) File() string { return s.file.Name }

// Source returns the content of the signature's file.
func (s *Signature) Source() string { return string(s.file.Data) }

// BuiltIn reports whether the signature ships with Dejabug.
func (s *Signature) BuiltIn() bool { return s.file.builtIn }

// Replaces returns the signature of an earlier folder that has the same id, or nil.
func (s *Signature) Replaces() *Signature {
	if s.file.replaces == nil {
		return nil
	}
	return s.file.replaces.signature()
}
