package collect

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A shortlist holds values up to a budget of bytes. Beyond that it shares the room
// out: the platform's namespaces come first, namespaces take turns, and so do the
// groups of like values in each. So a flood of one failure never hides another, and
// what is held does not depend on the order in which it came.
type shortlist[T any] struct {
	held []*candidate[T]
	size int
	// cutoff is the first turn for which there has been no room.
	cutoff *turn
}

type candidate[T any] struct {
	seat
	value T
	size  int
	// inGroup counts the values of its group that come before it.
	inGroup int
	turn    turn
}

// A seat is what decides when a value has its turn.
type seat struct {
	namespace, group, name string
	place                  cluster.Place
}

type turn struct {
	// tier is 0 for the platform and 1 for the rest, and round is a position in the namespace.
	tier, round int
	namespace   string
}

func (t turn) compare(u turn) int {
	return cmp.Or(t.tier-u.tier, t.round-u.round, strings.Compare(t.namespace, u.namespace))
}

// anyNumber is no limit on the values of one group.
const anyNumber = math.MaxInt

func (l *shortlist[T]) add(s seat, value T, budget int) {
	c := &candidate[T]{seat: s, value: value}
	c.size = weighOf(c)
	l.held = append(l.held, c)
	// Sorting now and then costs less than keeping the list in order.
	if l.size += c.size; l.size > budget+budget/2 {
		l.trim(anyNumber, budget)
	}
}

// trim puts the values in turn, and keeps no more than alike of any group.
func (l *shortlist[T]) trim(alike, budget int) {
	l.takeTurns()
	l.held = slices.DeleteFunc(l.held, func(c *candidate[T]) bool { return c.inGroup >= alike })
	l.size = 0
	for i, c := range l.held {
		if l.cutoff != nil && c.turn.compare(*l.cutoff) >= 0 {
			l.held = slices.Delete(l.held, i, len(l.held))
			return
		}
		if l.size+c.size > budget {
			l.held, l.cutoff = slices.Delete(l.held, i, len(l.held)), new(c.turn)
			return
		}
		l.size += c.size
	}
}

func (l *shortlist[T]) takeTurns() {
	slices.SortStableFunc(l.held, func(a, b *candidate[T]) int { return a.compare(&b.seat) })
	for i, c := range l.held {
		if c.inGroup = 0; i > 0 && c.namespace == l.held[i-1].namespace && c.group == l.held[i-1].group {
			c.inGroup = l.held[i-1].inGroup + 1
		}
	}
	slices.SortStableFunc(l.held, func(a, b *candidate[T]) int { return a.inGroup - b.inGroup })
	rounds := map[string]int{}
	for _, c := range l.held {
		if c.turn = (turn{round: rounds[c.namespace], namespace: c.namespace}); !isPlatform(c.namespace) {
			c.turn.tier = 1
		}
		rounds[c.namespace]++
	}
	slices.SortFunc(l.held, func(a, b *candidate[T]) int { return a.turn.compare(b.turn) })
}

func (s *seat) compare(t *seat) int {
	if n := cmp.Or(strings.Compare(s.namespace, t.namespace), strings.Compare(s.group, t.group)); n != 0 {
		return n
	}
	if n := strings.Compare(s.name, t.name); n != 0 {
		return n
	}
	return comparePlaces(s.place, t.place)
}

func comparePlaces(a, b cluster.Place) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
}

// values returns what there is room for, in turn.
func (l *shortlist[T]) values(alike, budget int) []T {
	l.trim(alike, budget)
	var values []T
	for _, c := range l.held {
		values = append(values, c.value)
	}
	return values
}

// isPlatform reports whether a namespace is OpenShift's own, or is none.
func isPlatform(namespace string) bool {
	return namespace == "" || namespace == "kube-system" || strings.HasPrefix(namespace, "openshift-")
}

// weighOf returns about how many bytes a value takes. It goes by reflection, so that
// a new field of the model is bounded from the day that it is added.
func weighOf[T any](v *T) int { return weigh(reflect.ValueOf(v).Elem()) }

func weigh(v reflect.Value) int { return int(v.Type().Size()) + pointedTo(v) }

func pointedTo(v reflect.Value) (size int) {
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Slice:
		for i := range v.Len() {
			size += weigh(v.Index(i))
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next(); {
			size += weigh(entry.Key()) + weigh(entry.Value())
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() {
			return 0
		}
		for i := range v.NumField() { //nolint:modernize // Fields also describes each, at several times the cost
			size += pointedTo(v.Field(i))
		}
	}
	return size
}
