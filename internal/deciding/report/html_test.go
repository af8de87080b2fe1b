package report

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/dejabug/dejabug/internal/deciding/diagnosis"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func html(t *testing.T, r *finding.Result) string {
	t.Helper()
	var out strings.Builder
	if err := HTML(&out, "must-gather.tar.gz", diagnosis.Of(r, diagnosis.Options{})); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	const attack = "<img src=x>\u202e"
	r := largeCluster(t)
	r.Findings[0].Bugs = []string{"javascript:alert(1)"}
	r.Findings[0].Evidence[0] = finding.Evidence{File: attack, Text: attack, Before: []string{attack}}
	r.Findings[0].Workaround.Steps = attack + "\n  " + attack
	r.Snapshot.Nodes[59].Conditions[0].Message = attack
	page := html(t, r)
	for _, live := range []string{"<img", "\u202e", `"javascript:`} {
		if strings.Contains(page, live) {
			t.Errorf("the page holds %q", live)
		}
	}
	if !strings.Contains(page, "&lt;img src=x&gt;") {
		t.Error("the page lost the text")
	}
}

func TestHTMLGivesTheSameConclusion(t *testing.T) {
	for _, name := range []string{"traced", "regression"} {
		r, _ := example(t, name)
		want, _, _ := strings.Cut(terminal(t, r, false), "\n")
		if !strings.Contains(html(t, r.Sources[0].Diagnosis.Result), "<h1>"+want+"</h1>") {
			t.Errorf("%s: the page does not open with %q", name, want)
		}
	}
}

// largeCluster has sixty nodes, of which the last is down.
func largeCluster(t *testing.T) *finding.Result {
	t.Helper()
	report, _ := example(t, "duplicate")
	r := report.Sources[0].Diagnosis.Result
	s := r.Snapshot
	for i := range 60 {
		ready := cluster.Condition{Type: "Ready", Status: "True"}
		if i == 59 {
			ready = cluster.Condition{Type: "Ready", Status: "Unknown", Message: strings.Repeat("long", 200), Since: s.Now.Add(-55 * time.Minute)}
		}
		ref := cluster.Ref{Kind: "Node", Name: fmt.Sprintf("worker-%d.compute.example.test", i)}
		s.Nodes = append(s.Nodes, cluster.Node{Object: cluster.Object{Ref: ref, Conditions: cluster.Conditions{ready}}})
	}
	return r
}

// A tab is a page that is open in Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

func openPage(t *testing.T, page string) tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(sharedtest.Program(t, "chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.WSURLReadTimeout(3*time.Minute))
	ctx, stop := chromedp.NewExecAllocator(t.Context(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	p := tab{t, ctx}
	p.do(chromedp.Navigate("file://" + path))
	return p
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.must(chromedp.Do(p.ctx, actions...))
}

func (p tab) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p tab) eval(script string) string {
	p.Helper()
	got, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("(async () => String(await ("+script+")))()", chromedp.EvalAwaitPromise))
	p.must(err)
	return got
}

func (p tab) expect(script, want string) {
	p.Helper()
	if got := p.eval(script); got != want {
		p.Errorf("%s is %q, want %q", script, got, want)
	}
}

func (p tab) tabTo(selector string) {
	p.Helper()
	for range 30 {
		p.do(chromedp.KeyEvent(kb.Tab))
		if p.eval(fmt.Sprintf("document.activeElement.matches(%q)", selector)) == "true" {
			return
		}
	}
	p.Fatalf("the Tab key does not reach %s", selector)
}

func TestPageInBrowser(t *testing.T) {
	p := openPage(t, html(t, largeCluster(t)))

	t.Log("It shows what broke first, and the one node that is down.")
	const visibleNodes = `[...document.querySelectorAll("#nodes tbody th")].filter(e => e.checkVisibility())`
	p.expect(`[...document.querySelectorAll(".bars tbody tr")].map(r => r.innerText.trim())`, "worker-59.compute.example.test\tBroke first,machine-config\t5 min later")
	p.expect(visibleNodes+".map(e => e.innerText)", "worker-59.compute.example.test")

	t.Log("The keyboard copies a workaround, and opens the other nodes.")
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(p.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted,
		})
		p.must(err)
	}
	p.tabTo(".command button")
	p.do(chromedp.KeyEvent(kb.Enter))
	p.expect("navigator.clipboard.readText()", "oc label node worker-a kubernetes.io/hostname=REAL_HOSTNAME --overwrite")
	p.tabTo("#nodes > details > summary")
	p.do(chromedp.KeyEvent(kb.Enter))
	p.expect(visibleNodes+".length", "60")

	t.Log("It follows the reader's color scheme, and fits a phone.")
	for scheme, want := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(18, 21, 26)"} {
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		p.must(err)
		p.expect("getComputedStyle(document.body).backgroundColor", want)
	}
	p.do(chromedp.EmulateViewport(390, 800))
	p.expect("document.documentElement.scrollWidth <= innerWidth", "true")

	t.Log("It loads nothing, and its policy stops any script but its own.")
	p.expect(`performance.getEntriesByType("resource").length`, "0")
	p.expect(`(document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"})), window.ran)`, "undefined")
}

func TestPageShowsAChainWithItsEvidenceAClickAway(t *testing.T) {
	r, _ := example(t, "traced")
	p := openPage(t, html(t, r.Sources[0].Diagnosis.Result))
	const shown = `[...document.querySelectorAll(".chain samp")].filter(e => e.checkVisibility()).map(e => e.innerText).join("|")`
	p.expect(`[...document.querySelectorAll(".chain .tag")].map(e => e.innerText)`, "ClusterOperator,DaemonSet,Pod")
	p.expect(`[...document.querySelectorAll(".chain li")].every((e, i, all) => i == 0 || e.offsetLeft > all[i-1].offsetLeft)`, "true")
	check.Contains(t, p.eval(shown), "checksum drifted")
	check.Lacks(t, p.eval(shown), "DNS default is degraded")
	p.tabTo(".chain summary")
	p.do(chromedp.KeyEvent(kb.Enter))
	check.Contains(t, p.eval(shown), "DNS default is degraded")
}
