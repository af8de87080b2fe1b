package rootcause

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

var (
	//go:embed phrases.yaml
	phrasesFile []byte
	//go:embed operators.yaml
	operatorsFile []byte
)

// The files are part of the program, and a test loads them, so a mistake in one panics.
func load[T any](name string, data []byte) (v T) {
	if err := (yamlfile.File{Name: name, Data: data}).Decode(&v); err != nil {
		panic(err)
	}
	return v
}

// A rule says what one phrase in an error means.
type rule struct {
	Reason  Reason `yaml:"reason" need:"yes"`
	Match   string `yaml:"match" need:"yes"`
	Unless  string `yaml:"unless"`
	Pulling bool   `yaml:"pulling"`
	Says    string `yaml:"says" need:"yes"`
	Advice  string `yaml:"advice"`
	Example string `yaml:"example" need:"yes"`

	match, unless *regexp.Regexp
}

// A voice is a program that some words give away.
type voice struct {
	Match     string `yaml:"match" need:"yes"`
	Is        string `yaml:"is" need:"yes"`
	Namespace string `yaml:"namespace"`
	Unit      string `yaml:"unit"`
	Kind      string `yaml:"kind"`

	match *regexp.Regexp
}

type voices []voice

// find returns the first program that a text gives away. Its subject is empty if there is none.
func (all voices) find(text string) (ref cluster.Ref, subject string) {
	for _, v := range all {
		at := v.match.FindStringSubmatchIndex(text)
		if at == nil {
			continue
		}
		expand := func(template string) string { return string(v.match.ExpandString(nil, template, text, at)) }
		if v.Unit != "" {
			return cluster.Ref{Kind: "Unit", Name: expand(v.Unit)}, expand(v.Is)
		}
		return cluster.Ref{Kind: cmp.Or(v.Kind, "Log"), Namespace: v.Namespace}, expand(v.Is)
	}
	return cluster.Ref{}, ""
}

// A phrasebook is phrases.yaml, compiled.
type phrasebook struct {
	authors, hints, parts, topics                           voices
	rules                                                   []rule
	pulling, failure, fatal, panic, shortfall, vague, noise *regexp.Regexp
	well, unanswered, underWay, padding                     *regexp.Regexp
}

var phrases = sync.OnceValue(func() phrasebook {
	file := load[struct {
		Errors     []rule   `yaml:"errors"`
		Authors    []voice  `yaml:"authors"`
		Hints      []voice  `yaml:"hints"`
		Parts      []voice  `yaml:"parts"`
		Topics     []voice  `yaml:"topics"`
		Pulling    string   `yaml:"pulling"`
		Failure    string   `yaml:"failure"`
		Fatal      string   `yaml:"fatal"`
		Panic      string   `yaml:"panic"`
		Shortfall  []string `yaml:"shortfall"`
		Vague      []string `yaml:"vague"`
		Noise      []string `yaml:"noise"`
		Well       []string `yaml:"well"`
		Unanswered string   `yaml:"unanswered"`
		UnderWay   string   `yaml:"underWay"`
		Padding    string   `yaml:"padding"`
	}]("phrases.yaml", phrasesFile)
	for i := range file.Errors {
		r := &file.Errors[i]
		r.match, r.unless = anyOf(r.Match), anyOf(r.Unless)
	}
	for _, all := range []voices{file.Authors, file.Hints, file.Parts, file.Topics} {
		for i, v := range all {
			all[i].match = anyOf(v.Match)
		}
	}
	return phrasebook{
		authors: file.Authors, hints: file.Hints, parts: file.Parts, topics: file.Topics,
		rules:   file.Errors,
		pulling: anyOf(file.Pulling), failure: anyOf(file.Failure), fatal: anyOf(file.Fatal), panic: anyOf(file.Panic),
		shortfall: anyOf(file.Shortfall...), vague: anyOf(file.Vague...), noise: anyOf(file.Noise...),
		well: anyOf(file.Well...), unanswered: anyOf(file.Unanswered),
		underWay: anyOf(file.UnderWay), padding: anyOf(file.Padding),
	}
})

// lazily compiles alternatives on first use, so that a healthy cluster pays for few.
func lazily(patterns ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return anyOf(patterns...) })
}

// anyOf compiles alternatives. An empty one matches nothing.
func anyOf(patterns ...string) *regexp.Regexp {
	if strings.Join(patterns, "") == "" {
		return regexp.MustCompile(`\z.`)
	}
	return regexp.MustCompile("(?:" + strings.Join(patterns, ")|(?:") + ")")
}

// A profile is what operators.yaml knows of one operator.
type profile struct {
	Namespaces []string          `yaml:"namespaces" need:"yes"`
	Workloads  []string          `yaml:"workloads"`
	Except     []string          `yaml:"except"`
	RunsOn     string            `yaml:"runsOn" enum:"master,every"`
	Needs      []string          `yaml:"needs"`
	Basic      bool              `yaml:"basic"`
	Serves     string            `yaml:"serves"`
	Pools      bool              `yaml:"pools"`
	PodNetwork []string          `yaml:"podNetwork"`
	Speaks     string            `yaml:"speaks"`
	Operand    string            `yaml:"operand"`
	Programs   map[string]string `yaml:"programs"`

	serves, speaks *regexp.Regexp
}

var profiles = sync.OnceValue(func() map[string]profile {
	all := load[map[string]profile]("operators.yaml", operatorsFile)
	for name, p := range all {
		p.serves, p.speaks = anyOf(p.Serves), anyOf(p.Speaks)
		all[name] = p
	}
	return all
})

// runs reports whether a workload or a pod is the operator's.
func (p profile) runs(namespace, name string) bool {
	return slices.Contains(p.Namespaces, namespace) && !startsWithAny(name, p.Except) &&
		(len(p.Workloads) == 0 || startsWithAny(name, p.Workloads))
}

// home returns the namespace of the operator's own pod.
func (p profile) home() string {
	i := slices.IndexFunc(p.Namespaces, func(namespace string) bool { return strings.HasSuffix(namespace, "-operator") })
	return p.Namespaces[max(i, 0)]
}

func startsWithAny(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
