package fingerprint

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"errors"
	"flag"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
)

var update = flag.Bool("update", false, "rewrite healthy.txt from the corpus")

var (
	errorLine = regexp.MustCompile(`^\S+ (?:E\d{4} [\d:.]+ +\d+ \S+\] |.*(?:level=error|\tERROR\t|"level":"error"))(.*)`)
	digits    = regexp.MustCompile(`\d+`)
)

// TestHealthyErrors holds healthy.txt to the error lines in the logs of healthy clusters.
func TestHealthyErrors(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads three must-gathers")
	}
	kinds := map[string][]string{}
	for _, name := range []string{"healthy-4.8-aws", "healthy-4.9-metal", "rolling-4.18-gcp"} {
		for _, message := range errorsIn(t, sharedtest.Path(t, "corpus/must-gather/"+name+".tar.gz")) {
			const most = 20 // any more are a dump of some object, which would hold any error's words
			if words := tellingWords(masked(message)); len(words) >= leastTelling && len(words) <= most {
				kinds[strings.Join(words, " ")] = words
			}
		}
	}
	var want strings.Builder
	for _, line := range slices.Sorted(maps.Keys(kinds)) {
		want.WriteString(line + "\n")
	}
	if *update {
		check.NoError(t, os.WriteFile("healthy.txt", []byte(want.String()), 0o644))
		return
	}
	check.Equal(t, "healthy.txt, which -update rewrites", healthyErrors, want.String())
}

// errorsIn returns the error messages in an archive's logs, less those that differ only in numbers.
func errorsIn(t *testing.T, path string) []string {
	t.Helper()
	file, err := os.Open(path)
	check.NoError(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	check.NoError(t, err)
	messages := map[string]string{}
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return slices.Collect(maps.Values(messages))
		}
		check.NoError(t, err)
		if !strings.HasSuffix(header.Name, ".log") {
			continue
		}
		lines := bufio.NewScanner(files)
		for lines.Buffer(nil, 1<<20); lines.Scan(); {
			line := lines.Text()
			if !strings.Contains(line, "Z E") && !strings.Contains(line, "ERROR") && !strings.Contains(line, "level") {
				continue
			}
			if m := errorLine.FindStringSubmatch(line); m != nil {
				messages[digits.ReplaceAllString(m[1], "")] = m[1]
			}
		}
	}
}
