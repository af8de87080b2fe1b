package bot_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const embargoed = "Databases lose writes overnight"

func (s *story) fileEmbargoed() int {
	return s.file(standin.Bug{Title: embargoed}, uncatalogued("worker-1", "10.0.1.17:9443"))
}

// fileLikeness files a bug whose cluster has the symptom of fileEmbargoed's.
func (s *story) fileLikeness() int {
	return s.file(standin.Bug{Title: "Red banner"}, uncatalogued("worker-2", "10.0.9.201:9443"))
}

// expectRetraction checks that some acts take a bug out of the comments on others,
// and notify nobody there.
func (s *story) expectRetraction(named int, others []int, acts func()) {
	s.t.Helper()
	key, comments := s.site.Key(named), map[int]int{}
	for _, n := range others {
		s.expectText(s.allSaid(n), key)
		comments[n] = len(s.said(n))
	}
	acts()
	s.settle()
	for _, n := range others {
		s.expectComments(n, comments[n])
		for _, c := range s.Bug(n).CommentsBy(standin.Bot) {
			s.expectNoText(c.Body, embargoed, s.site.BugURL(named))
		}
		s.expectNoText(s.allSaid(n), key)
	}
}

func TestRetractionReachesOpenClosedAndMutedBugs(t *testing.T) {
	for name, change := range map[string]func(*story, int){
		"restricted": func(s *story, n int) { s.triager.Restrict(n, standin.Triagers) },
		"hidden":     func(s *story, n int) { s.triager.Hide(n) },
		"deleted":    func(s *story, n int) { s.triager.Delete(n) },
	} {
		t.Run(name, func(t *testing.T) {
			on(t, func(_ *testing.T, s *story) {
				if name == "restricted" && s.project.GitHub != nil {
					return // An issue is as visible as its repository.
				}
				named := s.fileEmbargoed()
				open, closed, muted := s.fileLikeness(), s.fileLikeness(), s.fileLikeness()
				s.triager.Close(closed, standin.Fixed)
				s.comment(s.triager, muted, "/dejabug mute")
				s.expectRetraction(named, []int{open, closed, muted}, func() { change(s, named) })
				s.expectText(s.said(muted)[0], "ledger checksum drifted", "removed a line")
			}, "jira-cloud", "github")
		})
	}
}

func TestRetractionOfAnOriginalReachesTheNoteOnIt(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		named := s.file(standin.Bug{Title: embargoed}, nil)
		s.knownAs(t, "node-hostname-localhost", named)
		n := s.file(standin.Bug{}, deadlock)
		s.comment(s.reporter, n, s.flakyHost(localhost, 0).url)
		s.expectText(s.expectComments(n, 2), s.site.Key(named))
		s.expectRetraction(named, []int{n}, func() { s.triager.Move(named) })
	}, "jira-cloud", "jira-dc")
}

func TestRetractionWithNoEventComesByNight(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		named := s.fileEmbargoed()
		s.expectRetraction(named, []int{s.fileLikeness()}, func() {
			s.triager.Hide(named)
			s.queue.drain()
			s.wait(day)
		})
	}, "jira-cloud", "github")
}

func TestRetractionOnBugzillaPostsNothing(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		named := s.file(standin.Bug{Title: embargoed}, nil)
		s.knownAs(t, "node-hostname-localhost", named)
		n := s.file(standin.Bug{}, localhost)
		s.expectNoWrites(func() {
			s.triager.Restrict(named, standin.Triagers)
			s.triager.Comment(n, "Looking.")
		})
	}, "bugzilla")
}

// forgetMentions leaves the store as the last release did, which kept none.
func (s *story) forgetMentions() {
	for _, partition := range []string{"mentions/" + s.project.Jira.URL, "bugs/" + s.project.Name} {
		for item, err := range s.store.List(background, partition) {
			check.NoError(s.t, err)
			if strings.HasPrefix(partition, "mentions") {
				check.NoError(s.t, s.store.Delete(background, item.Key))
				continue
			}
			state, _, err := store.Load[map[string]any](background, s.store, item.Key)
			check.NoError(s.t, err)
			delete(state, "review")
			check.NoError(s.t, store.Set(background, s.store, item.Key, state))
		}
	}
}

func TestRetractionReachesAnEarlierReleasesReports(t *testing.T) {
	on(t, func(t *testing.T, s *story) {
		s.spanProjects("OCPBUGS", "OTHER")
		private := s.fileElsewhere("Initech is stuck", nil)
		s.knownAs(t, "node-hostname-localhost", private)
		leaking, named := s.file(standin.Bug{}, localhost), s.fileEmbargoed()
		naming := s.fileLikeness()
		s.Advance(time.Hour)
		s.project.Start = s.Now() // So the first poll finds no change.
		s.Advance(time.Hour)
		s.forgetMentions()
		s.spanProjects()

		s.expectRetraction(private, []int{leaking}, func() {
			check.NoError(t, s.bot.PollAll(background))
			s.project.Start = epoch
		})
		s.expectRetraction(named, []int{naming}, func() { s.triager.Restrict(named, standin.Triagers) })
	}, "jira-cloud")
}

func TestRetractionOfEvidenceReachesAMutedBugAndItsNotes(t *testing.T) {
	on(t, func(_ *testing.T, s *story) {
		n := s.file(standin.Bug{}, otherFault)
		id := s.reporter.Comment(n, s.flakyHost(deadlock, 0).url)
		s.settle()
		s.expectText(s.expectComments(n, 2), "1858763")
		s.comment(s.triager, n, "/dejabug mute")
		s.triager.Revise(n, id, func(c *standin.Comment) { c.Group = standin.Triagers })
		s.settle()
		s.expectComments(n, 3)
		s.expectNoText(s.allSaid(n), "installer-8", "1858763")
	}, "jira-cloud")
}
