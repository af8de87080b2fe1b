package octext

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// An account is the sentences in which a writer says that something fails.
type account []cluster.Quote

func (a account) apply(b *builder) { b.told = append(b.told, a...) }

func isAccount(s section) bool {
	_, is := s.(account)
	return is
}

// complaining are the parts of words by which a sentence is one of an account.
var complaining = []string{
	"fail", "degrad", "crash", "backoff", "unavailable", "unhealthy", "inaccessible", "not ready", "notready",
	"stuck", "unable to", "not boot", "not start", " hang", " pending",
}

// mostSentences bounds an account, and the context of an error.
const mostSentences = 8

// account returns what the title and the prose of a text say has failed. One that
// quotes no error has to show that it is about OpenShift.
func (x *excerpter) account(lines []line) account {
	const longest = 400
	if !slices.ContainsFunc(lines, func(l line) bool { return complaintIn(l.text) != "" }) {
		return nil
	}
	if ours, foreign := x.whose(); foreign || len(x.logs) == 0 && !ours {
		return nil
	}
	var told account
	for _, l := range lines {
		if complaintIn(l.text) == "" || !x.isTitle(l) && !l.isProse() {
			continue
		}
		for sentence := range strings.SplitSeq(l.text, ". ") {
			if word := complaintIn(sentence); len(sentence) > longest || word == "" || !x.isReport(l.quote(word)) {
				continue
			}
			if told = append(told, l.quote(strings.Clone(sentence))); len(told) == mostSentences {
				return told
			}
		}
	}
	return told
}

// context returns what may tell the subject of a text: its title and, if it is about OpenShift, its first sentences.
func (x *excerpter) context(lines []line) []string {
	var context []string
	isOurs, _ := x.whose()
	for _, l := range lines {
		// A question is most often a template's heading, and what ends in a colon is some output's introduction.
		isSentence := l.isProse() && !l.fenced && !strings.HasSuffix(l.text, "?")
		if len(context) < mostSentences && (x.isTitle(l) && !l.isFence() || isOurs && isSentence) && !strings.HasSuffix(l.text, ":") {
			sentences := strings.Split(l.text, ". ")
			context = append(context, brief(sentences[:min(len(sentences), mostSentences-len(context))])...)
		}
	}
	return context
}

func complaintIn(text string) string {
	text = strings.ToLower(text)
	for _, part := range complaining {
		if strings.Contains(text, part) {
			return part
		}
	}
	return ""
}
