package download_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

// serve returns a client with the real dialer, and a signed link to the handler.
func serve(t *testing.T, l config.Limits, handler http.HandlerFunc) (*download.Client, string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return download.New(config.Downloads{AllowHosts: []string{server.Listener.Addr().String()}}, l, nil), server.URL + "/a.tgz?sig=1"
}

// cutOff drops the connection after some bytes of the body.
type cutOff struct {
	http.ResponseWriter
	left int
}

func (c *cutOff) Write(p []byte) (int, error) {
	n, err := c.ResponseWriter.Write(p[:min(len(p), c.left)])
	if c.left -= n; n < len(p) {
		c.ResponseWriter.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
	return n, err
}

func TestResume(t *testing.T) {
	for header, version := range map[string]string{"ETag": `"1"`, "Last-Modified": "Mon, 02 Jan 2006 15:04:05 GMT"} {
		var requests atomic.Int32
		c, u := serve(t, config.Limits{}, func(w http.ResponseWriter, r *http.Request) {
			n := requests.Add(1)
			if n > 1 && r.Header.Get("If-Range") != version {
				t.Errorf("If-Range is %q", r.Header.Get("If-Range"))
			}
			if n == 3 {
				w.WriteHeader(http.StatusServiceUnavailable)
				return
			}
			w.Header().Set(header, version)
			modified, _ := http.ParseTime(version)
			http.ServeContent(&cutOff{w, 30_000}, r, "", modified, bytes.NewReader(archive))
		})
		wantArchive(t, c, u)
		if n := requests.Load(); n != 8 {
			t.Errorf("%s: %d requests, want seven pieces and one failure", header, n)
		}
	}
}

func TestResumeNeverSplicesTwoFiles(t *testing.T) {
	for name, second := range map[string]func(http.Header, *http.Request){
		"changed":          func(h http.Header, _ *http.Request) { h.Set("ETag", `"2"`) },
		"no ranges":        func(_ http.Header, r *http.Request) { r.Header.Del("Range") },
		"another range":    func(_ http.Header, r *http.Request) { r.Header.Set("Range", "bytes=1-") },
		"If-Range ignored": func(h http.Header, r *http.Request) { h.Set("ETag", `"2"`); r.Header.Del("If-Range") },
	} {
		t.Run(name, func(t *testing.T) {
			c, u := serve(t, config.Limits{}, func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("ETag", `"1"`)
				if r.Header.Get("Range") == "" {
					w = &cutOff{w, 30_000}
				} else {
					second(w.Header(), r)
				}
				http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(archive))
			})
			got, err := get(t, c, u)
			wantFailure(t, err, finding.Temporary, "could not be resumed")
			if !bytes.Equal(got, archive[:30_000]) {
				t.Errorf("got %d bytes", len(got))
			}
		})
	}
}

func TestAnswers(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	redirect := func(to string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", to)
			w.WriteHeader(http.StatusFound)
		}
	}
	hang := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	impatient := config.Limits{DownloadIdle: config.Duration(50 * time.Millisecond)}
	for name, c := range map[string]struct {
		limits  config.Limits
		handler http.HandlerFunc
		cause   finding.Cause
		detail  string
	}{
		"410":          {handler: status(410), cause: finding.DeadLink, detail: "410"},
		"429":          {handler: status(429), cause: finding.Temporary, detail: "429"},
		"503":          {handler: status(503), cause: finding.Temporary, detail: "503"},
		"loop":         {handler: redirect("/?sig=2"), cause: finding.DeadLink, detail: "without end"},
		"bad redirect": {handler: redirect("/%zz?sig=2"), cause: finding.Temporary, detail: "failed"},
		"no answer":    {impatient, hang, finding.Temporary, "in time"},
		"stall": {impatient, func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write(archive)
			hang(w, r)
		}, finding.Temporary, ""},
		"page called an archive": {handler: func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/gzip")
			fmt.Fprint(w, "\uFEFF\n<HTML><input type=password>")
		}, cause: finding.NeedsLogin, detail: "login page"},
		"declared too large": {handler: func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(9<<30))
			w.(http.Flusher).Flush()
			hang(w, r)
		}, cause: finding.OverLimit, detail: "8.0 GiB"},
		"endless": {config.Limits{Download: 1 << 20}, func(w http.ResponseWriter, r *http.Request) {
			for r.Context().Err() == nil {
				_, _ = w.Write(archive)
			}
		}, finding.OverLimit, "1.0 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			client, u := serve(t, c.limits, c.handler)
			_, err := get(t, client, u)
			wantFailure(t, err, c.cause, c.detail)
		})
	}
}

// A scan that runs out of time keeps its partial result, so that is no failure.
func TestContextErrorsPassThrough(t *testing.T) {
	c, u := serve(t, config.Limits{}, func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(archive)
		<-r.Context().Done()
	})
	ctx, cancel := context.WithCancel(t.Context())
	file, err := c.Open(ctx, u)
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := io.ReadAll(file); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func bound(l config.Limits, r io.Reader) io.Reader {
	return download.New(config.Downloads{}, l, nil).Bound(io.NopCloser(r))
}

func TestWatchdog(t *testing.T) {
	for name, c := range map[string]struct {
		piece       int
		sendPause   time.Duration
		readPause   time.Duration
		givesUpWhen time.Duration
	}{
		"slow server": {piece: 50_000, sendPause: 50 * time.Second},
		"slow reader": {piece: 10_000, readPause: time.Hour},
		"trickle":     {piece: 1, sendPause: 7 * time.Second, givesUpWhen: time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r, w := io.Pipe()
				sent := make(chan struct{})
				go func() {
					defer close(sent)
					for rest := archive; len(rest) > 0; rest = rest[c.piece:] {
						time.Sleep(c.sendPause)
						if _, err := w.Write(rest[:c.piece]); err != nil {
							return
						}
					}
					w.Close()
				}()
				start, stream := time.Now(), download.New(config.Downloads{}, config.DefaultLimits(), nil).Bound(r)
				var err error
				for buffer := make([]byte, c.piece); err == nil; time.Sleep(c.readPause) {
					_, err = stream.Read(buffer)
				}
				took := time.Since(start)
				<-sent
				if c.givesUpWhen == 0 {
					if !errors.Is(err, io.EOF) {
						t.Errorf("got %v", err)
					}
					return
				}
				wantFailure(t, err, finding.Temporary, "limits.downloadIdle")
				if took != c.givesUpWhen {
					t.Errorf("gave up after %v", took)
				}
			})
		})
	}
}

func TestLimitIsExact(t *testing.T) {
	if err := iotest.TestReader(bound(config.Limits{Download: 4}, strings.NewReader("1234")), []byte("1234")); err != nil {
		t.Error(err)
	}
	got, err := io.ReadAll(bound(config.Limits{Download: 4}, strings.NewReader("12345")))
	wantFailure(t, err, finding.OverLimit, "4 B")
	if string(got) != "1234" {
		t.Errorf("got %q", got)
	}
}

func TestBrokenAttachmentIsTemporary(t *testing.T) {
	for _, broken := range []error{io.ErrUnexpectedEOF, fmt.Errorf("getting /a?sig=1: %w", io.EOF)} {
		_, err := io.ReadAll(bound(config.Limits{}, iotest.ErrReader(broken)))
		wantFailure(t, err, finding.Temporary, "broke off")
	}
}

type part struct {
	io.Reader
	open *atomic.Int32
}

func (p part) Close() error { p.open.Add(-1); return nil }

func TestConcatOpensOnePartAtATime(t *testing.T) {
	var open atomic.Int32
	var opens []func(context.Context) (io.ReadCloser, error)
	for _, text := range []string{"ab", "", "cd"} {
		opens = append(opens, func(context.Context) (io.ReadCloser, error) {
			if open.Add(1) != 1 {
				t.Error("two parts are open")
			}
			return part{iotest.DataErrReader(strings.NewReader(text)), &open}, nil
		})
	}
	whole := download.Concat(t.Context(), opens...)
	if err := iotest.TestReader(whole, []byte("abcd")); err != nil || open.Load() != 0 {
		t.Errorf("error %v, with %d parts left open", err, open.Load())
	}
}

func TestWatchdogReachesThroughConcat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		silent, _ := io.Pipe()
		whole := download.Concat(t.Context(), func(context.Context) (io.ReadCloser, error) { return silent, nil })
		_, err := io.ReadAll(download.New(config.Downloads{}, config.DefaultLimits(), nil).Bound(whole))
		wantFailure(t, err, finding.Temporary, "no progress")
	})
}
