package triage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/markup"
)

// askingCommands ask about a bug, and should not change it by asking.
var askingCommands = []string{"/dejabug help", "/dejabug explain", "/dejabug"}

// planningTalk is how people put work off, which they word a little differently
// each time. Nothing here can tell of a failure, a test or a fix. A word that is
// missing only makes a comment count as activity, which is the safe mistake.
var planningTalk = strings.Split("i,we,m,ve,ll,am,is,are,was,were,be,been,have,has,had,will,a,an,the,this,it,"+
	"and,or,as,so,because,since,due,to,of,in,on,at,by,for,with,during,"+
	"add,added,adding,apply,applied,applying,set,setting,mark,marked,marking,tag,tagged,tagging,updated,"+
	"move,moved,moving,defer,deferred,deferring,revisit,label,keyword,bug,sprint,sprints,next,future,upcoming,"+
	"busy,occupied,no time,no capacity,lack of time,lack of capacity,other work,other tasks,other bugs,came first,"+
	"higher priority,priority severity,fixing bugs,developing,new features,improve stability,macro level,"+
	"hi,hello,thanks,sorry", ",")

// isBoilerplate reports whether a comment has a stock phrase, and says nothing
// else. A quotation or pasted output is something else.
func isBoilerplate(d *decision, c bug.Comment) bool {
	prose, text := markup.Prose(d.facts.Tracker.Syntax, c.Body), markup.Text(d.facts.Tracker.Syntax, c.Body)
	if filledLines(text) > filledLines(prose) {
		return false
	}
	words, builtIn := splitWords(prose), slices.Concat(config.DefaultBoilerplate(), askingCommands)
	for _, phrase := range slices.Concat(d.project.Stale.Boilerplate, askingCommands) {
		// A team's own phrase is part of a template whose other words the bot cannot know.
		markStock(words, wordPattern.FindAllString(strings.ToLower(phrase), -1), !containsFold(builtIn, phrase))
	}
	hasPhrase := slices.ContainsFunc(words, func(w word) bool { return w.stock })
	asks := slices.ContainsFunc(words, func(w word) bool { return w.inQuestion && !w.stock })
	if !hasPhrase || asks {
		return false
	}
	for _, phrase := range planningTalk {
		markStock(words, strings.Fields(phrase), false)
	}
	return !slices.ContainsFunc(words, func(w word) bool { return !w.stock && !isNumber(w.text) })
}

// A word is one word of a comment, in lower case.
type word struct {
	text       string
	clause     int
	inQuestion bool
	stock      bool
}

var (
	clausePattern = regexp.MustCompile(`(?m).*?(?:[.,;!?]+(?:\s|$)|\s(?:but|[-–—]+)\s|$)`)
	wordPattern   = regexp.MustCompile(`[\pL\pN]+|[\p{So}+]`)
)

func splitWords(text string) []word {
	var words []word
	for i, clause := range clausePattern.FindAllString(strings.ToLower(text), -1) {
		inQuestion := strings.Contains(clause, "?")
		for _, w := range wordPattern.FindAllString(clause, -1) {
			words = append(words, word{text: w, clause: i, inQuestion: inQuestion})
		}
	}
	return words
}

// markStock marks each use of a phrase's words, or the whole of each clause that uses it.
func markStock(words []word, wanted []string, wholeClause bool) {
	for from := 0; len(wanted) > 0 && from+len(wanted) <= len(words); from++ {
		to := from + len(wanted)
		if !slices.EqualFunc(words[from:to], wanted, func(w word, text string) bool { return w.text == text }) {
			continue
		}
		if wholeClause {
			from, to = widenToClauses(words, from, to)
		}
		for i := from; i < to; i++ {
			words[i].stock = true
		}
		from = to - 1
	}
}

func widenToClauses(words []word, from, to int) (int, int) {
	for from > 0 && words[from-1].clause == words[from].clause {
		from--
	}
	for to < len(words) && words[to].clause == words[to-1].clause {
		to++
	}
	return from, to
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func filledLines(text string) (n int) {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			n++
		}
	}
	return n
}
