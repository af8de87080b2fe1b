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
	"stuck", "unable to", "not boot", "not start", " hang", "pending",
}

// account returns what the title and the prose of a text say has failed. One that quotes an error
// is about that error, and so is its title. One that quotes none has to show that it is about OpenShift.
func (x *excerpter) account(lines []line, quotesError bool) account {
	const mostSentences, longest = 8, 400
	complains := func(l line) bool { return complaintIn(l.text) != "" }
	if !quotesError && (!slices.ContainsFunc(lines, complains) || !installtext.IsOurs(x.body)) || installtext.IsForeign(x.body) {
		return nil
	}
	var told account
	title := x.all[0]
	isPlain := !title.isFence() && !strings.HasSuffix(title.text, ":") && len(title.text) <= longest
	if quotesError && slices.Contains(lines, title) && isPlain && !complains(title) {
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
