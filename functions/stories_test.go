//go:build aws

package functions

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// TestDeployment tells its stories in order, on one stack, so that the last can
// judge the roles by all that the functions called.
func TestDeployment(t *testing.T) {
	t.Parallel()
	d := deploy(t)
	for _, story := range []struct {
		name string
		tell func(*testing.T)
	}{
		{"webhooks are refused until the secrets are set", d.secretsComeLater},
		{"a must-gather leads to a report", d.mustGather},
		{"a base64 body is verified, and a forged one refused", d.signatures},
		{"repeated deliveries write nothing", d.repeats},
		{"only a batch's failures come back, until they are dead letters", d.poison},
		{"a bug with a new ID leaves no record behind", d.newID},
		{"a look that is killed is finished by another", d.killedLook},
		{"an event during a look causes another", d.overlappingLooks},
		{"a scan that nears its deadline reports what it read", d.slowScan},
		{"the poll finds a lost bug, and publishes the index", d.lostWebhook},
		{"a lost index is rebuilt, and a backfill adds old bugs", d.backfill},
		{"a night's sweep takes as many runs as it needs", d.nightlySweep},
		{"a workaround that is taught on a long thread reaches its group", d.lesson},
		{"a host that is down is tried again later", d.hostIsDown},
		{"a rate limit pauses every function", d.rateLimit},
		{"the roles allow nothing more", d.roles},
	} {
		if !t.Run(story.name, story.tell) {
			return
		}
	}
}

// The signature in testdata knows this message.
const (
	ourMessage = "the widget proxy refused tenant blue"
	ourTitle   = "The widget proxy turns tenants away"
)

func (d *deployment) fileKnownBug() int {
	return d.world.Person("ann").File(standin.Bug{Title: "Widgets are down", Description: "The operator says: " + ourMessage})
}

func (d *deployment) filed(number int) standin.Event {
	return standin.Event{Kind: standin.Filed, Bug: number, By: "ann", At: time.Now()}
}

func archive(t *testing.T) []byte {
	data, err := os.ReadFile(sharedtest.Path(t, "corpus/must-gather/broken-install-4.15-aws.tar.gz"))
	check(t, err)
	return data
}

func (d *deployment) secretsComeLater(t *testing.T) {
	var n int
	d.quietly(func() { n = d.fileKnownBug() })
	if err := d.site.Send(d.hook, d.filed(n)); err == nil || !strings.Contains(d.webhook.String(), "put-secret-value") {
		t.Fatalf("got %v, want a refusal, and a log that says what to do", err)
	}
	d.setSecrets(t)
	check(t, d.site.Send(d.hook, d.filed(n)))
	d.settle(t)
	d.expectReport(t, n, ourTitle)
}

func (d *deployment) mustGather(t *testing.T) {
	n := d.world.Person("ann").File(standin.Bug{
		Title: "The install did not finish", Attachments: []standin.Attachment{{Name: "must-gather.tar.gz", Data: archive(t)}},
	})
	d.settle(t)
	d.expectReport(t, n, "must-gather.tar.gz", "authentication")

	d.world.Person("ann").File(standin.Bug{
		Title: "A dead link, and a log", Description: d.files.URL + "/gone/must-gather.tar.gz",
		Attachments: []standin.Attachment{{Name: "operator.log", Data: []byte(ourMessage + "\n")}},
	})
	d.settle(t)
	for _, metric := range []string{"Looks", "Findings", "DownloadFailures", "TimeToComment"} {
		if !strings.Contains(d.look.String()+d.scan.String(), fmt.Sprintf(`"Metrics":[{"Name":%q`, metric)) {
			t.Errorf("the functions logged no %s", metric)
		}
	}
}

func (d *deployment) signatures(t *testing.T) {
	var n int
	d.quietly(func() { n = d.fileKnownBug() })
	header, body, _ := d.site.Webhook(d.filed(n), "another secret")
	forged, err := http.NewRequest(http.MethodPost, d.hook+"?base64", strings.NewReader(string(body)))
	check(t, err)
	forged.Header = header
	answer, err := http.DefaultClient.Do(forged)
	check(t, err)
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusUnauthorized || d.look.Pending() > 0 {
		t.Fatalf("a forged event got %s, and queued %d looks", answer.Status, d.look.Pending())
	}
	check(t, d.site.Send(d.hook+"?base64", d.filed(n)))
	d.settle(t)
	d.expectReport(t, n, ourTitle)
}

// roles checks one direction. In the other, any call that a role does not allow
// has already been refused, and has failed the test.
func (d *deployment) roles(t *testing.T) {
	for _, grant := range d.Unused() {
		t.Errorf("never used: %s", grant)
	}
}

func (d *deployment) lesson(t *testing.T) {
	file := func(segment int) int {
		gather := sample.Cluster{Crash: fmt.Sprint("cannot load the volume ledger: checksum drifted while replaying segment ", segment)}
		n := d.world.Person("ann").File(standin.Bug{
			Title: "Volumes hang", Attachments: []standin.Attachment{{Name: "must-gather.tar.gz", Data: gather.Archive()}},
		})
		d.settle(t)
		return n
	}
	first := file(1)
	d.world.Person("ann").Comment(first, strings.Repeat("It is still the same.\n", 1000))
	d.world.Triager("tom").Comment(first, "/known-issue Delete the ledger.")
	d.settle(t)
	d.expectReport(t, file(2), "Delete the ledger.", "1 other bug has it")
}
