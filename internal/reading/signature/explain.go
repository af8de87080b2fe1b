package signature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// Explain shows each check of a signature as true, false or unknown, and what
// came of them. It returns "" for an id that the catalogue lacks. The text quotes
// the source, and is not redacted.
func (v *Verdict) Explain(id string) string {
	if !v.catalogue.Has(id) {
		return ""
	}
	t := v.try(v.catalogue.byID[id].signature())
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n", id, v.conclusion(t))
	fmt.Fprintf(&b, "match: %s is %s\n", strings.Join(strings.Fields(cmp.Or(t.Match, "all")), " "), t.outcome.truth)
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	row := func(o *observation, why string) {
		if len(o.hits) > 0 {
			why += fmt.Sprintf(", at %q", fmt.Sprintf("%s:%d", o.hits[0].evidence.File, o.hits[0].evidence.Line))
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", o.name, o.now, why)
	}
	for _, c := range t.Checks {
		o := t.observed[c]
		why := o.why
		if o.now == unknown && t.texts != nil && c.Cluster == nil {
			why = t.whyNotPasted(&c.wording, c.soughtInText())
		}
		if o.now == unknown && c.Required {
			why += " (required, so it counts as false)"
		}
		row(o, why)
	}
	if t.extra != nil {
		row(t.extra, t.extra.why)
	} else if t.texts != nil {
		for i, rule := range t.Pasted {
			row(&observation{name: fmt.Sprint("pasted ", i+1), now: unknown}, t.whyNotPasted(&rule.wording, rule.Text))
		}
	}
	table.Flush()
	return b.String()
}

func (v *Verdict) conclusion(t *trial) string {
	i := slices.IndexFunc(v.Findings, func(f finding.Finding) bool { return f.ID == t.ID })
	switch {
	case t.failure != nil:
		return "failed: " + t.failure.Error()
	case t.whySkipped() != "":
		return "no finding: " + t.whySkipped()
	case slices.ContainsFunc(v.passing, func(m *match) bool { return m.ID == t.ID }):
		return "no finding: it is transient, and began with the planned reboot of " + strings.Join(v.Cluster.Rebooting, " and ")
	case i >= 0 && len(v.Findings[i].ExplainedBy) > 0:
		return fmt.Sprintf("%s, as a symptom of %s", v.Findings[i].Confidence, strings.Join(v.Findings[i].ExplainedBy, " and "))
	case i >= 0:
		return string(v.Findings[i].Confidence)
	case v.otherPlatform != "":
		return fmt.Sprintf("no finding: the text mentions %q, and nothing of OpenShift", v.otherPlatform)
	case t.outcome.truth == no:
		return "no finding: it is ruled out"
	}
	return "no finding: nothing rules it out, but only supporting checks, if any, are true"
}
