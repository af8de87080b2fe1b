package bot_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestTypesOtherThanBugsNeverGoStale(t *testing.T) {
	for flavor, kind := range map[string]string{
		"jira-cloud": "Epic", "jira-dc": "Story", "github": "Roadmap item", "bugzilla": "enhancement", "bugzilla-mozilla": "task",
	} {
		t.Run(flavor, func(t *testing.T) {
			s := newStory(t, flavor)
			plan, plain := s.file(standin.Bug{Type: kind}, nil), s.file(standin.Bug{}, nil)
			s.wait(31 * day)
			s.expectKeywords(plan)
			s.expectKeywords(plain, "LifecycleStale")
			s.expectText(s.comment(s.triager, plan, "/dejabug explain"), "its type is not")
		})
	}
}

func TestTypesNarrowAScopeOnGitHub(t *testing.T) {
	s := newStory(t, "github")
	s.project.GitHub.Types = []string{"bug", "none"}
	for kind, reports := range map[string]int{"Bug": 1, "": 1, "Feature": 0} {
		s.expectComments(s.file(standin.Bug{Type: kind}, deadlock), reports)
	}
	if looks, err := s.bot.Poll(background, s.project.Name); looks != 2 || err != nil {
		t.Errorf("a poll queued %d looks (error %v), want 2", looks, err)
	}
}
