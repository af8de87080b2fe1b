package fingerprint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

const wildcard = "*"

// A rewrite replaces what a pattern matches.
type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

func rule(pattern, with string) rewrite { return rewrite{regexp.MustCompile(pattern), with} }

func apply(rules []rewrite, s string) string {
	for _, r := range rules {
		s = r.pattern.ReplaceAllString(s, r.with)
	}
	return s
}

// byShape masks what is known by its shape or its place in a sentence.
var byShape = []rewrite{
	rule(`\s+`, " "),
	rule(`\\+"`, `"`),
	rule(`^[IWEF]\d{4} [\d:.]+ +\d+ \S+\] `, ""),                         // a klog header
	rule(`^\S+(?: controller)? reconciliation failed: `, ""),             // what an operator's log puts before its status
	rule(`\[\{\w.*?\}\]`, wildcard),                                      // a dump of Go structs
	rule(` ?\[\d+\]`, ""),                                                // an index in a field's path
	rule(`\b[a-z][a-z0-9+]*://[^\s"')]*[^\s"'):,.]`, wildcard),           // a URL
	rule(`\barn:[^\s"]+|[^\s"]+@[^\s"]*\w`, wildcard),                    // an account, or an image by digest
	rule(`(?i)(?:\b[0-9a-f]{1,4}|\B)(?::[0-9a-f]{0,4}){2,}\b`, wildcard), // IPv6, a MAC address, a time of day
	rule(`\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:\d+ )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) \d+`, wildcard),
	rule(`"[a-z0-9][a-z0-9./-]*"|'[a-z0-9][a-z0-9./-]*'`, wildcard), // a quoted name
	rule(`\b((?i:`+namedKinds+`)s?[ /=])[a-z0-9]+(?:[-./][a-z0-9]+)+`, "${1}"+wildcard),
	rule(`\b(in (?:namespace|project|region|zone) )[a-z0-9*]+`, "${1}"+wildcard),
}

// namedKinds are the things whose names their owners choose.
const namedKinds = `node|pod|machine|host|namespace|project|bucket|volume|pvc|claim|route|cluster|zone|region`

// tidy removes what is left of how many things were masked, and how.
var tidy = []rewrite{
	rule(`["'\[]\*["'\]]`, wildcard),
	rule(`\*(?:[ ,:/+=>-]*(?:\*|\b(?:UTC|GMT)\b))+`, wildcard),
	rule(`[ .:]+$|^ +`, ""),
}

var (
	token = regexp.MustCompile(`[\pL\pN_]+(?:[-.]+[\pL\pN_]+)*`)
	// Kubernetes ends a generated name with five letters or digits, none a vowel.
	// A hash, or the name of a machine, may happen to have no digit either.
	generatedName = regexp.MustCompile(`-[bcdfghjklmnpqrstvwxz]{5}$|(?:^|-)[a-f]{8,}$|(?:master|worker|infra)-[a-z]$`)
	hostName      = regexp.MustCompile(`^[a-z.-]+\.(?:com|net|org|io|edu|gov|mil|dev|cloud|corp|` +
		`local|localdomain|internal|lan|lab|home|test|example|[a-z-]+\.[a-z]{2})$`)
	apiGroup = regexp.MustCompile(`\.(?:k8s\.io|openshift\.io|coreos\.com)(?:\.v\d\w*)?$`)
	// These hold a digit, and yet are words.
	technicalTerm = regexp.MustCompile(`^(?i:x509|s3|ec2|ipv[46]|oauth2|http2|sha\d{1,3}|md5|base64|utf-?8|route53|k8s|metal3)$`)
	innermostList = regexp.MustCompile(`\[[^\[\]]*\]`)
)

// A masker removes from a message all that is particular to one cluster.
type masker struct {
	// nodes holds the names of the cluster's nodes, which may have any shape.
	nodes map[string]bool
}

func newMasker(nodes []cluster.Node) masker {
	m := masker{nodes: map[string]bool{}}
	for _, n := range nodes {
		m.nodes[n.Name] = true
	}
	return m
}

func (m masker) mask(message string) string {
	s := apply(byShape, message)
	s = token.ReplaceAllStringFunc(s, func(t string) string {
		if m.nodes[t] {
			return wildcard
		}
		return maskName(t)
	})
	return apply(tidy, foldLists(apply(tidy, s)))
}

func maskNames(s string) string { return token.ReplaceAllStringFunc(s, maskName) }

func maskName(t string) string {
	switch {
	case technicalTerm.MatchString(t), apiGroup.MatchString(t):
		return t
	case strings.ContainsAny(t, "0123456789"), generatedName.MatchString(t), hostName.MatchString(t):
		return wildcard
	}
	return t
}

// foldLists makes "[a, b, a]" read "a, b". Kubernetes prints several errors in
// brackets and in no fixed order, and one error without them.
func foldLists(s string) string {
	const maxDepth = 5
	for range maxDepth {
		s = innermostList.ReplaceAllStringFunc(s, func(list string) string {
			items := strings.Split(list[1:len(list)-1], ", ")
			if !strings.Contains(list, "(") { // else the commas may not all separate items
				slices.Sort(items)
			}
			return strings.Join(slices.Compact(items), ", ")
		})
	}
	return s
}
