package jirasite

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

var eventNames = map[standin.Kind]string{
	standin.Filed:          "jira:issue_created",
	standin.Changed:        "jira:issue_updated",
	standin.Attached:       "jira:issue_updated",
	standin.Moved:          "jira:issue_updated",
	standin.Hidden:         "jira:issue_updated",
	standin.Deleted:        "jira:issue_deleted",
	standin.Commented:      "comment_created",
	standin.CommentEdited:  "comment_updated",
	standin.CommentDeleted: "comment_deleted",
}

// Webhook implements standin.Facade.
func (s *Site) Webhook(e standin.Event, secret string) (http.Header, []byte, bool) {
	b := s.world.Bug(e.Bug)
	payload := object{"timestamp": e.At.UnixMilli(), "webhookEvent": eventNames[e.Kind]}
	if e.Comment.ID == 0 {
		payload["user"], payload["issue"] = s.user(e.By), s.issue(b, nil)
	} else {
		comment := s.comment(b, e.Comment)
		comment["updateAuthor"] = s.user(e.Comment.Author)
		if e.Kind == standin.CommentEdited {
			comment["updateAuthor"] = s.user(e.By)
		}
		payload["comment"] = comment
		if s.kind == Cloud {
			payload["issue"] = s.issue(b, []string{"summary", "project", "assignee", "priority", "status"})
		}
	}
	body, err := json.Marshal(payload)
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return http.Header{
		"Content-Type":    {"application/json; charset=UTF-8"},
		"X-Hub-Signature": {"sha256=" + hex.EncodeToString(mac.Sum(nil))},
	}, body, err == nil
}
