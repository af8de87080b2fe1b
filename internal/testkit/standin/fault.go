package standin

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Fault spoils requests to a site. Its zero value cuts the connection of the
// next request, before that has any effect.
type Fault struct {
	// Writes spares GET requests, and Path those whose path does not contain it.
	Writes bool
	Path   string
	// Skip lets that many matching requests through first.
	Skip int
	// Times is how many requests to spoil, if more than one.
	Times int

	// Applied lets the request take effect, so that only its answer is lost.
	Applied bool
	// Late keeps the request, which takes effect at the next call of Land.
	Late bool
	// Status is the answer. Without one the connection is cut.
	Status     int
	RetryAfter time.Duration
}

// Inject adds a fault. Of several that match a request, the earliest applies.
func (w *World) Inject(f Fault) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.faults = append(w.faults, f)
}

// Heal removes the faults that are not used up, and returns how many there were.
func (w *World) Heal() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	left := len(w.faults)
	w.faults = nil
	return left
}

// Requests counts the requests that sites have had.
func (w *World) Requests() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.requests
}

// Faulty returns site with the World's faults in front of it.
func (w *World) Faulty(site http.Handler) http.Handler {
	return http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		f, ok := w.takeFault(r)
		if !ok {
			site.ServeHTTP(rw, r)
			return
		}
		if f.Applied {
			site.ServeHTTP(httptest.NewRecorder(), r)
		}
		if f.Late {
			w.delay(site, r)
		}
		if f.Status == 0 {
			panic(http.ErrAbortHandler)
		}
		if f.RetryAfter > 0 {
			rw.Header().Set("Retry-After", strconv.Itoa(int(f.RetryAfter.Seconds())))
		}
		http.Error(rw, http.StatusText(f.Status), f.Status)
	})
}

// delay keeps a request for Land.
func (w *World) delay(site http.Handler, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // A request that is cut short lands so.
	r = r.Clone(context.WithoutCancel(r.Context()))
	r.Body = io.NopCloser(bytes.NewReader(body))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.late = append(w.late, func() { site.ServeHTTP(httptest.NewRecorder(), r) })
}

// Land lets the late requests take effect, and returns how many there were.
func (w *World) Land() int {
	w.mu.Lock()
	late := w.late
	w.late = nil
	w.mu.Unlock()
	for _, land := range late {
		land()
	}
	return len(late)
}

func (w *World) takeFault(r *http.Request) (Fault, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.requests++
	for i, f := range w.faults {
		switch {
		case f.Writes && r.Method == http.MethodGet, !strings.Contains(r.URL.Path, f.Path):
			continue
		case f.Skip > 0:
			w.faults[i].Skip--
			continue
		case f.Times > 1:
			w.faults[i].Times--
		default:
			w.faults = slices.Delete(w.faults, i, i+1)
		}
		return f, true
	}
	return Fault{}, false
}
