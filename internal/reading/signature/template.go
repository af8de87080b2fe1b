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
	for _, step := range s.Workaround.Steps {
		verify("workaround.steps", step.Do)
		m.addIf(step.Otherwise && step.When != nil, "workaround.steps", "a step has when or otherwise, not both")
	}
	verify("workaround.verify", s.Workaround.Verify)
	for _, symptom := range s.Explains {
		m.addIf(symptom.Same != "" && !slices.Contains(all, symptom.Same), "explains", "nothing captures %q", symptom.Same)
	}
	for _, cause := range s.SymptomOf {
		m.addIf(cause.Same != "" && !slices.Contains(all, cause.Same), "symptomOf", "nothing captures %q", cause.Same)
	}
}

// source returns the first observation that has a capture, of one check or of any.
func (m *match) source(check, name string) *observation {
	for _, o := range m.observations {
		if (check == "" || check == o.name) && o.has(name) {
			return o
		}
	}
	return nil
}

// values returns what was captured under a name, by the first check that has it.
func (m *match) values(check, name string) []string {
	if o := m.source(check, name); o != nil {
		return o.values(name)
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

func fill(template string, values func(check, name string) []string) string {
	return reference.ReplaceAllStringFunc(template, func(text string) string {
		ref := reference.FindStringSubmatch(text)
		switch all := values(ref[2], ref[3]); {
		case len(all) == 0:
			return text
		case ref[1] == "":
			return all[0]
		default:
			return enumerate(all, 3)
		}
	})
}

// enumerate lists values in a sentence, in no more than some number of items.
func enumerate(values []string, most int) string {
	switch n := len(values); {
	case n == 1:
		return values[0]
	case n <= most:
		return strings.Join(values[:n-1], ", ") + " and " + values[n-1]
	default:
		return fmt.Sprintf("%s and %d more", strings.Join(values[:most-1], ", "), n-most+1)
	}
}
