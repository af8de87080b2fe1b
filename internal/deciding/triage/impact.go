package triage

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// impactText asks the impact questions, with what the evidence already shows.
func (d *decision) impactText() markup.Doc {
	seen := impactOf(d.open().lead())
	question := func(ask, shown string) []markup.Inline {
		item := []markup.Inline{markup.Strong(ask)}
		if shown != "" {
			item = append(item, markup.Words(" Seen here: "+shown))
		}
		return item
	}
	return markup.Doc{
		addressed(d.bug.Assignee, "This bug is suspected of harming updates. Please answer these questions, so that the update graph's admins can decide whether to warn other clusters. The first two are enough to begin with, and a rough answer now beats a polished one later."),
		markup.List(
			question("From which versions, to which, is an update exposed?", seen.versions),
			question("Which clusters are exposed, and what command or PromQL query finds them?", seen.platform),
			question("What goes wrong, and is it bad enough to stop recommending the update?", seen.symptom),
			question("How does an administrator get out of it?", seen.remedy),
			question("Does updating make the exposure worse, and since which version?", seen.regression),
		),
		markup.Paragraph(words("Once you have answered, set %s.", d.project.Keywords.ImpactProposed)),
	}
}

// An impact holds what one cluster shows about each question, in sentences.
type impact struct {
	versions, platform, symptom, remedy, regression string
}

func impactOf(result *finding.Result) impact {
	var seen impact
	c := result.Cluster
	if from := cmp.Or(c.UpdatingFrom, c.UpdatedFrom); from != "" {
		seen.versions = fmt.Sprintf("%s to %s.", from, c.Version)
	}
	if c.Platform != "" {
		seen.platform = "a cluster on platform " + c.Platform + "."
	}
	if len(result.Unexplained) > 0 {
		u := result.Unexplained[0]
		seen.symptom = fmt.Sprintf("the %s operator is unhealthy (%s).", u.Operator, cmp.Or(u.Reason, u.Condition))
	}
	found := causes(result)
	if len(found) == 0 {
		return seen
	}
	f := found[0]
	seen.symptom = fmt.Sprintf("%s (%s).", strings.TrimSuffix(f.Title, "."), f.Confidence)
	if steps := firstParagraph(f.Workaround.Steps); steps != "" && f.Workaround.Risk != "" {
		seen.remedy = fmt.Sprintf("a workaround whose risk is %s. %s", f.Workaround.Risk, steps)
	}
	if f.Regression {
		seen.regression = "the failure on a version that should have the fix from " + f.FixedIn + "."
	}
	return seen
}

// firstParagraph returns a workaround's prose, up to its first command.
func firstParagraph(steps string) string {
	prose, _, _ := strings.Cut(steps, "\n  ")
	return strings.TrimSuffix(strings.Join(strings.Fields(prose), " "), ":")
}
