package triage

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

func date(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func days(d time.Duration) string {
	if n := d / config.Day; n > 1 {
		return fmt.Sprintf("%d days", n)
	}
	return d.String()
}

func words(format string, args ...any) markup.Inline {
	return markup.Words(fmt.Sprintf(format, args...))
}

func plainText(text string) markup.Doc { return markup.Doc{markup.Paragraph(markup.Words(text))} }

// addressed returns a paragraph that notifies a user, if there is one.
func addressed(to bug.User, text string) markup.Block {
	if to.ID == "" {
		return markup.Paragraph(markup.Words(text))
	}
	return markup.Paragraph(markup.Mention(to), markup.Words(": "+text))
}

// A staleNotice is what a stale bug's comment has to announce.
type staleNotice struct {
	team    bool
	lower   string
	closing bool
}

func (d *decision) noticeText(n staleNotice) markup.Doc {
	stale, k := d.project.Stale, d.project.Keywords
	quiet := days(d.now.Sub(d.lastActivity()))

	to := d.bug.Reporter
	opening := cmp.Or(stale.Notice, "This bug has had no activity for "+quiet+".")
	keepAlive := "Any reply undoes this. A must-gather, or word that it still happens on a current release, helps most."
	if n.team {
		to = d.bug.Assignee
		opening = cmp.Or(stale.TeamNotice, "This bug has waited on the team for "+quiet+".")
		keepAlive = "The reporter owes nothing, so it keeps its priority and stays open. A status update, or a question for the reporter, clears the mark."
	}

	effects := []string{opening, "It is marked " + k.Stale + "."}
	if n.lower != "" {
		effects = append(effects, fmt.Sprintf("Its priority goes from %s to %s.", d.bug.Priority, n.lower))
	}
	if n.closing {
		effects = append(effects, "If it stays quiet for "+days(stale.CloseAfter.Std())+" more, it will be closed.")
	}
	freeze := "To exempt it for good, add " + k.Frozen
	if d.project.Commands.Write {
		freeze += " or comment /lifecycle frozen"
	}
	return markup.Doc{addressed(to, strings.Join(effects, " ")), markup.Paragraph(words("%s %s.", keepAlive, freeze))}
}

func (d *decision) closeText() markup.Doc {
	opening := cmp.Or(d.project.Stale.CloseNotice, "Closed, since the bug stayed quiet after its stale notice.")
	return plainText(opening + " If it still happens, please reopen it and attach a must-gather.")
}

func (d *decision) expiredText() markup.Doc {
	return plainText(fmt.Sprintf("Removed %s, since this bug has been closed since %s. If it should stay among the suspects, add the keyword again: the bot removes it only once.",
		d.project.Keywords.UpgradeBlocker, date(d.bug.ClosedAt)))
}

func (d *decision) reminderText(asked time.Time) markup.Doc {
	return markup.Doc{addressed(d.bug.Assignee, fmt.Sprintf(
		"The impact statement requested on %s has no answer yet. Which updates and which clusters are exposed is enough to start with; then set %s. This is the only reminder.",
		date(asked), d.project.Keywords.ImpactProposed))}
}

func (d *decision) askText() markup.Doc {
	return markup.Doc{
		addressed(d.bug.Reporter, "This sounds like a failing cluster. With a must-gather, Dejabug can tell whether the problem is known. While the cluster still shows it, run:"),
		markup.Code("oc adm must-gather --dest-dir=must-gather\ntar czf must-gather.tar.gz must-gather"),
		markup.Paragraph(markup.Words("Then attach the file, or link to it. If the cluster never came up, attach the bundle from "),
			markup.Mono("openshift-install gather bootstrap"),
			markup.Words(". These archives can hold secrets, so share one only with people who may see it.")),
	}
}

func withdrawnText() markup.Doc {
	return plainText("Dejabug has nothing to report on this bug now: what it reported before no longer applies.")
}

func changedText(r report.Report) markup.Doc {
	return markup.Doc{markup.Paragraph(append([]markup.Inline{markup.Words("Dejabug's report above has changed. ")}, r.Headline()...)...)}
}
