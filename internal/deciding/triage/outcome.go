package triage

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/deciding/group"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// An Outcome is what a bug's unrestricted sources showed. It feeds the
// statistics and the index, and outlasts the scans that it came from.
type Outcome struct {
	// Sources are the keys of the results that it was drawn from.
	Sources []string `json:"sources,omitempty"`
	Fired   []Fired  `json:"fired,omitempty"`
	// Symptoms are the prints that no signature names, and Sightings those that make groups.
	Symptoms  []string         `json:"symptoms,omitempty"`
	Sightings []group.Sighting `json:"sightings,omitempty"`
	// Restricted is set when not everyone may see the bug, and so what it showed.
	Restricted bool `json:"restricted,omitempty"`
}

// Fired is a signature that matched on a bug, and what people made of it.
type Fired struct {
	Signature string `json:"signature"`
	Agreed    bool   `json:"agreed,omitempty"`
	Rejected  bool   `json:"rejected,omitempty"`
}

// noteOutcome records which signatures fired, and what people made of them.
func (as assessor) noteOutcome() {
	open, o := as.public(), &as.record.Outcome
	if open.lacks(o.Sources) {
		*o = Outcome{}
	}
	if open.read && !open.scanning && !as.expired(open, o.Sources) {
		*o = Outcome{Sources: open.resultKeys(), Fired: as.fired()}
		o.Sightings = grouper(as).sightings()
		for _, p := range open.prints {
			if !slices.Contains(o.Sources, p.reading.Key) {
				o.Sources = append(o.Sources, p.reading.Key)
			}
			if !p.known {
				o.Symptoms = append(o.Symptoms, p.Text)
			}
		}
	}
	o.Restricted = len(o.Symptoms)+len(o.Fired) > 0 && !as.isShared()
}

func (as assessor) fired() []Fired {
	var fired []Fired
	for _, src := range as.public().sources {
		result := as.scan(src).Result
		if result == nil {
			continue
		}
		// What people rejected is counted too, so their word is not applied here.
		for _, p := range diagnosis.Of(result, diagnosis.Options{PlatformOnly: true, Causes: as.causes(result)}).Problems {
			f := p.Finding
			if f != nil && !slices.ContainsFunc(fired, func(e Fired) bool { return e.Signature == f.ID }) {
				agreed := as.bug.DuplicateOf != "" && as.names(*f, as.bug.DuplicateOf)
				rejected := containsFold(as.record.Rejected, f.ID) || as.names(*f, as.record.Rejected...)
				fired = append(fired, Fired{f.ID, agreed, rejected})
			}
		}
	}
	return fired
}

// noteRecurrences keeps known bugs from going stale while clusters still hit them.
func (as assessor) noteRecurrences() {
	if as.bug.Audience != bug.Open {
		return
	}
	for _, r := range as.public().readings {
		for _, f := range r.report.Diagnosis.Findings() {
			if f.Confidence == finding.Confirmed && len(f.Bugs) > 0 {
				as.noteRecurrence(f.Bugs[0], r.Added)
			}
		}
	}
}

func (as assessor) noteRecurrence(bugURL string, at time.Time) {
	named := as.public().originals[bugURL]
	original := last(as.chainAt(bugURL), func(s *bug.Summary) bool { return s.URL == named.URL })
	// Whoever sees the original stay fresh learns that this bug has its failure.
	if original == nil || named.Self || !as.bug.VisibleFrom(*original) && !as.isShared() {
		return
	}
	as.plan.Recurrences = append(as.plan.Recurrences, RecurrenceOf(*original, at, as.project))
}

// RecurrenceOf says that a bug's failure was seen again at some time.
func RecurrenceOf(s *bug.Summary, at time.Time, p *config.Project) Recurrence {
	recurrence := Recurrence{URL: s.URL, At: at}
	if s.HasKeyword(p.Keywords.Stale) {
		recurrence.Revives = s.ID
	}
	return recurrence
}
