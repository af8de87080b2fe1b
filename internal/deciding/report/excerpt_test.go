package report

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/dejabug/dejabug/internal/values/echo"
)

func TestALongQuoteKeepsItsCause(t *testing.T) {
	const long = "could not sync: could not apply: could not reach the server: dial tcp: i/o timeout"
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"it fits":             {"one\ntwo\nthree", []string{"one", "two", "three"}},
		"its middle goes":     {long, []string{"could not sync:", "could not apply:", "… tcp: i/o timeout"}},
		"more follows":        {long + "\nnext", []string{"could not sync:", "could not apply:", "… tcp: i/o timeout …"}},
		"there is no room":    {"first\n" + long, []string{"first", "could not sync:", "could not apply: …"}},
		"its end is unknown":  {long + " …", []string{"could not sync:", "could not apply:", "could not reach …"}},
		"it was cut before":   {long + " … at last", []string{"could not sync:", "could not apply:", "… at last"}},
		"its end is one word": {long + " " + strings.Repeat("x", 25), []string{"could not sync:", "could not apply:", "… " + strings.Repeat("x", 25)}},
	} {
		got := quoted(test.text, 20, 3)
		for i := range got {
			got[i] = strings.TrimPrefix(got[i], echo.Gutter)
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestALongMessageLeavesRoomForTheNext(t *testing.T) {
	got := quoted(strings.Repeat("word ", 100)+"\npermission denied", 20, 5)
	if len(got) != 5 || got[4] != echo.Gutter+"permission denied" {
		t.Errorf("got %q", got)
	}
}
