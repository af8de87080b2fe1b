//go:build aws

package functions

import (
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	awsstore "github.com/dejabug/dejabug/internal/running/store/aws"
	"github.com/dejabug/dejabug/internal/testkit/awstest"
	"github.com/dejabug/dejabug/internal/testkit/queuetest"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
)

func (d *deployment) repeats(t *testing.T) {
	n := d.fileKnownBug()
	batch, err := d.look.Step()
	check(t, err)
	d.settle(t)
	writes := len(d.world.Writes())

	var response events.SQSEventResponse
	check(t, d.look.Invoke(batch, &response))
	check(t, d.site.Send(d.hook, d.filed(n)))
	d.settle(t)
	d.expectReport(t, n, ourTitle)
	if extra := d.world.Writes()[writes:]; len(extra)+len(response.BatchItemFailures) > 0 {
		t.Errorf("repeats led to the writes %+v, and the failures %+v", extra, response.BatchItemFailures)
	}
}

// alarmed reports whether the look function has logged the phrase of the template's metric filter.
func (d *deployment) alarmed() bool {
	var filter struct{ FilterPattern string }
	d.Properties("FailingJobs", &filter)
	return strings.Contains(d.look.String(), filter.FilterPattern)
}

// newID has a look find a record under a name that is not the bug's ID, as after
// a transfer on GitHub.
func (d *deployment) newID(t *testing.T) {
	var n int
	d.quietly(func() { n = d.fileKnownBug() })
	st := awsstore.New(d.Config(), d.Value("Table"), d.Value("Bucket"))
	old := store.Key{Partition: "bugs/ocp", Name: d.site.Key(n)}
	check(t, store.Set(t.Context(), st, old, struct{}{}))
	job, err := queue.Encode(queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: "ocp", ID: old.Name}})
	check(t, err)
	d.Queue("LookQueue").Send(string(job))
	d.settle(t)
	d.expectReport(t, n, ourTitle)
	if _, err := st.Get(t.Context(), old); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("reading the old record gave %v, want it gone", err)
	}
}

func (d *deployment) poison(t *testing.T) {
	const poison = "not a job"
	if d.alarmed() {
		t.Error("FailingJobsAlarm counts jobs that have not kept failing")
	}
	looks, dead := d.Queue("LookQueue"), d.Queue("LookDeadLetters")
	before := d.fileKnownBug()
	looks.Send(poison)
	after := d.fileKnownBug()

	// The template's batches have one job, but a team may enlarge them.
	size := d.look.Trigger.BatchSize
	d.look.Trigger.BatchSize = 10
	batch, err := d.look.Step()
	d.look.Trigger.BatchSize = size
	if err != nil || len(batch.Records) != 3 {
		t.Fatalf("a batch of %d gave %v", len(batch.Records), err)
	}
	d.expectReport(t, before, ourTitle)
	d.expectReport(t, after, ourTitle)

	first, attempts := batch.Records, 0
	queuetest.Eventually(t, "the message is a dead letter", func() bool {
		for _, m := range batch.Records {
			if m.Body == poison {
				attempts++
				looks.Show(m) // In place of a day's waiting.
			}
		}
		batch, err = d.look.Step()
		check(t, err)
		for _, m := range batch.Records {
			if m.Body != poison && slices.ContainsFunc(first, func(f events.SQSMessage) bool { return f.MessageId == m.MessageId }) {
				t.Errorf("%s came back after it had succeeded", m.Body)
			}
		}
		return dead.Len() > 0
	})
	if letters := dead.Receive(10).Records; len(letters) != 1 || letters[0].Body != poison || attempts != queue.MaxAttempts {
		t.Errorf("after %d attempts the dead letters are %+v", attempts, letters)
	}
	if !d.alarmed() {
		t.Error("the look function logged nothing that FailingJobsAlarm counts")
	}
	d.settle(t)
}

// killedLook kills at the worst moment: the tracker has taken the comment, and
// has not yet said so.
func (d *deployment) killedLook(t *testing.T) {
	var n int
	var killed atomic.Bool
	d.quietly(func() {
		n = d.fileKnownBug()
		check(t, d.site.Send(d.hook, d.filed(n)))
		d.world.Watch(func(e standin.Event) {
			if e.Bug == n && e.By == standin.Bot && killed.CompareAndSwap(false, true) {
				d.look.Kill()
			}
		})
		if _, err := d.look.Step(); err == nil || !killed.Load() {
			t.Fatal("the look was not killed")
		}
	})
	other := d.fileKnownBug()
	// Waiting gives up well before the queue's own visibility timeout has passed.
	d.settle(t)
	d.expectReport(t, n, ourTitle)
	d.expectReport(t, other, ourTitle)
}

func (d *deployment) overlappingLooks(t *testing.T) {
	second := d.Launch(filepath.Join(d.binaries, "LookFunction"), d.layer, d.Settings("LookFunction"))
	n := d.fileKnownBug()
	var once sync.Once
	d.world.Watch(func(e standin.Event) {
		if e.Bug == n && e.By == standin.Bot {
			once.Do(func() {
				if err := d.site.Send(d.hook, d.filed(n)); err != nil {
					t.Error(err)
				}
				for range 2 { // The bot's own comment has a webhook too.
					if _, err := second.Step(); err != nil {
						t.Error(err)
					}
				}
			})
		}
	})
	d.settle(t)
	d.expectReport(t, n, ourTitle)
	if !strings.Contains(second.String(), `"Outcome":"busy"`) {
		t.Errorf("the second look did not find the bug held:\n%s", second)
	}
}

func (d *deployment) slowScan(t *testing.T) {
	data := archive(t)
	d.mux.HandleFunc("/slow/must-gather.tar.gz", func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(data[:len(data)*99/100])
		<-r.Context().Done()
	})
	settings := d.Settings("ScanFunction")
	settings.Timeout = 30
	hurried := d.Launch(filepath.Join(d.binaries, "ScanFunction"), d.layer, settings)

	n := d.world.Person("ann").File(standin.Bug{Title: "A slow host", Description: d.files.URL + "/slow/must-gather.tar.gz"})
	workUntil(t, "the queues are empty", func() bool { return d.look.Pending()+d.scan.Pending() == 0 }, d.look, hurried)
	d.expectReport(t, n, "authentication", "only in part")
}

// hostIsDown comes late, since it leaves a delayed scan in the queue.
func (d *deployment) hostIsDown(t *testing.T) {
	d.mux.HandleFunc("/down/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	d.world.Person("ann").File(standin.Bug{Title: "A host is down", Description: d.files.URL + "/down/must-gather.tar.gz"})
	workUntil(t, "a scan is queued", func() bool { return d.scan.Pending() > 0 }, d.look)
	_, err := d.scan.Step()
	check(t, err)
	if now := d.Queue("ScanQueue").Receive(1); d.scan.Pending() != 1 || len(now.Records) > 0 {
		t.Errorf("%d scans are queued, and %d are due; want one, for later", d.scan.Pending(), len(now.Records))
	}
}

// rateLimit comes last, since its pause outlasts the test.
func (d *deployment) rateLimit(t *testing.T) {
	d.world.Inject(standin.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	before, queued := d.world.Requests(), d.look.Pending()
	second := d.Launch(filepath.Join(d.binaries, "LookFunction"), d.layer, d.Settings("LookFunction"))
	for _, f := range []*awstest.Function{d.look, second} {
		d.fileKnownBug()
		workUntil(t, "the look is put off", func() bool { return strings.Contains(f.String(), `"Outcome":"paused"`) }, f)
	}
	if err := d.poll.Invoke(struct{}{}, &struct{}{}); err == nil || !strings.Contains(err.Error(), "limiting requests") {
		t.Errorf("a poll during the pause gave %v", err)
	}
	if requests, looks := d.world.Requests()-before, d.look.Pending()-queued; requests != 1 || looks != 2 {
		t.Errorf("the tracker had %d requests and %d looks wait, want 1 and 2", requests, looks)
	}
}
