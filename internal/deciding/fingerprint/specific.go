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

// specificPart returns the end of a masked error that says what went wrong, rather than
// only that something did, or "".
func specificPart(message string) string {
	start := len(message)
	for start > 0 && len(tellingWords(message[start:])) < enoughTelling {
		if start = strings.LastIndex(message[:max(start-len(": "), 0)], ": "); start > 0 {
			start += len(": ")
		}
	}
	core := message[max(start, 0):]
	if telling := tellingWords(core); len(telling) < leastTelling || printedWhileHealthy(telling) {
		return ""
	}
	return core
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
