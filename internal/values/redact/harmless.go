package redact

import (
	"slices"
	"strings"
)

// harmlessPair judges a value by its key. Go joins errors with colons, so
// "auth token: invalid username/password: unauthorized" has the form of two pairs.
func harmlessPair(m match) bool {
	if isPlaceholder(m.secret) {
		return true
	}
	name := keyName().FindString(m.lead)
	key := strings.NewReplacer("_", "", "-", "", ".", "").Replace(strings.ToLower(name))
	mayBeProse := strings.HasSuffix(m.lead, ": ")
	word := strings.TrimRight(m.secret, ".,;)]}")

	switch {
	case mayBeProse && (strings.HasSuffix(m.secret, ":") || slices.Contains(errorWords, strings.ToLower(word))):
		return true
	case hasSuffix(key, "password", "passwd", "passphrase", "clientsecret", "secretkey", "accesskey", "apikey", "accountkey", "keydata"):
		return false
	case hasSuffix(key, "token", "privatekey"):
		return mayBeProse && (isWords(word) && strings.HasPrefix(m.rest, " ") || len(word) <= 3)
	case hasSuffix(key, "key"):
		// Labels, taints, tolerations and work queues all have keys.
		return !isRandom(word) || len(word) < 16
	case hasSuffix(key, "pass", "pwd"):
		return hasSuffix(key, "bypass") || isWords(word) && !strings.Contains(name, "_") || len(word) <= 3
	case strings.HasSuffix(name, "_SECRET"), key == "auth" && strings.HasSuffix(m.lead, `"`):
		return false
	default:
		// What follows "secret" or "credentials" is most often an object's name.
		return isName(word) && strings.ContainsAny(word, "-./") || isWords(word) || len(word) <= 3
	}
}

// errorWords start the errors that are commonly wrapped in one about a credential.
var errorWords = []string{
	"access", "authentication", "cannot", "context", "could", "denied", "error", "expired", "failed", "forbidden",
	"incorrect", "invalid", "no", "not", "permission", "required", "secret", "secrets", "timeout", "unable", "unauthorized", "unknown",
}

var (
	keyName     = lazy(`^[\w.-]*`)
	placeholder = lazy(`^(?:\[redacted\].*|(?i:true|false|null|nil|none)\W*|\W*|<[\w -]*>?\W*|\$[({].*|\$[A-Z_]+\W*|\{.*|map\[.*|--[a-z-]+|` +
		`(?:\.{0,2}/[a-z0-9._-]+){2,}\W*|[\w-]+\.(?:json|ya?ml|txt|pem|key|crt))$`)
	objectName = lazy(`^[a-z0-9]+(?:[./:_-]+[a-z0-9]+)*$`)
	longHex    = lazy(`^[0-9a-f-]{32,}$`)
	words      = lazy(`^(?:[A-Z]{0,5}[a-z]{2,19}[./_-]?)+$|^[A-Z]{1,8}$`)
)

// isPlaceholder reports whether s stands for a value, or says where one is kept.
func isPlaceholder(s string) bool { return placeholder().MatchString(s) }

// isName reports whether s could be the name of a Kubernetes object.
func isName(s string) bool { return objectName().MatchString(s) && !longHex().MatchString(s) }

// isWords reports whether s is a word or two, such as "expired" or "RequestError".
func isWords(s string) bool {
	return len(s) < 24 && words().MatchString(s) && (len(s) < 12 || !isRandom(s))
}

// isRandom tells base64 from the other long runs of letters in a cluster. Hashes
// and paths are in one case, and identifiers are made of words, whereas base64
// has about 40% of each case and seldom four small letters in a row.
func isRandom(s string) bool {
	var upper, lower, inWords, run int
	for _, c := range []byte(s + " ") {
		if 'a' <= c && c <= 'z' {
			lower++
			run++
			continue
		}
		if 'A' <= c && c <= 'Z' {
			upper++
		}
		if run >= 4 {
			inWords += run
		}
		run = 0
	}
	joined := strings.Count(s, "_")+strings.Count(s, "-") > len(s)/8
	return !joined && upper*7 >= len(s) && (lower-inWords)*7 >= len(s) && inWords*5 < len(s)*2
}

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}
