package e2e

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/bugzillasite"
)

// A reader follows a getting-started page. It makes only the substitutions that
// a person would, and has only the variables that the page exports.
type reader struct {
	*play
	env []string
}

var (
	codeBlock     = regexp.MustCompile("(?s)```(sh|yaml)\n(.*?)```")
	inlineCommand = regexp.MustCompile("run `(dejabug [^`]+)`")
	export        = regexp.MustCompile(`^export (\w+)=`)
	webhookPath   = regexp.MustCompile(`https://YOUR_HOST(/[\w/]+)`)
	siteAddress   = regexp.MustCompile(`https://[\w.]*(example\.com|example\.atlassian\.net)`)
)

func TestGettingStartedLeadsToAComment(t *testing.T) {
	for flavor, choices := range map[string][]string{
		"jira-cloud":       nil,
		"jira-dc":          {"      email:", "      # email:"},
		"github":           nil,
		"github-app":       nil,
		"bugzilla":         nil,
		"bugzilla-mozilla": {"flavor: upstream", "flavor: mozilla"},
		"bugzilla-redhat":  {"flavor: upstream", "flavor: redhat"},
	} {
		t.Run(flavor, func(t *testing.T) {
			t.Parallel()
			r := &reader{play: newPlay(t, flavor, "")}
			r.must(os.Remove(r.ConfigPath()))
			first := file(r.World, knownBug())
			steps := strings.Split(r.page(first, choices), "\n## ")

			r.follow(steps[2])
			r.expectText(r.follow(steps[3]), "Would", "1817769")
			if writes := r.World.Writes(); len(writes) > 0 {
				t.Fatalf("before step 4, the bot wrote %+v", writes)
			}
			r.follow(steps[4])
			r.expectOneReport(r.World, first)
			r.keepItRunning(steps[5])
		})
	}
}

// page returns the tracker's page, with the stand-in in place of its examples.
func (r *reader) page(number int, choices []string) string {
	tracker, _, _ := strings.Cut(r.Site.Flavor, "-")
	text, err := os.ReadFile(filepath.Join(repository, "docs", "getting-started-"+tracker+".md"))
	r.must(err)
	choices = append(choices, "1234", fmt.Sprint(number), "OpenShift Container Platform", bugzillasite.Product)
	if g := r.Site.Project.GitHub; g != nil {
		choices = append(choices, "    github:\n", fmt.Sprintf("    github:\n      url: %s\n      apiUrl: %[1]s\n", r.Site.URL))
		if g.AppID != 0 {
			choices = append(choices, "# appId: 123456", fmt.Sprint("appId: ", g.AppID))
		}
	}
	return siteAddress.ReplaceAllString(strings.NewReplacer(choices...).Replace(string(text)), r.Site.URL)
}

// follow does what a step says, and returns what its commands print.
func (r *reader) follow(step string) (out string) {
	for _, block := range codeBlock.FindAllStringSubmatch(step, -1) {
		if block[1] == "yaml" {
			r.edit(block[2])
			continue
		}
		for line := range strings.Lines(block[2]) {
			out += r.enter(line)
		}
	}
	for _, command := range inlineCommand.FindAllStringSubmatch(step, -1) {
		out += r.enter(command[1])
	}
	return out
}

// edit fills in the project of the file that init wrote, or adds settings to it.
func (r *reader) edit(yaml string) {
	old, err := os.ReadFile(r.ConfigPath())
	r.must(err)
	text := string(old)
	if strings.HasPrefix(yaml, "projects:") {
		text, _, _ = strings.Cut(text, "projects:")
		// The stand-in's files are on loopback, and the usual port may be taken.
		site, err := url.Parse(r.Site.URL)
		r.must(err)
		text = strings.Replace(text, ":8080", ":0", 1) + "downloads: {allowHosts: ['" + site.Host + "']}\n"
	}
	r.must(os.WriteFile(r.ConfigPath(), []byte(text+yaml), 0o600))
}

func (r *reader) enter(line string) string {
	if name := export.FindStringSubmatch(line); name != nil {
		secret := r.Site.Secret(name[1])
		if name[1] == "DEJABUG_WEBHOOK_SECRET" {
			secret = r.Site.Secret(r.Site.Project.WebhookSecretEnv)
		}
		r.env = append(r.env, name[1]+"="+secret)
		return ""
	}
	args, ok := strings.CutPrefix(strings.ReplaceAll(line, "'", ""), "dejabug ")
	if !ok {
		r.tb.Fatalf("the test does not know how to run %q", line)
	}
	cmd := r.Command(r.ctx, strings.Fields(args)...)
	cmd.Env = append([]string{}, r.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.tb.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

// keepItRunning checks that a poll finds one new bug, and the page's webhook another.
func (r *reader) keepItRunning(step string) {
	reported := func(n int) func() bool {
		return func() bool { return len(r.World.Bug(n).CommentsBy(standin.Bot)) > 0 }
	}
	hooked := r.Site.Project.WebhookSecretEnv != ""
	if hooked && r.Site.Project.Bugzilla != nil {
		r.edit("    " + regexp.MustCompile(`webhookSecretEnv: \w+`).FindString(step))
		r.enter("export DEJABUG_WEBHOOK_SECRET=")
	}
	polled := file(r.World, knownBug())
	serve := r.Command(context.Background(), "serve")
	serve.Env = r.env
	r.must(r.ServeWith(r.ctx, serve))
	r.await("a poll has led to a report", reported(polled))
	if hooked {
		r.Site.Deliver(r.URL + webhookPath.FindStringSubmatch(step)[1])
		r.await("a webhook has led to a report", reported(fileUnpolled(r.World, knownBug())))
	}
}
