package installtext

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/reading/gather/literal"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

var (
	//go:embed installer.yaml
	installerFile []byte
	//go:embed journals.yaml
	journalsFile []byte
)

// phrases are alternatives, in lower case. In each, * stands for any text, and a
// leading ^ for the start of the message.
type phrases []string

func (ps phrases) in(lower string) bool { return ps.index(lower) >= 0 }

// index returns where the first phrase that a message has begins, or -1.
func (ps phrases) index(lower string) int {
	for _, phrase := range ps {
		if at := index(lower, phrase); at >= 0 {
			return at
		}
	}
	return -1
}

func holds(lower, phrase string) bool { return index(lower, phrase) >= 0 }

func index(lower, phrase string) int {
	phrase, anchored := strings.CutPrefix(phrase, "^")
	start := -1
	for part := range strings.SplitSeq(phrase, "*") {
		at := strings.Index(lower, part)
		if at < 0 || anchored && at > 0 {
			return -1
		}
		if start < 0 {
			start = at
		}
		lower, anchored = lower[at+len(part):], false
	}
	return start
}

// A marker is a line of the installer that tells where it is. installer.yaml explains the fields.
type marker struct {
	Means  meaning                      `yaml:"means" need:"yes" enum:"starts,begins,waits,fails,passes,closes"`
	Stages yamlfile.List[cluster.Stage] `yaml:"stage"`
	Says   phrases                      `yaml:"says" need:"yes"`
	With   phrases                      `yaml:"with"`
	Level  string                       `yaml:"level" enum:"any,warning"`
	Shared bool                         `yaml:"shared"`
	During bool                         `yaml:"during"`
	Agent  bool                         `yaml:"agent"`
}

type meaning string

const (
	starts meaning = "starts"
	begins meaning = "begins"
	waits  meaning = "waits"
	fails  meaning = "fails"
	passes meaning = "passes"
	closes meaning = "closes"
)

// A sign is how one kind of obstacle shows in a journal. journals.yaml explains the fields.
type sign struct {
	Kind     string             `yaml:"kind" need:"yes"`
	Units    []string           `yaml:"units" need:"yes"`
	Says     phrases            `yaml:"says" need:"yes"`
	With     phrases            `yaml:"with"`
	Unless   phrases            `yaml:"unless"`
	Bare     phrases            `yaml:"bare"`
	Why      phrases            `yaml:"why"`
	Until    phrases            `yaml:"until"`
	Minutes  int                `yaml:"minutes"`
	NormalOn []cluster.HostRole `yaml:"normalOn"`
	Install  bool               `yaml:"install"`
}

type knowledge struct {
	Markers []marker `yaml:"markers"`
	Ours    phrases  `yaml:"ours"`
	Others  phrases  `yaml:"others"`
	Reports phrases  `yaml:"reports"`
	Wishes  phrases  `yaml:"wishes"`

	Signs          []sign                       `yaml:"obstacles"`
	Programs       map[string]string            `yaml:"programs"`
	Failure        sign                         `yaml:"failure"`
	Successes      phrases                      `yaml:"successes"`
	BootstrapUnits []string                     `yaml:"bootstrapUnits"`
	Errors         phrases                      `yaml:"errors"`
	Bootstrapped   phrases                      `yaml:"bootstrapped"`
	APIUp          phrases                      `yaml:"apiUp"`
	Installing     phrases                      `yaml:"installing"`
	Roles          map[cluster.HostRole]phrases `yaml:"roles"`

	// clues has a piece of every phrase that marks a line without a journal's header,
	// so that other text costs only one quick search.
	clues *literal.Set
}

// The files are part of the program, and a test loads them, so a mistake in one panics.
var known = sync.OnceValue(func() *knowledge {
	var k knowledge
	for name, data := range map[string][]byte{"installer.yaml": installerFile, "journals.yaml": journalsFile} {
		if err := (yamlfile.File{Name: name, Data: data}).Decode(&k); err != nil {
			panic(err)
		}
	}
	var all phrases
	for _, m := range k.Markers {
		all = append(all, m.Says...)
	}
	for _, s := range k.Signs {
		all = append(all, s.Bare...)
	}
	for i, phrase := range all {
		// Quotes may still be escaped where a clue is sought.
		parts := strings.FieldsFunc(phrase, func(r rune) bool { return strings.ContainsRune(`^*"`, r) })
		all[i] = slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) })
	}
	k.clues = literal.New(append(all, "]:", "cluster operator ", "fatal "))
	return &k
})

// mayMark is false for a text in which no line can be a marker or a journal's.
func (k *knowledge) mayMark(text string) bool { return len(k.clues.Append(nil, []byte(text))) > 0 }
