package paste

import (
	"slices"
	"strings"
)

const (
	version = `v?(4\.\d{1,2}\.\d{1,3}(?:-(?:[erf]c\.\d+|(?:0\.)?(?:nightly|ci|okd)[\w.-]*\w))?)\b`
	arrow   = `\s*(?:to|-+>|=>|→)\s*(?:OCP |OKD |OpenShift )?`
)

var (
	// update is "from 4.3.21 to 4.4.5" or "4.4.5 -> 4.4.10".
	update = newPattern(`\b` + version + arrow + version + `(?:` + arrow + version + `)?`)
	// updateWord tells an update from a range of affected versions.
	updateWord = lazily(`(?i)up(?:grad|dat)|[-=]>|→`)
	// running matches a version that is said to be the cluster's.
	running = newPattern(`(?im)(?:` + strings.Join([]string{
		`cluster version(?: is|:)?`, `server version:`, `working towards`, `unable to apply`, `failed to resync`,
		`(?:upgrad|updat)(?:ed|ing) to`,
		`(?:(?:ocp|okd|openshift) version|(?:on|running) (?:ocp|okd|openshift)):?`,
		`version-release number[^:\n]*:`, `(?:^|\f)(?:[#*]+ ?)?(?-i:Version):?`,
	}, "|") + `)[\s*]+(?:OCP |OKD |OpenShift )?` + version)
	// mentioned is a version that a sentence puts a cluster on, and is no kernel's.
	mentioned = newPattern(`(?i)\b(?:on|running|runs|cluster is(?: at)?) ` + version + `(?:[^-]|$)`)
	// elsewhere is a word by which that may be another cluster, or one without the trouble.
	elsewhere  = lazily(`(?i)\b(?:work(?:s|ed|ing)|fixed|verified|passe[sd]|ok|fine|healthy|not|never|other|another|old|was)\b|n't`)
	rowVersion = newPattern(`[ \t]` + version + `[ \t]+` + status + `[ \t]+` + status)
)

// maxReport is the size above which a text is a log, whose versions are its history.
const maxReport = 256 << 10

// Version returns the cluster's version and, after an update, the one before.
// Both are empty unless all that the paste says of them agrees.
func (p *Paste) Version() (current, previous string) {
	if len(p.clean) > maxReport {
		return "", ""
	}
	var from, to []string
	for _, at := range p.matches(update) {
		if at[6] >= 0 {
			return "", "" // one update after another
		}
		if updateWord().MatchString(p.clean[max(0, at[0]-80):min(len(p.clean), at[1]+20)]) {
			from, to = append(from, p.clean[at[2]:at[3]]), append(to, p.clean[at[4]:at[5]])
		}
	}
	for _, shown := range slices.Concat(p.groups(running), p.groups(rowVersion)) {
		// Halfway through an update, some operators still show the old version.
		if len(from) == 0 || shown != from[0] {
			to = append(to, shown)
		}
	}
	if to == nil {
		to = p.mentions()
	}
	from, to = slices.Compact(from), slices.Compact(to)
	switch {
	case len(to) != 1 || len(from) > 1:
		return "", ""
	case len(from) == 1:
		return to[0], from[0]
	}
	return to[0], ""
}

// mentions returns the versions that sentences give in passing.
func (p *Paste) mentions() []string {
	const margin = 40 // bytes on either side that may qualify it
	var versions []string
	for _, at := range p.matches(mentioned) {
		before := p.clean[max(0, at[0]-margin):at[0]]
		after := p.clean[at[3]:min(len(p.clean), at[3]+margin)]
		before = before[strings.LastIndexAny(before, ".\n\f")+1:]
		if end := strings.IndexAny(after, ".,\n\f"); end >= 0 {
			after = after[:end]
		}
		if !elsewhere().MatchString(before + " " + after) {
			versions = append(versions, p.clean[at[2]:at[3]])
		}
	}
	return versions
}
