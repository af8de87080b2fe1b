package triage

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A PostedReport is the last version of a report that was written.
type PostedReport struct {
	Revision int `json:"revision"`
	// Digest stands for its text, and Verdict for its conclusion, if it has one.
	Digest  string `json:"digest,omitempty"`
	Verdict string `json:"verdict,omitempty"`
	// Claim stands for what its headline says of a group's original.
	Claim string `json:"claim,omitempty"`
	// Sources are the keys of the results that it was made from.
	Sources []string `json:"sources,omitempty"`
	// Print is that of the group that it speaks of.
	Print string `json:"print,omitempty"`
	// Before is the version to go back to, should the write fail. It has no
	// Digest, since a write that seemed to fail may have changed the text.
	Before *PostedReport `json:"before,omitempty"`
}

// verdictLength keeps markers short, since some trackers show them.
const verdictLength = 6

func (p PostedReport) next(r report.Report, text string, sources []string) PostedReport {
	next := PostedReport{Revision: p.Revision + 1, Digest: digest(text), Claim: claimOf(r), Sources: sources}
	if verdict := r.Verdict(); verdict != "" {
		next.Verdict = digest(verdict)[:verdictLength]
	}
	if p.Revision > 0 {
		next.Before = &PostedReport{Revision: p.Revision, Verdict: p.Verdict, Claim: p.Claim, Sources: p.Sources, Print: p.Print}
	}
	return next
}

func claimOf(r report.Report) string {
	if claim := r.Claim(); claim != "" {
		return digest(claim)[:verdictLength]
	}
	return ""
}

// concludesOtherwise reports whether a version differs from the one before in more than its details.
func (p PostedReport) concludesOtherwise() bool {
	return p.Before != nil && (p.Verdict != p.Before.Verdict || p.Claim != p.Before.Claim)
}

// marker holds enough for a bot that lost its record to carry on.
func (p PostedReport) marker(audience bug.Audience) string {
	return strings.TrimSuffix(fmt.Sprintf("%s/%d-%s", reportMarker(audience), p.Revision, p.Verdict), "-")
}

// postedAs undoes marker.
func postedAs(marker string) PostedReport {
	number, verdict, _ := strings.Cut(path.Base(marker), "-")
	revision, _ := strconv.Atoi(number)
	return PostedReport{Revision: max(revision, 1), Verdict: verdict}
}

// These start the marker of a report, and that of a note on a change to one.
const (
	reportPrefix = "report/"
	notePrefix   = "note/"
)

func reportMarker(audience bug.Audience) string {
	if audience == bug.Open {
		return reportPrefix + "open"
	}
	return reportPrefix + digest(string(audience))
}
