package redact

import (
	"slices"
	"strings"
)

var (
	// verdicts may be all that a sentence or a wrapped error says about a secret.
	verdicts = strings.Fields(`absent bad blank correct denied different empty eof error expired failed fine forbidden
		good incorrect invalid malformed mandatory mismatch missing no none ok optional present rejected required
		revoked set timeout unauthorized unavailable unknown unset valid weak wrong yes`)
	// openers are ordinary only where more words follow. Alone, "secret" is a password.
	openers = strings.Fields(`a about access already also an and any at authentication authorization base64 bearer but
		by can can't cannot connection context could dial does either exit flag for from get has http if illegal in
		input is it json length less longer may more must never new not now of old on only open option or out part
		permission post read rpc same secret secrets sent server short shorter should signature stat status still such
		that the terminal there this to token too unable user username value when which will with`)
)

// isOrdinary reports whether word, with the rest of its line, reads as part of a sentence.
func isOrdinary(word, rest string) bool {
	lower := strings.ToLower(word)
	isOpener := slices.Contains(openers, lower) || isWords(word) && hasSuffix(lower, "ed", "ing", "ly")
	return slices.Contains(verdicts, lower) || isOpener && strings.HasPrefix(rest, " ")
}

const identifierParts = `(?:[A-Z][a-z]{2,}|[A-Z\d_]|v\d|8s|[A-Z][aeiouy]|[AEIOU][a-z])*`

var (
	placeholder = lazy(`^(?:\[redacted\].*|\*?(?i:true|false|null|nil|none|redacted|x{3,})\W*|\W*|<[\w -]*>?\W*|%[sqv]\W*|` +
		`\$[({].*|\$[A-Z_]+\W*|\{.*|(?:map|\[\]\w*)[\[{(].*|[(&][*]?[\w.]+[({)].*|--[a-z-]+(?:=.*)?|-[a-z]|https?://.*|` +
		`(?:\.{0,2}/[a-z0-9._-]+){2,}\W*|[\w-]+\.(?:json|ya?ml|txt|pem|key|crt))$`)
	objectName = lazy(`^[a-z0-9]+(?:[./:_-]+[a-z0-9]+)*$`)
	longHex    = lazy(`^[0-9a-f-]{32,}$`)
	words      = lazy(`^(?:[A-Z]{0,5}[a-z]{2,19}[./_-]?)+$|^[A-Z]{1,8}$`)
	// identifier is CamelCase, with the initials and numbers of ARM64SecCompError524.
	identifier      = lazy(`^` + identifierParts + `[A-Z][a-z]{3,}` + identifierParts + `$`)
	userAndPassword = lazy(`^[\w.@+|$-]+:[^\s:/][^\s:]{3,}$`)
	// administrator is a user after whom a slash starts a password, and not an object's name.
	administrator = lazy(`(?i)^(?:root|core|(?:kube|cluster-?)?admin(?:istrator)?)(?:@[\w.-]+)?$`)
	generated     = lazy(`^(?:[A-Za-z0-9+/_]{16,}=*|[a-z0-9]{6}\.[a-z0-9]{16})$`)
)

// isPlaceholder reports whether s stands for a value, or says where one is kept.
func isPlaceholder(s string) bool { return placeholder().MatchString(s) }

// isName reports whether s could be the name of a Kubernetes object.
func isName(s string) bool { return objectName().MatchString(s) && !isHex(s) }

// isPath reports whether s is a name of several parts, such as openshift-etcd/etcd-client.
func isPath(s string) bool { return isName(s) && strings.ContainsAny(s, "-./") }

func isHex(s string) bool { return longHex().MatchString(s) }

// isUserAndPassword recognises bob:hunter2 and bob/hunter2, but not a namespace and a name.
func isUserAndPassword(s string) bool {
	user, rest, _ := strings.Cut(s, "/")
	isChosen := looksLikeSecret(rest, password) && !isPath(rest) && !strings.Contains(rest, "/")
	return userAndPassword().MatchString(s) || user != "" && isChosen || rest != "" && administrator().MatchString(user)
}

// isWords reports whether s is a word or a few, such as "expired" or "RequestError".
func isWords(s string) bool {
	return len(s) < 24 && words().MatchString(s) && (len(s) < 12 || !isRandom(s)) || isIdentifier(s) && !hasDigit(s)
}

func isIdentifier(s string) bool { return identifier().MatchString(s) }

func hasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

// looksLikeSecret judges a word that has nothing but a space to tie it to a name.
// People choose passwords and some tokens, so those may be short, whereas the rest are generated.
func looksLikeSecret(word string, kind nameKind) bool {
	switch {
	case isWords(word):
		return false
	case kind == password || kind == token && len(word) < 16 && !isPath(word):
		isMixed := strings.ContainsAny(word, "0123456789!@#$%^&") || isRandom(word)
		isPath := isName(word) && strings.ContainsAny(word, "./")
		return len(word) >= 6 && isMixed && !strings.ContainsAny(word, "=:([") && !isPath
	case len(word) >= 16 && isRandom(word):
		return true
	}
	return generated().MatchString(word) && hasDigit(word) && !strings.Contains(word, "/")
}

// isRandom tells base64 from the other long runs of letters in a cluster. Hashes
// and paths are in one case, and identifiers are made of words, whereas base64
// has about 40% of each case and seldom four small letters in a row.
func isRandom(s string) bool {
	var upper, lower, inWords, run int
	for i := range len(s) + 1 {
		if i < len(s) && 'a' <= s[i] && s[i] <= 'z' {
			lower++
			run++
			continue
		}
		if i < len(s) && 'A' <= s[i] && s[i] <= 'Z' {
			upper++
		}
		if run >= 4 {
			inWords += run
		}
		run = 0
	}
	joined := strings.Count(s, "_")+strings.Count(s, "-") > len(s)/8
	return !joined && upper*7 >= len(s) && (lower-inWords)*7 >= len(s) && inWords*5 < len(s)*2 && !isIdentifier(s)
}

func isAlphanumeric(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}
