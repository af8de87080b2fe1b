package yamlfile_test

import (
	"fmt"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

type team struct {
	Name    string                `yaml:"name" need:"yes"`
	Size    int                   `yaml:"size"`
	Shift   string                `yaml:"shift" enum:"day,night"`
	Members yamlfile.List[string] `yaml:"members"`
	Motto   string                `yaml:"motto" prose:"yes"`
}

func file(text string) yamlfile.File {
	return yamlfile.File{Name: "f.yaml", Data: []byte(text), Exact: true}
}

func TestDecodeReadsWhatPeopleWrite(t *testing.T) {
	const text = "```yaml\n- &a {name: one, size: '3', members: ann, motto: “it’s fine”}\n" +
		`- {<<: *a, members: ["o\u2019neil", zoë]}` + "\n```\n"
	var got []team
	check.NoError(t, file(text).Decode(&got))
	check.Equal(t, "teams", got, []team{
		{Name: "one", Size: 3, Members: []string{"ann"}, Motto: "“it’s fine”"},
		{Name: "one", Size: 3, Members: []string{"o’neil", "zoë"}, Motto: "“it’s fine”"},
	})
}

func TestDecodeNamesEachMistakeAndItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "f.yaml:1: the file is empty",
		"size: 1":                      "f.yaml:1: the file needs name",
		"name: a\nsiez: 1":             `f.yaml:2: the file has no key "siez"; did you mean size?`,
		"name: a\nshift: nite":         `f.yaml:2: shift cannot be "nite"`,
		"name: a\nmembers:":            "f.yaml:2: members needs a value",
		"name: a\nmembers: &m [*m]":    "f.yaml:2: an item of members takes one value",
		"name: a\nmembers: [“ann”]":    "f.yaml:2: an item of members holds a smart quote (U+201C)",
		"name: a\u00a0b":               "f.yaml:1: name holds a no-break or other special space (U+00A0)",
		"name: \"a\u200b\"":            "f.yaml:1: name holds an invisible character (U+200B)",
		"name: CVE–*":                  "f.yaml:1: name holds a typographic dash (U+2013)",
		"name: a\n\u00a0\u00a0size: 1": "f.yaml:2: a key of the file holds a no-break",
		"name: a\nmotto: “a: b”":       "replace the file's smart quotes",
	} {
		check.Contains(t, fmt.Sprint(file(text).Decode(&team{})), want)
	}
}

func TestDecodeKeepsTheDefaultOfABlank(t *testing.T) {
	f, got := file("name: a\nmembers:"), team{Members: []string{"ann"}}
	f.AllowBlanks = true
	check.NoError(t, f.Decode(&got))
	check.Equal(t, "members", got.Members, []string{"ann"})
}

func TestErrorfFindsTheLineOfAPath(t *testing.T) {
	f := file("- name: a\n- name: b\n  members:\n  - ann\n  - bob")
	for path, line := range map[string]int{"1.members": 3, "1.members.0": 4, "1.members.bob": 5, "1.size.members": 2} {
		check.Equal(t, path, f.Errorf(path, "wrong").Error(), fmt.Sprintf("f.yaml:%d: wrong", line))
	}
}
