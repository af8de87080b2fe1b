//go:build aws

package functions

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/similar"
	awsstore "github.com/dejabug/dejabug/internal/running/store/aws"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/config"
)

func (d *deployment) lostWebhook(t *testing.T) {
	onSchedule(t, d.poll)
	d.settle(t)
	var n int
	d.quietly(func() { n = d.fileKnownBug() })
	onSchedule(t, d.poll)
	d.settle(t)
	d.expectReport(t, n, ourTitle)
}

func (d *deployment) backfill(t *testing.T) {
	st := awsstore.New(d.Config(), d.Value("Table"), d.Value("Bucket"))
	check(t, st.Remove(t.Context(), "index/ocp/snapshot"))
	onSchedule(t, d.poll)
	d.settle(t)

	const title, text = "The frobnicator leaks gaskets", "After a reboot the frobnicator leaks gaskets into the sprocket manifold."
	var old int
	d.quietly(func() {
		old = d.world.Person("bob").File(standin.Bug{Title: title, Description: text, Created: time.Now().Add(-config.Day)})
	})
	check(t, d.poll.Invoke(json.RawMessage(`{"backfill": "ocp", "restart": true}`), &struct{}{}))
	matches, err := similar.NewLibrary(st).Related(t.Context(), "ocp", similar.Doc{ID: "new", Title: title, Body: text, Created: time.Now()})
	if err != nil || len(matches) == 0 || matches[0].Key != d.site.Key(old) {
		t.Errorf("the index gives %+v (error %v), want %s", matches, err, d.site.Key(old))
	}
	if err := d.poll.Invoke(json.RawMessage(`{"backfill": "typo"}`), &struct{}{}); err == nil || !strings.Contains(err.Error(), "no project") {
		t.Errorf("a backfill of an unknown project gave %v", err)
	}
}

func (d *deployment) nightlySweep(t *testing.T) {
	ann, stale, longAgo := d.world.Person("ann"), d.site.Project.Keywords.Stale, time.Now().Add(-60*config.Day)
	var quiet int
	d.quietly(func() {
		for i := range 250 { // Several pages.
			ann.File(standin.Bug{Title: "Recent", Created: time.Now().Add(-time.Duration(i) * 30 * time.Second)})
		}
		quiet = ann.File(standin.Bug{Title: "Forgotten", Priority: "Major", Created: longAgo})
		// Whether this one may be closed depends on its scan, which the sweep must be able to read.
		ann.File(standin.Bug{Title: "Marked", Created: longAgo, Keywords: []string{stale}, Description: d.files.URL + "/old/must-gather.tar.gz"})
	})
	settings := d.Settings("SweepFunction")
	settings.Timeout = 30
	onSchedule(t, d.Launch(filepath.Join(d.binaries, "SweepFunction"), d.layer, settings))
	if d.look.Pending() > 0 {
		t.Fatal("a run with no time to rank the bugs queued looks")
	}

	onSchedule(t, d.sweep)
	d.settle(t)
	if !d.world.Bug(quiet).Has(stale) {
		t.Errorf("the bug was not marked: %+v", d.world.Bug(quiet))
	}
	onSchedule(t, d.sweep)
	if d.look.Pending() > 0 {
		t.Error("a run after the night's sweep had finished queued more looks")
	}
}
