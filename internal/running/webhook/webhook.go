// Package webhook turns a tracker's events into looks. It verifies an event,
// reads from it only which bug changed and who changed it, and queues a job. The
// look reads the bug again, so a replayed or reordered event does no harm.
package webhook

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/config"
)

// An event is what a payload says. One that needs no look has no bug.
type event struct {
	name, bug, actor string
}

// A dialect is how one tracker authenticates and words its events.
type dialect struct {
	verify func(r *http.Request, body []byte, secret string) bool
	parse  func(p *config.Project, header http.Header, body []byte) (event, error)
}

var dialects = map[config.TrackerKind]dialect{
	config.KindJira:     {verifyJira, parseJira},
	config.KindGitHub:   {verifyGitHub, parseGitHub},
	config.KindBugzilla: {verifyBugzilla, parseBugzilla},
}

type handler struct {
	config  *config.Config
	secrets config.Secrets
	queue   queue.Sender
	log     *zap.Logger
}

// New returns the handler of POST /webhook/{project}.
func New(cfg *config.Config, secrets config.Secrets, q queue.Sender, log *zap.Logger) http.Handler {
	mux := http.NewServeMux()
	h := &handler{config: cfg, secrets: secrets, queue: q, log: log}
	mux.Handle("POST /webhook/{project}", h)
	mux.Handle("POST /webhook/{project}/{$}", h)
	return mux
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, message := h.receive(r)
	if status >= http.StatusBadRequest {
		h.log.Warn("refused a webhook", zap.String("project", r.PathValue("project")), zap.Int("status", status), zap.String("why", message))
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprintln(w, message)
}

// receive returns the answer, which people read in the tracker's delivery log.
func (h *handler) receive(r *http.Request) (status int, message string) {
	p := h.config.Project(r.PathValue("project"))
	if p == nil {
		return http.StatusNotFound, "no such project; the URL must end in a project's name"
	}
	secret := h.secret(p)
	if secret == "" {
		return http.StatusUnauthorized, "the project has no webhook secret; set webhookSecretEnv, and the secret that it names"
	}
	limit := h.config.Limits.WebhookBody
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, int64(limit)))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return http.StatusRequestEntityTooLarge, "the event is larger than limits.webhookBody, " + limit.String()
	} else if err != nil {
		return http.StatusBadRequest, "the event was cut off"
	}
	d := dialects[p.Kind()]
	if !d.verify(r, body, secret) {
		return http.StatusUnauthorized, "the signature is missing or wrong; give the tracker and the bot the same secret"
	}
	e, err := d.parse(p, r.Header, body)
	if err != nil {
		return http.StatusBadRequest, "the event is not the JSON that the project's tracker sends; have the tracker send its whole body as application/json"
	}
	return h.enqueue(r, p, e)
}

func (h *handler) secret(p *config.Project) string {
	if p.WebhookSecretEnv == "" {
		return ""
	}
	// A secret that was saved to a file usually ends in a newline.
	return strings.TrimSpace(h.secrets(p.WebhookSecretEnv))
}

func (h *handler) enqueue(r *http.Request, p *config.Project, e event) (status int, message string) {
	log := h.log.With(zap.String("project", p.Name), zap.String("event", e.name))
	// Anything but success makes Bugzilla hold back its later events.
	if e.bug == "" {
		log.Debug("ignored a webhook")
		return http.StatusOK, "ignored"
	}
	job := queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: p.Name, ID: e.bug}, Trigger: "webhook " + e.name, Actor: e.actor}
	if err := h.queue.Send(r.Context(), job, 0); err != nil {
		log.Error("could not queue a look", zap.String("bug", e.bug), zap.Error(err))
		return http.StatusServiceUnavailable, "the queue is unavailable; send the event again"
	}
	log.Debug("queued a look", zap.String("bug", e.bug))
	return http.StatusAccepted, "queued"
}
