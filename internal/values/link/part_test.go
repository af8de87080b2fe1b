package link_test

import (
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/link"
)

func TestPartsInOrder(t *testing.T) {
	for names, want := range map[string]string{
		"xab xaa xab":                       "xaa xab",
		"mg.zip mg.z02 mg.z01":              "mg.z01 mg.z02 mg.zip",
		"http://h/a.zip http://h/a.z01?s=1": "http://h/a.z01?s=1 http://h/a.zip",
		"mg.z02 mg.zip":                     "the part before mg.z02 is missing",
		"mg.tgz.001 mg.tgz.003":             "the part before mg.tgz.003 is missing",
		"xab xac":                           "the part before xab is missing",
		"mg.zip mg.zip.001":                 "",
		"a/xaa b/xab":                       "",
		"co.yaml nodes.yaml":                "",
	} {
		parts, err := link.InOrder(strings.Fields(names))
		got := strings.Join(parts, " ")
		if err != nil {
			got = err.Error()
		}
		check.Equal(t, names, got, want)
	}
}
