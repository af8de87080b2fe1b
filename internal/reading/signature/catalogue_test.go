package signature

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	assert "github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

const oneCheck = "checks:\n  a:\n    log: {}\n    text: the disk is full"

func TestMistakesNameTheirLine(t *testing.T) {
	for body, want := range map[string]string{
		oneCheck + "\n    txet: x":                       `s.yaml:5: a has no key "txet"; did you mean text?`,
		oneCheck + "\n    with: a: b":                    `s.yaml:5: mapping values are not allowed in this context; check the indentation, and quote`,
		oneCheck + "\n    with:\n    - a: b":             `s.yaml:6: an item of with takes one value; put it in quotes`,
		oneCheck + "\n    with: <a> <b>":                 `s.yaml:5: phrase "<a> <b>" has two placeholders`,
		oneCheck + "\n    with: [~]":                     `s.yaml:5: an item of with needs a value`,
		oneCheck + "\n---\nid: t":                        `s.yaml:5: a second document begins here`,
		"checks:\n\ta: {}":                               `s.yaml:2: found character that cannot start any token; indent with spaces`,
		oneCheck + "\n    within: soon":                  `s.yaml:5: "soon" is not a duration`,
		oneCheck + "\n    count: many":                   `s.yaml:5: count: "many" is not a whole number`,
		oneCheck + "\n    count: 5000":                   `s.yaml:5: count must be from 1 to 1000`,
		oneCheck + "\n    where: 'true'":                 `s.yaml:2: where, capture, component, mentions, same and for do not apply to a log`,
		oneCheck + "\n    alert: {name: A}":              `s.yaml:2: check a needs exactly one of`,
		oneCheck + "\n    supporting: true":              `s.yaml:1: every check is supporting`,
		oneCheck + "\nblocks: maybe":                     `s.yaml:5: blocks cannot be "maybe"; the nearest is yes, of yes, minor, depends, no`,
		oneCheck + "\nkind: bug":                         `s.yaml:5: a signature of kind bug needs bugs`,
		oneCheck + "\nmatch: a && b":                     `s.yaml:5: match: no check is named "b"`,
		oneCheck + "\nmatch: a + a":                      `s.yaml:5: match: use only check names`,
		oneCheck + "\nmatch: a.ever":                     `s.yaml:5: match holds on old lines alone`,
		oneCheck + "\nsummary: <node> is down":           `s.yaml:5: nothing captures <node>`,
		oneCheck + "\nexplains:\n- node-not-redy":        `s.yaml:6: explains names "node-not-redy", but no signature has that id; did you mean "node-not-ready"?`,
		oneCheck + "\noutranks: s":                       `s.yaml:5: outranks names "s", which in turn explains or outranks s`,
		oneCheck + "\nworkaround: {risk: safe}":          `s.yaml:5: workaround needs steps, verify`,
		oneCheck + "\ntitle: A\ntitle: B":                `s.yaml:6: title is already set on line 5`,
		oneCheck + "\nid: Bad_Id":                        `s.yaml:5: id "Bad_Id" must be`,
		oneCheck + "\nbugs: [{url: 'javascript:x'}]":     `s.yaml:5: "javascript:x" is not a web address`,
		oneCheck + "\nbugs: [{url: x, fixed: soon}]":     `s.yaml:5: "soon" is not a version`,
		oneCheck + "\ntitle: &none T\nexplains: [*none]": `s.yaml:6: explains names "T"`,
		oneCheck + "\n    with: &x [*x]":                 `s.yaml:5: an item of with takes one value`,

		"checks:\n  a:\n    condition: {operator: x, is: Degraded}":      `s.yaml:2: "Degraded" is not a type and status`,
		"checks:\n  a:\n    condition: {is: A=True}":                     `s.yaml:2: a condition needs either operator or kind`,
		"checks:\n  a:\n    object: {kind: Pod}":                         `s.yaml:2: pods and events are too many`,
		"checks:\n  a:\n    object: {kind: Node, name: 'a|b'}":           `s.yaml:3: "a|b" is not a name pattern`,
		"checks:\n  a:\n    object: {kind: Node, field: 'a..b'}":         `s.yaml:2: "a..b" is not a path`,
		"checks:\n  a-b:\n    object: {kind: Node}":                      `s.yaml:2: "a-b" cannot name a check`,
		"checks:\n  a:\n    object: {kind: Node}\n    where: item.a ===": `s.yaml:4: CEL: Syntax error`,
		"checks:\n  a:\n    object: {kind: Node}\n    where: node.ready": `s.yaml:4: CEL: undeclared reference to 'node'`,
	} {
		c, err := Load([]string{folder(t, map[string]string{"s": body})}, nil)
		if err == nil {
			err = c.byID["s"].signature().Vet()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", body, err, want)
		}
	}
}

func TestATeamAddsOverridesAndDisables(t *testing.T) {
	dir := folder(t, map[string]string{"own": oneCheck, "node-not-ready": oneCheck + "\ntitle: Ours"})
	for name, content := range map[string]string{
		"._own.yaml":    "\x00\x05 macOS",
		"windows.yml":   "\ufeff" + strings.ReplaceAll(complete("windows", oneCheck), "\n", "\r\n"),
		sideEffectsFile: "- {operator: widgets, text: still warming up}",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	c, err := Load([]string{dir}, []string{"etcd-member-unhealthy"})
	if err != nil {
		t.Fatal(err)
	}
	assert.Equal(t, "findings", outline(c.JudgeText("t", "the disk is full; 2 of 3 members are available, m is unhealthy")),
		[]string{"node-not-ready possible", "own possible", "windows possible"})
	assert.Equal(t, "title", c.byID["node-not-ready"].signature().Title, "Ours")
	assert.Equal(t, "side effect", c.sideEffects[len(c.sideEffects)-1].Operator, "widgets")

	if _, err := Load(nil, []string{"node-not-redy"}); err == nil || !strings.Contains(err.Error(), `did you mean "node-not-ready"`) {
		t.Errorf("disabling an unknown id gives %v", err)
	}
	twins := folder(t, map[string]string{"a": oneCheck, "b": oneCheck + "\nid: a"})
	if _, err := Load([]string{twins}, nil); err == nil || !strings.Contains(err.Error(), "a.yaml has the same id") {
		t.Errorf("two files with one id give %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(complete("s", oneCheck))
	f.Add(complete("s", "checks:\n  a: &a {event: {reason: X}, count: 2}\n  b: {<<: *a, supporting: true}\nmatch: a || !b.ever"))
	f.Fuzz(func(t *testing.T, content string) {
		c := newCatalogue()
		s, err := c.newEntry(file{File: yamlfile.File{Name: "s.yaml", Data: []byte(content)}}, nil, nil)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "s.yaml:") {
				t.Errorf("the error has no place: %v", err)
			}
			return
		}
		c.byID[s.ID] = s
		c.join()
		c.JudgeText("t", content)
	})
}
