package fingerprint

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dejabug/dejabug/internal/values/vocabulary"
)

const (
	// leastTelling words make an error specific.
	leastTelling = 2
	// enoughTelling words make the rest of a wrapped error needless. People paste more
	// or less of what wraps it, so the print leaves that out.
	enoughTelling = 4
)

// clause parts the errors that Go wraps in one another.
const clause = ": "

// specificPart returns the end of a masked error that says what went wrong, rather than
// only that something did, or "".
func specificPart(message string) string {
	own := beforeOrdinary(message)
	start := len(own)
	for start > 0 && len(tellingWords(own[start:])) < enoughTelling {
		start = clauseAt(own, max(start-len(clause), 0))
	}
	least := leastTelling
	if len(own) < len(message) || len(tellingWords(own[clauseAt(own, len(own)):])) == 0 {
		least++ // it tells only what was being done when an ordinary error came
	}
	if telling := tellingWords(own[start:]); len(telling) < least || printedWhileHealthy(telling) {
		return ""
	}
	return message[start:]
}

// clauseAt returns the start of the clause that holds an offset.
func clauseAt(message string, offset int) int {
	if i := strings.LastIndex(message[:offset], clause); i >= 0 {
		return i + len(clause)
	}
	return 0
}

//go:embed ordinary.txt
var ordinaryErrors string

var ordinaryError = sync.OnceValue(func() *regexp.Regexp {
	var pieces []string
	for line := range strings.Lines(ordinaryErrors) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			pieces = append(pieces, regexp.QuoteMeta(line))
		}
	}
	return regexp.MustCompile("(?i)" + strings.Join(pieces, "|"))
})

// beforeOrdinary returns the clauses before the first that holds one of the ordinary errors.
func beforeOrdinary(message string) string {
	if at := ordinaryError().FindStringIndex(message); at != nil {
		return message[:clauseAt(message, at[0])]
	}
	return message
}

// onlyComplains reports whether a message has stock words alone, as a timeout or a lost lease has.
func onlyComplains(message string) bool {
	for w := range vocabulary.Words(objectName.ReplaceAllString(message, " ")) {
		if !w.Compound && !vocabulary.IsStock(w.Term) {
			return false
		}
	}
	return true
}

// objectName matches the names that survive masking, such as an API group or a
// platform namespace. They say where the trouble is, and not what it is.
var objectName = regexp.MustCompile(`\b[a-z]+(?:[-./][a-z]+)+\b`)

// tellingWords returns, in order, the stems that are in nobody's stock complaints.
func tellingWords(message string) []string {
	var telling []string
	for w := range vocabulary.Words(objectName.ReplaceAllString(message, " ")) {
		if !w.Compound && !vocabulary.IsStock(w.Term) && !ordinary()[w.Term] {
			telling = append(telling, w.Term)
		}
	}
	slices.Sort(telling)
	return slices.Compact(telling)
}

// ordinary are the words of errors that any environment gives: those of certificates,
// permissions, disks, names, images, scheduling and Go's runtime.
var ordinary = sync.OnceValue(func() map[string]bool {
	return vocabulary.Terms(`
		x509 certificate verify signed authority expired before after remote bad misbehaving
		permission denied permitted forbidden unauthorized authentication authorized access user group scope account
		file directory open stat space left device disk memory pressure killed oom threshold evicted low
		such name resolve udp broken pipe transport rpc desc gateway too large body stream
		image pull pulling manifest registry source initializing reading pinging docker unauthenticated
		insufficient cpu match affinity anti selector taint untolerated tolerate preemption victims incoming helpful rules
		unbound immediate persistent volume claim mount attach unmounted unattached conflict free ports
		cni plugin provider sandbox runtime pointer dereference panic index range length
		liveness readiness startup statuscode calling call
	`)
})

// healthyErrors has a line for each kind of error in the logs of healthy clusters: its
// telling words. TestHealthyErrors writes it.
//
//go:embed healthy.txt
var healthyErrors string

var healthyByWord = sync.OnceValue(func() map[string][][]string {
	byWord := map[string][][]string{}
	for line := range strings.Lines(healthyErrors) {
		words := strings.Fields(line)
		for _, w := range words {
			byWord[w] = append(byWord[w], words)
		}
	}
	return byWord
})

// printedWhileHealthy reports whether a healthy cluster has an error with all of these words.
func printedWhileHealthy(telling []string) bool {
	return slices.ContainsFunc(healthyByWord()[telling[0]], func(healthy []string) bool { return hasAll(healthy, telling) })
}

func hasAll(set, words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(set, w) })
}
