package redact

import "strings"

const (
	pemLabel = `[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`
	// pemBreak is what becomes of a key's line ends in YAML, JSON, logs and replies.
	pemBreak = `(?:[\s>]|\\+[nr])`
	// keyLines takes a whole run, which would otherwise cost a pass for each line.
	keyLines = `([A-Za-z0-9+/]{64,}(?:` + pemBreak + `+[A-Za-z0-9+/]{64,})*)`

	// quote is a quotation mark, however many times it has been escaped.
	quote = `(?:\\*["'“”‘’]|&quot;|&#34;|%22|\\+u0022)`
	// value is a quoted string, perhaps cut off, or else a word.
	value = `(?:"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|` + quote + `([^"'“”‘’\\\n]*)|([^\s"'\\]+))`
)

var rules = []rule{
	{ // a private key: whole, without its end, or without its start
		hints: []string{"private key"},
		pattern: lazy(`-----BEGIN ` + pemLabel + `(?:((?:-{0,4}[^-])*)-----END ` + pemLabel +
			`|((?:` + pemBreak + `*[A-Za-z0-9+/=]{16,})+(?:` + pemBreak + `+[A-Za-z0-9+/=]+(?:…|\.\.\.)?$)?))` +
			`|([A-Za-z0-9+/=]+` + pemBreak + `*)-----END ` + pemLabel),
	},
	{ // the password in a URL
		hints:   []string{"://"},
		pattern: lazy(`://[^\s/:"'<>]*:((?:[^\s/"<>]+|\d*[^\s\d/"<>][^\s/"<>]*/[^\s"<>@]*))@`),
	},
	{ // a token in place of a URL's user
		hints:   []string{"://"},
		pattern: lazy(`://([\w.~%-]{20,})[:@](?:[^\s/@]*@|[\w.-]+\.[a-z]{2,}\b)`),
		spare:   func(m match) bool { return strings.Contains(m.secret, ".") },
	},
	{ // the query of a signed URL
		hints: []string{"://"},
		pattern: lazy(`(?i)://[^\s?"'<>]+\?((?:[^\s"'<>]*(?:[&;]|\\u0026))?` +
			`(?:[\w-]*(?:signature|token|credential|password|secret|api_?key)|sig|key|rlkey|resourcekey|tempauth|jwt)=[^\s"'<>]*[^\s"'<>\\.,:;)])`),
	},
	{ // an Authorization header, or its value alone
		hints:   []string{"bearer", "basic", "authorization"},
		pattern: lazy(`(?i)(?:\bbearer:?|\bbasic|authorization` + quote + `?[:=]\s*\[?` + quote + `?(?:token|negotiate))(?:\s+|%20)([\w.~+/-]{6,}=*)`),
		spare:   func(m match) bool { return isWords(m.secret) },
	},
	{ // OpenShift's OAuth tokens
		hints:   []string{"sha256~"},
		pattern: lazy(`sha256~([\w-]{8,})`),
	},
	{ // JSON or PEM in base64: JWTs, pull secrets and kubeconfig data
		hints:   []string{"eyj", "ewog", "ls0tls1crudjti"},
		pattern: lazy(`(?:eyJ|ewog|LS0tLS1CRUdJTi)[\w+/-]{12,}=*(?:\.[\w-]+){0,4}`),
	},
	{ // keys that their issuers mark with a prefix
		hints: []string{"akia", "asia", "aiza", "ya29.", "gocspx-", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xox", "atatt", "q~"},
		pattern: lazy(`(?:AKIA|ASIA)[A-Z0-9]{16,}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|` +
			`glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}|ATATT[\w=-]{20,}|[\w~.-]{3}\dQ~[\w~.-]{31,34}`),
	},
	// One rule for all keys would miss a password inside a harmless value.
	pair("password", "passwd", "passphrase"),
	pair("token"),
	pair("auth"),
	pair("secret"),
	pair("key", "key-data", "key_data", "keydata", "certificate-data", "authority-data"),
	pair("pass", "pwd", "credential", "credentials", "dockerconfigjson", "dockercfg"),
	{ // a token in a sentence
		hints:   []string{"token "},
		pattern: lazy(`(?i)\btoken ` + quote + `?([a-z0-9]{20,}|[a-z0-9]{6}\.[a-z0-9]{16}\b)`),
		spare:   func(m match) bool { return !strings.ContainsAny(m.secret, "0123456789") },
	},
	{ // cookies
		hints:   []string{"cookie"},
		pattern: lazy(`(?i)cookie` + quote + `?: *\[?` + quote + `?[\w.-]+=([^"'\\\n]+)`),
	},
	{ // an XML element, whole or cut short
		hints:   []string{"</", "…"},
		pattern: lazy(`(?i)<\w*(?:password|token|secret|accesskey)>([^<\n…]+)(?:</|…)`),
	},
	{ // a variable in a pod's environment
		hints:   []string{"value"},
		pattern: lazy(`[A-Z_]*(?:PASSWORD|PASSWD|TOKEN|SECRET|(?:SECRET|ACCESS|API)_KEY)` + quote + `?,?\s*` + quote + `?value` + quote + `?:[ \t]*` + value),
		spare:   func(m match) bool { return isPlaceholder(m.secret) },
	},
	{ // a command's argument
		hints:   []string{"--password", "--token", "--client-secret", "--creds", "login ", "curl "},
		pattern: lazy(`(?:--(?:password|token|client-secret|creds)[ =]|\b(?:oc|podman|docker|skopeo) login .*?-p[ =]|\bcurl .*?(?:-u|--user) ["']?[^\s:]+:) *` + value),
		spare:   func(m match) bool { return isPlaceholder(m.secret) },
	},
	{ // the password that the installer gives kubeadmin
		hints:   []string{"kubeadmin"},
		pattern: lazy(`\b[A-Za-z0-9]{5}(?:-[A-Za-z0-9]{5}){3}\b`),
		spare:   func(m match) bool { return isName(m.secret) },
	},
	{ // random base64 with nothing to say what it is, such as a line from the middle of a key
		pattern: lazy(`(?m)^[ \t>]*([A-Za-z0-9+/]{14,}={0,2})\r?$|[\w+/-]{40,}={0,2}`),
		spare:   func(m match) bool { return !isRandom(m.secret) },
	},
	{ // lines of a key that do not look random, beside one that did
		hints:   []string{mask},
		pattern: lazy(`\[redacted\]` + pemBreak + `+` + keyLines + `|` + keyLines + pemBreak + `+\[redacted\]`),
		spare:   func(m match) bool { return m.secret == strings.ToLower(m.secret) },
	},
}

// pair finds the value of a key that has one of the endings.
func pair(endings ...string) rule {
	return rule{
		hints: endings,
		pattern: lazy(`(?i)[\w.-]*(?:` + strings.Join(endings, "|") + `)` + quote +
			`?[ \t]*(?::=|=>|[:=]|%3[AD])[ \t]*(?:[|>][+-]?\r?\n[ \t]*)?` + value),
		spare: harmlessPair,
	}
}
