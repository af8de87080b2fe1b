//go:build aws

package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/awstest"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/trackertest"
)

func TestCommandsWorkOnAStack(t *testing.T) {
	cloud := awstest.Start(t)
	stack := cloud.Deploy(t)
	world := standin.NewLiveWorld(time.Now)
	site := trackertest.Start(t, "jira-cloud", world)
	ann := world.Person("ann")
	n := ann.File(standin.Bug{Title: "Stuck"})
	ann.Attach(n, "must-gather.tar.gz", sample.Cluster{Deadlock: true}.Archive())
	// An unreadable archive makes the look ask for a follow-up.
	ann.Attach(n, "old-must-gather.tar.gz", []byte("\x1f\x8b\x08"))

	project, err := site.YAML()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile("dejabug.yaml", []byte("projects:\n"+project+"  start: 2024-01-01\n  report: {write: true}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, value := range site.Secrets {
		t.Setenv(name, value)
	}
	for _, setting := range append(cloud.Environment(), tableEnv+"="+stack.Value("Table"), bucketEnv+"="+stack.Value("Bucket")) {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}

	for _, step := range [][2]string{
		{"triage --write " + site.Key(n), "Did post a comment"},
		{"triage --write " + site.Key(n), "Nothing to write"},
		{"log " + site.Key(n), "post a comment"},
		{"stats", "static-pod-revision-deadlock"},
		{"similar index", "Bugs indexed in demo: 1"},
		{"serve", "names an AWS stack"},
		{"queue", "names an AWS stack"},
	} {
		var out strings.Builder
		root := newRootCommand()
		root.SetOut(&out)
		root.SetArgs(strings.Fields(step[0]))
		if err := root.ExecuteContext(t.Context()); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), step[1]) {
			t.Errorf("dejabug %s gave %q, want %q", step[0], &out, step[1])
		}
	}
	if _, err := os.Stat("dejabug.db"); err == nil {
		t.Error("a local database was made")
	}
}
