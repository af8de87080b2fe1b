package e2e

import (
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

func TestConfiguredExemptionsAddToTheBuiltInOnes(t *testing.T) {
	t.Parallel()
	const own = "  stale: {write: true, exempt: [{field: keyword, is: [keep]}]}\n"
	for settings, want := range map[string][]string{
		own: {"plain"},
		own + "  dropBuiltIn: [stale.exempt.type]\n": {"roadmap", "plain"},
	} {
		p := newPlay(t, "github", settings)
		for _, b := range []standin.Bug{
			{Title: "CVE-2020-0000"},
			{Title: "blocker", Keywords: []string{"TestBlocker"}},
			{Title: "kept", Keywords: []string{"keep"}},
			{Title: "roadmap", Type: "Feature"},
			{Title: "plain", Type: "Bug"},
		} {
			b.Created = time.Now().AddDate(0, -2, 0)
			b.Updated = b.Created
			file(p.World, b)
		}
		p.run("sweep", "--write")
		var marked []string
		for _, b := range p.World.Bugs() {
			if len(b.CommentsBy(standin.Bot)) > 0 {
				marked = append(marked, b.Title)
			}
		}
		check.Equal(t, "bugs that went stale", marked, want)
	}
}

func TestConfigurationSlipsStopEveryWrite(t *testing.T) {
	t.Parallel()
	for settings, cause := range map[string]string{
		"  stale: {write: true, after: 1m}":                                "m means minutes",
		"  stale: {write: true, exempt: [{field: keyword, is: [“keep”]}]}": "smart quote",
	} {
		p := newPlay(t, "jira-cloud", settings)
		_, err := p.Run(p.ctx, "sweep", "--write")
		if err == nil {
			t.Fatalf("%s was accepted", settings)
		}
		check.Contains(t, err.Error(), cause)
		check.Equal(t, "requests", p.World.Requests(), 0)
	}
}
