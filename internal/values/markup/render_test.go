package markup

import (
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/dejabug/dejabug/internal/values/bug"
)

var sample = Doc{
	Paragraph(Strong("Cause: "), Words("kube-apiserver (NodeInstaller_Failed), see "), Anchor("A-1", "https://h.test/a(1)"), Words(".")),
	Code("oc get co\n/usr/bin/x"),
	Lines([]Inline{Mention(bug.User{ID: "ana", Name: "Ana"}), Words(", hello")}, []Inline{Words("Again")}),
	List([]Inline{Mono("/retriage"), Words(" looks again")}, nil),
}

func TestRender(t *testing.T) {
	for s, want := range map[bug.Syntax]string{
		bug.Plain:    "Cause: kube-apiserver (NodeInstaller_Failed), see A-1 <https://h.test/a%281%29>.\n    oc get co\n    /usr/bin/x\n\nAna, hello\nAgain\n- /retriage looks again",
		bug.Markdown: "**Cause:** kube-apiserver (NodeInstaller_Failed), see [A-1](https://h.test/a%281%29).\n```\noc get co\n/usr/bin/x\n```\n\n@ana, hello\nAgain\n- `/retriage` looks again",
		bug.Wiki:     "*Cause:* kube-apiserver (NodeInstaller_Failed), see [A-1|https://h.test/a%281%29].\n{noformat}\noc get co\n/usr/bin/x\n{noformat}\n\n[~ana], hello\nAgain\n* {{/retriage}} looks again",
	} {
		if got := sample.Render(s, 0); got != want {
			t.Errorf("syntax %d:\n%s\nwant:\n%s", s, got, want)
		}
	}
}

func TestTextIsInert(t *testing.T) {
	for _, tt := range []struct {
		syntax bug.Syntax
		block  Block
		want   string
	}{
		{bug.Markdown, Paragraph(Words("ask @"), Words("org/team, (#12) or GH-3.")), "ask `@org/team`, (`#12`) or `GH-3`."},
		{bug.Markdown, Paragraph(Words("1. <b>!"), Anchor("a", "https://github.com/o/r/issues/1")), `1\. \<b>\![a](https://redirect.github.com/o/r/issues/1)`},
		{bug.Markdown, Paragraph(Mention(bug.User{ID: "org"}), Words("/team")), "@org /team"},
		{bug.Markdown, Paragraph(Anchor("a", "javascript:b")), "a"},
		{bug.Markdown, Code("```\r/close"), "````\n```\n\\/close\n````"},
		{bug.Wiki, Paragraph(Words(`h1. [~ana] !a! \\ OCPBUGS-1 (x) --a`)), `&#104;1. \[\~ana\] \!a\! &#92;&#92; OCPBUGS\-1 &#40;x) \-\-a`},
		{bug.Wiki, Paragraph(Mention(bug.User{ID: "5b10ac8d82e05b22cc7d4ef5"})), "[~accountid:5b10ac8d82e05b22cc7d4ef5]"},
		{bug.Wiki, Paragraph(Mention(bug.User{ID: "a]b"})), `a\]b`},
		{bug.Wiki, Code("{NoFormat}[~ana]"), "{noformat}\n{ NoFormat}[ ~ana]\n{noformat}"},
		{bug.Plain, Paragraph(Words("\u200b/close\n/lgtm \u202e\x1b[31ma\x07")), "\\/close /lgtm a\ufffd"},
	} {
		if got := (Doc{tt.block}).Render(tt.syntax, 0); got != tt.want {
			t.Errorf("got  %s\nwant %s", got, tt.want)
		}
	}
}

func TestLimitLeavesMarkupWhole(t *testing.T) {
	for _, s := range syntaxes {
		whole := sample.Render(s, 0)
		for limit := 1; limit < len(whole); limit++ {
			got := sample.Render(s, limit)
			if utf8.RuneCountInString(got) > limit || (limit > 20 && !strings.Contains(got, "…")) {
				t.Fatalf("limit %d: %q", limit, got)
			}
			if strings.Count(got, "{noformat}")%2+strings.Count(got, "`")%2 != 0 || strings.Count(got, "[") != strings.Count(got, "]") {
				t.Fatalf("limit %d cut a construct: %q", limit, got)
			}
		}
	}
	if got := (Doc{Paragraph(Words(strings.Repeat("😀", 9)))}).Render(bug.Wiki, 9); got != "😀😀😀😀…" {
		t.Errorf("Jira counts an emoji twice, but got %q", got)
	}
}

var (
	slashCommand = regexp.MustCompile(`(?m)^\s*/[\w-]+(\s|$)`)
	wikiMarkup   = regexp.MustCompile(`(^|[^\\])[\[\]{}|!*~^]|\\\\|://`)
	githubLinked = regexp.MustCompile(`@\w|#\d|://`)
)

func FuzzRender(f *testing.F) {
	for _, seed := range []string{"@a #1 **b** <i> &amp; `c", "\n/close\n```\n{noformat}", "[~a] h1. !b! \\", "> a\n===", "- [ ] a|b"} {
		f.Add(seed, "/x", uint8(40))
	}
	f.Fuzz(func(t *testing.T, a, b string, limit uint8) { checkInert(t, a, b, int(limit)) })
}

// Random bytes seldom spell markup, so these texts are made of its pieces.
var pieces = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Split(
	"a,1,é, ,    ,\t,\n,\r,\u00a0,\u2028,\u200b,/close,@,#,`,```,~~~,*,_,-,+,=,.,),(,:,|,!,[,],\\,<,>,<!--,-->,<b>,&,amp;,&#10;,$,^,~,"+
		"{,},{{,}},{code},{noformat},{quote},h1.,bq.,https,://,h.test,www.,\"", ",")), 0, 10),
	func(p []string) string { return strings.Join(p, "") })

func TestAnyTextIsInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkInert(t, pieces.Draw(t, "a"), pieces.Draw(t, "b"), rapid.IntRange(0, 200).Draw(t, "limit"))
	})
}

func TestWordsSurviveRendering(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := Words("a " + pieces.Draw(t, "text"))
		for _, s := range syntaxes {
			rendered := Doc{Paragraph(words)}.Render(s, 0)
			if got := Text(s, rendered); got != strings.TrimSpace(words.String()) {
				t.Errorf("syntax %d: %q reads as %q", s, rendered, got)
			}
		}
	})
}

func checkInert(t rapid.TB, a, b string, limit int) {
	t.Helper()
	doc := Doc{Lines([]Inline{Words(a), Words(b)}, []Inline{Words(b), Mono(a), Words(a)}), Code(a + b), List([]Inline{Words(a)})}
	for _, s := range syntaxes {
		got := doc.Render(s, limit)
		if limit > 0 && utf8.RuneCountInString(got) > limit {
			t.Errorf("over the limit: %q", got)
		}
		if slashCommand.MatchString(got) || strings.ContainsFunc(got, isHidden) {
			t.Errorf("a command or a hidden character: %q", got)
		}
	}
	if words := (Doc{Paragraph(Words(a), Words(b))}).Render(bug.Wiki, 0); wikiMarkup.MatchString(words) {
		t.Errorf("live wiki markup: %q", words)
	}
	if code := (Doc{Code(a + b)}).Render(bug.Wiki, 0); strings.TrimSpace(Prose(bug.Wiki, code)) != "" {
		t.Errorf("text escaped from %q", code)
	}
	checkMarkdown(t, doc.Render(bug.Markdown, 0))
}

func isHidden(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf) && r != '\n' && r != '\t'
}

// checkMarkdown has a parser with GitHub's extensions look for anything live.
func checkMarkdown(t rapid.TB, rendered string) {
	t.Helper()
	source, counts := []byte(rendered), map[ast.NodeKind]int{}
	root := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := n.(type) {
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			if githubLinked.Match(n.Value(source)) {
				t.Errorf("GitHub would link %q in %q", n.Value(source), rendered)
			}
		case *ast.Document, *ast.TextBlock:
		case *ast.Paragraph, *ast.FencedCodeBlock, *ast.List, *ast.ListItem:
			if entering {
				counts[n.Kind()]++
			}
			if counts[n.Kind()] > 1 {
				t.Errorf("a second %s in %q", n.Kind(), rendered)
			}
		default:
			t.Errorf("a live %s in %q", n.Kind(), rendered)
		}
		return ast.WalkContinue, nil
	})
}
