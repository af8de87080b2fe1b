package redact

import "strings"

const (
	pemLabel = `[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`
	// pemBreak is what becomes of a key's line ends in YAML, JSON, logs and replies.
	pemBreak = `(?:[\s>]|\\+[nr])`
)

var shapeRules = []rule{
	{ // a private key: whole, without its end, or without its start
		hints: []string{"private key"},
		find: matching(`-----BEGIN `+pemLabel+`(?:((?:-{0,4}[^-])*)-----END `+pemLabel+
			`|((?:`+pemBreak+`*[A-Za-z0-9+/=]{16,})+(?:`+pemBreak+`+[A-Za-z0-9+/=]+(?:…|\.\.\.)?$)?))`+
			`|([A-Za-z0-9+/=]+`+pemBreak+`*)-----END `+pemLabel, nil),
	},
	{ // the password that the installer gives kubeadmin
		hints: []string{"kubeadmin"},
		find:  matching(`\b[A-Za-z0-9]{5}(?:-[A-Za-z0-9]{5}){3}\b`, isName),
	},
	shape("sha256~", `sha256~([\w-]{8,})`), // OpenShift's OAuth tokens
	// JSON or PEM in base64: JWTs, pull secrets and kubeconfig data
	shape("eyj ewog ls0tls1crudjti", `(?:eyJ|ewog|LS0tLS1CRUdJTi)[\w+/-]{12,}=*(?:\.[\w-]+){0,4}`),
	shape("$1$ $2a$ $2b$ $2y$ $5$ $6$ $y$ $apr1$", `\$(?:[156y]|2[aby]|apr1)\$[\w./$=]{20,}`), // password hashes

	// Keys that their issuers mark.
	shape("akia asia", `(?:AKIA|ASIA)[A-Z0-9]{16,}`),                                  // AWS
	shape("aiza ya29. gocspx-", `AIza[\w-]{30,}|(?:ya29\.|GOCSPX-)[\w.-]{20,}`),       // Google
	shape("q~", `[\w~.-]{3}\dQ~[\w~.-]{31,34}`),                                       // Azure
	shape("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", `(?:gh[pousr]|github_pat)_\w{20,}`), // GitHub
	shape("glpat- glrt- gldt- glptt-", `gl(?:pat|rt|dt|ptt)-[\w-]{20,}`),              // GitLab
	shape("xox xapp-", `(?:xox[abeprs]|xapp)-\d[\w-]{9,}`),                            // Slack
	shape("atatt", `ATATT[\w=-]{20,}`),                                                // Atlassian
	shape("hvs. hvb.", `\bhv[sb]\.[\w-]{24,}`),                                        // Vault
	shape("k_live_ k_test_", `\b[sr]k_(?:live|test)_\w{16,}`),                         // Stripe
	shape("sg.", `\bSG\.[\w-]{20,}\.[\w-]{20,}`),                                      // SendGrid
	shape("sk-", `\bsk-[a-z0-9_-]{0,16}[A-Z][\w-]{20,}`),                              // OpenAI, Anthropic
	// Docker Hub, npm, Hugging Face, Grafana, DigitalOcean and PyPI
	shape("dckr_pat_ npm_ hf_ glsa_ dop_v1_ pypi-age",
		`\b(?:dckr_pat_[\w-]{20,}|(?:npm|hf|glsa|dop_v1)_[A-Za-z0-9]{30,}\w*|pypi-AgE[\w-]{30,})`),
	// Chat webhooks, whose path is all that it takes to post.
	shape("hooks.slack .com/api/webhooks office.com/webhook api.telegram",
		`(?:hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|office\.com/webhook\w*/|api\.telegram\.org/bot)`+
			`([\w/@:-]{15,}[\w-])`),
}

func shape(hints, pattern string) rule {
	return rule{hints: strings.Fields(hints), find: matching(pattern, nil)}
}

const (
	// Base64 this long is taken for a secret anywhere, and shorter only on a line of its own.
	longRun, shortRun = 40, 14
	// keyLine is the length of a line in PEM.
	keyLine = 64
)

// findRandom finds random base64 with nothing to say what it is, such as a line
// from the middle of a key. No hint can call it up, so it uses no pattern.
func findRandom(text string) (secrets []span) {
	// A block is a key's lines. Some may not look random, so one that does decides for all.
	var block []span
	random := false
	endBlock := func() {
		if random {
			secrets = append(secrets, block...)
		}
		block, random = block[:0], false
	}
	for run := nextRun(text, 0); run.start < len(text); run = nextRun(text, run.end) {
		word := text[run.start:run.end]
		isLone := len(word) < longRun && isWholeLine(text, run) && !strings.ContainsAny(word, "_-")
		isSecret := isLone && isRandom(word) || len(word) >= longRun && hasLongBase64(word)
		if !isSecret && (len(word) < keyLine && !isLone || word == strings.ToLower(word)) {
			continue
		}
		if len(block) > 0 && strings.Trim(text[block[len(block)-1].end:run.start], " \t\r\n>\\nr") != "" {
			endBlock()
		}
		block, random = append(block, run), random || isSecret
	}
	endBlock()
	return secrets
}

// hasLongBase64 reports whether a run holds enough random text in one of base64's two
// alphabets. A path such as projects/CI/zones/us-east1-b mixes them.
func hasLongBase64(run string) bool {
	for _, foreign := range []string{"-_", "+/"} {
		for piece := range strings.FieldsFuncSeq(run, func(r rune) bool { return strings.ContainsRune(foreign, r) }) {
			if len(piece) >= longRun && isRandom(piece) {
				return true
			}
		}
	}
	return false
}

// nextRun returns the next run of base64 that is not too short, or an empty one at the end.
func nextRun(text string, from int) span {
	for start := from; start < len(text); {
		if start > 0 && text[start-1] == '\\' && text[start] == 'n' { // an escaped line end
			start++
		}
		end := start
		for end < len(text) && base64Bytes[text[end]] {
			end++
		}
		if end-start >= shortRun {
			padding := text[end:min(len(text), end+2)]
			return span{start, end + len(padding) - len(strings.TrimLeft(padding, "="))}
		}
		start = end + 1
	}
	return span{len(text), len(text)}
}

var base64Bytes = func() (is [256]bool) {
	for c := range byte(128) {
		is[c] = isAlphanumeric(c) || strings.ContainsRune("+/_-", rune(c))
	}
	return is
}()

func isWholeLine(text string, s span) bool {
	before, after := strings.TrimRight(text[:s.start], " \t>"), strings.TrimPrefix(text[s.end:], "\r")
	return (before == "" || strings.HasSuffix(before, "\n")) && (after == "" || after[0] == '\n')
}
