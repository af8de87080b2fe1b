package signature

import (
	"cmp"
	"errors"
	"go/token"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// ValidID reports whether id may name a signature.
func ValidID(id string) bool { return idSyntax.MatchString(id) }

var idSyntax = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

// maxCount bounds the sample that a check must keep.
const maxCount = 1000

// mistakes collects what is wrong with one file.
type mistakes struct {
	file file
	errs []error
}

func (m *mistakes) addIf(wrong bool, path, format string, args ...any) {
	if wrong {
		m.errs = append(m.errs, m.file.Errorf(path, format, args...))
	}
}

func parse(f file, shared lists) (*Signature, error) {
	s := &Signature{file: f}
	if err := f.Decode(s); err != nil {
		return nil, err
	}
	m := &mistakes{file: f}
	if s.useLists(shared, m); m.errs != nil {
		return nil, errors.Join(m.errs...)
	}
	m.addIf(!ValidID(s.ID), "id", "id %q must be lower-case words joined by hyphens", s.ID)
	m.addIf(len(s.Checks) == 0, "checks", "a signature needs a check")
	for _, c := range s.Checks {
		c.prepare(s, m)
	}
	for _, rule := range s.Pasted {
		m.addIf(len(rule.Text) == 0, "pasted", "a rule for pasted text needs text")
	}
	s.checkBugs(m)
	if m.errs == nil {
		s.prepareLogic(m)
		s.pairChecks(m)
		s.checkTemplates(m)
	}
	if m.errs != nil {
		return nil, errors.Join(m.errs...)
	}
	s.plan = planFor(s)
	return s, nil
}

func (c *check) prepare(s *Signature, m *mistakes) {
	c.owner = s
	at := "checks." + c.name
	m.addIf(!token.IsIdentifier(c.name) || c.name == "true" || c.name == "false", at, "%q cannot name a check; use one plain word, such as degraded", c.name)
	places := slices.DeleteFunc([]bool{
		c.Condition != nil, c.Object != nil, c.Container != nil, c.Event != nil, c.Log != nil,
		c.Journal != nil, c.Alert != nil, c.Etcd != nil, c.Cluster != nil,
	}, func(set bool) bool { return !set })
	if len(places) != 1 {
		m.addIf(true, at, "check %s needs exactly one of condition, object, container, event, log, journal, alert, etcd and cluster", c.name)
		return
	}
	var err error
	c.target, err = c.aim()
	m.addIf(err != nil, at, "%v", err)

	counted := c.Count != 0 || c.Within.Duration != 0
	structured := c.Where != "" || c.Component != "" || c.Capture != nil || c.Mentions != nil || c.Same != "" || c.For.Duration != 0
	m.addIf(c.readsLogs() && len(c.Text) == 0, at, "a check of a log needs text")
	m.addIf(c.readsLogs() && structured, at, "where, capture, component, mentions, same and for do not apply to a log")
	m.addIf(c.Cluster != nil && (structured || counted || c.Text != nil), at, "a check of the cluster takes no text, test, count or duration")
	m.addIf(!c.readsLogs() && c.Then != nil, at+".then", "then applies only to a log; use with")
	m.addIf(c.Count < 0 || c.Count > maxCount, at+".count", "count must be from 1 to %d", maxCount)
	m.addIf(c.Same != "" && !slices.Contains(c.captureNames(), c.Same), at+".same", "check %s captures no %q", c.name, c.Same)

	c.Count = max(c.Count, 1)
	if c.target != nil {
		c.keywords = c.findKeywords()
		m.addIf(c.numerous() && len(c.Text)+len(c.keywords) == 0, at,
			"pods and events are too many to test one by one; give check %s text, a reason or mentions", c.name)
	}
	if c.Alert != nil && c.keywords == nil {
		c.keywords = c.alertNames()
	}
	c.Supporting = c.Supporting || c.Cluster != nil
	if c.historical() {
		c.Within.Duration = cmp.Or(c.Within.Duration, defaultWindow)
	}
	if c.Where != "" {
		c.where = newProgram(s.file, at+".where", c.Where)
	}
	c.captures = map[string]*program{}
	for name, source := range c.Capture {
		c.captures[name] = newProgram(s.file, at+".capture."+name, source)
	}
	if c.Component != "" {
		c.captures[componentCapture] = newProgram(s.file, at+".component", c.Component)
	}
}

func (s *Signature) prepareLogic(m *mistakes) {
	var err error
	s.advisory, err = parseExpression(cmp.Or(s.Advisory, "false"), s.Checks)
	m.addIf(err != nil, "advisory", "advisory: %v", err)
	if s.match, err = parseExpression(cmp.Or(s.Match, "all"), s.Checks); err != nil {
		m.addIf(true, "match", "match: %v", err)
		return
	}
	stale := s.match.eval(func(c *check, ever bool) outcome { return outcome{truthOf(ever), []*check{c}} })
	m.addIf(stale.truth == yes && stale.telling(), "match", "match holds on old lines alone; join each .ever to a current symptom with &&")
	m.addIf(!slices.ContainsFunc(s.Checks, func(c *check) bool { return !c.Supporting }), "checks", "every check is supporting, so nothing can match")
}

func (s *Signature) checkBugs(m *mistakes) {
	m.addIf(s.Kind == finding.Bug && len(s.Bugs) == 0, "kind", "a signature of kind bug needs bugs")
	m.addIf(s.Kind != finding.Bug && len(s.Bugs) > 0, "bugs", "only kind bug has bugs; list related reports under sources")
	for _, b := range s.Bugs {
		u, err := url.Parse(b.URL)
		m.addIf(err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http", "bugs", "%q is not a web address", b.URL)
		_, err = b.parse()
		m.addIf(err != nil, "bugs", "%v", err)
	}
}

// checkLinks finds references to signatures that do not exist, and circles.
func (c *Catalogue) checkLinks() error {
	var errs []error
	ids := c.IDs()
	for _, id := range ids {
		s := c.byID[id]
		m := &mistakes{file: s.file}
		for field, targets := range s.links {
			for _, target := range targets {
				if !c.Has(target) {
					m.addIf(true, field+"."+target, "%s names %q, but no signature has that id%s", field, target, suggest(target, ids))
				} else if c.leads(target, id, map[string]bool{}) {
					m.addIf(true, field+"."+target, "%s names %q, which in turn explains or outranks %s", field, target, id)
				}
			}
		}
		errs = append(errs, m.errs...)
	}
	return errors.Join(errs...)
}

// links yields the ids that must rank after s, by the field that names them.
func (s *abstract) links(yield func(field string, ids []string) bool) {
	var symptoms []string
	for _, symptom := range s.Explains {
		symptoms = append(symptoms, symptom.ID)
	}
	_ = yield("explains", symptoms) && yield("outranks", s.Outranks)
}

func (c *Catalogue) leads(from, to string, visited map[string]bool) bool {
	if from == to {
		return true
	}
	if visited[from] || !c.Has(from) {
		return false
	}
	visited[from] = true
	for _, targets := range c.byID[from].links {
		if slices.ContainsFunc(targets, func(next string) bool { return c.leads(next, to, visited) }) {
			return true
		}
	}
	return false
}

// Vet reports what loading leaves for later: it compiles the signature's CEL,
// and checks that its file is named after it and is no longer a draft.
func (s *Signature) Vet() error {
	m := &mistakes{file: s.file}
	base := filepath.Base(s.file.Name)
	m.addIf(strings.TrimSuffix(base, filepath.Ext(base)) != s.ID, "id", "the file of %s must be named %[1]s.yaml", s.ID)
	for i, line := range strings.Split(s.Source(), "\n") {
		if strings.Contains(line, "TODO") {
			m.errs = append(m.errs, s.file.ErrorAt(i+1, "replace this TODO"))
		}
	}
	for _, c := range s.Checks {
		if c.where != nil {
			_, err := c.where.compiled()
			m.errs = append(m.errs, err)
		}
		for _, name := range slices.Sorted(maps.Keys(c.captures)) {
			_, err := c.captures[name].compiled()
			m.errs = append(m.errs, err)
		}
	}
	return errors.Join(m.errs...)
}
