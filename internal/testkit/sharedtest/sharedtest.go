// Package sharedtest finds what some tests need from outside the repository:
// real data in ../shared, and programs such as a browser. A test skips when its
// need is not met, so that a fresh clone passes, unless the environment demands
// everything, as CI does.
package sharedtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// requireAll names the variable that turns a skip into a failure.
const requireAll = "DEJABUG_TEST_REQUIRE_ALL"

// Dir returns the folder of shared data, and whether a test should use it: it
// exists, or no test may do without it.
func Dir() (string, bool) {
	_, source, _, _ := runtime.Caller(0)
	dir := filepath.Join(filepath.Dir(source), "..", "..", "..", "..", "shared")
	_, err := os.Stat(filepath.Join(dir, "corpus"))
	return dir, err == nil || os.Getenv(requireAll) != ""
}

// Path returns the path of a file or folder in ../shared.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir, _ := Dir()
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		missing(tb, "the real data in ../shared/"+name)
	}
	return path
}

// Program returns the path of a program on PATH.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(tb, "the program "+name)
	}
	return path
}

func missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv(requireAll) != "" {
		tb.Fatalf("this test needs %s, and %s forbids skipping it", what, requireAll)
	}
	tb.Skipf("this test needs %s", what)
}
