package octext

import (
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather/collect/installtext"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// An account is the sentences in which a writer says that something fails.
type account []cluster.Quote

func (a account) apply(b *builder) { b.told = append(b.told, a...) }

// complaining are the parts of words by which a sentence is one of an account.
var complaining = []string{
	"fail", "degrad", "crash", "backoff", "unavailable", "unhealthy", "inaccessible", "not ready", "notready",
	"stuck", "unable to", "not boot", "not start",
}

// account returns what the title and the prose of a text about OpenShift say has failed.
func (x *excerpter) account(lines []line) account {
	const mostSentences, longest = 8, 400
	if !installtext.IsOurs(x.body) {
		return nil
	}
	var told account
	for _, l := range lines {
		if !complains(l.text) || l.Line != x.all[0].Line && !l.isProse() {
			continue
		}
		for sentence := range strings.SplitSeq(l.text, ". ") {
			if len(sentence) > longest || !complains(sentence) || !x.isReport(l.quote(sentence)) {
				continue
			}
			if told = append(told, l.quote(strings.Clone(sentence))); len(told) == mostSentences {
				return told
			}
		}
	}
	return told
}

func complains(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(complaining, func(part string) bool { return strings.Contains(text, part) })
}
