package bot_test

import (
	"slices"
	"strings"
)

// expectComments checks the number of the bot's comments, and returns the last.
func (s *story) expectComments(number, want int) string {
	s.t.Helper()
	said := s.said(number)
	if len(said) != want {
		s.t.Fatalf("the bot has made %d comments, want %d:\n%s", len(said), want, strings.Join(said, "\n-----\n"))
	}
	return strings.Join(said[max(want-1, 0):], "")
}

func (s *story) expectKeywords(number int, want ...string) {
	s.t.Helper()
	got := s.Bug(number).Keywords
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		s.t.Errorf("the keywords are %q, want %q", got, want)
	}
}

func (s *story) expectPriority(number int, want string) {
	s.t.Helper()
	if got := s.Bug(number).Priority; got != want {
		s.t.Errorf("the priority is %q, want %q", got, want)
	}
}

func (s *story) expectText(text string, wanted ...string) {
	s.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			s.t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func (s *story) expectNoText(text string, unwanted ...string) {
	s.t.Helper()
	for _, not := range unwanted {
		if strings.Contains(text, not) {
			s.t.Errorf("%q should not be in:\n%s", not, text)
		}
	}
}

// expectNoWrites checks that the bot writes nothing because of some acts.
func (s *story) expectNoWrites(acts func()) {
	s.t.Helper()
	s.settle()
	before := len(s.Writes())
	acts()
	s.settle()
	if writes := s.Writes()[before:]; len(writes) > 0 {
		s.t.Errorf("the bot wrote: %+v", writes)
	}
}

func contains(part string) func(string) bool {
	return func(s string) bool { return strings.Contains(s, part) }
}
