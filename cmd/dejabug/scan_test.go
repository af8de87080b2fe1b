package main

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dejabug/dejabug/internal/values/finding"
)

func runScan(t *testing.T, stdin string, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs(append([]string{"scan"}, args...))
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func TestScanFetchesFromTheHostThatWasTyped(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "a kubernetes.io/hostname=localhost\nb kubernetes.io/hostname=localhost\n")
	}))
	defer server.Close()
	out, err := runScan(t, "", server.URL+"/nodes.txt?signature=hush")
	if err != nil || !strings.Contains(out, "bug 1817769") || strings.Contains(out, "hush") {
		t.Errorf("error %v after:\n%s", err, out)
	}
}

// Each of these is a Failure, and so exits 2.
func TestScanNamesWhyAnInputIsUnusable(t *testing.T) {
	var reached atomic.Bool
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	defer other.Close()
	mux := http.NewServeMux()
	mux.Handle("/moved.tar", http.RedirectHandler(other.URL, http.StatusFound))
	typed := httptest.NewServer(mux)
	defer typed.Close()

	for _, tt := range []struct {
		arg, stdin string
		want       finding.Cause
	}{
		{"-", "", finding.Unreadable},
		{"-", `<!doctype html><title>Sign in</title><form><input type="password"></form>`, finding.NeedsLogin},
		{filepath.Join(t.TempDir(), "absent.tar"), "", finding.Unreadable},
		{typed.URL + "/gone.tar?signature=hush", "", finding.DeadLink},
		{typed.URL + "/moved.tar", "", finding.NotAllowed},
	} {
		out, err := runScan(t, tt.stdin, tt.arg)
		failure, ok := errors.AsType[*finding.Failure](err)
		if !ok || failure.Cause != tt.want || out != "" || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: error %v and output %q, want %s", tt.arg, err, out, tt.want)
		}
	}
	if reached.Load() {
		t.Error("a redirect reached a private address that nobody typed")
	}
}
