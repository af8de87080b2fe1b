package paste

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/reading/signature/phrase"
)

var trouble = phrase.MustCompile("the disk is full")

// reported returns the lines on which text presents the trouble as current.
func reported(text string) []int {
	var lines []int
	p := New(text)
	for m := range p.Find(trouble) {
		if !Healthy(p.Conditions(m.Start)) {
			lines = append(lines, p.Line(m.Start))
		}
	}
	return lines
}

func TestDecorations(t *testing.T) {
	for name, text := range map[string]string{
		"mail":       "> > the disk\r\n> > is full\r\n",
		"Jenkins":    "[2020-11-06T05:41:02.370Z]   the disk\n[2020-11-06T05:41:02.370Z]     is full",
		"runtime":    "2020-11-06T05:41:02.370111Z the di\n2020-11-06T05:41:02.370112Z sk is full",
		"installer":  "level=error msg=the disk\nlevel=error msg=is full",
		"wiki":       "{code:java}the {color:#ff0000}*disk*{color} is {{full}}{code}",
		"Markdown":   "`the disk` **is**<br>full",
		"colours":    "\x1b[31mthe disk\x1b[0m is full",
		"old Mac":    "the disk\ris full",
		"hard space": "\ufeffthe\u00a0disk is full",
	} {
		if got := reported(text); len(got) != 1 || got[0] != 1 {
			t.Errorf("%s: found on lines %v", name, got)
		}
	}
}

// conditionForms has a condition whose status is STATUS, with the trouble as its
// message, among others of the opposite health.
var conditionForms = map[string]string{
	"YAML": `  - message: fine
    status: "OTHER"
    type: NodeDegraded
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: |-
      FooDegraded: one
      err: the disk
        is full
    reason: Foo
    status: "STATUS"
    type: Degraded
  - status: "OTHER"
    type: Failing`,
	"YAML with the type first": "- type: Failing\n  status: 'OTHER'\n- type: Degraded\n  status: 'STATUS'\n  message: the disk is full",
	"YAML without indentation": "status: \"OTHER\"\ntype: Failing\nmessage: the disk is full\nstatus: \"STATUS\"\ntype: Degraded",
	"oc describe": `    Status:                OTHER
    Type:                  Failing
    Last Transition Time:  2024-01-01T00:00:00Z
    Message:               FooDegraded: one
BarDegraded: the disk is full
    Reason:                Foo
    Status:                STATUS
    Type:                  Degraded`,
	"JSON":                       "{\n  \"message\": \"the disk is full\",\n  \"status\": \"STATUS\",\n  \"type\": \"Degraded\"\n},\n{\n  \"status\": \"OTHER\",\n  \"type\": \"Failing\"\n}",
	"compact JSON":               `[{"status":"OTHER","type":"Failing"},{"type":"Degraded","status":"STATUS","message":"the disk is full"},{"type":"Failing","status":"OTHER"}]`,
	"escaped JSON":               `diff "{\"message\":\"the disk is full\",\"status\":\"STATUS\",\"type\":\"Degraded\"}"`,
	"oc get co":                  "dns    4.14.1   True   False   OTHER   2d\netcd   4.14.1   True   False   STATUS   2d   the disk\nis full",
	"without version":            "etcd        True   False   STATUS   2d   the disk is full",
	"wiki table":                 "|etcd|4.14.1|True|False|STATUS|2d|the disk is full|",
	"oc describe node":           "  MemoryPressure   OTHER   Mon   Mon   Foo   no\n  DiskPressure     STATUS   Mon   Mon   Foo   the disk is full",
	"installer":                  "level=info msg=Cluster operator etcd Degraded is STATUS with Foo: one\nlevel=info msg=two\nlevel=info msg=the disk is full",
	"event":                      `Degraded changed from OTHER to STATUS ("the disk is full")`,
	"jq":                         "2024-01-01T00:00:00Z Failing=OTHER x\n2024-01-01T00:00:00Z Degraded=STATUS Foo: the disk is full",
	"CI's monitor":               "Jan 01 11:00:00.118 E clusteroperator/etcd condition/Degraded status/STATUS reason/Foo changed: the disk is full",
	"CI's monitor, reason first": "Jan 01 11:00:00.118 E clusteroperator/etcd condition/Degraded reason/Foo_Bar status/STATUS the disk is full",
	"several":                    "etcd: Available=True, Progressing=False, Degraded=STATUS: the disk is full",
	"Go":                         "[{Type:Failing Status:OTHER Reason:Foo Message:some other thing} {Type:Degraded Status:STATUS Reason:Foo Message:the disk is full}]",
	"Go syntax":                  `[]v1.Condition{{Type:\"Failing\", Status:\"OTHER\", Message:\"some other thing\"}, {Type:\"Degraded\", Status:\"STATUS\", Message:\"the disk is full\"}}`,
	"nested in a row":            "ingress   4.14.1   True   False   STATUS   2d   one or more conditions: Foo (the disk is full)",
}

func TestHealthDecides(t *testing.T) {
	for name, form := range conditionForms {
		for shape, reshape := range map[string]func(string) string{
			"as it is":      func(s string) string { return s },
			"quoted":        func(s string) string { return "> " + strings.ReplaceAll(s, "\n", "\r\n> ") },
			"double-spaced": func(s string) string { return strings.ReplaceAll(s, "\n", "\n\n") },
		} {
			sick := reshape(strings.NewReplacer("STATUS", "True", "OTHER", "False").Replace(form))
			well := reshape(strings.NewReplacer("STATUS", "False", "OTHER", "True").Replace(form))
			if reported(sick) == nil {
				t.Errorf("%s, %s: missed while degraded", name, shape)
			}
			if reported(well) != nil {
				t.Errorf("%s, %s: found while healthy", name, shape)
			}
		}
	}
}

func TestHealthSurvivesAWrapAnywhere(t *testing.T) {
	for _, text := range []string{
		`{"message":"the disk is full","status":"False","type":"Degraded"}`,
		`Degraded message changed from "the disk is full" to "fine"`,
	} {
		for at := range len(text) {
			if wrapped := text[:at] + "\n" + text[at:]; reported(wrapped) != nil {
				t.Errorf("found in %q", wrapped)
			}
		}
	}
}

func TestHearsay(t *testing.T) {
	for text, want := range map[string][]int{
		`message changed from "the disk is full" to "fine"`:                                                                        nil,
		`message changed from "fine" to "the disk is full"`:                                                                        {1},
		`message changed from \"\" to \"the disk is full\"`:                                                                        {1},
		"changed from\n  “the disk is full”\n    to\n  “x, and the disk is full”":                                                  {4},
		`changed from "failed to \"x\": the disk is full" to "fine"`:                                                               nil,
		`changed from "one\nthe disk is full, and so`:                                                                              nil,
		"the size changed from 1 to 2, and now the disk is full":                                                                   {1},
		"$ oc logs x | grep -i 'the disk is full'\n$ date":                                                                         nil,
		"$ grep \"the disk is full\" log\nE0101 00:00:00.0 1 a.go] the disk is full":                                               {2},
		`I don't actually see the "the disk is full" line`:                                                                         nil,
		"- type: Degraded\n  status: 'False'\n\nIts log: the disk is full\nversion: 2":                                             {4},
		"  message: the disk is full\n  reason: AsExpected":                                                                        nil,
		"operator a Degraded is False with AsExpected: it works    INFO operator b Progressing is True with Foo: the disk is full": {1},
		"Ten runs did not show\nE: the disk is full\nat any time":                                                                  nil,
		"I have not seen this error:\n\nfatal: the disk is full":                                                                   nil,
		"I have not seen this error before:\n\nthe disk is full":                                                                   {3},
		`We had never seen "the disk is full" before`:                                                                              {1},
		`I do not see the console, and the log says "the disk is full"`:                                                            {1},
		`I do not see why it says "the disk is full"`:                                                                              {1},
		`It should show Ready but says "the disk is full"`:                                                                         {1},
		"### Expected behavior\n\nIt ends with the disk is full\nActual results: the disk is full":                                 {4},
		"Expected behavior?\n\nIt runs.\n\nAnd now?\n\nthe disk is full":                                                           {7},
		"Expected results:\n\nAdditional info:\nthe disk is full":                                                                  {4},
		"c.Message = `the disk is full`":                                                                                           nil,
		"- alert: Full\n  annotations:\n    summary: the disk is full\n  expr: free == 0":                                          nil,
		"+\t\tMessage: \"the disk is full\",":                                                                                      nil,
		`a_test.go:12: expected "the disk is full", got ""`:                                                                        nil,
		`{app="etcd"} |= "the disk is full"`:                                                                                       nil,
		`Transitioned from degraded/unreconcilable reason the disk is full -> `:                                                    nil,
		`Transitioned from degraded/unreconcilable reason  -> the disk is full`:                                                    {1},
		`Why would it say "the disk is full"?`:                                                                                     {1},
		"I have never seen this error:\nthe disk is full":                                                                          {2},
		"3. You should see the following error:\nthe disk is full":                                                                 {2},
		"Expected results:\nIt runs.\n### Logs\nthe disk is full":                                                                  {4},
		"Expected result: it runs. Got: the disk is full":                                                                          {1},
		"-\tthe disk is full":                                {1},
		"- alert: Full fired\n- the disk is full\n- expr: x": {2},
		"  Alert:  Full\n  Annotations:\n    Summary: the disk is full\n  Expr:  free == 0": nil,
		`If you see "the disk is full", add one`:                                            nil,
		"Expected results:\nNo “the disk is full” warning":                                  nil,
		`An update without force fails with "the disk is full"`:                             {1},
		`Error{code:0xe, desc:"the disk is full"}`:                                          {1},
		`When I reboot, I see "the disk is full"`:                                           {1},
		"return fmt.Errorf(\n\t\"node \\\"%s\\\": the disk is full\", n)":                   nil,
		`&errors.errorString{s:"the disk is full"}`:                                         {1},
		`could not find object "the disk is full"`:                                          {1},
		"status: \"False\"\ntype: Degraded\n\n$ oc logs x\nthe disk is full":                {5},
		"etcd   4.14.1   True   False   False   2d\nBut its log says the disk is full":      {2},
	} {
		if diff := cmp.Diff(want, reported(text)); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestFields(t *testing.T) {
	want := map[string]any{"currentRevision": int64(7), "lastErrors": "", "nodeName": "a", "ready": false}
	for _, text := range []string{
		"- nodeName: b\n- currentRevision: 7\n  lastErrors:\n  - the disk is full\n  nodeName: a\n  ready: false\n- currentRevision: 8",
		"Current Revision:  7\nLast Errors:\n  the disk is full\nNode Name:  a\nReady:  false\nCurrent Revision:  8",
	} {
		if diff := cmp.Diff(want, New(text).Fields(strings.Index(text, "the disk"))); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}

func TestVersion(t *testing.T) {
	for text, want := range map[string][2]string{
		"version   4.14.1   True   False   2d   Cluster version is 4.14.1":                    {"4.14.1"},
		"Client Version: 4.16.0\nServer Version: 4.14.1\nKernel: 4.18.0-305.el8":              {"4.14.1"},
		"Version-Release number of selected component (if applicable):\n\n4.12.0-rc.3\n":      {"4.12.0-rc.3"},
		"Upgrading from 4.3.21 to 4.4.5.\ndns 4.3.21 True False False\netcd 4.4.5 True False": {"4.4.5", "4.3.21"},
		"4.4.5 -> 4.5.0-0.nightly-2020-05-22-011031.":                                         {"4.5.0-0.nightly-2020-05-22-011031", "4.4.5"},
		"Cluster version is 4.7.0-0.okd-2021-03-07-090821":                                    {"4.7.0-0.okd-2021-03-07-090821"},
		"dns 4.3.21 True False False\netcd 4.4.5 True False True":                             {},
		"upgrade from 4.3.5 to 4.4.1, and another upgrade from 4.3.9 to 4.4.1":                {},
		"upgrade 4.3.5 -> 4.4.1 -> 4.5.2":                                                     {},
		"It affects 4.14.1 to 4.14.9, and is fixed in 4.14.10.":                               {},
		"On 4.4.5 it flaps. It worked well on 4.3.9.":                                         {"4.4.5"},
		"The cluster is 4.4.5, and it flaps.":                                                 {"4.4.5"},
		"Our other cluster is at 4.6.1.":                                                      {},
		"Seen on 4.4.5 and on 4.5.1.":                                                         {},
		"The same is ok on 4.6.1.":                                                            {},
		"Our other cluster on 4.6.1 has no trouble.":                                          {},
		"It is running 4.18.0-372.el8":                                                        {},
		"Verified on 4.4.7.":                                                                  {},
		"You should upgrade to 4.4.7.":                                                        {},
		"Kernel Version: 4.18.0-305.el8\nversion: 4.18.0-305.el8":                             {},
		"kind: ClusterServiceVersion\nspec:\n  version: 4.9.0":                                {},
	} {
		if current, previous := New(text).Version(); want != [2]string{current, previous} {
			t.Errorf("%q gives %q from %q", text, current, previous)
		}
	}
}

func FuzzPaste(f *testing.F) {
	for _, form := range conditionForms {
		f.Add(strings.NewReplacer("STATUS", "True", "OTHER", "False").Replace(form))
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := New(text)
		p.Version()
		for m := range p.Find(trouble) {
			p.Conditions(m.Start)
			start, end := p.Passage(m)
			if quote, offset := p.Quote(m); start > m.Start || end < m.End || offset >= len(quote) {
				t.Errorf("the match at %d to %d is outside its passage or its quotation", m.Start, m.End)
			}
		}
	})
}
