package triage

import (
	"regexp"
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

const (
	// uploadGrace is the time that a reporter gets to attach a must-gather unasked,
	// or the next part of one.
	uploadGrace = 15 * time.Minute
	// askMarker is that of the request for one.
	askMarker = "ask/must-gather"
	// newFor is how long a bug counts as new.
	newFor = 7 * config.Day
)

var (
	// failureWording matches the ways in which people say that a cluster is broken.
	failureWording = regexp.MustCompile(`(?i)` +
		`\b(?:upgrade|update|install(?:ation)?|bootstrap)s?\b` + nearby + `\b(?:stuck|stall(?:s|ed)|hangs|hung)\b` +
		`|\b(?:cluster|operator|node|pool)s?\b` + nearby + `\b(?:stuck|degraded|unavailable|not ?ready|crash-?loop\w*)\b` +
		`|\b(?:upgrade|install(?:ation)?|bootstrap)\s+(?:[\w.-]+\s+){0,4}fail(?:s|ed)\b|\bDegraded=True\b|\bCrashLoopBackOff\b`)
	// falseAlarm matches what makes such a phrase mean something else.
	falseAlarm = regexp.MustCompile(`(?i)\b(?:page|button|dialog|tab|icon|docs?|documentation)\b|(?:\bnot|\bnever|n't) (?:be )?(?:stuck|degraded|fail)`)
)

// nearby matches a short stretch of one sentence, which may hold a version.
const nearby = `(?:[^.\n]|\.\w){0,60}`

// cosmetic matches the titles of bugs about how something is worded or shown.
var cosmetic = regexp.MustCompile(`(?i)\b(?:typos?|misspel\w*|spelling|grammar|wording|tooltip|translat\w*|capitali[sz]\w*|(?:mis)?align\w*|colou?r)\b`)

func describesFailingCluster(title, description string) bool {
	text := title + "\n" + description
	return !cosmetic.MatchString(title) && slices.ContainsFunc(failureWording.FindAllString(text, -1), func(phrase string) bool { return !falseAlarm.MatchString(phrase) })
}

// askForData asks once for a must-gather, on a new bug about a failing cluster.
func askForData(d *decision) {
	age := d.now.Sub(d.bug.Created)
	if !d.project.AskForData.Write || d.whyQuiet() != "" || age > newFor || d.public().scanning {
		return
	}
	described := describesFailingCluster(d.bug.Title, d.bug.Description)
	shown := d.public().lead().Troubled() || slices.ContainsFunc(d.public().unspoken, isOfPlatform)
	// A new release or signature may see trouble in an old text, and that must notify nobody.
	d.record.WillAsk = shown && (d.record.WillAsk || newsFinder{d}.hasNewReading(d.public()))
	switch gather := last(d.sources(), d.isGather); {
	case d.hasSaid(askMarker):
		d.because("The bot has asked for a must-gather once, and will not again.")
	case gather != nil:
		d.becauseFor(gather.Audience, "The bug has a must-gather.")
	case !d.isPerson(d.bug.Reporter):
		d.because("A bot filed the bug, so there is nobody to ask.")
	case d.public().view.Leads && (d.public().view.Lesson != nil || d.public().view.Marked > 0):
		d.because("The team knows this failure already, so the bot asks for no must-gather.")
	case !described && !shown:
		d.because("The bug does not describe a failing cluster.")
	case !described && !d.record.WillAsk:
		d.because("The bot asks for no must-gather, since nothing is new on the bug.")
	case age < uploadGrace:
		d.because("The reporter may still be uploading a must-gather.")
		d.revisit(uploadGrace - age)
	default:
		d.sayOnce(askMarker, askText(d), "a failing cluster, and no must-gather")
	}
}

// isOfPlatform is false for a paste whose error may be any program's.
func isOfPlatform(r reading) bool {
	c := r.report.Diagnosis.Lead().Cause()
	return c == nil || !c.Nameless()
}

func askText(d *decision) markup.Doc {
	doc := markup.Doc{
		addressed(d.bug.Reporter, "This sounds like a failing cluster. With a must-gather, Dejabug can tell whether the problem is known. While the cluster still shows it, run:"),
		markup.Code("oc adm must-gather --dest-dir=must-gather\ntar czf must-gather.tar.gz must-gather"),
		markup.Paragraph(markup.Words("Then attach the file, or link to it. If the cluster never came up, attach the bundle from "),
			markup.Mono("openshift-install gather bootstrap"),
			markup.Words(". These archives can hold secrets, so share one only with people who may see it.")),
	}
	for _, r := range d.public().unspoken {
		if c := r.report.Diagnosis.Lead().Cause(); c != nil && c.NextStep != "" && r.report.Reporter {
			return append(doc, report.Steps("If you cannot", c.NextStep)...)
		}
	}
	return doc
}
