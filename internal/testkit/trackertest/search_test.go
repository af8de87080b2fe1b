package trackertest_test

import (
	"slices"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// search returns the IDs on all pages, each once. It calls between, if that is
// not nil, with every page but the last.
func (f *fixture) search(q tracker.Query, between func(tracker.Page)) []string {
	f.Helper()
	var ids []string
	for cursor, pages := "", 0; pages < 500; pages++ {
		page, err := f.tracker.Search(f.Context(), q, cursor)
		f.must(err)
		for _, b := range page.Bugs {
			ids = append(ids, b.ID)
		}
		if cursor = page.Next; cursor == "" {
			slices.Sort(ids)
			return slices.Compact(ids)
		}
		if between != nil {
			between(page)
		}
	}
	f.Fatal("the search does not end")
	return nil
}

func (f *fixture) ids(numbers ...int) []string {
	var ids []string
	for _, n := range numbers {
		ids = append(ids, f.site.ID(n))
	}
	slices.Sort(ids)
	return ids
}

func TestSearchFilters(t *testing.T) {
	conform(t, func(f *fixture) {
		old, marked, closed := f.file(), f.file(), f.file()
		f.bob.AddKeyword(marked, stale)
		f.world.Advance(time.Hour + 29*time.Second)
		f.bob.Close(closed, standin.Fixed)
		closedAt := f.world.Now()
		f.bob.AddKeyword(marked, blocker)

		for what, c := range map[string]struct {
			query tracker.Query
			want  []int
		}{
			"all":                   {tracker.Query{}, []int{old, marked, closed}},
			"open":                  {tracker.Query{State: tracker.OnlyOpen}, []int{old, marked}},
			"closed":                {tracker.Query{State: tracker.OnlyClosed}, []int{closed}},
			"keyword":               {tracker.Query{Keyword: stale}, []int{marked}},
			"closed with keyword":   {tracker.Query{Keyword: stale, State: tracker.OnlyClosed}, nil},
			"since the very second": {tracker.Query{UpdatedSince: closedAt}, []int{marked, closed}},
			"since, far east":       {tracker.Query{UpdatedSince: closedAt.In(time.FixedZone("", 13*3600))}, []int{marked, closed}},
			"since, far west":       {tracker.Query{UpdatedSince: closedAt.In(time.FixedZone("", -11*3600))}, []int{marked, closed}},
			"since later":           {tracker.Query{UpdatedSince: closedAt.Add(time.Hour)}, nil},
		} {
			f.equal(what, f.search(c.query, nil), f.ids(c.want...))
		}
	})
}

func TestSearchLosesNothingWhileBugsChange(t *testing.T) {
	const bugs = 230
	for name, fileAll := range map[string]func(*fixture, func()){
		"filed over time": func(f *fixture, file func()) {
			for range bugs {
				file()
				f.world.Advance(7 * time.Second)
			}
		},
		"filed in two instants": func(f *fixture, file func()) {
			for range 2 {
				f.world.AtOnce(func() {
					for range bugs / 2 {
						file()
					}
				})
				f.world.Advance(time.Hour)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			conform(t, func(f *fixture) {
				numbers := map[string]int{}
				var all []int
				fileAll(f, func() {
					n := f.file()
					all, numbers[f.site.ID(n)] = append(all, n), n
				})
				boundaries := 0
				got := f.search(tracker.Query{State: tracker.OnlyOpen, UpdatedSince: start}, func(page tracker.Page) {
					// Bugs that were seen drop out or change, one that was not changes,
					// and another process takes over.
					for i, b := range page.Bugs {
						if i%3 == 0 {
							f.bob.Comment(numbers[b.ID], "Seen.")
						} else {
							f.bob.Close(numbers[b.ID], standin.Fixed)
						}
					}
					if boundaries++; boundaries < 5 {
						f.bob.Comment(all[bugs-boundaries], "Me too.")
					}
					f.connect()
				})
				f.equal("bugs found", got, f.ids(all...))
				if boundaries == 0 {
					f.Error("the result fits one page, so this tests nothing")
				}
			})
		})
	}
}
