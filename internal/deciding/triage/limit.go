package triage

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// sourceLimit applies limits.archivesPerBug to the sources of one audience. Each
// audience has its own allowance, or what is left out of a public report would tell
// of restricted files.
type sourceLimit struct{ *decision }

// hostLogsName matches the archives that come by the handful, one for each host.
var hostLogsName = regexp.MustCompile(`(?i)sos[\s_-]?report|log[\s_-]?bundle`)

// divide returns the sources to read and those to leave out, each newest first as
// all is. Loose files have their own allowance, and pastes need none.
func (l sourceLimit) divide(all []Source) (kept, leftOut []Source) {
	places := map[SourceKind]int{Paste: len(all), File: 2 * l.facts.ArchiveLimit, Archive: l.facts.ArchiveLimit}
	placed := map[string]bool{}
	for _, s := range l.byPromise(all) {
		placed[s.Key] = places[s.Kind] > 0
		places[s.Kind]--
	}
	for _, s := range all {
		if placed[s.Key] || l.keepsItsPlace(s, kept) {
			kept = append(kept, s)
		} else {
			leftOut = append(leftOut, s)
		}
	}
	return kept, leftOut
}

// byPromise orders sources by how likely they are to hold cluster data, as far as
// that shows before they are read. The reporter's newest is likeliest to decide the verdict.
func (l sourceLimit) byPromise(all []Source) []Source {
	reporters := slices.IndexFunc(all, func(s Source) bool {
		return s.Kind == Archive && l.isReporters(s) && !hostLogsName.MatchString(s.Name)
	})
	promise := func(s Source) int {
		switch {
		case s.Kind == Paste:
			return 1
		case reporters >= 0 && s.Key == all[reporters].Key:
			return 3
		case hostLogsName.MatchString(s.Name):
			return 0
		case link.IsGather(s.Name):
			return 2
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(all), func(a, b Source) int { return cmp.Compare(promise(b), promise(a)) })
}

// keepsItsPlace reports whether a source past the limit has been read already, and
// holds cluster data that no newer source stands in for.
func (l sourceLimit) keepsItsPlace(s Source, newer []Source) bool {
	result := l.scan(s).Result
	if result == nil || !result.Input.Provides().State {
		return false
	}
	return !slices.ContainsFunc(newer, func(other Source) bool {
		return other.Kind != Paste && l.isReporters(other) == l.isReporters(s) && l.tellsAsMuch(l.scan(other).Result, result)
	})
}

func (l sourceLimit) isReporters(s Source) bool { return s.By.ID == l.bug.Reporter.ID }

func (l sourceLimit) tellsAsMuch(newer, older *finding.Result) bool {
	if newer == nil {
		return false
	}
	troubled := func(r *finding.Result) bool { return l.diagnose(r).Troubled() }
	has, had := newer.Input.Provides(), older.Input.Provides()
	return has.State && (has.WholeCluster || !had.WholeCluster) && (troubled(newer) || !troubled(older))
}
