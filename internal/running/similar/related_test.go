package similar

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/testkit/memstore"
	"github.com/dejabug/dejabug/internal/values/bug"
)

const (
	pluginTitle = "Monitoring plugin renders a blank dashboard in Firefox"
	pluginBody  = "The dashboard stays blank, and the browser prints TypeError: panels is undefined."
	checksum    = "etcd: DefragDegraded: checksum mismatch in segment *"
	revoked     = "dns: KeysDegraded: the signing key was revoked"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// A project files bugs an hour apart.
type project struct {
	*Library
	t     *testing.T
	filed int
}

func newProject(t *testing.T) *project { return &project{Library: NewLibrary(memstore.New()), t: t} }

func (p *project) draft(title, body string, symptoms ...string) Doc {
	p.filed++
	id := strconv.Itoa(p.filed)
	created := time.Date(2024, 1, 1, p.filed, 0, 0, 0, time.UTC)
	if title == "" && symptoms != nil { // a bug that says only what its cluster shows
		title, body = symptoms[0], symptoms[0]
	}
	return Doc{ID: id, Key: "BUG-" + id, Title: title, Body: body, Created: created, Symptoms: symptoms}
}

func (p *project) put(d Doc) Doc {
	p.t.Helper()
	must(p.t, p.Put(p.t.Context(), "p", d))
	return d
}

func (p *project) file(title, body string, symptoms ...string) Doc {
	p.t.Helper()
	return p.put(p.draft(title, body, symptoms...))
}

func (p *project) publish() {
	p.t.Helper()
	must(p.t, p.Publish(p.t.Context(), "p"))
}

// wantRelated asks both this library and one in a process that has just started.
func (p *project) wantRelated(d Doc, want ...Doc) []Match {
	p.t.Helper()
	warm, err := p.Related(p.t.Context(), "p", d)
	must(p.t, err)
	cold, err := NewLibrary(p.store).Related(p.t.Context(), "p", d)
	must(p.t, err)
	if diff := cmp.Diff(warm, cold); diff != "" {
		p.t.Errorf("a warm library and a cold one differ:\n%s", diff)
	}
	if !slices.EqualFunc(warm, want, func(m Match, d Doc) bool { return m.ID == d.ID && m.Key == d.Key }) {
		p.t.Fatalf("%s is related to %+v, want %+v", d.Key, warm, want)
	}
	return warm
}

func TestWordsLinkBugsUnlessTheirClustersDisagree(t *testing.T) {
	p := newProject(t)
	p.file("Installer leaks elastic addresses", "Destroying leaves three behind.")
	p.file("Typo in the quota tooltip", "It says qouta.")
	first := p.file(pluginTitle, pluginBody, checksum)
	second := p.draft("Blank dashboards from the monitoring plugin in Firefox", "The browser prints TypeError: panels is undefined")
	if m := p.wantRelated(second, first)[0]; !slices.Contains(m.Words, "dashboards") || m.Score > 1 {
		t.Errorf("match = %+v", m)
	}
	second.Symptoms = []string{revoked}
	p.wantRelated(second)
}

func TestFormsAndStockPhrasesLinkNothing(t *testing.T) {
	const openShift = "Description of problem:\n%s\nVersion-Release number of selected component (if applicable):\n4.14.1\n" +
		"How reproducible:\nAlways\nSteps to Reproduce:\n1.\n2.\n3.\nActual results:\n\nExpected results:\n\nAdditional info:\n"
	const homeMade = "Thank you for taking the trouble to tell us. Kindly describe your hardware, browser, proxy, " +
		"subscription and business impact, then attach diagnostics.\n%s\n"
	for name, tc := range map[string]struct{ form, a, b string }{
		"different subjects":  {openShift, "Typo in the quota tooltip", "Installer leaks elastic addresses"},
		"an unknown form":     {homeMade, "Typo in the quota tooltip", "Installer leaks elastic addresses"},
		"one stock title":     {openShift, "Upgrade fails", "Upgrade fails"},
		"different operators": {homeMade, "dns operator degraded after upgrade to 4.14", "storage operator degraded after upgrade to 4.14"},
	} {
		for _, others := range []int{0, 3, 30} {
			t.Run(fmt.Sprint(name, " among ", others), func(t *testing.T) {
				p := newProject(t)
				for i := range others {
					p.file(fmt.Sprintf("subject%d", i), fmt.Sprintf(tc.form, ""))
				}
				p.file(tc.a, fmt.Sprintf(tc.form, tc.a))
				p.wantRelated(p.file(tc.b, fmt.Sprintf(tc.form, tc.b)))
			})
		}
	}
}

func TestARoutineTicketIsNotADuplicate(t *testing.T) {
	p := newProject(t)
	for range background {
		p.file("Publish the weekly newsletter", "Collect articles and send them.")
	}
	p.wantRelated(p.file("Publish the weekly newsletter", "Collect articles and send them."))
}

func TestARestrictedBugIsNamedOnlyToItsOwnAudience(t *testing.T) {
	for name, symptoms := range map[string][]string{"words": nil, "symptoms": {checksum}} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			draft := func(audience bug.Audience) Doc {
				d := p.draft(pluginTitle, pluginBody, symptoms...)
				d.Audience = audience
				return d
			}
			open, secret := p.put(draft(bug.Open)), p.put(draft("security"))
			p.publish()
			p.wantRelated(draft(bug.Open), open)
			p.wantRelated(draft("partners"), open)
			p.wantRelated(draft("security"), open, secret)

			open.Audience = "security"
			p.put(open)
			p.wantRelated(draft(bug.Open))
		})
	}
}

func TestOfTwoBugsFromOneInstantOnlyTheSecondIsTold(t *testing.T) {
	p := newProject(t)
	p.filed = 8
	first, second := p.file("", "", checksum), p.draft("", "", checksum)
	second.Created = first.Created
	p.wantRelated(second, first)
	p.wantRelated(p.put(second), first)
	p.wantRelated(first)
}

func TestIndexingABugDoesNotChangeItsMatches(t *testing.T) {
	p := newProject(t)
	first := p.file(pluginTitle, pluginBody, checksum)
	second := p.draft(pluginTitle, "Seen in Firefox only.", checksum)
	before := p.wantRelated(second, first)
	if diff := cmp.Diff(before, p.wantRelated(p.put(second), first)); diff != "" {
		t.Error(diff)
	}
}

func TestTextIsComparedAsItLooks(t *testing.T) {
	if got, want := (Doc{Title: "\x1b[1;31mcafe\u0301\x1b[0m"}).cleaned().Title, "café"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
