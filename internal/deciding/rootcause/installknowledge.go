package rootcause

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

//go:embed install.yaml
var installFile []byte

// An installBook is install.yaml, which explains its fields.
type installBook struct {
	Stages     map[cluster.Stage]stageAdvice `yaml:"stages"`
	Incidental []string                      `yaml:"incidental"`
	Chatty     []string                      `yaml:"chatty"`
	Errors     []*installRule                `yaml:"errors"`
	Conditions []*installRule                `yaml:"conditions"`
	Obstacles  []*installRule                `yaml:"obstacles"`
	Asides     []*installRule                `yaml:"asides"`
	Wrappers   []string                      `yaml:"wrappers"`
	Vague      []string                      `yaml:"vague"`
	Fallback   string                        `yaml:"fallback"`
	Premature  string                        `yaml:"premature"`
	Noise      []string                      `yaml:"noise"`

	wrapper, vague, noise, fallback, premature func() *regexp.Regexp
}

type stageAdvice struct {
	Failed  string   `yaml:"failed" need:"yes"`
	Stuck   string   `yaml:"stuck" need:"yes"`
	Advice  string   `yaml:"advice" need:"yes"`
	Bundled string   `yaml:"bundled"`
	Agent   string   `yaml:"agent"`
	Then    string   `yaml:"then"`
	Needs   []string `yaml:"needs"`
}

// An installRule says what an error, a condition or an obstacle means in an install.
type installRule struct {
	Reason  Reason          `yaml:"reason"`
	Match   string          `yaml:"match"`
	With    string          `yaml:"with"`
	During  []cluster.Stage `yaml:"during"`
	Stage   cluster.Stage   `yaml:"stage"`
	Says    string          `yaml:"says"`
	Advice  string          `yaml:"advice"`
	Example string          `yaml:"example"`

	Blames string `yaml:"blames"`

	Obstacle string `yaml:"obstacle"`
	Culprit  string `yaml:"culprit" enum:"Unit,Pod"`
	Refined  bool   `yaml:"refined"`
	Joining  bool   `yaml:"joining"`
	Follows  bool   `yaml:"follows"`

	pattern, with func() *regexp.Regexp
}

var installKnowledge = sync.OnceValue(func() *installBook {
	compile := func(patterns ...string) func() *regexp.Regexp {
		return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?:" + strings.Join(patterns, ")|(?:") + ")") })
	}
	b := load[installBook]("install.yaml", installFile)
	for _, r := range slices.Concat(b.Errors, b.Conditions, b.Obstacles, b.Asides) {
		r.pattern, r.with = compile(r.Match), compile(r.With)
	}
	b.wrapper, b.vague, b.noise = compile(b.Wrappers...), compile(b.Vague...), compile(b.Noise...)
	b.fallback, b.premature = compile(b.Fallback), compile(b.Premature)
	return &b
})

// explain returns what a message means at a stage, if the rule knows it. The cause has no chain.
func (r *installRule) explain(stage cluster.Stage, q cluster.Quote) (Cause, bool) {
	if r.During != nil && !slices.Contains(r.During, stage) || !r.pattern().MatchString(q.Text) || !r.with().MatchString(q.Text) {
		return Cause{}, false
	}
	m := meaning{line: firstLine(q.Text)}
	for _, line := range errorLines(q.Text) {
		line = cmp.Or(unwrap(line), line)
		if at := r.pattern().FindStringIndex(line); at != nil {
			m.line, m.at = line, at[0]
			break
		}
	}
	says := strings.ReplaceAll(r.Says, "{what}", r.capture("what", q.Text))
	return Cause{
		Reason: r.Reason, Stage: r.Stage, Summary: strings.Join(strings.Fields(says), " "),
		Error: installError(m), ErrorAt: q.Place, NextStep: strings.TrimSpace(r.Advice),
		Permanent: r.Reason == InvalidObject,
	}, true
}

// capture returns what a named group of the rule's pattern matches in a text.
func (r *installRule) capture(group, text string) string {
	at := r.pattern().FindStringSubmatchIndex(text)
	return string(r.pattern().ExpandString(nil, "${"+group+"}", text, at))
}
