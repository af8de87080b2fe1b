package bot_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const (
	newHost = "https://redhat.atlassian.net"
	oldHost = "https://issues.redhat.com"
)

// browseAt gives the site another address. Requests still go to the stand-in.
func (s *story) browseAt(address string) {
	s.project.Jira.URL, s.project.Jira.APIURL = address, s.site.URL
	s.restart()
}

func TestHostsOfOneTrackerNameTheSameBug(t *testing.T) {
	for site, link := range map[string]string{newHost: oldHost, oldHost: newHost} {
		s := newStory(t, "jira-cloud")
		s.browseAt(site)
		original := s.file(standin.Bug{}, nil)
		s.knownAt(t, "node-hostname-localhost", link+"/browse/"+s.site.Key(original))
		s.reporter.Attach(original, "must-gather.tar.gz", localhost)
		s.settle()
		s.expectText(s.expectComments(original, 1), "Matches the problem that this bug tracks")

		n := s.file(standin.Bug{}, nil)
		s.comment(s.triager, n, "/duplicate "+link+"/browse/"+s.site.Key(original))
		if got := s.Bug(n).DuplicateOf; got != original {
			t.Errorf("on %s, the bug duplicates %d, want %d", site, got, original)
		}
	}
}

func TestHostsShareWhatWasSighted(t *testing.T) {
	s := newStory(t, "jira-cloud")
	s.browseAt(oldHost)
	original := s.file(standin.Bug{}, nil)
	s.knownAt(t, "node-hostname-localhost", oldHost+"/browse/"+s.site.Key(original))
	s.wait(20 * day)
	s.file(standin.Bug{}, localhost)
	s.browseAt(newHost)
	s.wait(15 * day)
	s.expectKeywords(original)
}
