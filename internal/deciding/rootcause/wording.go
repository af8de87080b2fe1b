package rootcause

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
)

var validName = lazily(`^[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?$`)

// fill puts names in place of a placeholder in advice. People paste commands
// into a shell, so a command is left out unless every name is a valid one.
func fill(advice, placeholder string, names ...string) string {
	invalid := slices.ContainsFunc(names, func(name string) bool { return !validName().MatchString(name) })
	lines := strings.Split(strings.TrimSpace(advice), "\n")
	if invalid || len(names) == 0 {
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, placeholder) })
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), placeholder, strings.Join(names, " "))
}

// lasting returns " for 42 min", or nothing if the age is unknown or under a minute.
func (t *tracer) lasting(since time.Time) string {
	const day = 24 * time.Hour
	switch age, _ := t.Age(since); {
	case age < time.Minute:
		return ""
	case age < 2*time.Hour:
		return fmt.Sprintf(" for %d min", age/time.Minute)
	case age < 2*day:
		return fmt.Sprintf(" for %d hours", age/time.Hour)
	default:
		return fmt.Sprintf(" for %d days", age/day)
	}
}

// state returns "has been NotReady for 42 min", or "is NotReady".
func (t *tracer) state(adjective string, since time.Time) string {
	if lasting := t.lasting(since); lasting != "" {
		return "has been " + adjective + lasting
	}
	return "is " + adjective
}

func count(n int, noun string) string { return english.Plural(n, noun, "") }

// list joins names, of which it shows up to three.
func list(names []string) string {
	const shown = 3
	if len(names) > shown {
		names = append(slices.Clone(names[:shown-1]), fmt.Sprintf("%d more", len(names)-shown+1))
	}
	return english.WordSeries(names, "and")
}

func labelList(labels map[string]string) string {
	var pairs []string
	for key, value := range labels {
		pairs = append(pairs, strings.TrimSuffix(key+"="+value, "="))
	}
	slices.Sort(pairs)
	return strings.Join(pairs, ",")
}

var (
	pluralVerbs    = map[string]string{"is": "are", "has": "have", "was": "were"}
	pluralPronouns = strings.NewReplacer(
		" its ", " their ", " it has ", " they have ", " it cannot ", " they cannot ", " it needs ", " they need ",
		" it must ", " they must ", " it asks ", " they ask ", " it could ", " they could ", " for it ", " for them ",
	)
)

// plural turns a predicate that starts with its verb into one for several subjects.
func plural(predicate string) string {
	verb, rest, _ := strings.Cut(predicate, " ")
	verb = cmp.Or(pluralVerbs[verb], strings.TrimSuffix(verb, "s"))
	return strings.TrimSpace(verb + pluralPronouns.Replace(" "+rest))
}
