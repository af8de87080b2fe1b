package gather_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func TestEvidenceLeadsToTheLine(t *testing.T) {
	o := read(t, sample(t).Tar(t)).first().objects[1]
	brief := func(e finding.Evidence) string { return fmt.Sprint(e.Line, " ", e.Text) }
	find := func(phrase string) string {
		e, ok := o.Find(phrase, "status")
		return fmt.Sprint(ok, " ", brief(e))
	}
	const message = "message: EtcdMembersDegraded: 2 of 3 members are available, and two of the members are fine, but the members include m2, which is unhealthy"
	wantEqual(t, "start", find("etcdmembersdegraded"), "true 15 "+message)
	wantEqual(t, "repeated word", find("members include"), "true 16 "+message)
	wantEqual(t, "across a fold", find("which is unhealthy"), "true 16 "+message)
	wantEqual(t, "last line", find("is unhealthy"), "true 17 "+message)
	wantEqual(t, "block", find("second line"), "true 22 second line")
	wantEqual(t, "absent", find("quorum"), "false 12 status:")
	wantEqual(t, "too far", brief(o.At("status", "conditions", 1, "reason")), "20 message: first line")
	wantEqual(t, "field", o.At("status", "conditions", 0, "status"), finding.Evidence{
		File: o.File, Line: 18, Text: `status: "True"`,
		Before: []string{"        are fine, but the members include m2, which", "        is unhealthy'"},
		After:  []string{"      type: Degraded", "    - message: |-"},
	})
}

func TestEveryWayToWriteAList(t *testing.T) {
	const want = `map[apiVersion:batch/v1 kind:Job metadata:map[name:a] spec:[1 1.5 true <nil> 2024-03-01T00:00:00Z 7]]`
	const job = `{"apiVersion": "batch\/v1", "kind": "Job", "metadata": {"name": "a", "managedFields": []}, "spec": [1, 1.5, true, null, "2024-03-01T00:00:00Z", "7"]}`
	block := "apiVersion: batch/v1\nkind: Job\nmetadata:\n  name: a\nspec:\n- 1\n- 1.5\n- true\n- null\n- 2024-03-01T00:00:00Z\n- '7'\n"
	item := func(indent string) string {
		return indent + "- " + strings.ReplaceAll(block, "\n", "\n  "+indent) + "\n"
	}
	for name, test := range map[string]struct {
		text  string
		lines []int
	}{
		"documents":       {block + "--- # next\n" + block + "...\n", []int{1, 13}},
		"appended":        {block + "apiVersion: v1\nitems:\n" + item("") + "kind: List\n" + block, []int{1, 14, 27}},
		"items":           {"items:\n" + item("") + "# note\n" + item("") + "kind: List\n", []int{2, 15}},
		"indented items":  {"kind: List\nitems:\n" + item("  ") + item("  "), []int{3, 15}},
		"two lists":       {"items:\n" + item("") + "---\nitems:\n" + item(""), []int{2, 16}},
		"JSON":            {"{\n\t\"items\": [\n" + job + ",\n" + job + "\n],\n\"kind\": \"List\"}", []int{3, 4}},
		"JSON lines":      {job + "\n" + job, []int{1, 2}},
		"a JSON array":    {"[" + job + ",\n" + job + "]", []int{1, 2}},
		"JSON in YAML":    {"kind: List\nitems: [" + strings.ReplaceAll(job, `\/`, "/") + "]\n", []int{2}},
		"no last newline": {strings.TrimSpace(block), []int{1}},
	} {
		t.Run(name, func(t *testing.T) {
			var lines []int
			for _, o := range read(t, []byte(test.text)).first().objects {
				lines = append(lines, o.Line)
				wantEqual(t, "fields", fmt.Sprint(o.Field()), want)
			}
			wantEqual(t, "lines", lines, test.lines)
		})
	}
}

func TestItemsTakeTheirKindFromTheList(t *testing.T) {
	r := read(t, []byte(`{"kind":"JobList","apiVersion":"batch/v1","items":[{"metadata":{"name":"a"}}]}`))
	wantEqual(t, "id", r.first().objects[0].ID(), "batch/Job//a")
}

func TestEscapesHideNothingFromThePrefilter(t *testing.T) {
	for _, message := range []string{`"F\x61iled to pull image"`, `"\u0046ailed to pull image"`, "\"Fai\\\n  led to pull image\"", "FAILED TO PULL IMAGE"} {
		r := read(t, []byte("apiVersion: v1\nkind: Event\nmetadata:\n  namespace: openshift-dns\nmessage: "+message))
		wantEqual(t, message, len(r.first().objects), 1)
	}
}

// wanted reads a file of objects, and describes those that the plan really wants.
func wanted(t testing.TB, data []byte, plain bool) (objects []string, clean bool) {
	reader := gather.NewReader(config.DefaultLimits(), plan)
	if plain {
		gather.Plainly(reader)
	}
	var r reading
	var err error
	if r.Contents, err = reader.FS(t.Context(), "", holding("cluster-scoped-resources/jobs.yaml", data).FS(), r.visit); err != nil {
		return nil, false
	}
	for _, o := range r.first().objects {
		if e, ok := o.Find("failed to pull image"); ok || o.Kind != "Event" {
			objects = append(objects, fmt.Sprint(o.ID(), o.Line, o.Field(), e.Line, e.Text))
		}
	}
	return objects, r.Gathers[0].Skipped == nil && r.Partial == ""
}

func wantSameAsPlain(t testing.TB, fail func(string, ...any), data []byte) {
	want, clean := wanted(t, data, true)
	if got, _ := wanted(t, data, false); !clean || !slices.Equal(got, want) {
		fail("split: %q\nplain: %q (clean: %v)\nfrom:\n%s", got, want, clean, data)
	}
}

// listOf writes events that hold awkward text, in one of several styles.
func listOf(messages []string, style uint8) []byte {
	type object = map[string]any
	var items []any
	for i, m := range messages {
		items = append(items, object{
			"apiVersion": "v1", "kind": []string{"Event", "Event", "Job", "Pod"}[(i+len(m))%4], "message": m,
			"involvedObject": object{"kind": "Job", "namespace": "other", "items": []any{m}},
			"metadata":       object{"annotations": object{"namespace": m}, "name": fmt.Sprint("e", i), "namespace": "openshift-dns"},
		})
	}
	list := object{"apiVersion": "v1", "items": items, "kind": "List", "annotation": messages}
	var buf bytes.Buffer
	var err error
	if style%4 < 2 {
		encoder := json.NewEncoder(&buf)
		encoder.SetIndent("", strings.Repeat("\t", int(style%2)))
		err = encoder.Encode(list)
	} else {
		encoder := yaml.NewEncoder(&buf)
		if encoder.SetIndent(2); style%2 == 0 {
			encoder.CompactSeqIndent()
		}
		err = encoder.Encode(list)
	}
	if err != nil || style%4 >= 2 && yaml.Unmarshal(buf.Bytes(), new(any)) != nil {
		return []byte("items: []") // the library cannot read all that it writes
	}
	if style&4 != 0 {
		return bytes.ReplaceAll(buf.Bytes(), []byte("\n"), []byte("\r\n"))
	}
	return buf.Bytes()
}

func TestSplittingEqualsParsing(t *testing.T) {
	parts := []string{"Failed to pull image", "failed", " ", "\n", "\n- ", "---", "kind: Job", "items:", `"`, "'", `\`, "}", "[", "#", "é", "<", "\t"}
	message := rapid.Map(rapid.SliceOf(rapid.SampledFrom(parts)), func(s []string) string { return strings.Join(s, "") })
	rapid.Check(t, func(rt *rapid.T) {
		wantSameAsPlain(t, rt.Fatalf, listOf(rapid.SliceOf(message).Draw(rt, "messages"), rapid.Uint8().Draw(rt, "style")))
	})
}

// FuzzListSplitter reads its input as a file, which must do no harm, and as the
// messages in a valid List, which must split into what a parser finds.
func FuzzListSplitter(f *testing.F) {
	f.Add("items:\n- kind: Job\n  apiVersion: v1\n-\n  kind: Job\nkind: List\n", uint8(2))
	f.Add(`{"items":[{"kind":"Job","apiVersion":"v1","a":"\"}"}]}`, uint8(0))
	f.Add("Failed to pull image\n---\n- a|'x\n\n'|Failed to\npull image", uint8(6))
	f.Fuzz(func(t *testing.T, text string, style uint8) {
		wanted(t, []byte(text), false)
		// YAML counts these as line breaks, and editors do not.
		text = strings.NewReplacer("\u0085", "", "\u2028", "", "\u2029", "").Replace(text)
		wantSameAsPlain(t, t.Fatalf, listOf(strings.Split(text, "|"), style))
	})
}
