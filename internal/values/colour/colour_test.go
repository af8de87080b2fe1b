package colour_test

import (
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/colour"
)

func TestStripLeavesOnlyTheWords(t *testing.T) {
	for name, text := range map[string]string{
		"none":        "the [31m disk",
		"basic":       "\x1b[1;31mthe [31m\x1b[0m disk",
		"grep":        "the [31m \x1b[01;31m\x1b[Kdisk\x1b[m\x1b[K",
		"256 colours": "\x1b[38:5:185mthe [31m disk",
	} {
		check.Equal(t, name, colour.Strip(text), "the [31m disk")
	}
}
