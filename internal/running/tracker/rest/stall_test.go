package rest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnAnswerMayBeSlowButMustNotStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		defer far.Close()
		go func() {
			_, _ = http.ReadRequest(bufio.NewReader(far))
			fmt.Fprint(far, "HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n")
			for range 3 {
				time.Sleep(stallTimeout - time.Second)
				fmt.Fprint(far, ".")
			}
		}()
		client, err := NewClient(Options{URL: "http://tracker.test", Authorize: func(*http.Request) error { return nil }})
		if err != nil {
			t.Fatal(err)
		}
		base := client.Transport.(*transport).base.RoundTripper.(*http.Transport)
		base.Proxy, base.DialContext = nil, func(context.Context, string, string) (net.Conn, error) { return near, nil }

		resp, err := client.Get("http://tracker.test/search")
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		if body, err := io.ReadAll(resp.Body); string(body) != "..." || !errors.Is(err, errStalled) {
			t.Errorf("got %q, %v", body, err)
		}
	})
}
