package webhook

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"
)

// secretHeader is the fixed header that a Bugzilla webhook must be set to send.
const secretHeader = "X-Dejabug-Secret"

// verifyJira also takes the secret as a basic-auth password, with any user
// name, for versions of Data Center that cannot sign.
func verifyJira(r *http.Request, body []byte, secret string) bool {
	if signature := r.Header.Get("X-Hub-Signature"); signature != "" {
		return signed(signature, body, secret)
	}
	_, password, _ := r.BasicAuth()
	return same(password, secret)
}

func verifyGitHub(r *http.Request, body []byte, secret string) bool {
	return signed(r.Header.Get("X-Hub-Signature-256"), body, secret)
}

func verifyBugzilla(r *http.Request, _ []byte, secret string) bool {
	return same(r.Header.Get(secretHeader), secret)
}

func signed(signature string, body []byte, secret string) bool {
	digits, ok := strings.CutPrefix(signature, "sha256=")
	got, err := hex.DecodeString(digits)
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return ok && err == nil && hmac.Equal(got, mac.Sum(nil))
}

// same compares hashes, so that its time does not even tell the secret's length.
func same(given, secret string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	return hmac.Equal(a[:], b[:])
}
