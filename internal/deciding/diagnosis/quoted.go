package diagnosis

import (
	"github.com/dejabug/dejabug/internal/deciding/rootcause"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// OfQuotation is the diagnosis of a text that quotes an error which other bugs have.
// They say what it means, so the text itself shows only a symptom.
func OfQuotation(r *finding.Result, message string) Diagnosis {
	const summary = "the text quotes an error that other bugs have"
	cause := rootcause.Cause{
		Reason: rootcause.Unknown, Summary: summary, Error: message,
		Chain: []rootcause.Link{{Kind: "Log", Problem: "the error, with * for names and numbers"}},
	}
	return Diagnosis{Result: r, Verdict: Symptom, Problems: []Problem{{Causes: []rootcause.Cause{cause}}}}
}
