package gather

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// What a pass keeps until its end is bounded. Where it has to choose, it keeps
// what comes first by name, so that the order of entries makes no difference.
const (
	maxSkips = 100
	maxTexts = 8 << 20
	// textOverhead bounds the number of texts as well as their size.
	textOverhead = 1 << 10
)

type skipList struct {
	first []finding.Skip
	more  int
}

func (l *skipList) add(s finding.Skip) {
	i, found := slices.BinarySearchFunc(l.first, s, func(a, b finding.Skip) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Why, b.Why))
	})
	if found {
		return
	}
	if l.first = slices.Insert(l.first, i, s); len(l.first) > maxSkips {
		l.first, l.more = l.first[:maxSkips], l.more+1
	}
}

func (l *skipList) all() []finding.Skip {
	if l.more == 0 {
		return l.first
	}
	return append(l.first, finding.Skip{File: "other files", Why: fmt.Sprintf("%d more could not be read", l.more)})
}

// skip does nothing for a gather that is nil because there are too many.
func (g *Gather) skip(file, why string) {
	if g != nil {
		g.skips.add(finding.Skip{File: file, Why: why})
	}
}

// A textList holds the texts of a whole source, until it is known which gathers
// there are.
type textList struct {
	texts []placedText
	size  int
	// dropped is the name of the first text that did not fit, if any.
	dropped string
}

type placedText struct {
	name, root string
	Text
	// large is the size that its original had.
	large int
}

func (l *textList) add(root string, t Text) {
	name := path.Join(root, t.File)
	if l.dropped != "" && name >= l.dropped {
		return
	}
	i, _ := slices.BinarySearchFunc(l.texts, name, func(t placedText, name string) int { return strings.Compare(t.name, name) })
	l.texts = slices.Insert(l.texts, i, placedText{name: name, root: root, Text: t})
	for l.size += len(t.Body) + len(t.Ending.Text) + textOverhead; l.size > maxTexts; {
		last := l.texts[len(l.texts)-1]
		l.texts = slices.Delete(l.texts, len(l.texts)-1, len(l.texts))
		l.size -= len(last.Body) + len(last.Ending.Text) + textOverhead
		l.dropped = last.name
	}
	if len(t.Original) > wholeText {
		l.trimOriginals()
	}
}

// trimOriginals keeps those of the first large files, as far as there is room.
func (l *textList) trimOriginals() {
	size := 0
	for i := range l.texts {
		t := &l.texts[i]
		if t.large = max(t.large, len(t.Original)); t.large > wholeText {
			if size += t.large; size > maxOriginals {
				t.Original = ""
			}
		}
	}
}
