package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/similar"
	"github.com/dejabug/dejabug/internal/running/store/sqlite"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
)

func TestSimilarIndexBackfillsEveryTracker(t *testing.T) {
	const title, body = "Plugin renders a blank dashboard in Firefox", "TypeError: panels is undefined"
	for _, flavor := range sites.Flavors() {
		t.Run(flavor, func(t *testing.T) {
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			world := standin.NewWorld(time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC))
			site, err := sites.Start(flavor, world, sites.Options{})
			check(err)
			defer site.Close()
			ann := world.Person("ann")
			original := ann.File(standin.Bug{Title: title, Description: body})
			for i := range 120 {
				ann.File(standin.Bug{Title: fmt.Sprint("subject", i)})
			}

			t.Chdir(t.TempDir())
			for name, value := range site.Secrets {
				t.Setenv(name, value)
			}
			project, err := site.YAML()
			check(err)
			check(os.WriteFile("dejabug.yaml", []byte("server: {database: bot.db}\nprojects:\n"+project+"  start: 2024-01-01\n"), 0o600))
			var out strings.Builder
			index := func() error {
				root := newRootCommand()
				root.SetOut(&out)
				root.SetArgs([]string{"similar", "index", "--config", "dejabug.yaml"})
				return root.ExecuteContext(t.Context())
			}

			fault := standin.Fault{Status: http.StatusBadRequest}
			if flavor == "github-app" {
				fault.Path = "/issues" // it signs in first
			}
			world.Inject(fault)
			if err := index(); err == nil || !strings.Contains(err.Error(), "run the command again") {
				t.Fatalf("with the tracker failing: %v", err)
			}
			check(index())
			if !strings.HasPrefix(out.String(), "Bugs indexed in demo: 121") || len(world.Writes()) > 0 {
				t.Errorf("printed %q after %d writes", &out, len(world.Writes()))
			}

			db, err := sqlite.Open("bot.db")
			check(err)
			defer db.Close()
			matches, err := similar.NewLibrary(db.Store()).Related(t.Context(), "demo", similar.Doc{Title: title, Body: body, Created: world.Now()})
			check(err)
			if len(matches) != 1 || matches[0].Key != site.Key(original) {
				t.Errorf("matches = %+v", matches)
			}
		})
	}
}
