package bugzillasite

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

var routingKeys = map[standin.Kind]string{
	standin.Filed: "bug.create", standin.Changed: "bug.modify", standin.Moved: "bug.modify",
	standin.Commented: "comment.create", standin.Attached: "attachment.create",
}

// Webhook implements standin.Facade. Only Mozilla sends any. It signs nothing,
// so the secret travels in a fixed header.
func (s *Site) Webhook(e standin.Event, secret string) (http.Header, []byte, bool) {
	key := routingKeys[e.Kind]
	if s.flavor != Mozilla || key == "" {
		return nil, nil, false
	}
	target, action, _ := strings.Cut(key, ".")
	var fields []string
	for _, c := range e.Changes {
		fields = append(fields, c.Field)
	}
	if len(fields) > 0 {
		key += ":" + strings.Join(fields, ",")
	}
	b := s.world.Bug(e.Bug)
	about := object{"id": b.Number, "is_private": b.Group != ""}
	if b.Group == "" {
		about["summary"], about["product"] = b.Title, product(b)
	}
	body, err := json.Marshal(object{"bug": about, "webhook_id": 1, "webhook_name": standin.Bot, "event": object{
		"routing_key": key, "target": target, "action": action,
		"time": strings.TrimSuffix(stamp(e.At), "Z"), "user": object{"login": s.UserID(e.By)},
	}})
	return http.Header{"Content-Type": {"application/json"}, "X-Dejabug-Secret": {secret}}, body, err == nil
}
