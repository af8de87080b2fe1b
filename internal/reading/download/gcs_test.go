package download_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/testkit/downloadtest"
	"github.com/dejabug/dejabug/internal/values/config"
)

// transcoding serves archive as Cloud Storage serves an object that is stored
// with Content-Encoding: gzip. Its first answer breaks off.
func transcoding(t *testing.T) (stored []byte, _ http.HandlerFunc) {
	var buf bytes.Buffer
	packer := gzip.NewWriter(&buf)
	if _, err := packer.Write(archive); errors.Join(err, packer.Close()) != nil {
		t.Fatal("could not compress the archive")
	}
	var requests atomic.Int32
	return buf.Bytes(), func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 1 {
			w = &cutOff{w, 30_000}
		}
		if r.Header.Get("Accept-Encoding") != "gzip" {
			w.Header().Set("ETag", `W/"1"`)
			_, _ = w.Write(archive) // inflated, with no size and no ranges
			return
		}
		w.Header().Set("ETag", `"1"`)
		w.Header().Set("Content-Encoding", "gzip")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(buf.Bytes()))
	}
}

func TestAnObjectStoredAsGzipComesAsStoredAndCanBeResumed(t *testing.T) {
	for _, u := range []string{
		"gs://results/must-gather.tar",
		"https://storage.googleapis.com/results/must-gather.tar?X-Goog-Signature=1",
		"https://results.storage.googleapis.com/must-gather.tar",
	} {
		stored, handler := transcoding(t)
		c := download.New(config.Downloads{}, config.DefaultLimits(), nil, downloadtest.ServeAll(t, handler)...)
		if got, err := get(t, c, u); err != nil || !bytes.Equal(got, stored) {
			t.Errorf("%s: got %d of %d bytes, and error %v", u, len(got), len(stored), err)
		}
	}
}
