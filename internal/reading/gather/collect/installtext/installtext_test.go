package installtext

import (
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// What is read is tested with its meaning, in diagnosis/testdata/installs.

func TestKnowledgeCanMatch(t *testing.T) {
	k := known()
	all := slices.Concat(k.Ours, k.Others, k.Reports, k.Wishes, k.Errors, k.Installing)
	for _, m := range k.Markers {
		all = slices.Concat(all, m.Says, m.With)
		check.Equal(t, m.Says[0]+" has a stage", len(m.Stages) > 0, m.Means != starts && m.Means != closes)
		for _, stage := range m.Stages {
			check.Equal(t, string(stage)+" is a stage", rank(stage) >= 0, true)
		}
	}
	for _, s := range append(slices.Clone(k.Signs), k.Failure) {
		all = slices.Concat(all, s.Says, s.With, s.Unless, s.Bare, s.Why, s.Until)
	}
	for _, phrase := range all {
		check.Equal(t, "lower case", phrase, strings.ToLower(phrase))
	}
}

func TestAnyStartOfALineIsSafeToRead(t *testing.T) {
	for _, text := range []string{
		`time="2025-03-01T10:00:00Z" level=fatal msg="failed to fetch Cluster: failed to generate asset \"Cluster\": é"`,
		`Mar 01 10:00:00 okd-0 ignition[1]: GET error: Get "https://api-int.example.com:22623/config/worker": EOF`,
		`İ get the error "Bootstrap failed to complete: x" and ERROR Cluster operator dns Degraded is True with A: b`,
	} {
		var s cluster.Snapshot
		for end := range len(text) + 1 {
			part := text[:end] + "\n" + text[end:] + "\n" + text[:end]
			check.Equal(t, "lines", strings.Count(WithoutInstaller(Present(part, "")), "\n") >= 2, true)
			AddTo(&s, []Text{{Body: part}}, false)
		}
		check.Equal(t, text+" shows an install", s.Install != nil, true)
	}
}

func TestARunIsBounded(t *testing.T) {
	var text strings.Builder
	text.WriteString("INFO Creating infrastructure resources...\n")
	for i := range 200 {
		text.WriteString("ERROR Error: " + strings.Repeat("x", 20*i) + strings.Repeat(" y", 500) + "\n")
	}
	var s cluster.Snapshot
	AddTo(&s, []Text{{Body: text.String()}}, false)
	check.Equal(t, "errors", len(s.Install.Errors), mostErrors)
	check.Equal(t, "the first is kept", s.Install.Errors[0].Line, 2)
	check.Equal(t, "the last is cut", len(s.Install.Errors[mostErrors-1].Text) <= longestQuote+len(" … "), true)
}
