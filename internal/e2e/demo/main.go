// Demo runs the real dejabug binary against a stand-in tracker on loopback, acts
// out a morning of a triage queue, and prints what the bot did. `make demo` runs it.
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

	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/stage"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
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

	kind, _, _ := strings.Cut(flavor, "-")
	d := &demo{Stage: s, ctx: ctx, syntax: map[string]bug.Syntax{"jira": bug.Wiki, "github": bug.Markdown}[kind]}
	if archive != "" {
		return d.triageArchive(archive)
	}
	return d.tour()
}

// A demo narrates. After its first error its steps do nothing.
type demo struct {
	*stage.Stage
	ctx    context.Context
	syntax bug.Syntax
	err    error
}

func (d *demo) triageArchive(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	reporter, name := d.World.Person("reporter"), filepath.Base(path)
	fmt.Printf("\n== A bug is filed, with %s attached.\n\n", name)
	number := reporter.File(standin.Bug{Title: "Something is wrong with my cluster", Attachments: []standin.Attachment{{Name: name, Data: data}}})
	if d.err = d.Settle(d.ctx); d.err != nil {
		return d.err
	}
	b := d.World.Bug(number)
	for _, c := range b.CommentsBy(standin.Bot) {
		d.printComment(number, c.Body)
	}
	for _, keyword := range b.Keywords {
		fmt.Printf("The bot adds %s.\n", keyword)
	}
	if len(d.World.Writes()) == 0 {
		fmt.Println("The bot read it and had nothing to say, so it said nothing.")
	}
	return d.err
}

// tour tells how one failure is worked out once, and never triaged again. Its clusters
// and their error are made up.
func (d *demo) tour() error {
	engineer := d.World.Triager("engineer")
	file := func(site int, title string) int {
		cluster := sample.Cluster{
			ID:    fmt.Sprint("cluster-", site),
			Crash: fmt.Sprintf("cannot load the volume ledger: checksum drifted while replaying segment %d", 4100+site),
		}
		return d.World.Person(fmt.Sprint("admin", site)).File(standin.Bug{
			Title:       title,
			Attachments: []standin.Attachment{{Name: "must-gather.tar.gz", Data: cluster.Archive()}},
		})
	}
	var first int
	d.expect("A bug is filed with a must-gather. No signature knows its failure.", "checksum drifted", func() int {
		first = file(1, "New volumes stay Pending")
		return first
	})
	d.expect("Two more clusters report it, in other words. On the first bug:", "Outbreak", func() int {
		file(2, "Storage is degraded since last night")
		file(3, "The database does not start")
		return first
	})
	const lesson = "/known-issue Delete the ledger, and the driver writes a new one. No volume is lost."
	d.expect("An engineer works it out, and comments: "+lesson, "Learnt", func() int {
		engineer.Comment(first, lesson)
		return first
	})
	d.expect("The next reporter gets the workaround at once.", "No volume is lost", func() int {
		return file(4, "Claims are not bound")
	})
	return d.err
}

// expect does something as a person, and prints the bot's newest comment on the bug that
// act returns, which must hold some words.
func (d *demo) expect(caption, words string, act func() int) {
	if d.err != nil {
		return
	}
	fmt.Printf("\n== %s\n\n", caption)
	number := act()
	if d.err = d.Settle(d.ctx); d.err != nil {
		return
	}
	said := d.World.Bug(number).CommentsBy(standin.Bot)
	if len(said) == 0 || !strings.Contains(said[len(said)-1].Body, words) {
		d.err = fmt.Errorf("the bot did not say %q; its log:\n%s", words, d.Log())
		return
	}
	d.printComment(number, said[len(said)-1].Body)
}

// printComment shows a comment as its readers see it.
func (d *demo) printComment(number int, body string) {
	fmt.Printf("On %s the bot comments:\n\n", d.Site.Key(number))
	for line := range strings.Lines(markup.Text(d.syntax, body) + "\n") {
		fmt.Print("  | ", line)
	}
}
