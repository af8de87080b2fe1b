package githubsite

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

var (
	issueActions   = map[standin.Kind]string{standin.Filed: "opened", standin.Changed: "edited", standin.Moved: "transferred", standin.Deleted: "deleted"}
	commentActions = map[standin.Kind]string{standin.Commented: "created", standin.Attached: "created", standin.CommentEdited: "edited", standin.CommentDeleted: "deleted"}
)

// Webhook implements standin.Facade.
func (s *Site) Webhook(e standin.Event, secret string) (http.Header, []byte, bool) {
	name, payload := s.payload(e)
	body, err := json.Marshal(payload)
	if name == "" || err != nil {
		return nil, nil, false
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	header := http.Header{}
	header.Set("Content-Type", "application/json")
	header.Set("X-GitHub-Event", name)
	header.Set("X-GitHub-Delivery", rand.Text())
	header.Set("X-Hub-Signature-256", "sha256="+hex.EncodeToString(mac.Sum(nil)))
	return header, body, true
}

// payload returns no name for an event that GitHub would not send.
func (s *Site) payload(e standin.Event) (name string, payload object) {
	b := s.world.Bug(e.Bug)
	if e.Kind == standin.Moved {
		// The repository that an issue leaves is the one that tells of it.
		b.Moved = false
	}
	c := e.Comment
	if e.Kind == standin.Attached {
		c = s.linkingComment(e.Attachment)
	}
	payload = object{"issue": s.issue(b), "repository": s.repository(home(b)), "sender": s.user(e.By)}
	if s.app {
		payload["installation"] = object{"id": installationID}
	}
	switch {
	case b.Moved || b.Hidden || c.Group != "":
		return "", nil
	case commentActions[e.Kind] != "":
		payload["action"], payload["comment"] = commentActions[e.Kind], s.comment(b, c)
		return "issue_comment", payload
	}
	payload["action"] = issueActions[e.Kind]
	for _, change := range e.Changes {
		for _, event := range s.events(change) {
			payload["action"] = event["event"]
		}
	}
	return "issues", payload
}
