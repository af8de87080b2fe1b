package bot_test

import (
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// backports files a bug and a line of clones, each of the one before.
func (s *story) backports(clones int) []int {
	line := []int{s.file(standin.Bug{}, nil)}
	for i := range clones {
		line = append(line, s.file(standin.Bug{ClonedFrom: line[i]}, nil))
	}
	return line
}

// verdictOn returns the report on a bug that shows the fault which another tracks.
func (s *story) verdictOn(t *testing.T, number, known int) string {
	s.knownAs(t, "node-hostname-localhost", known)
	s.reporter.Attach(number, "must-gather.tar.gz", localhost)
	s.comment(s.triager, number, "/retriage")
	return strings.Join(s.said(number), "\n")
}

func TestABugIsNoDuplicateOfItsFamily(t *testing.T) {
	for name, pair := range map[string]func(s *story, line []int) (number, known int){
		"an ancestor":  func(_ *story, line []int) (int, int) { return line[3], line[0] },
		"a descendant": func(_ *story, line []int) (int, int) { return line[0], line[3] },
		"a cousin": func(s *story, line []int) (int, int) {
			return line[3], s.file(standin.Bug{ClonedFrom: line[0]}, nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			on(t, func(t *testing.T, s *story) {
				number, known := pair(s, s.backports(3))
				verdict := s.verdictOn(t, number, known)
				s.expectText(verdict, "the problem that this bug tracks")
				s.expectNoText(verdict, "Likely duplicate")
			}, "jira-cloud", "bugzilla", "bugzilla-redhat")
		})
	}
}

// Jira shows no link to a hidden issue, so there nothing joins the two.
func TestClonesOfAHiddenBugAreFamily(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		line := s.backports(1)
		sibling := s.file(standin.Bug{ClonedFrom: line[0]}, nil)
		s.triager.Hide(line[0])
		s.expectText(s.verdictOn(t, line[1], sibling), "the problem that this bug tracks")
	}, "bugzilla", "bugzilla-redhat")
}

func TestACloneMayDuplicateABugOfAnotherFamily(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.expectText(s.verdictOn(t, s.backports(2)[2], s.backports(2)[2]), "Likely duplicate")
	}, "jira-cloud", "bugzilla")
}

func TestABackportsAncestorIsNotARelatedBug(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		archive := uncatalogued("worker-1", "10.0.1.17:9443")
		first := s.file(standin.Bug{Title: "Databases lose writes overnight"}, archive)
		n := s.file(standin.Bug{ClonedFrom: s.file(standin.Bug{ClonedFrom: first}, nil)}, archive)
		report := s.comment(s.triager, n, "/retriage")
		s.expectText(report, "ledger checksum drifted")
		s.expectNoText(report, "Databases")
	}, "jira-cloud")
}
