package rest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/tracker/rest"
)

const secret = "s3cret+key"

// serve starts a server, and returns its URL and a count of its requests.
func serve(t *testing.T, handle http.HandlerFunc) (string, *atomic.Int32) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, &requests
}

// call makes one request, with the secret in both a header and the query.
func call(ctx context.Context, o rest.Options, method string) (status int, body string, err error) {
	o.Secrets = []string{secret}
	o.Authorize = func(r *http.Request) error {
		r.Header.Set("X-Key", secret)
		query := r.URL.Query()
		query.Set("key", secret)
		r.URL.RawQuery = query.Encode()
		return nil
	}
	client, err := rest.NewClient(o)
	if err != nil {
		return 0, "", err
	}
	req, err := http.NewRequestWithContext(ctx, method, o.URL+"/bug", nil)
	if method != http.MethodGet {
		req, err = http.NewRequestWithContext(ctx, method, o.URL+"/bug", strings.NewReader("payload"))
	}
	if err != nil {
		return 0, "", err
	}
	resp, err := client.Do(req)
	if err != nil {
		return 0, "", err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return resp.StatusCode, resp.Request.URL.String() + " " + string(data), err
}

func TestCredentialsDoNotFollowARedirect(t *testing.T) {
	files, _ := serve(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "file ", r.URL, r.Header) })
	home, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") == secret {
			http.Redirect(w, r, files+"/media?"+r.URL.RawQuery, http.StatusSeeOther)
		}
	})
	_, seen, err := call(t.Context(), rest.Options{URL: home, Files: http.DefaultClient}, http.MethodGet)
	if err != nil || !strings.Contains(seen, "file /media") || strings.Contains(seen, "s3cret") {
		t.Errorf("the file host saw %q, %v", seen, err)
	}
}

func TestOnlyTheFilesClientLeavesTheTracker(t *testing.T) {
	files, requests := serve(t, func(http.ResponseWriter, *http.Request) {})
	home, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, files+"/media?signature=abc", http.StatusFound)
	})
	guard := &http.Client{Transport: http.NewFileTransport(http.Dir(t.TempDir()))}
	if status, _, err := call(t.Context(), rest.Options{URL: home, Files: guard}, http.MethodGet); status != http.StatusNotFound {
		t.Errorf("got %d, %v; want the files client's 404", status, err)
	}
	_, _, err := call(t.Context(), rest.Options{URL: home}, http.MethodGet)
	if err == nil || strings.Contains(rest.Cause(err).Error(), "signature") {
		t.Errorf("without a files client: got %v", err)
	}
	if n := requests.Load(); n != 0 {
		t.Errorf("the file host had %d requests", n)
	}
}

func TestARedirectedWriteIsNotPassedOffAsDone(t *testing.T) {
	home, requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/bug" {
			http.Redirect(w, r, "/moved", http.StatusMovedPermanently)
		}
	})
	if status, _, err := call(t.Context(), rest.Options{URL: home}, http.MethodPost); status != http.StatusMovedPermanently || requests.Load() != 1 {
		t.Errorf("got %d, %v after %d requests", status, err, requests.Load())
	}
}

func TestErrorsHoldNoSecret(t *testing.T) {
	for name, handle := range map[string]http.HandlerFunc{
		"echo": func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.URL.String()+r.Header.Get("X-Key"), http.StatusBadRequest)
		},
		"cut": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		home, _ := serve(t, handle)
		_, body, err := call(t.Context(), rest.Options{URL: home}, http.MethodPut)
		if shown := fmt.Sprint(body, err); strings.Contains(shown, "s3cret") || !strings.Contains(shown, "/bug") {
			t.Errorf("%s: got %s", name, shown)
		}
	}
}

func TestWhatIsRetried(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	for _, c := range []struct {
		name, method, retryAfter string
		status                   int
		requests                 int32
		wait                     time.Duration
	}{
		{"failed read", "GET", "", 502, 3, 0},
		{"missing page", "GET", "", 404, 1, 0},
		{"failed write", "POST", "", 502, 1, 0},
		{"write that a proxy may have passed on", "POST", "2", 503, 1, 2 * time.Second},
		{"write that was turned away", "POST", "0", 429, 3, 0},
		{"long limit", "GET", "3600", 403, 1, time.Hour},
		{"limit until a date", "GET", inAnHour, 429, 1, time.Hour},
		{"limit of no stated length", "GET", "", 429, 1, time.Minute},
		{"limit that only the tracker recognises", "GET", "", 400, 1, 5 * time.Minute},
	} {
		t.Run(c.name, func(t *testing.T) {
			home, requests := serve(t, func(w http.ResponseWriter, r *http.Request) {
				if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPost && string(body) != "payload" {
					t.Errorf("the server got the body %q", body)
				}
				w.Header().Set("Retry-After", c.retryAfter)
				http.Error(w, http.StatusText(c.status), c.status)
			})
			throttled := func(_ *http.Response, body []byte) (time.Duration, bool) {
				return 5 * time.Minute, strings.Contains(string(body), "Bad Request")
			}
			_, _, err := call(t.Context(), rest.Options{URL: home, Throttled: throttled}, c.method)
			var wait time.Duration
			if busy, ok := errors.AsType[*rest.BusyError](err); ok {
				wait = busy.RetryAfter()
			}
			if requests.Load() != c.requests || wait > c.wait || wait < c.wait*9/10 {
				t.Errorf("got %d requests and a wait of %s, want %d and %s", requests.Load(), wait, c.requests, c.wait)
			}
		})
	}
}

func TestAShortLimitIsWaitedOut(t *testing.T) {
	var first atomic.Pointer[time.Time]
	home, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if first.CompareAndSwap(nil, new(time.Now())) || time.Since(*first.Load()) < time.Second {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	if status, _, err := call(t.Context(), rest.Options{URL: home}, http.MethodPost); status != http.StatusOK {
		t.Errorf("got %d, %v", status, err)
	}
}

func TestTheURLMustBeAWebAddress(t *testing.T) {
	for _, url := range []string{"", "example.atlassian.net", "ftp://example.com", "https://"} {
		if _, err := rest.NewClient(rest.Options{URL: url}); err == nil {
			t.Errorf("%q was accepted", url)
		}
	}
}

func TestAMalformedRedirectIsNotQuoted(t *testing.T) {
	home, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/media%zz?signature=abc")
		w.WriteHeader(http.StatusSeeOther)
	})
	_, _, err := call(t.Context(), rest.Options{URL: home}, http.MethodGet)
	if err = rest.Cause(err); err == nil || strings.Contains(err.Error(), "abc") {
		t.Errorf("the error is %v", err)
	}
}
