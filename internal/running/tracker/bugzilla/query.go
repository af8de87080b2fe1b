package bugzilla

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker"
)

func (t *Tracker) searchFor(q tracker.Query) (*search, error) {
	s, err := parseNative(q.Native)
	if err != nil {
		return nil, err
	}
	s.setDefault("product", t.project.Bugzilla.Products...)
	s.setDefault("component", t.project.Bugzilla.Components...)
	switch q.State {
	case tracker.OnlyOpen:
		s.setDefault("bug_status", "__open__")
	case tracker.OnlyClosed:
		s.setDefault("bug_status", "__closed__")
	}
	if !q.UpdatedSince.IsZero() {
		s.Set("last_change_time", q.UpdatedSince.Add(-t.flavor.lag).UTC().Format(time.RFC3339))
	}
	if q.Keyword != "" {
		// A substring is no error where the keyword was never defined.
		s.add(clause{"f": "OP", "j": "OR"})
		s.add(clause{"f": "keywords", "o": "substring", "v": q.Keyword})
		s.add(clause{"f": "status_whiteboard", "o": "substring", "v": q.Keyword})
		s.add(clause{"f": "CP"})
	}
	maps.Copy(s.Values, t.wanted())
	return s, nil
}

// A search is the parameters of a search, with its clauses numbered from 1 and
// without gaps: Bugzilla numbers those that it adds by counting.
type search struct {
	url.Values
	clauses int
}

// A clause is one line of a custom search: its field (f), operator (o), value
// (v), negation (n) and, for a group, how its lines are joined (j).
type clause map[string]string

var clausePattern = regexp.MustCompile(`^([fovnj])(\d{1,4})$`)

func (s *search) add(c clause) {
	s.clauses++
	for part, value := range c {
		s.Set(part+strconv.Itoa(s.clauses), value)
	}
}

func (s *search) setDefault(name string, values ...string) {
	if !s.Has(name) {
		s.Values[name] = values
	}
}

// parseNative reads the query string of a search, or the whole URL of one. Its
// clauses go into a group, so that "match any" cannot swallow those added later.
func parseNative(native string) (*search, error) {
	if page, query, ok := strings.Cut(native, "?"); ok && !strings.Contains(page, "=") {
		native = query
	}
	params, err := url.ParseQuery(strings.TrimSpace(native))
	// Bugzilla would take bare words for an unknown parameter, and match every bug.
	if err != nil || (len(params) > 0 && !strings.Contains(native, "=")) {
		return nil, fmt.Errorf("%q is not a query string, such as resolution=FIXED&component=Etcd", native)
	}
	if params.Has("quicksearch") || params.Has("cmdtype") {
		return nil, errors.New("a quick or saved search cannot be paged; give the query string of an advanced search")
	}
	s := &search{Values: url.Values{}}
	clauses := map[int]clause{}
	for name, values := range params {
		switch m := clausePattern.FindStringSubmatch(name); {
		case m != nil:
			n, _ := strconv.Atoi(m[2])
			if clauses[n] == nil {
				clauses[n] = clause{}
			}
			clauses[n][m[1]] = values[0]
		case name != "j_top" && name != "offset":
			s.Values[name] = values
		}
	}
	maps.DeleteFunc(clauses, func(_ int, c clause) bool { return c["f"] == "" })
	if len(clauses) > 0 {
		s.add(clause{"f": "OP", "j": cmp.Or(params.Get("j_top"), "AND")})
		for _, n := range slices.Sorted(maps.Keys(clauses)) {
			s.add(clauses[n])
		}
		s.add(clause{"f": "CP"})
	}
	return s, nil
}
