package cases

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestCasesAsEditorsSaveThem(t *testing.T) {
	const clean = "-- case: one --\nwant: none\n-- paste.txt --\nfine\n-- case: two --\nwant: possible\n-- paste.txt --\njammed é\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"a byte order mark":    "\ufeff" + windows,
		"UTF-16":               wide,
		"space after a marker": strings.ReplaceAll(windows, " --\r", " -- \t\u00a0\r"),
	} {
		all, err := Parse("a.txtar", []byte(text))
		if err != nil || len(all) != 2 {
			t.Fatalf("%s: got %d cases and %v", name, len(all), err)
		}
		if paste, _ := all[1].Paste(); paste != "jammed é\n" || all[1].line != 5 {
			t.Errorf("%s: got %q at line %d", name, paste, all[1].line)
		}
	}
}
