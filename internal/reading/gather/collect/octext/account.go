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

func isAccount(s section) bool {
	_, is := s.(account)
	return is
}

// complaining are the parts of words by which a sentence is one of an account.
var complaining = []string{
	"fail", "degrad", "crash", "backoff", "unavailable", "unhealthy", "inaccessible", "not ready", "notready",
	"stuck", "unable to", "not boot", "not start", " hang", "pending", "can't", "cannot",
}

// account returns what the title and the prose of a text say has failed. One that quotes no error
// has to show that it is about OpenShift. One that does both is about that error, and so is its title.
func (x *excerpter) account(lines []line, quotesError bool) account {
	const mostSentences, longest = 8, 400
	if !quotesError && !slices.ContainsFunc(lines, func(l line) bool { return complaintIn(l.text) != "" }) {
		return nil
	}
	isOurs := installtext.IsOurs(x.body)
	if !isOurs && (!quotesError || installtext.IsForeign(x.body)) {
		return nil
	}
	var told account
	if title := x.all[0]; isOurs && quotesError && slices.Contains(lines, title) && !title.isFence() &&
		!strings.HasSuffix(title.text, ":") && complaintIn(title.text) == "" && len(title.text) <= longest {
		told = append(told, title.quote(strings.Clone(title.text)))
	}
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

func complaintIn(text string) string {
	text = strings.ToLower(text)
	for _, part := range complaining {
		if strings.Contains(text, part) {
			return part
		}
	}
	return ""
}
