package bugzilla_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"runtime"
	"testing"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/testkit/standin"
	"github.com/dejabug/dejabug/internal/values/bug"
)

func (f *fixture) open() (io.ReadCloser, error) {
	return f.connect().Open(f.Context(), id, f.read(id).Attachments[0])
}

// download returns the content of the bug's first attachment.
func (f *fixture) download() (string, error) {
	r, err := f.open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	content, err := io.ReadAll(r)
	return string(content), err
}

func TestAttachmentsAsEncodersWriteThem(t *testing.T) {
	const content = "???>>>a"
	for body, want := range map[string]string{
		`{"bugs":{},"attachments":{"1":{"data":"Pz8/Pj4+YQ=="}}}`:                      "",
		"{\"attachments\": {\"1\": {\n \"data\" :\n \"Pz8\\/Pj4+\\r\\nYQ==\\n\"\n }}}": "",
		`{"attachments":{"1":{"data":"Pz8/Pj4\u002bYQ\u003d\u003D"}}}`:                 "",

		`{"attachments":{"1":{"data":null}}}`:                        "not a string",
		`{"attachments":{"1":{"data":"Pz8/ <html>"}}}`:               "illegal base64",
		`{"attachments":{}}`:                                         "no content",
		`{"error": true, "code": 304, "message": "Not authorized."}`: "error 304",
		`<html>Please sign in</html>`:                                "not from Bugzilla's REST API",
	} {
		f := setUp(t, upstream)
		f.alice.Attach(number, "data", []byte(content))
		f.Answer("GET /bug/attachment/", http.StatusOK, body)
		if got, err := f.download(); want == "" {
			f.Must(err)
			f.Equal(body, got, content)
		} else {
			f.Fails(err, nil, want)
		}
	}
}

func TestACutOffAttachmentIsAnError(t *testing.T) {
	for _, text := range []string{``, `"Pz8/`, `"Pz8/P`, `"Pz8\`, `"Pz8\u00`} {
		f := setUp(t, upstream)
		f.alice.Attach(number, "must-gather.tar", []byte("content"))
		f.Answer("GET /bug/attachment/", http.StatusOK, `{"attachments":{"1":{"data":`+text)
		if _, err := f.download(); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut after %s: got %v", text, err)
		}
	}
}

func TestAnotherBugsAttachmentIsNotFetched(t *testing.T) {
	f := setUp(t, upstream)
	other := f.alice.File(standin.Bug{Group: "security", Attachments: []standin.Attachment{{Name: "secret.tar", Data: []byte("a")}}})
	for _, a := range []bug.Attachment{f.read(f.ID(other)).Attachments[0], {ID: "../../user"}} {
		_, err := f.connect().Open(f.Context(), id, a)
		f.Fails(err, tracker.ErrGone, "no such attachment")
	}
}

func TestALargeAttachmentIsNeverHeld(t *testing.T) {
	const chunks, chunkSize = 1024, 48 << 10
	f := setUp(t, upstream)
	f.alice.Attach(number, "must-gather.tar", []byte("content"))
	f.Intercept("GET /101/attachment", func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		f.Equal("what the list leaves out", r.FormValue("exclude_fields"), "data")
		site.ServeHTTP(w, r)
	})
	f.Intercept("GET /bug/attachment/", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		_, _ = io.WriteString(w, `{"attachments":{"1":{"data":"`)
		encoded := bytes.Repeat([]byte("AAAA"), chunkSize/3)
		for range chunks {
			_, _ = w.Write(encoded)
		}
		_, _ = io.WriteString(w, `"}}}`)
	})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r, err := f.open()
	f.Must(err)
	defer r.Close()
	size, err := io.Copy(io.Discard, r)
	f.Must(err)
	runtime.ReadMemStats(&after)
	f.Equal("size", size, int64(chunks*chunkSize))
	if allocated := int64(after.TotalAlloc - before.TotalAlloc); allocated > size/4 {
		t.Errorf("reading %d bytes allocated %d", size, allocated)
	}
}
