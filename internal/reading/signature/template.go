package signature

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// reference is a capture in a summary or workaround: <node>, <down.node> for
// that of one check, or <all node> for every value.
var reference = regexp.MustCompile(`<(all )?(?:(\w+)\.)?([A-Za-z]\w*)>`)

// kubernetesName is the only kind of captured value that may enter a workaround.
// It holds nothing that a shell would interpret, and cannot be taken for a flag.
var kubernetesName = regexp.MustCompile(`^[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?$`)

func (s *Signature) checkTemplates(m *mistakes) {
	var all []string
	for _, c := range s.Checks {
		all = append(all, c.captureNames()...)
	}
	for _, rule := range s.Pasted {
		all = append(all, rule.captureNames()...)
	}
	verify := func(path, template string) {
		for _, ref := range reference.FindAllStringSubmatch(template, -1) {
			known := slices.Contains(all, ref[3])
			if ref[2] != "" {
				c := s.Checks.named(ref[2])
				known = c != nil && slices.Contains(c.captureNames(), ref[3])
			}
			m.addIf(!known, path, "nothing captures %s; write a value that the reader supplies in capitals, without brackets", ref[0])
		}
	}
	verify("summary", strings.Join(s.Summary, "\n"))
	verify("workaround.steps", s.Workaround.Steps)
	verify("workaround.verify", s.Workaround.Verify)
	for _, symptom := range s.Explains {
		m.addIf(symptom.Same != "" && !slices.Contains(all, symptom.Same), "explains", "nothing captures %q", symptom.Same)
	}
	for _, cause := range s.SymptomOf {
		m.addIf(cause.Same != "" && !slices.Contains(all, cause.Same), "symptomOf", "nothing captures %q", cause.Same)
	}
}

// values returns what was captured under a name, by the first check that has it.
func (m *match) values(check, name string) []string {
	for _, o := range m.observations {
		if values := o.values(name); len(values) > 0 && (check == "" || check == o.name) {
			return values
		}
	}
	return nil
}

// summary returns the first of the signature's sentences that can be completed.
func (m *match) summary() string {
	for _, template := range m.Summary {
		complete := true
		sentence := fill(template, func(check, name string) []string {
			values := m.values(check, name)
			complete = complete && len(values) > 0
			return values
		})
		if complete {
			return strings.Join(strings.Fields(sentence), " ")
		}
	}
	return ""
}

// instructions completes a workaround. A value that is unknown or unsafe is left
// in capitals, for the reader to supply.
func (m *match) instructions(template string) string {
	return strings.TrimRight(fill(template, func(check, name string) []string {
		values := m.values(check, name)
		if len(values) == 0 || slices.ContainsFunc(values, func(v string) bool { return !kubernetesName.MatchString(v) }) {
			return []string{strings.ToUpper(name)}
		}
		return values
	}), "\n")
}

func fill(template string, values func(check, name string) []string) string {
	return reference.ReplaceAllStringFunc(template, func(text string) string {
		ref := reference.FindStringSubmatch(text)
		all := values(ref[2], ref[3])
		switch n := len(all); {
		case n == 0:
			return text
		case n == 1 || ref[1] == "":
			return all[0]
		case n <= 3:
			return strings.Join(all[:n-1], ", ") + " and " + all[n-1]
		default:
			return fmt.Sprintf("%s, %s and %d more", all[0], all[1], n-2)
		}
	})
}
