package signature

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// Advice follows the evidence. A step with when is given only for the matches whose
// message has one of its phrases, and a step's commands are repeated for each
// object that it is given for.

// kubernetesName is the only kind of captured value that may enter a workaround.
// It holds nothing that a shell would interpret, and cannot be taken for a flag.
var kubernetesName = regexp.MustCompile(`^[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?$`)

// Commands are written out for a few objects, and some more are only named.
const (
	maxRepeats = 5
	maxNamed   = 20
)

func (s *step) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		return n.Decode(&s.Do)
	}
	type plain step
	return n.Decode((*plain)(s))
}

// advice returns the signature's workaround, fitted to what was found.
func (m *match) advice() finding.Workaround {
	w := m.Workaround
	advice := finding.Workaround{Risk: w.Risk, Suggested: w.Suggested, Verify: m.instructions(w.Verify)}
	branched := slices.ContainsFunc(w.Steps, func(s step) bool { return s.When != nil && m.saying(s.When) != nil })
	var steps []string
	for _, s := range w.Steps {
		if concerned := m.saying(s.When); concerned != nil && (!s.Otherwise || !branched) {
			steps = append(steps, concerned.instructions(s.Do))
			advice.Suggested = advice.Suggested || s.Otherwise
		}
	}
	advice.Steps = strings.Join(append(steps, m.runbooks()...), "\n")
	return advice
}

// saying narrows a match to the hits that have one of some phrases, or returns nil
// if none has. The observations with no such hit come last, to fill in other captures.
func (m *match) saying(ps phrases) *match {
	if ps == nil {
		return m
	}
	var chosen, others []*observation
	for _, o := range m.observations {
		narrowed := *o
		narrowed.hits = slices.DeleteFunc(slices.Clone(o.hits), func(h *hit) bool { return !h.says(ps) })
		if len(narrowed.hits) > 0 {
			chosen = append(chosen, &narrowed)
		} else {
			others = append(others, o)
		}
	}
	if chosen == nil {
		return nil
	}
	return &match{Signature: m.Signature, observations: append(chosen, others...)}
}

func (h *hit) says(ps phrases) bool {
	return anyIn(ps, phrase.Fold(h.captures["reason"]+" "+cmp.Or(h.passage, h.evidence.Text)))
}

// instructions completes some prose and commands.
func (m *match) instructions(template string) string {
	var done []string
	for lines := strings.Split(strings.TrimRight(template, "\n"), "\n"); len(lines) > 0; {
		end := slices.IndexFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "  ") })
		switch {
		case end == 0:
			done, lines = append(done, fill(lines[0], m.safeValues)), lines[1:]
		case end < 0:
			done, lines = append(done, m.commands(lines)...), nil
		default:
			done, lines = append(done, m.commands(lines[:end])...), lines[end:]
		}
	}
	return strings.Join(done, "\n")
}

func (m *match) safeValues(check, name string) []string { return safe(name, m.values(check, name)...) }

// safe leaves a value that is unknown or unsafe in capitals, for the reader to supply.
func safe(name string, values ...string) []string {
	if len(values) == 0 || slices.ContainsFunc(values, func(v string) bool { return !kubernetesName.MatchString(v) }) {
		return []string{strings.ToUpper(name)}
	}
	return values
}

// commands writes a run of commands once for each object. One object is finished
// before the next begins, since a run may drain and reboot a node.
func (m *match) commands(templates []string) []string {
	var lines []string
	o, subject := m.mostVaried(templates)
	if o == nil {
		for _, template := range templates {
			lines = append(lines, fill(template, m.safeValues))
		}
		return lines
	}
	objects := o.values(subject)
	for _, object := range objects[:min(len(objects), maxRepeats)] {
		h := o.hits[slices.IndexFunc(o.hits, func(h *hit) bool { return h.captures[subject] == object })]
		earlier := lines
		for _, template := range templates {
			line := fill(template, func(check, name string) []string { return safe(name, m.valueFor(h, o, check, name)) })
			if !slices.Contains(earlier, line) {
				lines = append(lines, line)
			}
		}
	}
	if len(objects) > maxRepeats {
		lines = append(lines, fmt.Sprintf("Do the same for %s.", enumerate(safe(subject, objects[maxRepeats:]...), maxNamed)))
	}
	return lines
}

// mostVaried returns the capture of some commands that has most values, and where it
// has them. The observation is nil if none has several.
func (m *match) mostVaried(templates []string) (best *observation, subject string) {
	most := 1
	for _, ref := range reference.FindAllStringSubmatch(strings.Join(templates, "\n"), -1) {
		if o := m.source(ref[2], ref[3]); o != nil && len(o.values(ref[3])) > most {
			best, subject, most = o, ref[3], len(o.values(ref[3]))
		}
	}
	return best, subject
}

// valueFor returns a capture for one hit of an observation: its own, or else the only one there is.
func (m *match) valueFor(h *hit, o *observation, check, name string) string {
	if own := h.captures[name]; own != "" && (check == "" || check == o.name) {
		return own
	}
	if values := m.values(check, name); len(values) == 1 {
		return values[0]
	}
	return ""
}
