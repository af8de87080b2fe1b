package bugzillasite

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// search knows a few plain parameters, and custom searches. Unless told to
// order by number, it puts the newest bug first.
func (s *Site) search(r request) (object, *apiError) {
	query, all := r.URL.Query(), s.world.Bugs()
	clauses := countClauses(query)
	if since := query.Get("last_change_time"); since != "" {
		// Bugzilla numbers this clause by counting the others, so after a gap it overwrites one.
		n := strconv.Itoa(clauses + 1)
		query.Set("f"+n, "delta_ts")
		query.Set("o"+n, "greaterthaneq")
		query.Set("v"+n, since)
	}
	found := slices.DeleteFunc(slices.Clone(all), func(b standin.Bug) bool {
		return !r.sees(b.Group) || !s.matchesPlain(query, b) || !(&customSearch{query: query, bug: b}).group(query.Get("j_top"))
	})
	if query.Get("order") != "bug_id" {
		slices.Reverse(found)
	}
	offset, _ := strconv.Atoi(query.Get("offset"))
	bugs := []object{}
	for _, b := range found[min(offset, len(found)):min(offset+s.limit(query), len(found))] {
		bugs = append(bugs, s.record(r, b, all))
	}
	if s.flavor == RedHat {
		return object{"bugs": bugs, "total_matches": len(found)}, nil
	}
	return object{"bugs": bugs}, nil
}

func (s *Site) limit(query url.Values) int {
	asked, _ := strconv.Atoi(query.Get("limit"))
	if s.flavor == RedHat {
		return min(cmp.Or(asked, 20), 1000)
	}
	return min(cmp.Or(asked, 10_000), 10_000)
}

func countClauses(query url.Values) int {
	count := 0
	for name := range query {
		if _, err := strconv.Atoi(strings.TrimPrefix(name, "f")); err == nil {
			count++
		}
	}
	return count
}

func (s *Site) matchesPlain(query url.Values, b standin.Bug) bool {
	state := "__open__"
	if b.Closed() {
		state = "__closed__"
	}
	among := func(name string, values ...string) bool {
		return !query.Has(name) || slices.ContainsFunc(query[name], func(v string) bool { return slices.Contains(values, v) })
	}
	return among("product", product(b)) && among("component", component(b)) &&
		among("bug_status", s.status(b.Status), state) && among("resolution", cmp.Or(resolutions[b.Resolution], "---")) &&
		(!query.Has("id") || slices.Contains(strings.Split(query.Get("id"), ","), strconv.Itoa(b.Number)))
}

// A customSearch evaluates the numbered clauses of a query on one bug.
type customSearch struct {
	query url.Values
	bug   standin.Bug
	at    int
}

// group reads clauses up to the end of the group that has just been opened.
func (c *customSearch) group(join string) bool {
	const maxClauses = 20
	var results []bool
	for c.at < maxClauses {
		c.at++
		n := strconv.Itoa(c.at)
		negated := c.query.Get("n"+n) == "1"
		field := c.query.Get("f" + n)
		if field == "CP" {
			break
		}
		switch field {
		case "":
		case "OP":
			results = append(results, c.group(c.query.Get("j"+n)) != negated)
		default:
			results = append(results, c.holds(field, c.query.Get("o"+n), c.query.Get("v"+n)) != negated)
		}
	}
	if join == "OR" {
		return slices.Contains(results, true)
	}
	return !slices.Contains(results, false)
}

func (c *customSearch) holds(field, operator, value string) bool {
	b := c.bug
	contains := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(value)) }
	switch field + " " + operator {
	case "bug_id greaterthan":
		number, err := strconv.Atoi(value)
		return err == nil && b.Number > number
	case "delta_ts greaterthaneq":
		since, err := time.Parse(time.RFC3339, value)
		return err == nil && !b.Updated.Before(since)
	case "keywords substring":
		return contains(strings.Join(realKeywords(b), " "))
	case "status_whiteboard substring":
		return contains(whiteboard(b))
	case "short_desc substring":
		return contains(b.Title)
	case "longdesc substring":
		return slices.ContainsFunc(thread(b, nil), func(c standin.Comment) bool { return contains(c.Body) })
	}
	return false
}
