package redact

import (
	"slices"
	"strings"
)

var userInfoRules = []rule{
	{hints: []string{"@"}, find: findUserInfo},
	{ // Go's error for a URL whose password holds a / or a #, which repeats the password as a port
		hints: []string{"invalid port"},
		find:  matching(`invalid port `+quote+`:([^\s"\\]+)`, isPort),
	},
	{ // the URL in that error, which has lost its host if the password holds a #
		hints: []string{"invalid port"},
		find:  matching(`://[^\s/:"\[]*:([^\s"\\@]+)`+quote+`: invalid port`, isPort),
	},
	{ // the query of a signed URL
		hints: []string{"?"},
		find: matching(`(?i)://[^\s?"'<>]+\?((?:[^\s"'<>]*(?:[&;]|\\u0026))?`+
			`(?:[\w-]*(?:signature|token|credential|password|secret|api_?key)|sig|key|rlkey|resourcekey|tempauth|jwt)=`+
			`[^\s"'<>]*[^\s"'<>\\.,:;)])`, nil),
	},
}

var (
	// port is a port, or what was plainly meant for one, with the path after it.
	port = lazy(`^(?:[\d:]+|port|\$[({].*|<.*)(?:/.*)?$`)
	// notHost follows the @ of an image's digest, a version, a time or a systemd unit.
	notHost = lazy(`^(?:sha\d+[:=]|v?\d+(?:\.\d+){0,2}(?:$|[^.\w]|-\d)|` +
		`[\w.\\-]*\.(?:service|socket|slice|scope|timer)\b|[^\w\[$<{]|$)`)
	hostWithPort = lazy(`^[\w.-]+:\d`)
	endsInHost   = lazy(`:.*@[a-z0-9-]+(?:(?:\.[a-z0-9-]+)+|[a-z0-9.-]*:\d+)$`)
	// hour starts a line whose fields no space parts, as those of Open vSwitch.
	hour        = lazy(`^\d{4}-\d\d-\d\dT\d\d$`)
	tokenAsUser = lazy(`^[\w~%-]{20,}$`)
)

func isPort(s string) bool { return port().MatchString(s) }

// labels come before an e-mail address or an account, as in serviceAccount:ci@example.com.
var labels = strings.Fields(`mailto email mail user username group member serviceaccount account principal owner
	author maintainer from to cc name login upn id subject`)

// findUserInfo finds the password in each user:password@host, with or without a scheme.
func findUserInfo(text string) (secrets []span) {
	start := 0
	for end := range len(text) + 1 {
		if end < len(text) && text[end] > ' ' && text[end] != '"' && text[end] != '<' && text[end] != '>' {
			continue
		}
		if word := text[start:end]; strings.Contains(word, "@") {
			for _, s := range passwordsIn(word) {
				secrets = append(secrets, span{start + s.start, start + s.end})
			}
		}
		start = end + 1
	}
	return secrets
}

// passwordsIn reads a word, which may be a list of URLs.
func passwordsIn(word string) (secrets []span) {
	offset := 0
	for part := range strings.SplitAfterSeq(word, "://") {
		if s, ok := passwordIn(part, offset > 0); ok {
			secrets = append(secrets, span{offset + s.start, offset + s.end})
		}
		offset += len(part)
	}
	return secrets
}

// passwordIn reads an address from its user on. A password may hold an @ or a
// slash, and a user may be an e-mail address, so the host follows the last @.
func passwordIn(address string, hasScheme bool) (span, bool) {
	if authority, _, _ := strings.Cut(address, "/"); hasScheme && endsInHost().MatchString(authority) {
		address = authority
	}
	at := strings.LastIndexByte(address, '@')
	for at >= 0 && notHost().MatchString(address[at+1:min(len(address), at+window)]) {
		at = strings.LastIndexByte(address[:at], '@')
	}
	if at < 0 {
		return span{}, false
	}
	user, secret, hasPassword := strings.Cut(address[:at], ":")
	where := span{at - len(secret), at}
	switch {
	case hasScheme && tokenAsUser().MatchString(user) && !isPath(user):
		return span{0, at}, true
	case !hasPassword || isPlaceholder(secret) || hour().MatchString(user):
		return span{}, false
	case hasScheme:
		isPortAndPath := strings.Contains(secret, "/") && isPort(secret)
		return where, !strings.ContainsAny(user, "/[") && !isPortAndPath
	}
	return where, hostWithPort().MatchString(address[at+1:]) || !isLabelledAccount(address[:at])
}

// isLabelledAccount reports whether text ends in a label and the start of an e-mail address.
func isLabelledAccount(text string) bool {
	colon := strings.LastIndexByte(text, ':')
	label, account := strings.ToLower(text[:colon]), text[colon+1:]
	isLabel := slices.ContainsFunc(labels, func(l string) bool {
		before, ok := strings.CutSuffix(label, l)
		return ok && (len(l) > 4 && l != "login" || before == "" || !isAlphanumeric(before[len(before)-1]))
	})
	return account == "" || isLabel && !strings.Contains(label, "proxy") && (isPath(account) || isWords(account))
}
