package signature

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// This file judges a result again, from its snapshot, after the catalogue has changed.
//
// The scan saw the whole source, so its word stands on every signature that it had,
// and none of its findings is lost unless the signature is. A new or changed one gives
// a finding only if the snapshot proves it. Short of that it is unsettled, where a scan
// would say possible: the data that would decide was gathered, and can be read again.

// Edition identifies the catalogue as it is now.
func (c *Catalogue) Edition() finding.Edition { return c.edition }

func (s *Signature) stamp() string {
	// A list of phrases may be in another file.
	var phrases []string
	for _, c := range s.Checks {
		phrases = append(phrases, literals(slices.Concat(c.Text, c.With, c.Unless, c.Then))...)
	}
	return digest(s.file.Data, phrases)
}

func (c *Catalogue) stamp() {
	rest := []string{fmt.Sprint(c.alerts)}
	for _, s := range c.all {
		c.edition.Signatures, rest = append(c.edition.Signatures, s.Stamp), append(rest, s.Sum)
	}
	for _, e := range c.sideEffects {
		rest = append(rest, fmt.Sprint(e))
	}
	c.edition.Digest = digest([]byte(strings.Join(c.edition.Signatures, "")), rest)
}

func digest(data []byte, more []string) string {
	sum := sha256.Sum256(slices.Concat(data, []byte(strings.Join(more, "\n"))))
	return fmt.Sprintf("%x", sum[:5])
}

// JudgeAgain returns the catalogue's verdict on a result that another edition made.
func (c *Catalogue) JudgeAgain(r *finding.Result) *Verdict {
	s := r.Snapshot
	facts := Facts{Input: r.Input, Cluster: s.Status, Estimated: s.Clock != cluster.Recorded, Unhealthy: finding.Unhealthy(s)}
	e := c.evaluateSnapshot(s)
	v := &Verdict{Cluster: s.Status, Findings: []finding.Finding{}, catalogue: c}
	v.try = func(s *Signature) *trial { return e.try(s, facts, nil) }
	first := map[string]finding.Finding{}
	for _, f := range r.Findings {
		first[f.ID] = f
	}
	var kept, added []*match
	for i, signature := range c.All() {
		t := v.try(signature)
		changed := !slices.Contains(r.Edition.Signatures, c.edition.Signatures[i])
		switch f, found := first[t.ID]; {
		case found:
			// With no edition to compare, advice that has its values filled in is the better.
			kept = append(kept, t.keep(f, facts, changed && (r.Edition.Signatures != nil || t.proof() == yes)))
		case !changed:
		case t.proof() == yes:
			added = append(added, t.report(facts))
		case t.proof() == unknown:
			v.Again.Unsettled = append(v.Again.Unsettled, t.ID)
		}
	}
	added = v.setAsidePassing(added)
	for _, m := range added {
		if !r.Input.Provides().State || s.Clock == cluster.Relative {
			m.finding.Confidence = finding.Possible
		}
		c.account(m, facts.Unhealthy)
		v.Again.Added = append(v.Again.Added, m.ID)
	}
	matches := slices.SortedFunc(slices.Values(append(kept, added...)), func(a, b *match) int { return strings.Compare(a.ID, b.ID) })
	relate(matches)
	for _, m := range matches {
		v.Findings = append(v.Findings, c.withFirstCauses(m.finding, first))
	}
	v.Remarks = c.remarks(facts.Unhealthy, func(u finding.Condition) bool {
		return v.comesWithReboot(u) || s.Status.CameWithReboot(u.Since) && r.RemarkOn(u.Ref()).SideEffect
	})
	return v
}

// proof says whether a snapshot shows the signature to match, whatever it left out.
func (t *trial) proof() truth {
	plainly := func(c *check, ever bool) outcome { return t.observed[c].outcome(c, ever) }
	switch o := t.match.eval(plainly); {
	case o.truth == no:
		return no
	case o.truth == yes && o.telling() && t.whySkipped() == "" && t.advisory.eval(plainly).truth != unknown:
		return yes
	}
	return unknown
}

// keep returns a scan's finding, with what the catalogue now says of its signature.
// Its summary and its evidence are of the whole source, and stay.
func (t *trial) keep(f finding.Finding, facts Facts, newAdvice bool) *match {
	t.extra = &observation{name: "scan", now: yes, ever: yes}
	for _, about := range f.Objects {
		s := subject{kind: about.Kind, namespace: about.Namespace, name: about.Name}
		t.extra.hits = append(t.extra.hits, &hit{object: fmt.Sprint(about), about: about, captures: merged(s.captures())})
	}
	m := t.report(facts)
	now := m.finding
	f.Kind, f.Title, f.Blocks, f.Symptom = now.Kind, now.Title, now.Blocks, now.Symptom
	f.Bugs, f.FixedIn, f.Regression = now.Bugs, now.FixedIn, now.Regression
	f.ExplainedBy, f.OutrankedBy = []string{}, nil
	if newAdvice {
		f.Workaround = now.Workaround
	}
	if !slices.ContainsFunc(t.Checks, func(c *check) bool { return c.Component != "" || c.Alert != nil }) {
		f.Component = now.Component
	}
	m.finding = f
	return m
}

// withFirstCauses keeps the scan's word on which of its own findings explain or outrank
// f. It had all of their captures.
func (c *Catalogue) withFirstCauses(f finding.Finding, first map[string]finding.Finding) finding.Finding {
	old, isKept := first[f.ID]
	if !isKept {
		return f
	}
	merge := func(now, then []string) []string {
		now = slices.DeleteFunc(now, func(id string) bool { return first[id].ID != "" })
		for _, id := range then {
			if c.Has(id) && c.leads(id, f.ID, map[string]bool{}) { // or the link has gone, and could close a circle
				now = append(now, id)
			}
		}
		return now
	}
	f.ExplainedBy, f.OutrankedBy = merge(f.ExplainedBy, old.ExplainedBy), merge(f.OutrankedBy, old.OutrankedBy)
	return f
}
