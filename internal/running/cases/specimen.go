package cases

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/deciding/triage"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/markup"
	"github.com/dejabug/dejabug/internal/values/redact"
)

//go:embed specimen.tmpl
var specimenTemplate string

// A writing is a signature on its way from a specimen to the template.
type writing struct {
	triage.Specimen
	ID, Title, Phrase, Steps string
	Suggested                bool
	Fixed                    []string
	// Function is that of a panic, whose value alone tells little.
	Function string
	Sighting sighting
}

// A sighting is where the error stands. Place is the field of a check.
type sighting struct {
	Place, Kind, Namespace, Name, Container string
	// Condition is an operator's, whose status is Bad.
	Condition, Bad string
	// Annotated is set if an object has it outside its status.
	Annotated bool
	// Error is the message of one case.
	Error string
}

// FromSpecimen writes a signature and its cases from what a bug knows. An empty id is
// made from the error's words, and returned.
func FromSpecimen(id string, s triage.Specimen) (chosenID, signature, cases string, err error) {
	w := writing{Specimen: s, Phrase: phraseOf(s.Text, s.Cause.Error), Sighting: sightingOf(s)}
	switch {
	case s.Text == "":
		return "", "", "", errors.New("it shows no cause or error in an unrestricted source from its reporter or the team")
	case s.Signature:
		return "", "", "", fmt.Errorf("the signature %s knows its failure; see `dejabug signatures show %[1]s`", s.Text)
	case s.Quoted:
		return "", "", "", fmt.Errorf("it only quotes its error, and a signature needs the place; try the bug that has the data, such as %s", s.Original.Key)
	case s.General || w.Phrase == "" && w.Sighting.Place != "container":
		return "", "", "", fmt.Errorf("its error is too general to recognise: %s", s.Text)
	}
	if rest, panicked := strings.CutPrefix(s.Text, "panic in "); panicked {
		w.Function, _, _ = strings.Cut(rest, ": ")
	}
	w.ID, w.Title = cmp.Or(id, idFrom(cmp.Or(w.Phrase, s.Text))), literal(s.Original.Title)
	w.Steps, w.Suggested = cmp.Or(s.Cause.NextStep, "See the bug for a fix or a workaround."), true
	if s.Lesson != nil && s.Lesson.Workaround != "" {
		w.Steps, w.Suggested = s.Lesson.Workaround, false
	}
	for _, name := range s.FixedIn {
		w.Fixed = append(w.Fixed, exactVersion.FindAllString(name, 1)...)
	}
	text, err := w.render()
	at := strings.Index(text, "\n-- case:") + 1
	return w.ID, text[:at], text[at:], err
}

func (w writing) render() (string, error) {
	t, err := template.New("specimen").Funcs(template.FuncMap{
		"quote":    strconv.Quote,
		"literal":  literal,
		"indented": func(text string) string { return "    " + strings.ReplaceAll(literal(text), "\n", "\n    ") },
		"saying":   func(message string) writing { w := w; w.Sighting.Error = message; return w },
	}).Parse(specimenTemplate)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	err = t.Execute(&b, w)
	return trailingSpace.ReplaceAllString(b.String(), ""), err
}

var (
	exactVersion  = regexp.MustCompile(`\b\d+\.\d+\.\d+\b`)
	trailingSpace = regexp.MustCompile(`(?m) +$`)
	capture       = regexp.MustCompile(`<(?:all )?[\w.]+>`)
	// phraseBreak is a print's wildcard, or what a phrase would take for a placeholder.
	phraseBreak = regexp.MustCompile(`[*<>|]`)
)

// literal makes people's words safe in a signature, where <node> would be a capture.
func literal(text string) string {
	text = strings.ReplaceAll(markup.Printable(redact.String(text)), "<...>", "…")
	return capture.ReplaceAllStringFunc(text, func(name string) string { return strings.ToUpper(strings.Trim(name, "<>")) })
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// phraseOf turns a print into a phrase that matches the message that it was made from.
// Masking also sorts lists and adds a place, so only the runs of words that the message
// has, in its order, are kept.
func phraseOf(masked, message string) string {
	rest := strings.ReplaceAll(strings.Join(strings.Fields(message), " "), `\"`, `"`)
	var runs []string
	for _, stretch := range phraseBreak.Split(masked, -1) {
		if run := longestRun(strings.Fields(stretch), rest); run != "" {
			runs, rest = append(runs, run), rest[endOfWords(rest, run):]
		}
	}
	return strings.Join(runs, " <...> ")
}

func longestRun(words []string, text string) (longest string) {
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			run := strings.TrimFunc(strings.ToValidUTF8(strings.Join(words[from:to], " "), ""), isPunctuation)
			if run != "" && endOfWords(text, run) < 0 {
				break
			}
			if len(run) > len(longest) {
				longest = run
			}
		}
	}
	return longest
}

// endOfWords returns where text first has run as whole words, as a phrase must, or -1.
func endOfWords(text, run string) int {
	at := regexp.MustCompile(`(?:^|\W)(` + regexp.QuoteMeta(run) + `)(?:\W|$)`).FindStringSubmatchIndex(text)
	if at == nil {
		return -1
	}
	return at[3]
}

func idFrom(phrase string) string {
	const most = 5
	words := strings.FieldsFunc(strings.ToLower(phrase), func(r rune) bool { return r < 'a' || r > 'z' })
	words = slices.DeleteFunc(words, func(w string) bool { return len(w) < 3 })
	return cmp.Or(strings.Join(words[:min(len(words), most)], "-"), "known-issue")
}

func sightingOf(s triage.Specimen) sighting {
	c, culprit := s.Cause, s.Cause.Culprit()
	if c.Reason == rootcause.OutOfMemory && culprit.Namespace != "" {
		where, _, _ := strings.Cut(s.Text, ": ")
		return sighting{Place: "container", Namespace: culprit.Namespace, Name: path.Base(where)}
	}
	if s.Snapshot == nil {
		return sighting{}
	}
	for _, o := range s.Snapshot.Operators {
		for _, condition := range o.Conditions {
			if o.Ref == culprit.Ref() && (condition.Place == c.ErrorAt || strings.Contains(condition.Message, c.Error)) {
				return sighting{Place: "condition", Name: o.Name, Condition: condition.Type, Bad: condition.Status}
			}
		}
	}
	for _, log := range s.Snapshot.Logs {
		if holds(log, c.ErrorAt) && log.Unit != "" {
			return sighting{Place: "journal", Name: log.Unit}
		} else if holds(log, c.ErrorAt) {
			return sighting{Place: "log", Namespace: cmp.Or(log.Namespace, culprit.Namespace), Container: log.Container}
		}
	}
	switch {
	case strings.Contains(c.ErrorAt.File, "events"):
		return sighting{Place: "event", Namespace: culprit.Namespace}
	case culprit.Kind == "Log" || culprit.Kind == "":
		return sighting{Place: "log", Namespace: culprit.Namespace}
	}
	at := culprit
	for _, link := range c.Chain {
		if link.Place == c.ErrorAt {
			at = link
		}
	}
	// The machine-config daemon leaves its errors in its node's annotations.
	annotated := at.Kind == "Node" && !slices.ContainsFunc(s.Snapshot.Nodes, func(n cluster.Node) bool {
		return slices.ContainsFunc(n.Conditions, func(condition cluster.Condition) bool { return condition.Place == c.ErrorAt })
	})
	return sighting{Place: "object", Kind: at.Kind, Namespace: at.Namespace, Annotated: annotated}
}

func holds(log cluster.Log, at cluster.Place) bool {
	return at != cluster.Place{} && (log.Fatal.Place == at ||
		slices.ContainsFunc(log.Errors, func(e cluster.Repeated) bool { return e.Place == at }) ||
		slices.ContainsFunc(log.Tail, func(q cluster.Quote) bool { return q.Place == at }))
}
