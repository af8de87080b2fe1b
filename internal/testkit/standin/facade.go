package standin

import (
	"net/http"

	"github.com/dejabug/dejabug/internal/values/config"
)

// A Facade serves a World as one kind of tracker does.
type Facade interface {
	http.Handler
	// Project returns the project that has the site's bugs in scope and lets
	// Triagers run commands, and the secrets that it needs to sign in.
	Project(name string) (config.Project, map[string]string)
	// Names returns a bug's ID, key and URL, as a bug.Summary has them.
	Names(number int) (id, key, url string)
	// UserID returns a person's ID, as a bug.User has it.
	UserID(login string) string
	// Webhook returns what the tracker sends for an event, authenticated with
	// secret, and whether it sends anything.
	Webhook(e Event, secret string) (header http.Header, body []byte, ok bool)
}
