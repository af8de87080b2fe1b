package signature

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// Facts is what is known of a gather besides the data that the plan asked for.
type Facts struct {
	Input   finding.Input
	Cluster cluster.Status
	// Estimated is set if the gather may have ended long after Cluster.GatheredAt.
	Estimated bool
	// Unhealthy is the operators' bad conditions, in the order in which they began.
	Unhealthy []finding.Condition
	// Texts are judged as pasted text, for the signatures that the gathered data
	// neither finds nor rules out.
	Texts []gather.Text
}

// A Verdict is what a catalogue makes of a source. Nothing in it is redacted.
type Verdict struct {
	// Cluster is that of the facts, with the version that a text gives if they had none.
	Cluster cluster.Status
	// Findings are in order of id.
	Findings []finding.Finding
	Remarks  []finding.Remark
	// Again is filled in only by JudgeAgain.
	Again finding.Again
	// Skipped names the signatures that failed while they ran, and drafts that matched.
	Skipped []finding.Skip

	catalogue *Catalogue
	// try holds a signature against the source.
	try func(*Signature) *trial
	// passing are the matches that were put down to a planned reboot.
	passing []*match
	// otherPlatform is the word for which a pasted text was set aside.
	otherPlatform string
}

// A trial is one signature held against one source.
type trial struct {
	*Signature
	observed map[*check]*observation
	outcome  outcome
	extra    *observation // from the signature's rules for pasted text
	texts    []*document  // those that it read
	failure  error
}

// A match is a signature that was found, with the observations that show it.
type match struct {
	*Signature
	finding       finding.Finding
	observations  []*observation
	began, logged time.Time
}

// JudgeText judges pasted text. Its name is the file in the evidence.
func (c *Catalogue) JudgeText(name, text string) *Verdict {
	return c.NewEvaluation().Judge(Facts{Input: finding.Text, Texts: []gather.Text{{File: name, Body: text}}})
}

// Judge gives the verdict, once the gather has been read.
func (e *Evaluation) Judge(facts Facts) *Verdict {
	v := &Verdict{Cluster: facts.Cluster, Findings: []finding.Finding{}, catalogue: e.catalogue}
	documents := v.admit(facts)
	if facts.Cluster.Version == "" && len(documents) == 1 {
		// A text does not say whether the update is still under way, so the verdict does not.
		facts.Cluster.Version, facts.Cluster.UpdatingFrom = documents[0].Version()
		v.Cluster.Version = facts.Cluster.Version
	}
	for _, d := range documents {
		e.noteWords(d)
	}
	v.try = func(s *Signature) *trial { return e.try(s, facts, documents) }
	var matches []*match
	for _, s := range e.catalogue.all {
		if !e.shown[s] {
			continue
		}
		t := v.try(s.signature())
		if why := t.whySkipped(); why != "" {
			v.Skipped = append(v.Skipped, finding.Skip{File: s.file.Name, Why: why, Signature: s.ID})
		} else if t.found() {
			matches = append(matches, t.report(facts))
		}
	}
	matches = v.setAsidePassing(matches)
	relate(matches)
	for _, m := range matches {
		e.catalogue.account(m, facts.Unhealthy)
		v.Findings = append(v.Findings, m.finding)
	}
	v.Remarks = e.catalogue.remarks(facts.Unhealthy, v.comesWithReboot)
	return v
}

// admit prepares the texts, leaving out a lone one that is about another platform.
func (v *Verdict) admit(facts Facts) []*document {
	var documents []*document
	for _, text := range facts.Texts {
		documents = append(documents, newDocument(text))
	}
	if !facts.Input.Provides().Data && len(documents) == 1 {
		if v.otherPlatform = documents[0].OtherPlatform(); v.otherPlatform != "" {
			return nil
		}
	}
	return documents
}

func (e *Evaluation) try(s *Signature, facts Facts, documents []*document) *trial {
	t := &trial{Signature: s, observed: map[*check]*observation{}, failure: e.failures[s]}
	e.noteCoverage(s)
	for _, c := range s.Checks {
		t.observed[c] = e.observe(c, facts)
	}
	// A text may yet supply what is required, so here only data rules out.
	open := s.match.eval(func(c *check, ever bool) outcome { return t.observed[c].outcome(c, ever) }).truth != no
	t.outcome = s.match.eval(t.value)
	for _, d := range documents {
		if open && t.failure == nil && !t.found() {
			t.read(d)
		}
	}
	return t
}

// read fills in, from a text, the checks that are unknown.
func (t *trial) read(d *document) {
	for _, c := range t.Checks {
		if t.observed[c].now != unknown {
			continue
		}
		o, err := d.observe(c)
		if err != nil {
			t.failure = err
		} else if o != nil {
			t.observed[c] = o
		}
	}
	t.texts, t.extra, t.outcome = append(t.texts, d), d.follow(t.Signature), t.match.eval(t.value)
}

func (t *trial) value(c *check, ever bool) outcome {
	o := t.observed[c].outcome(c, ever)
	if c.Required && o.truth == unknown {
		return outcome{truth: no}
	}
	return o
}

func (o *observation) outcome(c *check, ever bool) outcome {
	result := outcome{truth: o.now}
	if ever {
		result.truth = o.ever
	}
	if result.truth == yes || o.seen {
		result.witnesses = []*check{c}
	}
	return result
}

func (t *trial) found() bool {
	return t.outcome.truth != no && (t.outcome.telling() || t.extra != nil)
}

// whySkipped returns why a signature gives no verdict, or "".
func (t *trial) whySkipped() string {
	unwritten := func(text string) bool { return strings.HasPrefix(text, "TODO ") }
	switch {
	case t.failure != nil:
		return "it failed at " + t.failure.Error()
	case t.found() && (unwritten(t.Title) || slices.ContainsFunc(t.Summary, unwritten)):
		return "it matches, but is still a draft: replace each TODO in its file"
	}
	return ""
}

func (t *trial) report(facts Facts) *match {
	m := &match{Signature: t.Signature, observations: t.witnesses()}
	m.finding = finding.Finding{
		ID: t.ID, Kind: t.Kind, Title: t.Title, Component: m.component(), Blocks: t.Blocks,
		Confidence:  finding.Possible,
		Summary:     m.hedged(m.summary()),
		Symptom:     t.Generic,
		Objects:     m.objects(),
		Advisory:    t.advisory.eval(t.value).truth == yes,
		ExplainedBy: []string{},
		Bugs:        []string{},
		Evidence:    m.evidence(),
		Workaround:  m.advice(),
	}
	if t.outcome.truth == yes && t.texts == nil && !facts.Input.Provides().HostLogs {
		m.finding.Confidence = finding.Confirmed
	}
	for _, o := range m.observations {
		m.began, m.logged = gather.Earliest(m.began, o.began), gather.Earliest(m.logged, o.logged)
	}
	m.finding.Since = cmp.Or(m.began, m.logged)
	t.placeBugs(&m.finding, facts.Cluster)
	return m
}

// componentCapture holds what a check's component gives. No placeholder has such a name.
const componentCapture = "the component"

func (m *match) component() string {
	for _, c := range m.Checks {
		if values := m.values(c.name, componentCapture); values != nil {
			return values[0]
		}
	}
	return cmp.Or(m.alertOwner(), m.Component)
}

// maxObjects is enough to find every cause behind a finding, and keeps a result small.
const maxObjects = 50

// objects returns those in which the checks that tell of the failure matched.
func (m *match) objects() []cluster.Ref {
	var all []cluster.Ref
	for _, o := range m.observations {
		if c := m.Checks.named(o.name); c == nil || c.Supporting {
			continue
		}
		for _, h := range o.hits {
			if h.about.Name != "" && len(all) < maxObjects && !slices.Contains(all, h.about) {
				all = append(all, h.about)
			}
		}
	}
	return all
}

// witnesses returns the observations that decided the match, then those of true
// checks that match leaves out, which are there to add detail.
func (t *trial) witnesses() []*observation {
	var decisive, details []*observation
	for _, c := range t.Checks {
		if o := t.observed[c]; slices.Contains(t.outcome.witnesses, c) {
			decisive = append(decisive, o)
		} else if o.now == yes && !t.match.uses(c) {
			details = append(details, o)
		}
	}
	if t.extra != nil {
		decisive = append(decisive, t.extra)
	}
	return append(decisive, details...)
}

const (
	evidencePerCheck = 3
	maxEvidence      = 6
)

// evidence takes turns among the checks, so that a short report shows each.
func (m *match) evidence() []finding.Evidence {
	all := []finding.Evidence{}
	for round := range evidencePerCheck {
		for _, o := range m.observations {
			i := slices.IndexFunc(o.hits, func(h *hit) bool {
				return h.evidence.Line+len(h.evidence.Text) > 0 && !slices.ContainsFunc(all, func(e finding.Evidence) bool {
					return e.File == h.evidence.File && e.Line == h.evidence.Line
				})
			})
			if i >= 0 && (round == 0 || len(all) < maxEvidence) {
				all = append(all, o.hits[i].evidence)
			}
		}
	}
	return all
}
