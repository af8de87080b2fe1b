package scan

import (
	"slices"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// Again returns a stored result as the catalogue now judges it, from its snapshot.
// That is r itself, if the catalogue is the one that made it.
//
// Keep storing r, and not what this returns: only r has the word of a scan of the
// whole source, which every later catalogue starts from.
func (s *Scanner) Again(r *finding.Result) *finding.Result {
	if r == nil || r.Edition.Digest == s.Catalogue.Edition().Digest {
		return r
	}
	v := s.Catalogue.JudgeAgain(r)
	redact.All(&v.Findings)
	again := *r
	again.Findings, again.Remarks = v.Findings, v.Remarks
	again.Again = new(v.Again)
	again.Skipped = slices.DeleteFunc(slices.Clone(r.Skipped), func(skip finding.Skip) bool {
		matches := func(f finding.Finding) bool { return f.ID == skip.Signature }
		return skip.Signature != "" && (!s.Catalogue.Has(skip.Signature) || slices.ContainsFunc(v.Findings, matches))
	})
	return &again
}

// Digest stands for the catalogue, and changes when it does.
func (s *Scanner) Digest() string { return s.Catalogue.Edition().Digest }
