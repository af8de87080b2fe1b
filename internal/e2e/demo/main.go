// Demo runs the real dejabug binary against a stand-in tracker on loopback, acts
// out a few days of a triage queue, and prints what the bot did. `make demo` runs it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/stage"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

func main() {
	binary := flag.String("bot", "bin/dejabug", "the dejabug `binary`")
	tracker := flag.String("tracker", "jira", "jira, github or bugzilla, or one of their flavours")
	archive := flag.String("archive", "", "file one bug with this `file` attached, instead of the whole tour")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *binary, *tracker, *archive)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

const settings = `
  report: {write: true}
  upgradeBlocker: {write: true}
  stale: {write: true}
`

func run(ctx context.Context, binary, flavor, archive string) (err error) {
	if flavor == "jira" {
		flavor = "jira-cloud"
	}
	s, err := stage.New(binary, flavor, settings)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if err := s.Serve(ctx); err != nil {
		return err
	}
	fmt.Printf("Dejabug is serving at %s, and a stand-in for %s at %s.\n", s.URL, flavor, s.Site.URL)

	d := &demo{Stage: s, ctx: ctx}
	if archive != "" {
		return d.triageArchive(archive)
	}
	return d.tour()
}

// A demo narrates. After its first error its steps do nothing.
type demo struct {
	*stage.Stage
	ctx context.Context
	err error
}

func (d *demo) triageArchive(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	reporter, name := d.World.Person("reporter"), filepath.Base(path)
	d.step("A bug is filed, with "+name+" attached.", func() {
		reporter.Attach(reporter.File(standin.Bug{Title: "Something is wrong with my cluster"}), name, data)
	})
	if d.err == nil && len(d.World.Writes()) == 0 {
		fmt.Println("\nThe bot read it and had nothing to say, so it said nothing.")
	}
	return d.err
}

func (d *demo) tour() error {
	reporter, triager := d.World.Person("reporter"), d.World.Triager("triager")
	var stuck, quiet int

	d.expect("An update is stuck. Its administrator files a bug, with a must-gather.", func() {
		stuck = reporter.File(standin.Bug{Title: "The update to 4.3.5 does not finish", Assignee: "engineer"})
		reporter.Attach(stuck, "must-gather.tar.gz", sample.Cluster{Updating: true, Localhost: true}.Archive())
	})
	if d.err == nil && !d.World.Bug(stuck).Has("UpgradeBlocker") {
		return errors.New("the bot did not recognise the known bug")
	}
	d.expect("A triager comments: /impact-statement", func() { triager.Comment(stuck, "/impact-statement") })
	d.expect("Another bug has been quiet for 40 days. The sweep runs.", func() {
		priorities := d.Site.Project.Priorities
		quiet = reporter.File(standin.Bug{
			Title:    "The console sorts pods wrongly",
			Priority: priorities[len(priorities)-2],
			Created:  time.Now().Add(-40 * config.Day),
		})
		_, d.err = d.Run(d.ctx, "sweep", "--write")
	})
	d.expect("Its reporter replies: It still happens.", func() { reporter.Comment(quiet, "It still happens.") })
	return d.err
}

// expect is step, for something that the bot must react to.
func (d *demo) expect(caption string, act func()) {
	before := len(d.World.Writes())
	if d.step(caption, act); d.err == nil && len(d.World.Writes()) == before {
		d.err = fmt.Errorf("the bot did nothing; its log:\n%s", d.Log())
	}
}

// step does something as a person, waits for the bot, and prints what the bot did.
func (d *demo) step(caption string, act func()) {
	if d.err != nil {
		return
	}
	fmt.Printf("\n== %s\n", caption)
	before := len(d.World.Writes())
	if act(); d.err == nil {
		d.err = d.Settle(d.ctx)
	}
	for _, e := range d.World.Writes()[before:] {
		printWrite(d.Site.Key(e.Bug), e)
	}
}

func printWrite(key string, e standin.Event) {
	if e.Comment.Body != "" {
		fmt.Printf("\nOn %s the bot comments:\n\n", key)
		for line := range strings.Lines(e.Comment.Body + "\n") {
			fmt.Print("  | ", line)
		}
	}
	for _, c := range e.Changes {
		switch {
		case c.Field != standin.FieldKeyword:
			fmt.Printf("On %s the bot changes the %s from %s to %s.\n", key, c.Field, c.From, c.To)
		case c.To != "":
			fmt.Printf("On %s the bot adds %s.\n", key, c.To)
		default:
			fmt.Printf("On %s the bot removes %s.\n", key, c.From)
		}
	}
}
