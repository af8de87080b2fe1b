package gather

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

// described gives all that this package reads of a node.
func described(n *yaml.Node) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s %q at %d", n.ShortTag(), n.Value, n.Line)
	if n.Value != "" {
		fmt.Fprintf(&text, ":%d in style %d", n.Column, n.Style)
	}
	for _, child := range n.Content {
		fmt.Fprintf(&text, " (%s)", described(child))
	}
	return text.String()
}

func wantTranscribedAsParsed(fail func(string, ...any), text string) {
	p, o := &piece{source: source{text: []byte(text)}}, &outline{}
	if !o.read(p) || !o.agreesWithParser(p) {
		return
	}
	docs, err := p.parse()
	if err != nil || len(docs) != 1 {
		fail("%s\nthe parser finds %d documents, and %v", text, len(docs), err)
	}
	if got, want := described(o.field(0).value), described(docs[0]); got != want {
		fail("%s\ngot  %s\nwant %s", text, got, want)
	}
	root := docs[0]
	if o.top() == 1 {
		root = root.Content[0]
	}
	outlined := &Object{source: p.source, outline: o}
	parsed := &Object{source: p.source, node: root, fields: (&converter{budget: maxValues}).value(root, 0)}
	same := func(path []any, read func(*Object) any) {
		if got, want := fmt.Sprintf("%#v", read(outlined)), fmt.Sprintf("%#v", read(parsed)); got != want {
			fail("%s\nat %v\ngot  %s\nwant %s", text, path, got, want)
		}
	}
	for _, keys := range [][]any{{}, {"a"}, {"7"}, {"a", "b"}, {"b", "a"}, {managedFields}} {
		same(keys, func(o *Object) any { return o.Field(keys...) })
	}
	for _, path := range [][]any{{"a"}, {"a", "b"}, {"a", 1}, {"b", 0, "a"}, {0}} {
		same(path, func(o *Object) any { return described(o.follow(path).value) })
	}
}

func TestTranscribingEqualsParsing(t *testing.T) {
	starts := []string{"a:", "b:", "key two:", "7:", "-", "- a:", "- -", "a #b:", "a:b:", "# note", ""}
	values := []string{
		"", "", "", "", "word", "two words", "7", "1.5", "true", "null", "~", "2024-01-01T00:00:00Z", "{}", "[]", "[a, b]", "[a,",
		`"quoted"`, `""`, `"open`, `shut"`, `"\e[1mbold"`, `'it''s'`, "|", "|-", "|+", ">-", "a: b", "a:", "a # note", "# note", "&x", "*x", "!!str 7",
		"/a/b", "--flag=a:b", "-- a", "---", "$(A)", "a#b", "'a: b'", `'a\n'`, `"a" b`, "'",
	}
	line := rapid.Custom(func(t *rapid.T) string {
		indent := strings.Repeat(" ", rapid.SampledFrom([]int{0, 0, 2, 2, 4, 1}).Draw(t, "indent"))
		return indent + rapid.SampledFrom(starts).Draw(t, "start") + " " + rapid.SampledFrom(values).Draw(t, "value") + "\n"
	})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 40, 40).Draw(t, "lines")
		for i := range len(lines) - 4 {
			for n := 1; n <= 4; n++ {
				wantTranscribedAsParsed(t.Fatalf, strings.Join(lines[i:i+n], ""))
			}
		}
	})
}

func TestPlainASCIIIsTheSameAtEveryOffset(t *testing.T) {
	for c := range 256 {
		for at := range 20 {
			text := []byte(strings.Repeat("~\n a", 5))
			text[at] = byte(c)
			if want := c == '\n' || ' ' <= c && c <= '~'; isPlainASCII(text) != want {
				t.Errorf("%q: want %v", text, want)
			}
		}
	}
}

func FuzzTranscribing(f *testing.F) {
	f.Add("- kind: Pod\n  status:\n    conditions:\n    - message: |-\n        a: b\n      status: \"True\"\n  spec: {}\n")
	f.Add("a:\n  b: 1\na:\n  b: 2\n  b: 3\nmanagedFields:\n- a: {}\n")
	f.Fuzz(func(t *testing.T, text string) { wantTranscribedAsParsed(t.Fatalf, text) })
}
