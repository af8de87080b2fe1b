package redact

import (
	"slices"
	"strings"
)

// stems are in every name that a secret may have.
var stems = []string{"pass", "pw", "psk", "token", "secret", "cred", "auth", "key", "dockerc", "-data"}

var namedRules = []rule{
	{hints: stems, find: findNamed},
	{ // an Authorization header, or its value alone
		hints: []string{"bearer", "basic", "authorization"},
		find: matching(`(?i)(?:\bbearer:?|\bbasic|authorization`+quote+`?[:=]\s*\[?`+quote+`?(?:token|negotiate|ntlm|api-?key))`+
			`(?:\s+|%20)([\w.~+/-]{6,}=*)`, isWords),
	},
	{ // the same, where the header's name leaves no doubt about a plain word
		hints: []string{"authorization"},
		find: matching(`(?i)authorization`+quote+`?[:=]\s*\[?`+quote+`?(?:bearer|basic) +([\w.~+/-]{6,}=*)`,
			func(word string) bool { return isOrdinary(word, " ") }),
	},
	{ // a field that validation refuses
		hints: []string{"invalid value"},
		find:  matching(`(?i)(?:password|passphrase): Invalid value: \\*"([^"\\\n]+)`, isPlaceholder),
	},
	{ // the signature of a signed URL, without the URL
		hints: []string{"sig=", "signature="},
		find:  matching(`(?i)(?:\bsig|signature)=([\w%+/=.~-]{12,})`, isWords),
	},
	{ // SQL
		hints: []string{"identified by"},
		find:  matching(`(?i)identified by (?:password )?'([^'\n]+)`, isPlaceholder),
	},
	{ // cookies
		hints: []string{"cookie"},
		find:  matching(`(?i)cookie`+quote+`?: *\[?`+quote+`?[\w.-]+=([^"'\\\n]+)`, nil),
	},
	{ // an XML element, whole or cut short
		hints: []string{"</", "…"},
		find:  matching(`(?i)<[\w:]*(?:password|token|secret|accesskey)(?: [^<>\n]*)?>([^<\n…]+)(?:</|…)`, nil),
	},
}

// A nameKind is what a name says about the value that follows it.
type nameKind int

const (
	notSecret nameKind = iota
	// A key is seldom secret: labels, taints, tolerations and work queues all have them.
	key
	// A reference, such as "secret" or "credentials", is most often followed by an object's name.
	reference
	token
	password
)

// kindsByEnding are tried in order, on a name's words joined in lower case.
var kindsByEnding = []struct {
	kind    nameKind
	endings []string
}{
	{notSecret, []string{"bypass", "compass", "askpass", "oldpwd", "htpasswd", "oauth", "publickey", "pagetoken", "nexttoken"}},
	{password, []string{
		"password", "passwd", "passphrase", "passcode", "bindpw", "rootpw", "psk", "clientsecret", "appsecret", "apisecret",
		"cookiesecret", "jwtsecret", "sharedsecret", "sessionsecret", "signingsecret", "activationkey",
		"secretkey", "accesskey", "apikey", "accountkey", "sharedkey", "keydata",
	}},
	{token, []string{"token", "privatekey", "pass", "pwd"}},
	{reference, []string{
		"secret", "credential", "credentials", "creds", "auth", "authorization", "passwords", "tokens",
		"dockerconfigjson", "dockercfg", "certificatedata", "authoritydata",
	}},
	{key, []string{"key"}},
}

// descriptive words, after a secret's name, make it the name of a fact about the secret.
var descriptive = strings.Fields(`name names namespace file files path dir ref url uri endpoint id ids type mode policy
	length size count ttl timeout age expiry expiration lifetime seconds enabled required version audience issuer
	source provider method env user username error authentication stdin changed`)

// A syntax is how a value is joined to its name.
type syntax int

const (
	assigned syntax = iota // name=value, --name value, and a variable's name and value fields
	labelled               // name: value, which is also how Go joins errors
	stated                 // the name is value
	adjacent               // name value
)

const (
	// decoration is emphasis in a tracker's markup, or a colour code that a log has spelt out.
	decoration = `(?:[*]{1,2}|</?\w{1,6}>|\{\{|\}\}|(?:\\+(?:u001b|x1b|033|e)|#033|\^\[)?\[[0-9;]{0,12}m)`
	nameEnd    = `(?:` + quote + `|` + decoration + `|[\])]){0,3}`
	space      = `[ \t\x{a0}]`
	// verb states a value. Its longer forms come first, or "set" would pass for the value.
	verb       = `(?:(?: is| was| has been)? (?:set|reset|changed) to| (?:is|was)(?: now)?):?`
	blockStart = `(?:[|>][+-]?\r?\n[ \t]*)?`
)

// joint has a group for each syntax, in their order.
var joint = lazy(`^` + nameEnd + `(?:` +
	`(` + space + `*(?::=|=>|==?|%3[AD]|&#61;)` + space + `*|,?(?:\s|\\n)*` + quote + `?[Vv]alue` + quote + `?[:=] *)|` +
	`(` + space + `*[:：](?:` + decoration + `+` + space + `)?` + space + `*` + blockStart + `)|` +
	`((?:(?: (?:for|of) (?:the |user ){0,2}\S{1,64}?)?` + verb + `| (?:for|of) (?:the |user ){0,2}\S{1,64}?:| ->)` + space + `+)|` +
	`(` + space + `*\|{1,2}` + space + `*|` + space + `+(?:- |[(\[])?|,\s*)` +
	`)(?:(?:\\+(?:u001b|x1b|033|e)|#033|\^\[)?\[[0-9;]{0,12}m` + space + `*)*`)

func findNamed(text string) (secrets []span) {
	for at := 0; at < len(text); {
		start := at
		for at < len(text) && isNameByte(text[at]) {
			at++
		}
		if at == start {
			at++
		} else if s, ok := secretAfter(text, span{start, at}); ok {
			secrets, at = append(secrets, s), s.end
		}
	}
	return secrets
}

func isNameByte(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' }

// A pair is a name, and how a value is joined to it.
type pair struct {
	name   string
	kind   nameKind
	syntax syntax
	// spaced is set where the joint ends in a space, as it does in a sentence.
	spaced bool
}

// secretAfter returns the secret that follows a word, if that word names one.
func secretAfter(text string, word span) (span, bool) {
	name := text[max(word.start, word.end-window):word.end]
	if !hasStem(name) || strings.HasSuffix(name, ".") {
		return span{}, false
	}
	before := text[max(0, word.start-window):word.start]
	kind, qualified := kindOf(name, before)
	if kind == notSecret {
		return span{}, false
	}
	groups := joint().FindStringSubmatch(text[word.end:min(len(text), word.end+window)])
	if groups == nil {
		return span{}, false
	}
	p := pair{name: name, kind: kind, spaced: strings.HasSuffix(groups[0], " ")}
	p.syntax = syntax(slices.IndexFunc(groups[1:], func(group string) bool { return group != "" }))
	isFlag := strings.HasPrefix(name, "-") && !strings.HasPrefix(name, "--no-")
	switch {
	case p.syntax == adjacent && isFlag:
		p.syntax = labelled
	case p.syntax == adjacent && strings.Contains(groups[0], ","):
		return span{}, false
	case strings.HasSuffix(before, "/") && p.syntax != assigned && !hasSuffix(before, "name/", "user/", "login/"):
		// It ends a path, as in "open /etc/passwd: permission denied".
		p.kind = min(p.kind, reference)
	}
	if qualified && !isVariable(name) && (p.kind != password || p.syntax != assigned && !strings.Contains(name, "_")) {
		// It may as well name a pod or a controller, as token-refresher does.
		p.kind = map[nameKind]nameKind{password: reference, token: key}[p.kind]
	}
	if p.kind == notSecret {
		return span{}, false
	}
	return findValue(text, word.end+len(groups[0]), p.isHarmless)
}

func hasStem(name string) bool {
	lower := strings.ToLower(name)
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(lower, stem) })
}

// isVariable reports whether name is written as an environment variable is.
func isVariable(name string) bool {
	return strings.Contains(name, "_") && name == strings.ToUpper(name)
}

var nameWord = lazy(`[A-Z]?[a-z]+|[A-Z]+`)

// kindOf judges a name, which may have begun with the word before it, as "client
// secret" does. It is qualified if more words follow the telling one, as in DB_PASSWORD_PROD.
func kindOf(name, before string) (kind nameKind, qualified bool) {
	words := nameWord().FindAllString(name, -1)
	if previous, ok := strings.CutSuffix(before, " "); ok && len(words) == 1 {
		words = []string{previous[strings.LastIndexByte(previous, ' ')+1:], words[0]}
	}
	const mostQualifiers = 3
	for n := len(words); n > max(0, len(words)-mostQualifiers-1); n-- {
		last := strings.ToLower(words[n-1])
		if slices.Contains(descriptive, last) {
			break
		}
		joined := strings.ToLower(strings.Join(words[:n], ""))
		for _, k := range kindsByEnding {
			if hasSuffix(joined, k.endings...) {
				return promote(k.kind, name, last), n < len(words)
			}
		}
		if last == "pw" {
			return promote(token, name, last), n < len(words)
		}
	}
	return notSecret, false
}

// promote allows for the way that a name is written: DB_PASS and APP_SECRET hold
// the secret itself, whereas "first pass" and "secret" need not.
func promote(kind nameKind, name, word string) nameKind {
	switch {
	case kind == token && slices.Contains([]string{"pass", "pwd", "pw"}, word) && strings.Contains(name, "_"):
		return password
	case kind == reference && word == "secret" && (strings.Contains(name, "_") || name == "SECRET"):
		return token
	}
	return kind
}

// isHarmless judges a value by its name. The looser the syntax and the commoner
// the name, the more the value must look like a secret.
func (p pair) isHarmless(v value) bool {
	word := strings.TrimRight(v.text, ".,;)]}")
	inSentence := p.syntax != assigned && p.spaced && !v.quoted
	switch {
	case inSentence && (strings.HasSuffix(v.text, ":") || isOrdinary(word, v.rest)):
		// "auth token: invalid username/password: unauthorized" has the form of two pairs.
		return true
	case p.kind == key:
		isHexKey := isHex(word) && isVariable(p.name)
		return len(word) < 16 || !isRandom(word) && !isHexKey
	case p.kind == reference:
		return p.isHarmlessReference(v, word)
	case p.syntax == adjacent && !v.quoted:
		return !looksLikeSecret(word, p.kind) || isMissingObject(v)
	case p.syntax == adjacent:
		return p.kind == token && (isWords(strings.TrimRight(word, "'")) || isPath(word) || len(word) < 6) || isMissingObject(v)
	case p.kind == token && p.syntax == stated:
		return !looksLikeSecret(word, password)
	case p.kind == token:
		return inSentence && (isWords(word) && strings.HasPrefix(v.rest, " ") || len(word) <= 3)
	}
	return false
}

func (p pair) isHarmlessReference(v value, word string) bool {
	switch {
	case v.quoted && p.name == "auth" && p.syntax == labelled: // a pull secret's
		return false
	case p.syntax == adjacent && !v.quoted:
		isLogin := strings.HasPrefix(strings.ToLower(p.name), "cred") && isUserAndPassword(word)
		return !isLogin && !looksLikeSecret(word, reference)
	case p.syntax == adjacent || p.syntax == stated:
		return isName(word) || !looksLikeSecret(word, password)
	case isUserAndPassword(word):
		return false
	}
	return isPath(word) || isWords(word) || len(word) <= 3 || strings.Contains(word, " ")
}

// isMissingObject recognises `client secret "github-login" not found`.
func isMissingObject(v value) bool {
	rest := strings.TrimLeft(v.rest, `\"' `)
	return isName(v.text) && (strings.HasPrefix(rest, "not found") || strings.HasPrefix(rest, "does not exist"))
}
