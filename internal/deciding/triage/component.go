package triage

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dejabug/dejabug/internal/deciding/component"
	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// routeFeature moves a bug to the component that owns its cause: on /component, or
// by itself out of a catch-all. A component is as visible as its bug, so only the
// unrestricted sources may choose one.
type routeFeature struct{ *decision }

// Components are those that a bug can be moved to.
type Components struct {
	Names  []string
	Failed bool
}

// filingTime is how long GitHub may take to record the labels that an issue was filed with.
const filingTime = 10 * time.Second

// A Routing tells new data from a new release or signature, since a move notifies people.
// It cannot go by the report's marks alone, which are kept only while reports are written.
type Routing struct {
	// Marks stands for the unrestricted sources as they were last seen, and Sources counts them.
	Marks   string `json:"marks,omitempty"`
	Sources int    `json:"sources,omitempty"`
	// Owner is the component that they were sure of when they were new.
	Owner string `json:"owner,omitempty"`
	// Owed is set once a move is due, so that any later look may try it again.
	Owed bool `json:"owed,omitempty"`
}

// keepRouted moves a bug out of a catch-all, once. It keeps its record with writing off too.
func (r routeFeature) keepRouted() {
	if r.whyQuiet() != "" || r.public().scanning {
		return
	}
	r.noteSources()
	r.run(Route, r.leaveCatchAll)
}

func (r routeFeature) noteSources() {
	public, news, routing := r.public(), newsFinder(r), &r.record.Routing
	fresh := public.sources
	if added := len(fresh) - routing.Sources; added >= 0 && news.markAll(fresh[added:]) == routing.Marks {
		fresh = fresh[:added]
	}
	isNew := func(src Source) bool {
		return slices.ContainsFunc(public.readings, func(read reading) bool { return read.Key == src.Key }) && news.isNew(bug.Open, src)
	}
	if r.facts.Asked || public.lacks(r.facts.Record.Outcome.Sources) || slices.ContainsFunc(fresh, isNew) {
		if *routing = (Routing{}); isSure(public.lead().Lead()) {
			routing.Owner = public.lead().Lead().Component
		}
	}
	routing.Marks, routing.Sources = news.markAll(public.sources), len(public.sources)
}

// hasNews reports whether new data pointed to an owner, and this look is not merely the bot's own idea.
func (r routeFeature) hasNews(owner string) bool {
	now := r.record.Routing
	return now.Owner == owner && (r.facts.Asked || now.Owed || now.Marks != r.facts.Record.Routing.Marks)
}

func (r routeFeature) leaveCatchAll() {
	switch public, lead := r.public(), r.public().lead().Lead(); {
	case !r.inCatchAll() || lead.Component == "" || r.isIn(lead.Component):
	case r.wasMoved():
		r.because("The component was chosen after the bug was filed, so it stays.")
	case !isSure(lead):
		r.because("The bug stays in its component, since the cause is not sure enough.")
	case !r.hasNews(lead.Component):
		r.because("The bug stays in its component, since nothing is new on it that points to another. /retriage moves it.")
	case r.trust(public.readings[0].Source) != Allowed:
		r.record.Routing.Owed = r.trust(public.readings[0].Source) == Unknown
		r.because("The bug stays in its component, since neither the reporter nor the team gave the evidence.")
	default:
		r.moveTo(lead.Component)
	}
}

func (r routeFeature) moveTo(owner string) {
	name, offered := r.find(owner)
	switch r.record.Routing.Owed = name != "" || offered.Failed; {
	case name != "":
		r.act(Action{Op: SetComponent, Value: name, Why: "it owns the cause, and the bug was in a catch-all"})
	case !offered.Failed:
		r.because("The cause is %s's, but the tracker has no such component. An administrator can give the bot its name here.", owner)
	case r.now.Sub(r.bug.Updated) < permissionWait:
		r.because("The move waits, since the tracker's components could not be listed.")
		r.revisit(5 * time.Minute)
	}
}

// isSure reports whether a problem is more than a symptom or a guess.
func isSure(p diagnosis.Problem) bool {
	return p.Verdict() == diagnosis.Traced || p.Verdict() == diagnosis.Known && p.Finding.Confidence != finding.Possible
}

func (r routeFeature) inCatchAll() bool {
	from := r.project.Route.From
	if len(r.bug.Components) == 0 {
		return containsFold(from, config.NoComponent)
	}
	return !slices.ContainsFunc(r.bug.Components, func(c string) bool {
		return component.Spelling(c, from) == "" && component.Spelling(component.Parent(c), from) == ""
	})
}

// wasMoved reports whether anyone has had a say on the component since the bug was filed.
func (r routeFeature) wasMoved() bool {
	moved := slices.ContainsFunc(r.bug.History, func(c bug.Change) bool {
		filedWith := c.From == "" && c.By.ID == r.bug.Reporter.ID && c.At.Sub(r.bug.Created) < filingTime
		return c.Field == bug.Component && !filedWith
	})
	return moved || slices.ContainsFunc(r.record.Commands, func(c RanCommand) bool { return c.Done && c.Verb == "component" })
}

func (r routeFeature) isIn(owner string) bool { return component.Same(r.current(owner), owner) }

// current returns the bug's component, and of several the one that is an owner's.
func (r routeFeature) current(owner string) string {
	if c := last(r.bug.Components, func(c string) bool { return component.Same(c, owner) }); c != nil {
		return *c
	}
	return cmp.Or(r.bug.Components...)
}

// find returns the tracker's component for a name, or "", and all that it could have been.
func (r routeFeature) find(name string) (string, Components) {
	if r.facts.Components == nil {
		r.plan.Needs.Components = true
		return "", Components{}
	}
	offered := *r.facts.Components
	found := component.Find(name, offered.Names)
	if found != "" || offered.Failed || r.facts.Tracker.NewComponentLimit == 0 {
		return found, offered
	}
	// A slip must not become a label, so only an owner's is made.
	owners := component.Map(r.project.Components).All()
	if owner := r.publicNow().lead().Lead().Component; !slices.Contains(owners, owner) {
		owners = append(owners, owner)
	}
	found = component.Spelling(name, owners)
	if utf8.RuneCountInString(found) > r.facts.Tracker.NewComponentLimit {
		found = component.Parent(found)
	}
	isListed := func(owner string) bool { return owner == "" || component.Spelling(owner, offered.Names) != "" }
	offered.Names = slices.Concat(offered.Names, slices.DeleteFunc(owners, isListed))
	return found, offered
}

// publicNow is public for commands, which run before the bug is assessed. It assesses
// a copy of the decision, and keeps nothing of that but what it needs fetched.
func (r routeFeature) publicNow() *assessment {
	if r.assessments != nil {
		return r.public()
	}
	trial := *r.decision
	trial.record, trial.plan = r.record.clone(), Plan{Needs: r.plan.Needs}
	assessor{trial.others()}.assess()
	r.plan.Needs = trial.plan.Needs
	return trial.public()
}

// component is the command.
func (cr *commandRunner) component(c call) commandResult {
	r, wanted := routeFeature{cr.decision}, c.argument
	if wanted == "" {
		public := r.publicNow()
		switch wanted = public.lead().Lead().Component; {
		case public.scanning:
			return declined("The bug's data is still being read. Try again after the report, or write /component NAME.")
		case wanted == "":
			return declined("Nothing that everyone here can see points to a component, so write /component NAME.")
		case r.isIn(wanted):
			return done("The bug is already in %s.", r.current(wanted))
		}
	}
	name, offered := r.find(wanted)
	move := Action{Op: SetComponent, Value: name}
	switch {
	case offered.Failed:
		return declined("Nothing was done for /component, since the components could not be listed. Please try again.")
	case name == "":
		return declined("%s", unknownComponent(c, wanted, offered.Names))
	case move.isMade(cr.decision):
		return done("The bug is already in %s.", name)
	}
	return cr.makeChanges(c, "Moved to "+name+".", move)
}

// maxSuggestions keeps an answer short where a component has many sub-components.
const maxSuggestions = 12

func unknownComponent(c call, wanted string, offered []string) string {
	text := "This project has no such component, so nothing was done."
	if c.argument == "" {
		text = "This project has no component " + wanted + ", so write /component NAME."
	}
	like := component.Like(wanted, offered)
	switch n := len(like); {
	case len(offered) == 0:
		return "There is no component that the bot may set here. An administrator can find the cause with dejabug doctor."
	case n == 0:
		return text
	case n > maxSuggestions:
		return text + " It has " + strings.Join(like[:maxSuggestions], ", ") + " and more."
	}
	return text + " Did you mean " + strings.Join(like, " or ") + "?"
}
