// Package installtext reads what a failed install leaves behind into a
// [cluster.Install]: the installer's output, and the journals of its machines.
//
// Both are histories, full of trouble that passed, so both are judged by how they
// end. The installer's output is cut into runs, and the last run into stages
// (run.go). A journal is a set of obstacles, each of which stands until a later
// line clears it or it stops recurring (journal.go). [Present] blanks out the
// rest, so that signatures too see only what still holds.
//
// People paste both among their own words, with any prefix, wrapped or cut short.
// So nothing depends on a whole file, and lines are known by their phrases, which
// are in installer.yaml and journals.yaml. What the errors mean is for rootcause.
package installtext

import (
	"cmp"
	"slices"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A Text is a paste, a file, or the end of one.
type Text struct {
	File, Body string
	// Before is the number of the file's lines that come before the body.
	Before int
}

// AddTo adds to a snapshot what some texts show of an install, if they show one that
// has not succeeded. Set bundled for the texts of the installer's log bundle. The
// caller redacts the snapshot.
func AddTo(s *cluster.Snapshot, texts []Text, bundled bool) {
	var last *run
	hosts := journals{}
	for _, t := range texts {
		doc := parse(t)
		hosts.read(doc)
		if r := lastRun(doc); r != nil {
			s.Status.Version = cmp.Or(s.Status.Version, r.version)
			if last == nil || r.supersedes(last) {
				last = r
			}
		}
	}
	in := cluster.Install{Bundled: bundled, Certain: bundled || hosts.showInstall()}
	switch {
	case hasCompleted(s):
		in.Certain, in.Bundled = false, false
		hosts.forget(cluster.Operators)
	case last != nil && last.passed:
		in.Certain = in.Certain && last.stage != cluster.Operators
		hosts.forget(last.stage)
	case last != nil:
		in.Stage, in.Shown, in.GaveUp, in.Agent = last.stage, last.shown, last.gaveUp, last.agent
		in.Errors, in.Retries, in.Certain = last.errors, last.waits, true
		slices.Reverse(in.Retries)
		addOperators(s, last.operators)
		s.Status.Installing = true
	}
	in.Obstacles = hosts.standing(in.Certain)
	if in.Stage != "" || in.Obstacles != nil || bundled && hosts.stillBootstrapping() {
		s.Install = &in
	}
}

// hasCompleted reports whether the cluster itself says that it was installed, as it may be after the installer gave up.
func hasCompleted(s *cluster.Snapshot) bool {
	return s.Version != nil && slices.ContainsFunc(s.Version.History, func(r cluster.Release) bool { return r.Completed })
}

// addOperators gives the snapshot the operators that the installer printed. A table
// of oc get has no more than their states, so it yields to them.
func addOperators(s *cluster.Snapshot, printed []cluster.Operator) {
	for _, o := range printed {
		i := slices.IndexFunc(s.Operators, func(have cluster.Operator) bool { return have.Name == o.Name })
		if i < 0 {
			s.Operators = append(s.Operators, o)
			continue
		}
		conditions := s.Operators[i].Conditions
		for j, have := range conditions {
			if c := o.Conditions.Get(have.Type); c.Status == have.Status && len(c.Message) > len(have.Message) {
				conditions[j].Place, conditions[j].Reason, conditions[j].Message = c.Place, c.Reason, c.Message
			}
		}
	}
	slices.SortStableFunc(s.Operators, func(a, b cluster.Operator) int { return cmp.Compare(a.Name, b.Name) })
}
