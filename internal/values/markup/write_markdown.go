package markup

import (
	"regexp"
	"strings"
)

var (
	// GitHub links these after it has undone escapes, so only a code span stops it:
	// mentions, addresses, issues, commits and emoji. Backticks go the same way.
	githubLive = regexp.MustCompile(`(?i)@\S|\S@|#\d|gh-\d|://|www\.|\b[0-9a-f]{40}\b|(^|\W):[a-z0-9_+-]+:|` + "`")
	// A link to an issue leaves a note on it, unless it goes through the redirector.
	githubIssue = regexp.MustCompile(`(?i)^https?://(?:www\.)?(github\.com/[^/]+/[^/]+/(?:issues|pull|discussions)/\d)`)
	githubLogin = regexp.MustCompile(`^[A-Za-z0-9][\w-]*$`)

	markdownBlockStart = regexp.MustCompile(`^(?:[#>=+:-]|\d+[.)](?: |$))`)
	entity             = regexp.MustCompile(`&(#?\w+;)`)
	backticks          = regexp.MustCompile("`+")
)

func markdownLine(inlines []Inline) string {
	line := strings.TrimSpace(markdownInlines(inlines))
	if start := markdownBlockStart.FindString(line); start != "" {
		mark := len(strings.TrimSpace(start)) - 1
		return line[:mark] + `\` + line[mark:]
	}
	return line
}

func markdownInlines(inlines []Inline) string {
	var b strings.Builder
	inlines = shielded(inlines)
	for i, in := range inlines {
		switch in.kind {
		case words:
			b.WriteString(markdownEscape(in.text))
		case strong:
			b.WriteString("**" + markdownInlines([]Inline{Words(in.text)}) + "**")
		case mono:
			b.WriteString(codeSpan(in.text))
		case anchor:
			target := githubIssue.ReplaceAllString(in.target, "https://redirect.$1")
			b.WriteString("[" + markdownInlines([]Inline{Words(in.text)}) + "](" + target + ")")
		case mention:
			b.WriteString("@" + in.target)
			if i+1 < len(inlines) && !strings.ContainsAny(inlines[i+1].text[:1], " ,.:;!?)'") {
				b.WriteString(" ") // What follows would make it another name.
			}
		}
	}
	return b.String()
}

// shielded turns each word that GitHub would act on into fixed-width text.
func shielded(inlines []Inline) []Inline {
	var named, out []Inline
	for _, in := range inlines {
		if in.kind == mention && !githubLogin.MatchString(in.target) {
			in = Words(in.text)
		}
		named = appendInline(named, in)
	}
	for _, in := range named {
		if in.kind != words || !githubLive.MatchString(in.text) {
			out = appendInline(out, in)
			continue
		}
		for word := range strings.SplitAfterSeq(in.text, " ") {
			core := strings.TrimRight(strings.TrimLeft(word, `("`), ` .,;)"`)
			if !githubLive.MatchString(core) {
				out = appendInline(out, Words(word))
				continue
			}
			before, after, _ := strings.Cut(word, core)
			out = appendInline(appendInline(appendInline(out, Words(before)), Mono(core)), Words(after))
		}
	}
	return out
}

func markdownEscape(text string) string {
	var b strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		before, after := neighbors(runes, i)
		switch {
		case strings.ContainsRune(`\*[]<~|$`, r),
			r == '_' && (!isAlphanumeric(before) || !isAlphanumeric(after)),
			r == '!' && after == 0: // A link may follow, and become an image.
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return entity.ReplaceAllString(b.String(), `\&$1`)
}

func codeSpan(text string) string {
	fence := fenceFor(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func markdownCode(text string) string {
	fence := fenceFor(text, 3)
	return fence + "\n" + text + "\n" + fence
}

// fenceFor returns more backticks than text has in a row, and at least n.
func fenceFor(text string, n int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		n = max(n, len(run)+1)
	}
	return strings.Repeat("`", n)
}
