package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/values/config"
)

func TestServeEvent(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /webhook/{project}", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprintf(w, "%s %s %s %q", r.PathValue("project"), r.URL.Query().Get("q"), r.Header.Get("X-Hub-Signature"), body)
	})
	for _, c := range []struct {
		path, body string
		base64     bool
		want       string
	}{
		{"/webhook/ocp", "é", false, `202 ocp 1 sig "é"`},
		{"/webhook/ocp", "/wA=", true, `202 ocp 1 sig "\xff\x00"`},
		{"/webhook/ocp", "!", true, "400 malformed request\n"},
		{"/webhook/%zz", "", false, "400 malformed request\n"},
		{"/other", "", false, "404 404 page not found\n"},
	} {
		event := events.APIGatewayV2HTTPRequest{
			RawPath: c.path, RawQueryString: "q=1", Body: c.body, IsBase64Encoded: c.base64,
			Headers: map[string]string{"x-hub-signature": "sig"},
		}
		event.RequestContext.HTTP.Method = http.MethodPost
		r := ServeEvent(t.Context(), mux, event)
		if got := fmt.Sprintf("%d %s", r.StatusCode, r.Body); got != c.want {
			t.Errorf("%s with %q: got %q, want %q", c.path, c.body, got, c.want)
		}
	}
}

func TestChangedSecretsAreNoticed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stored string
		builds := 0
		b := built[string]{
			log:  zap.NewNop(),
			read: func(context.Context) (map[string]string, error) { return parseSecrets("id", stored) },
			build: func(secrets config.Secrets) (string, error) {
				if secrets("TOKEN") == "" {
					return "", errors.New("no token")
				}
				builds++
				return fmt.Sprint(secrets("TOKEN"), " ", builds), nil
			},
		}
		for _, step := range []struct {
			stored string
			after  time.Duration
			want   string
		}{
			{"hunter2", 0, "must be a JSON object"},
			{`{}`, 0, "no token"},
			{"\ufeff" + `{"TOKEN": "a"}` + "\r\n", 0, "a 1"},
			{`{"TOKEN": "a"}`, rereadEvery, "a 1"},
			{`{"TOKEN": "b"}`, 0, "a 1"},
			{`{"TOKEN": "b"}`, rereadEvery, "b 2"},
			{`{"TOKEN": `, rereadEvery, "b 2"},
		} {
			stored = step.stored
			time.Sleep(step.after)
			got, err := b.get(t.Context())
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, step.want) || strings.Contains(got, "hunter2") {
				t.Errorf("with %q stored: got %q, want %q", stored, got, step.want)
			}
		}
	})
}
