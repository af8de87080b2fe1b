package rest

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

// stallTimeout is how long the rest of an answer may keep its reader waiting.
// A poll has no deadline, so without it one stuck answer would end all polling.
const stallTimeout = 5 * time.Minute

var errStalled = errors.New("the tracker stopped in the middle of its answer")

// impatient is a transport that gives up on an answer which stops coming.
type impatient struct{ http.RoundTripper }

func (t impatient) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(req.Context())
	resp, err := t.RoundTripper.RoundTrip(req.WithContext(ctx))
	if err != nil {
		cancel(nil)
		return nil, err
	}
	resp.Body = watchedBody{resp.Body, cancel}
	return resp, nil
}

type watchedBody struct {
	io.ReadCloser
	cancel context.CancelCauseFunc
}

func (b watchedBody) Read(p []byte) (int, error) {
	defer time.AfterFunc(stallTimeout, func() { b.cancel(errStalled) }).Stop()
	return b.ReadCloser.Read(p)
}

func (b watchedBody) Close() error {
	defer b.cancel(nil)
	return b.ReadCloser.Close()
}
