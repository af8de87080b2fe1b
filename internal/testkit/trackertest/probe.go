package trackertest

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin/sites"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A Probe tests what is particular to one tracker's client, by standing between
// it and a stand-in to give recorded or odd answers.
type Probe struct {
	*testing.T
	*sites.Site
	// API points to the setting from which the client takes its address.
	API *string
}

// An Interceptor handles a request in the site's place, and may pass it on.
type Interceptor func(w http.ResponseWriter, r *http.Request, site http.Handler)

// Intercept takes over some requests of clients that are made later. The pattern
// is a method, a space, and part of a path. Of several that match, the latest applies.
func (p Probe) Intercept(pattern string, h Interceptor) {
	target, err := url.Parse(*p.API)
	p.Must(err)
	site := httputil.NewSingleHostReverseProxy(target)
	method, path, _ := strings.Cut(pattern, " ")
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == method && strings.Contains(r.URL.Path, path) {
			h(w, r, site)
		} else {
			site.ServeHTTP(w, r)
		}
	}))
	p.Cleanup(front.Close)
	*p.API = front.URL
}

// Answer intercepts with a fixed answer. Headers are pairs of name and value.
func (p Probe) Answer(pattern string, status int, body string, headers ...string) {
	p.Intercept(pattern, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
}

// SearchAll returns the bugs on all pages of a search, each once.
func (p Probe) SearchAll(r tracker.Reader, q tracker.Query) []bug.Summary {
	p.Helper()
	var bugs []bug.Summary
	seen := map[string]bool{}
	for cursor := ""; ; {
		page, err := r.Search(p.Context(), q, cursor)
		p.Must(err)
		for _, b := range page.Bugs {
			if !seen[b.ID] {
				seen[b.ID], bugs = true, append(bugs, b)
			}
		}
		if cursor = page.Next; cursor == "" {
			return bugs
		}
	}
}

// Must ends the test on an error.
func (p Probe) Must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// Equal compares two values, and takes an empty list or map for a missing one.
func (p Probe) Equal(what string, got, want any, options ...cmp.Option) {
	p.Helper()
	if diff := cmp.Diff(want, got, append(options, cmpopts.EquateEmpty())...); diff != "" {
		p.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Fails checks an error's text, and which of package tracker's final errors it
// is. A nil final means that it must be worth a retry.
func (p Probe) Fails(err, final error, text string) {
	p.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		p.Errorf("got %v, want an error with %q", err, text)
	}
	for _, kind := range []error{tracker.ErrGone, tracker.ErrOutOfScope, tracker.ErrRefused} {
		if errors.Is(err, kind) != errors.Is(final, kind) {
			p.Errorf("got %v, want the final error to be %v", err, final)
		}
	}
}

// Diagnoses checks that exactly one checkup fails, with a fix and the text.
func (p Probe) Diagnoses(r tracker.Reader, text string) {
	p.Helper()
	var failures []tracker.Checkup
	for _, c := range r.Diagnose(p.Context()) {
		if !c.OK {
			failures = append(failures, c)
		}
	}
	if len(failures) != 1 || !strings.Contains(failures[0].Detail, text) || failures[0].Fix == "" {
		p.Errorf("got the failures %+v, want one with %q and a fix", failures, text)
	}
}
