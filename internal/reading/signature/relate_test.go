package signature

import (
	"strings"
	"testing"
	"time"

	assert "github.com/dejabug/dejabug/internal/testkit/check"
)

func TestSymptomKeepsASecondFault(t *testing.T) {
	c := only(t, map[string]string{
		"first":   reported("first") + "}",
		"second":  reported("second") + "}",
		"generic": reported("generic") + "}\ngeneric: true\nsymptomOf: [{id: first, same: node}, {id: second, same: node}]",
	})
	for message, want := range map[string]string{
		"n1 has first; n1 has generic":                                "generic confirmed first",
		"n1 has first; n1 has generic; n2 has generic":                "generic confirmed",
		"n1 has first; n1 has generic; n2 has generic; n2 has second": "generic confirmed first second",
	} {
		got := outline(judge(t, c, objects(degraded("a", "11:00", message))))
		assert.Equal(t, "the symptom", got[1], want)
	}
}

func TestChecksShareACapture(t *testing.T) {
	c := only(t, map[string]string{
		"s": reported("failed") + ", b: {condition: {operator: '*', is: Degraded=True}, text: '<node> is waiting', shares: a.node}}",
	})
	for message, want := range map[string]string{
		"n1 has failed; n2 is waiting; n1 is waiting": "s confirmed",
		"n1 has failed; n2 is waiting":                "",
	} {
		assert.Equal(t, "findings", strings.Join(outline(judge(t, c, objects(degraded("a", "11:00", message)))), ""), want)
	}
}

func TestDelayDatesAFindingEarlier(t *testing.T) {
	c := only(t, map[string]string{"s": reported("timed out") + "}"})
	delayed := only(t, map[string]string{"s": strings.TrimSuffix(reported("timed out"), "}") + ", delay: 1h}}"})
	files := objects(degraded("a", "11:00", "n1 has timed out"))
	assert.Equal(t, "since", judge(t, c, files).Findings[0].Since, noon.Add(-time.Hour))
	assert.Equal(t, "since", judge(t, delayed, files).Findings[0].Since, noon.Add(-2*time.Hour))
}

func TestBadRelations(t *testing.T) {
	for rest, want := range map[string]string{
		"}\nsymptomOf: node-not-redy":                            "no signature has that id",
		"}\nsymptomOf: node-not-ready\nexplains: node-not-ready": "explains or outranks",
		"}\nsymptomOf: [{id: node-not-ready, same: disk}]":       `nothing captures "disk"`,
		", b: {alert: {name: A}, shares: b.node}}":               "an earlier check",
		", b: {alert: {name: A}, shares: a.disk}}":               "a capture that both have",
	} {
		_, err := Load([]string{folder(t, map[string]string{"s": reported("failed") + rest})}, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want an error about %q", rest, err, want)
		}
	}
}

func TestAFindingNamesWhatOutranksIt(t *testing.T) {
	const checks = "checks: {c: {condition: {operator: dns, is: Degraded=True}}}"
	v := judge(t, only(t, map[string]string{"a": checks, "b": checks + "\noutranks: a"}), objects(degraded("dns", "11:00", "down")))
	assert.Equal(t, "findings", outline(v), []string{"a confirmed", "b confirmed"})
	assert.Equal(t, "outranked by", [][]string{v.Findings[0].OutrankedBy, v.Findings[1].OutrankedBy}, [][]string{{"b"}, nil})
}
