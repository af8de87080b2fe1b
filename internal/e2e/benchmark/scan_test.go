//go:build unix

package benchmark

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/signature"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

func realArchive(b *testing.B, name string) string {
	return sharedtest.Path(b, "corpus/must-gather/"+name+".tar.gz")
}

const largest = "rolling-4.18-gcp"

func BenchmarkAgainstGzip(b *testing.B) {
	for _, name := range []string{largest, "healthy-4.8-aws", "healthy-4.9-metal"} {
		b.Run(name, func(b *testing.B) {
			againstGzip(b, scan(b, realArchive(b, name), nil), name)
		})
	}
}

func againstGzip(b *testing.B, ours *command, archive string) {
	gzip := &command{args: []string{sharedtest.Program(b, "gzip"), "-t", realArchive(b, archive)}}
	race(b, ours, gzip)
	b.ReportMetric(gzip.milliseconds(), "gzip-ms")
	compare(b, ours, gzip, "gzip")
}

// BenchmarkAgainstRipgrep does what a triager does by hand: unpack, then search
// for the catalogue's log messages. Removing the files is not timed.
func BenchmarkAgainstRipgrep(b *testing.B) {
	archive, dir := realArchive(b, largest), b.TempDir()
	var literals []string
	for _, q := range catalogue(b).Plan().Logs {
		literals = append(literals, q.Literals...)
	}
	patterns, unpacked := filepath.Join(dir, "patterns"), filepath.Join(dir, "unpacked")
	check(b, os.WriteFile(patterns, []byte(strings.Join(literals, "\n")), 0o600))
	const script = `mkdir "$1" && tar xzf "$2" -C "$1" && { "$3" --count --ignore-case --fixed-strings --file "$4" "$1" || [ $? = 1 ]; }`
	ours, byHand := scan(b, archive, nil), &command{
		args:   []string{"sh", "-c", script, "sh", unpacked, archive, sharedtest.Program(b, "rg"), patterns},
		verify: func([]byte) { check(b, os.RemoveAll(unpacked)) },
	}
	race(b, ours, byHand)
	b.ReportMetric(byHand.milliseconds(), "tar+rg-ms")
	b.ReportMetric(ours.milliseconds()/byHand.milliseconds(), "x-tar+rg")
}

func BenchmarkStartUp(b *testing.B) {
	input := filepath.Join(b.TempDir(), "empty-list.yaml")
	check(b, os.WriteFile(input, []byte("apiVersion: v1\nkind: List\nitems: []\n"), 0o600))
	ours := scan(b, input, nil)
	bare := &command{args: []string{ours.args[0], "--version"}}
	race(b, ours, bare)
	compare(b, ours, bare, "version")
	b.ReportMetric(float64(len(catalogue(b).IDs())), "signatures")
}

func BenchmarkThousandSignatures(b *testing.B) {
	archive, builtIn := realArchive(b, largest), len(catalogue(b).IDs())
	many, few := scan(b, archive, nil, "--signatures", writeSignatures(b, 1000-builtIn)), scan(b, archive, nil)
	race(b, many, few)
	b.ReportMetric(float64(builtIn), "built-in")
	compare(b, many, few, "built-in")
}

func BenchmarkTenTimes(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			large, size := writeArchive(b, shape.write, 10)
			small, _ := writeArchive(b, shape.write, 1)
			ten, one := scan(b, large, shape.causes), scan(b, small, shape.causes)
			race(b, ten, one)
			b.ReportMetric(float64(size>>20), "input-MiB")
			b.ReportMetric(ten.milliseconds()/one.milliseconds(), "x-time")
		})
	}
}

// BenchmarkBundleAgainstLog reads one log as the installer packs it, and as a must-gather does.
func BenchmarkBundleAgainstLog(b *testing.B) {
	packed, _ := writeArchive(b, writeHugeBundle, 10)
	gathered, _ := writeArchive(b, writeHugeLog, 10)
	bundle, log := scan(b, packed, nil), scan(b, gathered, nil)
	race(b, bundle, log)
	compare(b, bundle, log, "log")
}

func catalogue(b *testing.B) *signature.Catalogue {
	c, err := signature.Load(nil, nil)
	check(b, err)
	return c
}
