package signature

import (
	"strings"
	"testing"
)

func TestExplainNamesTheStageThatFailed(t *testing.T) {
	const place, log = "condition: {operator: dns, is: Degraded=True}, ", "log: {namespace: ns}, "
	files := objects(degraded("dns", "11:00", "the widget is jammed")) + "-- " + podLog + " --\nthe gear has slipped\n"
	for check, want := range map[string]string{
		"condition: {operator: dsn, is: Degraded=True}":   "nothing of that kind has that namespace and name",
		"condition: {operator: dns, is: degraded=True}":   "no such condition: ClusterOperator dns has Degraded=True (A_B::C_D)",
		"object: {kind: ClusterOperator, field: stauts}":  "no such field, as in ClusterOperator dns",
		place + "text: the gadget is jammed":              "ClusterOperator dns is selected, but does not have the text: the widget is jammed",
		place + "text: is jammed, with: gadget":           "lacks a phrase of `with`",
		place + "text: is jammed, unless: widget":         "has a phrase of `unless`",
		place + "mentions: gadget":                        "has no word of `mentions`",
		place + `where: item.stauts == "True"`:            "`where` is false for ClusterOperator dns: no such key: stauts",
		place + `where: item.status == "False"`:           "`where` is false for ClusterOperator dns\n",
		log + "text: the belt has snapped":                "no line of the selected logs has the text",
		log + "text: gear has slipped, then: main.main":   podLog + ":1 has the text, but `then` does not follow",
		"log: {namespace: other}, text: gear has slipped": "its data was not gathered",
	} {
		catalogue := only(t, map[string]string{"s": "checks: {c: {" + check + "}}"})
		if got := judge(t, catalogue.Explaining("s"), files).Explain("s"); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in\n%s", check, want, got)
		}
	}
}

func TestExplainSaysWhyATextDoesNotCount(t *testing.T) {
	catalogue := only(t, map[string]string{"s": "checks: {c: {condition: {operator: dns, is: Degraded=True}, text: is jammed, with: widget}}"})
	for text, want := range map[string]string{
		"all is well":                         "not in the text",
		"hello\n\nthe gadget is jammed":       "paste:3 has the text, but what is around it fails",
		"Degraded=False the widget is jammed": "paste:1 has the text, but only as healthy",
	} {
		if got := catalogue.JudgeText("paste", text).Explain("s"); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in\n%s", text, want, got)
		}
	}
}

func TestExplainShowsEachRuleForPastedText(t *testing.T) {
	catalogue := only(t, map[string]string{"s": "checks: {c: {log: {}, text: is jammed}}\npasted: [{text: has snapped}, {text: has slipped, near: gear}]"})
	got := catalogue.JudgeText("paste", "the belt has slipped").Explain("s")
	for _, want := range []string{"pasted 1  unknown  not in the text", "pasted 2  unknown  paste:1 has the text, but what is around it fails"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}
