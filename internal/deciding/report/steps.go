package report

import (
	"regexp"
	"strings"

	"github.com/dejabug/dejabug/internal/values/markup"
)

// A step is a paragraph of a workaround, or the commands between two.
type step struct {
	Text    string
	Command bool
}

func steps(text string) []step {
	var all []step
	var open bool
	var margin string
	for line := range strings.Lines(markup.Printable(text)) {
		line = strings.TrimRight(line, " \n")
		command := strings.HasPrefix(line, "  ")
		switch last := len(all) - 1; {
		case line == "":
		case command && last >= 0 && all[last].Command:
			all[last].Text += "\n" + strings.TrimPrefix(line, margin)
		case !command && open && !all[last].Command && !listItem(line):
			all[last].Text += " " + line
		default:
			bare := strings.TrimLeft(line, " ")
			margin = strings.TrimSuffix(line, bare)
			all = append(all, step{bare, command})
		}
		open = line != ""
	}
	return all
}

func listItem(line string) bool {
	rest := strings.TrimLeft(line, "0123456789")
	return strings.HasPrefix(line, "- ") || (rest != line && strings.HasPrefix(rest, ". "))
}

var authorsMarks = regexp.MustCompile("`[^`]+`|https?://[^\\s<>]*[\\w/]")

// authored finds the code spans and links in a signature's or the tracer's instructions.
// They can be trusted, since nothing from an archive enters those but a Kubernetes name.
func authored(text string) phrase {
	var p phrase
	done := 0
	for _, m := range authorsMarks.FindAllStringIndex(text, -1) {
		marked := markup.Anchor("", text[m[0]:m[1]])
		if text[m[0]] == '`' {
			marked = markup.Mono(text[m[0]+1 : m[1]-1])
		}
		p, done = append(p, markup.Words(text[done:m[0]]), marked), m[1]
	}
	return append(p, markup.Words(text[done:]))
}
