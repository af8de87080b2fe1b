package updaterisk

import (
	"cmp"
	"path"
	"slices"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// Of returns the risks of a cluster's update, with the certain ones first. The cluster has
// run the queries that a scan cannot, so its own verdict stands. The set, which may be
// nil, adds the versions that have a fix, and the risks that were declared since.
func (s *Set) Of(snapshot *cluster.Snapshot) []finding.UpdateRisk {
	risks := s.For(snapshot.Status)
	for _, own := range ownRisks(snapshot) {
		i := slices.IndexFunc(risks, func(r finding.UpdateRisk) bool { return own.Is(cluster.Risk{Name: r.Name, URL: r.URL}) })
		if i < 0 {
			name := cmp.Or(own.Name, path.Base(own.URL))
			i, risks = len(risks), append(risks, finding.UpdateRisk{Name: name, URL: own.URL, Message: own.Message})
		}
		if own.Exposure == cluster.Exposed {
			risks[i].Always = true
		} else if own.Exposure == cluster.NotExposed && !risks[i].Always {
			risks = slices.Delete(risks, i, i+1)
		}
	}
	isCertain := func(r finding.UpdateRisk) bool { return r.Always }
	possible := slices.DeleteFunc(slices.Clone(risks), isCertain)
	return append(slices.DeleteFunc(risks, func(r finding.UpdateRisk) bool { return !isCertain(r) }), possible...)
}

// ownRisks leaves out the risks of an update that ended long ago, and says each once.
func ownRisks(s *cluster.Snapshot) []cluster.Risk {
	if s.Version == nil {
		return nil
	}
	isOver := s.Status.UpdatingFrom == "" && s.Status.UpdatedFrom == ""
	var risks []cluster.Risk
	for _, r := range s.Version.Risks {
		switch i := slices.IndexFunc(risks, r.Is); {
		case isOver && r.Version == s.Status.Version:
		case i < 0:
			risks = append(risks, r)
		case r.Exposure == cluster.Exposed:
			risks[i].Exposure = r.Exposure
		}
	}
	return risks
}
