package signature

import (
	"maps"
	"slices"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

// alertsFile, at the top of a folder, is the table of the alerts that are worth telling.
const alertsFile = "alerts.yaml"

// An alert is a row of that table. Either field may be unknown.
type alert struct {
	Component string `yaml:"component"`
	Runbook   string `yaml:"runbook"`
}

// alerts is the table, by name.
type alerts map[string]alert

func (a alerts) add(f file) error {
	var more map[string]alert
	err := f.Decode(&more)
	maps.Copy(a, more)
	return err
}

// assign gives a check that names no alert those that no signature rests on, so that
// every alert is told, and only once.
func (a alerts) assign(entries map[string]*entry) {
	var told, untold globs
	for _, e := range entries {
		told = append(told, e.Alerts...)
	}
	for _, name := range slices.Sorted(maps.Keys(a)) {
		if told == nil || !selects(told, name) {
			untold = append(untold, glob(name))
		}
	}
	for _, e := range entries {
		if e.AnyAlert {
			s := e.signature()
			s.takeAlerts(untold)
			e.Plan, e.Words = s.plan.Plan, s.words()
		}
	}
}

func (s *Signature) takeAlerts(names globs) {
	for _, c := range s.Checks {
		if c.takesAnyAlert() {
			c.target.name = names
			c.keywords = c.alertNames()
		}
	}
	s.plan = planFor(s)
}

// toldAlerts returns the alerts that a signature rests on, whatever their labels and words.
func (s *Signature) toldAlerts() (names globs) {
	for _, c := range s.Checks {
		if c.Alert != nil && !c.Supporting && c.Text == nil && c.where == nil {
			names = append(names, c.Alert.Name...)
		}
	}
	return names
}

func (c *check) takesAnyAlert() bool { return c.Alert != nil && c.Alert.Name == nil }

// alertNames returns the phrases by which a check's alerts are found in pasted text.
// A test of an alert's labels cannot be made there.
func (c *check) alertNames() phrases {
	var names phrases
	for _, name := range c.target.name {
		if p, err := phrase.Compile(string(name)); err == nil && c.Where == "" {
			names = append(names, pattern{Phrase: p})
		}
	}
	return names
}

// firing is what a message must say for the name of an alert in it to count. Rules,
// queries and wishes name alerts too.
var firing = wording{
	With: phrases{mustCompile("<firing|fires|fired|triggered|Alertname Starts At>")},
	Unless: phrases{
		mustCompile("<not|n't|never|no longer|stopped|stops|should be> <firing|fires|fired|triggered>"),
		mustCompile("<state|alertstate|status><:|=> <inactive|pending|resolved>"),
		mustCompile("<RESOLVED:|pending for>"),
	},
}

// firingAlerts returns where the text says that an alert of a check's is firing.
func (d *document) firingAlerts(c *check) []*hit {
	var hits []*hit
	for _, name := range c.soughtInText() {
		hits = append(hits, d.search(&firing, phrases{name}, false, func(m phrase.Match, captures map[string]string) bool {
			captures["name"] = name.String()
			return !d.SaidToHaveEnded(m) && d.surrounds(&c.wording, m, captures)
		})...)
	}
	return hits
}

// firingAlerts yields each alert of the table that a match rests on, once.
func (m *match) firingAlerts(yield func(name string, a alert) bool) {
	seen := map[string]bool{}
	for _, o := range m.observations {
		c := m.Checks.named(o.name)
		if c == nil || c.Alert == nil {
			continue
		}
		for _, name := range o.values("name") {
			if a, known := c.alerts[name]; known && !seen[name] && !yield(name, a) {
				return
			}
			seen[name] = true
		}
	}
}

// alertOwner returns the owner of the first alert that has one, for a signature that takes any.
func (m *match) alertOwner() string {
	for _, a := range m.firingAlerts {
		if a.Component != "" && slices.ContainsFunc(m.Checks, (*check).takesAnyAlert) {
			return a.Component
		}
	}
	return ""
}

// runbooks returns a line for each alert, with what the table knows of it.
func (m *match) runbooks() []string {
	var lines []string
	for name, a := range m.firingAlerts {
		if a.Component != "" {
			name += " belongs to " + a.Component + ", and"
		}
		if a.Runbook == "" {
			lines = append(lines, name+" has no runbook.")
		} else {
			lines = append(lines, name+" has a runbook: "+a.Runbook)
		}
	}
	return lines
}
