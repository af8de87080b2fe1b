package triage

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

var (
	filed    = time.Date(2031, time.March, 3, 9, 0, 0, 0, time.UTC)
	self     = bug.User{ID: "dejabug"}
	reporter = bug.User{ID: "reporter"}
	helper   = bug.User{ID: "helper"}
)

// A post is an attachment's name, or a comment if it has a space.
type post struct {
	by       bug.User
	text     string
	audience bug.Audience
}

// decisionOn returns a decision about a bug that got one post a minute.
func decisionOn(syntax bug.Syntax, posts ...post) *decision {
	b := &bug.Bug{Summary: bug.Summary{URL: "https://tracker.example/browse/A-1", Reporter: reporter, Created: filed}}
	for i, p := range posts {
		id, at := strconv.Itoa(i+1), filed.Add(time.Duration(i+1)*time.Minute)
		if strings.Contains(p.text, " ") {
			b.Comments = append(b.Comments, bug.Comment{ID: id, Author: p.by, Created: at, Body: p.text, Audience: p.audience})
		} else {
			b.Attachments = append(b.Attachments, bug.Attachment{ID: id, Author: p.by, Created: at, Name: p.text, Audience: p.audience})
		}
	}
	project := config.NewJiraProject("test", config.Jira{})
	return newDecision(&Facts{Bug: b, Self: self, Tracker: bug.Capabilities{Syntax: syntax}, ArchiveLimit: 2}, &project, filed)
}

// describeFiles gives each file's kind, name, attachment IDs and audience.
func describeFiles(sources []Source) []string {
	var files []string
	for _, s := range sources {
		words := []string{map[SourceKind]string{File: "file", Archive: "archive"}[s.Kind], path.Base(s.Name)}
		for _, a := range s.Attachments {
			words = append(words, a.ID)
		}
		if s.Kind != Paste {
			files = append(files, strings.TrimSpace(strings.Join(append(words, string(s.Audience)), " ")))
		}
	}
	return files
}

func TestSources(t *testing.T) {
	const linked = "See https://files.example/must-gather.tar.gz"
	for name, c := range map[string]struct {
		posts []post
		want  []string
	}{
		"kinds, newest first": {
			[]post{{reporter, "mg.tar.gz", ""}, {reporter, "pod.log.gz", ""}, {reporter, "shot.png", ""}, {reporter, "journal", ""}},
			[]string{"file journal 4", "file pod.log.gz 2", "archive mg.tar.gz 1"},
		},
		"the bot's own": {[]post{{self, "mg.tar.gz", ""}, {self, linked, ""}}, nil},
		"parts in any order, one sent twice": {
			[]post{{reporter, "mg.tgz.partab", ""}, {reporter, "mg.tgz.partaa", ""}, {reporter, "mg.tgz.partab", ""}},
			[]string{"archive mg.tgz 2 3"},
		},
		"parts from two people": {
			[]post{{reporter, "mg.tgz.partaa", ""}, {helper, "mg.tgz.partab", ""}},
			[]string{"archive mg.tgz 2", "archive mg.tgz 1"},
		},
		"parts for two audiences": {
			[]post{{reporter, "mg.tgz.partaa", ""}, {reporter, "mg.tgz.partab", "staff"}},
			[]string{"archive mg.tgz 2 staff", "archive mg.tgz 1"},
		},
		"a public link, repeated": {
			[]post{{reporter, linked, ""}, {helper, linked, ""}, {helper, linked, "staff"}},
			[]string{"archive must-gather.tar.gz"},
		},
		"a private link, made public": {
			[]post{{reporter, linked, "staff"}, {reporter, linked, ""}},
			[]string{"archive must-gather.tar.gz", "archive must-gather.tar.gz staff"},
		},
		"a public link to a private attachment": {
			[]post{{reporter, "mg.tar.gz", "staff"}, {helper, "See https://tracker.example/secure/attachment/1/mg.tar.gz", ""}},
			[]string{"archive mg.tar.gz 1 staff"},
		},
	} {
		if got := describeFiles(decisionOn(bug.Plain, c.posts...).sources()); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLimitKeepsTheLikeliestClusterData(t *testing.T) {
	for name, c := range map[string]struct {
		posts []post
		want  []string
	}{
		"the reporter's newest, and loose files besides": {
			[]post{{reporter, "a.zip", ""}, {reporter, "b.zip", ""}, {helper, "c.zip", ""}, {helper, "d.zip", ""}, {helper, "e.log", ""}},
			[]string{"file e.log 5", "archive d.zip 4", "archive b.zip 2"},
		},
		"anything before a host's logs": {
			[]post{{helper, "a.zip", ""}, {reporter, "sosreport-1.tar.xz", ""}, {reporter, "sosreport-2.tar.xz", ""}},
			[]string{"archive sosreport-2.tar.xz 3", "archive a.zip 1"},
		},
		"a must-gather by its name": {
			[]post{{reporter, "mg.zip", ""}, {reporter, "b.zip", ""}, {reporter, "c.zip", ""}},
			[]string{"archive c.zip 3", "archive mg.zip 1"},
		},
	} {
		d := decisionOn(bug.Plain, c.posts...)
		kept, _ := sourceLimit{d}.divide(d.sources())
		if got := describeFiles(kept); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAKeyChangesWithTheAudienceAndWithEachPart(t *testing.T) {
	seen := map[string]bool{}
	for _, posts := range [][]post{
		{{reporter, "mg.tgz.partaa", ""}},
		{{reporter, "mg.tgz.partaa", "staff"}},
		{{reporter, "mg.tgz.partaa", ""}, {reporter, "mg.tgz.partab", ""}},
		{{reporter, "Some text", ""}},
		{{reporter, "Some text", "staff"}},
	} {
		key := decisionOn(bug.Plain, posts...).sources()[0].Key
		if seen[key] {
			t.Errorf("%v has the key of an earlier case", posts)
		}
		seen[key] = true
	}
}
