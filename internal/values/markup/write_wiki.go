package markup

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	// Jira shows a backslash before these, so their first character becomes an
	// entity: entities themselves, addresses, emoticons and citations.
	wikiLive       = regexp.MustCompile(`&#?\w+;|://|(?i:\b(?:mailto|file):)|\((?:[ynix/?]|on|off|flag|flagoff)\)|[:;][()]|:[PpD]\b|\?\?`)
	wikiBlockStart = regexp.MustCompile(`^(?i:[#>]|h[1-6]\.|bq\.)`)
	issueKey       = regexp.MustCompile(`([A-Z][A-Z0-9]+)-(\d)`)
	// Jira looks for mentions in the source, so a block does not hide them.
	wikiCodeBreaker = regexp.MustCompile(`(?i)(\{)(noformat|code)|(\[)(~)`)
	cloudAccount    = regexp.MustCompile(`^[0-9a-f]{24,}$|:`)
)

func wikiLine(inlines []Inline) string {
	var b strings.Builder
	for _, in := range inlines {
		switch in.kind {
		case words:
			b.WriteString(unlinkKeys(wikiEscape(in.text)))
		case strong:
			b.WriteString("*" + unlinkKeys(wikiEscape(in.text)) + "*")
		case mono:
			b.WriteString("{{" + unlinkKeys(wikiEscape(in.text)) + "}}")
		case anchor:
			b.WriteString(wikiLink(in))
		case mention:
			b.WriteString(wikiMention(in.target))
		}
	}
	line := strings.TrimSpace(b.String())
	if wikiBlockStart.MatchString(line) {
		return firstAsEntity(line)
	}
	return line
}

// wikiLink spares the label the characters that end a link even when escaped.
func wikiLink(in Inline) string {
	if in.text == in.target {
		return "[" + in.target + "]"
	}
	label := strings.NewReplacer(`\[`, "&#91;", `\]`, "&#93;", `\|`, "&#124;").Replace(wikiEscape(in.text))
	return "[" + label + "|" + in.target + "]"
}

func wikiMention(id string) string {
	if cloudAccount.MatchString(id) {
		return "[~accountid:" + id + "]"
	}
	return "[~" + id + "]"
}

func wikiEscape(text string) string {
	var b strings.Builder
	runes := []rune(wikiLive.ReplaceAllStringFunc(text, firstAsEntity))
	for i, r := range runes {
		before, after := neighbors(runes, i)
		idle := isAlphanumeric(before) && isAlphanumeric(after)
		switch {
		case r == '\\':
			b.WriteString("&#92;")
			continue
		case strings.ContainsRune("{}[]|^~!*", r), strings.ContainsRune("_-+", r) && !idle:
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

func unlinkKeys(text string) string { return issueKey.ReplaceAllString(text, `$1\-$2`) }

func firstAsEntity(ascii string) string { return fmt.Sprintf("&#%d;%s", ascii[0], ascii[1:]) }

func wikiCode(text string) string {
	return "{noformat}\n" + wikiCodeBreaker.ReplaceAllString(text, "$1$3 $2$4") + "\n{noformat}"
}
