package markup

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/dejabug/dejabug/internal/values/bug"
)

var syntaxes = []bug.Syntax{bug.Plain, bug.Markdown, bug.Wiki}

func TestProse(t *testing.T) {
	for _, tt := range []struct {
		name       string
		syntax     bug.Syntax
		body, want string
	}{
		{"plain quote", bug.Plain, "> /close\r\n/retriage", "\n/retriage"},
		{"plain fence", bug.Plain, "~~~\n/close\n~~~\n/retriage", "\n\n\n/retriage"},
		{"quote", bug.Markdown, "> /close\n/lazy\n\n/retriage", "\n\n\n/retriage"},
		{"fence", bug.Markdown, "````\n```\n/close\n````\n/retriage", "\n\n\n\n/retriage"},
		{"unclosed fence", bug.Markdown, "```\n/close", "\n"},
		{"indented code", bug.Markdown, "a\n\n    /close", "a\n\n"},
		{"bullet", bug.Markdown, "- /close", "- /close"},
		{"heading", bug.Markdown, "## /close", "## /close"},
		{"code span", bug.Markdown, "`/close` closes", "`/close` closes"},
		{"long code span", bug.Markdown, "a `b\n/close\nc`", "a b\n\n"},
		{"escaped slash", bug.Markdown, `\/close`, `\/close`},
		{"hidden comment", bug.Markdown, "<!--\n/close\n-->", "\n\n"},
		{"entity break", bug.Markdown, "a&#10;/close", "a /close"},
		{"absurd nesting", bug.Markdown, strings.Repeat("> ", 9999) + "/close\n\n/retriage", "\n\n/retriage"},
		{"arguments", bug.Markdown, "/not-duplicate `a-b` c\\_d\n/retriage [it](https://h.test/a)", "/not-duplicate a-b c_d\n/retriage https://h.test/a"},
		{"wiki quote", bug.Wiki, "{quote}\n/close\n{quote}\nbq. /close\n/retriage", "\n\n\n\n/retriage"},
		{"wiki code", bug.Wiki, "{code:yaml}\n{noformat}\n/close{code}\n/retriage", "\n\n\n/retriage"},
		{"Go error, not wiki code", bug.Wiki, "Error{code:0xe, desc:full}\n/retriage", "Error{code:0xe, desc:full}\n/retriage"},
		{"wiki mono", bug.Wiki, "{{/close}} closes", "{{/close}} closes"},
		{"wiki color", bug.Wiki, "{color:#172b4d}/retriage{color}", "/retriage"},
		{"wiki escapes", bug.Wiki, `/not\-duplicate OCPBUGS\-1`, "/not-duplicate OCPBUGS-1"},
		{"wiki escaped macro", bug.Wiki, "\\{code}\n/retriage", "{code}\n/retriage"},
		{"wiki rich link", bug.Wiki, "/retriage [https://h.test/a|https://h.test/a|smart-link]", "/retriage https://h.test/a"},
	} {
		if got := Prose(tt.syntax, tt.body); got != tt.want {
			t.Errorf("%s: Prose(%q) = %q, want %q", tt.name, tt.body, got, tt.want)
		}
	}
}

func TestPasteMarksCodeAlikeInEverySyntax(t *testing.T) {
	const block, span = "It says\n```\nno such file\n```\nand stops", "It says `no such file` and stops"
	for _, tt := range []struct {
		syntax     bug.Syntax
		body, want string
	}{
		{bug.Plain, "It says\n~~~\nno such file\n~~~\nand stops", block},
		{bug.Markdown, "It **says**\n````sh\nno such file\n````\nand stops", block},
		{bug.Wiki, "It *says*\n{noformat}\nno such file\n{noformat}\nand stops", block},
		{bug.Plain, span, span},
		{bug.Markdown, "It says ``no such file`` and stops", span},
		{bug.Wiki, "It says {{no such file}} and stops", span},
		{bug.Markdown, "```no such file\nor folder\n```", "{code}no such file\nor folder\n```"},
		{bug.Markdown, "```\ncut off", "```\ncut off"},
		{bug.Wiki, "{code:java}no such file{code}", "{code}no such file{code}"},
	} {
		if got := Paste(tt.syntax, tt.body); got != tt.want {
			t.Errorf("Paste(%q) = %q, want %q", tt.body, got, tt.want)
		}
	}
}

func TestText(t *testing.T) {
	const paste = "status:\n  conditions:\n  - message: x509: valid for *.apps.a, *.b, not <nil> [a b] {\"a\":{\"b\":{}}}\n    reason: Node_Failed::A_B\n[error]: timeout"
	for _, s := range syntaxes {
		if got := Text(s, paste); got != paste {
			t.Errorf("syntax %d changed an unfenced paste:\n%s", s, got)
		}
	}
	for _, tt := range []struct {
		syntax     bug.Syntax
		body, want string
	}{
		{bug.Plain, "> > a\n  b", "a\n  b"},
		{bug.Markdown, "# A\n**b** `c\\_` d\\_e &lt;\n> ```\n>   f\\_\n> ```", "A\nb c\\_ d_e <\n\n  f\\_\n"},
		{bug.Markdown, "<details><summary>Log</summary>\nfailed <none>\n</details>", "Log\nfailed <none>\n"},
		{bug.Markdown, "```error: it failed\nagain\n```", "error: it failed\nagain\n"},
		{bug.Wiki, "h2. A\n*b:* {{{}c{}}} \\[d\\] &#92; [e.test|http://e.test] [^f.log]", "A\nb: c [d] \\ e.test f.log"},
		{bug.Wiki, "see {noformat}a\\_ *b*\n{quote}{noformat} c", "see a\\_ *b*\n{quote} c"},
	} {
		if got := Text(tt.syntax, tt.body); got != tt.want {
			t.Errorf("Text(%q) = %q, want %q", tt.body, got, tt.want)
		}
	}
}

func TestLinksEndWhereTheSentenceResumes(t *testing.T) {
	for body, want := range map[string]string{
		"At https://h.test/mg.tgz.":                "https://h.test/mg.tgz",
		"(see https://h.test/mg.tgz), thanks":      "https://h.test/mg.tgz",
		"https://h.test/mg(1).tgz!":                "https://h.test/mg(1).tgz",
		"<https://h.test/a?b=1&copy=2>":            "https://h.test/a?b=1&copy=2",
		`"http://127.0.0.1:80/a"`:                  "http://127.0.0.1:80/a",
		"“https://h.test/a”":                       "https://h.test/a",
		"https://h.test/d/-_a_-/view?usp=sharing,": "https://h.test/d/-_a_-/view?usp=sharing",
		"[https://h.test/a]":                       "https://h.test/a",
		"*https://h.test/a*":                       "https://h.test/a",
		"gs://bucket/mg.tar\u00a0here":             "gs://bucket/mg.tar",
		"```\nhttps://h.test/a\n```":               "https://h.test/a",
	} {
		for _, s := range syntaxes {
			if got := Links(s, body); len(got) != 1 || got[0].URL != want {
				t.Errorf("syntax %d: Links(%q) = %v, want %s", s, body, got, want)
			}
		}
	}
}

func TestLinks(t *testing.T) {
	const a, b = "https://h.test/a_b", "https://h.test/b"
	for _, tt := range []struct {
		syntax bug.Syntax
		body   string
		want   []Link
	}{
		{bug.Markdown, "Get [the **gather**](" + a + ") or " + a, []Link{{a, "the gather", "Get the gather or " + a}}},
		{bug.Markdown, "![shot](" + a + ") [x](javascript:y) <!-- " + b + " -->", nil},
		{bug.Markdown, `<a href="` + a + `">it</a>`, []Link{{a, "", a + " it"}}},
		{bug.Wiki, "Get [the gather|" + a + "].", []Link{{a, "the gather", "Get the gather."}}},
		{bug.Wiki, "[" + a + "|" + a + "|smart-link] ", []Link{{a, "", a}}},
		{bug.Wiki, `{{https://h.test/a\_b}}`, []Link{{a, "", a}}},
		{bug.Plain, "Must-gathers:\n\n" + a + "\n" + b, []Link{{a, "", "Must-gathers: " + a}, {b, "", "Must-gathers: " + b}}},
		{bug.Plain, "Must-gather:\nattached\n" + a, []Link{{a, "", a}}},
	} {
		if diff := cmp.Diff(tt.want, Links(tt.syntax, tt.body)); diff != "" {
			t.Errorf("Links(%q) (-want +got):\n%s", tt.body, diff)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("[a|https://h.test/a|smart-link] {code}\n[b](https://h.test/(b)).\n> <a href=\"https://h.test\">\n`c\nd`")
	f.Fuzz(func(t *testing.T, body string) { checkRead(t, body) })
}

func TestAnyTextKeepsItsLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkRead(t, pieces.Draw(t, "a")+pieces.Draw(t, "b")) })
}

func checkRead(t rapid.TB, body string) {
	t.Helper()
	lines := strings.Count(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(body), "\n")
	for _, s := range syntaxes {
		if text, prose := Text(s, body), Prose(s, body); strings.Count(text, "\n") != lines || strings.Count(prose, "\n") != lines {
			t.Errorf("syntax %d moved lines: text %q, prose %q", s, text, prose)
		}
		if paste := Paste(s, body); strings.Count(paste, "\n") != lines {
			t.Errorf("syntax %d moved lines: paste %q", s, paste)
		}
		for _, link := range Links(s, body) {
			if !strings.Contains(link.URL, "://") || strings.ContainsAny(link.URL, " \t\r\n") {
				t.Errorf("syntax %d found the link %q", s, link.URL)
			}
		}
	}
}

// BenchmarkWorstComment reads the longest comment that a tracker takes, made of
// marks that open and never close.
func BenchmarkWorstComment(b *testing.B) {
	for _, mark := range []string{"[a", "[a](", "![", "*a_ ", "{{", "{code:", " *a", "> ", "- ", "<!--", "`a``", "&a", "\\", "http://"} {
		body := strings.Repeat(mark, 65536/len(mark)) + "a"
		b.Run(mark, func(b *testing.B) {
			for b.Loop() {
				Links(bug.Markdown, body)
				Links(bug.Wiki, body)
			}
		})
	}
}
