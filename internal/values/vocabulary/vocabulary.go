// Package vocabulary splits text into stemmed words, and knows the stock ones in
// which any broken cluster complains.
package vocabulary

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// maxWord is the length beyond which a run of letters is data and not a word.
const maxWord = 64

// A Word is one unit of a text.
type Word struct {
	// Spelling is the word in lower case, and Term is its stem.
	Spelling, Term string
	// Compound marks an identifier whose parts follow as words of their own.
	Compound bool
}

// Words yields a text's words, without those that say nothing. An identifier
// comes whole and in parts, so that "ScrollView" meets both "scrollview" and
// "scroll view".
func Words(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		stemmer := snowballstem.NewEnv("")
		emit := func(s string, compound bool) bool {
			s = strings.ToLower(s)
			if len(s) < 2 || stopWords[s] {
				return true
			}
			stemmer.SetCurrent(s)
			english.Stem(stemmer)
			return yield(Word{s, stemmer.Current(), compound})
		}
		for run := range Runs(text) {
			if len(run) > maxWord {
				continue
			}
			compound := firstPart(run) != run
			if !emit(run, compound) {
				return
			}
			for compound && run != "" {
				p := firstPart(run)
				if !emit(p, false) {
					return
				}
				run = strings.TrimLeft(run[len(p):], "_")
			}
		}
	}
}

// Runs yields identifiers and numbers. A version such as 4.14.1 is one number.
func Runs(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		for i, r := range text {
			inside := unicode.IsLetter(r) || unicode.IsDigit(r) ||
				start >= 0 && (r == '_' || r == '.' && isDigit(text, i-1) && isDigit(text, i+1))
			switch {
			case inside && start < 0:
				start = i
			case !inside && start >= 0:
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

func isDigit(s string, i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }

// firstPart returns "Kube" of "KubeAPIServer", "API" of "APIServer" and "max" of "max_pods".
func firstPart(identifier string) string {
	var previous rune
	for i, r := range identifier {
		if r == '_' {
			return identifier[:i]
		}
		if i > 1 && unicode.IsUpper(r) {
			next, _ := utf8.DecodeRuneInString(identifier[i+utf8.RuneLen(r):])
			if unicode.IsLower(previous) || unicode.IsLower(next) {
				return identifier[:i]
			}
		}
		previous = r
	}
	return identifier
}

var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(`
		about after also am an and are as at be been before being but by can did do does for from had has
		have he her his how if in into is it its me my no not of on or our she should so such than that the
		their them then there these they this those to us was we were what when where which who why will
		with would you your don doesn didn isn`) {
		set[w] = true
	}
	return set
}()

// Terms returns the set of a text's stems.
func Terms(text string) map[string]bool {
	set := map[string]bool{}
	for w := range Words(text) {
		set[w.Term] = true
	}
	return set
}

// IsStock reports whether a stem is one that says only that something is wrong.
func IsStock(term string) bool { return stock()[term] }

var stock = sync.OnceValue(func() map[string]bool {
	return Terms(`
		error err fail failure problem unable cannot could unexpected unknown internal fatal
		missing found exist exists required need requires expected got want wanted
		degraded available unavailable availability ready unready healthy unhealthy health healthz readyz livez
		active inactive pending progressing progress running started starting stopped terminated terminating
		timeout timed time deadline exceeded context canceled cancelled wait waiting awaiting headers
		retry retrying attempt try again later yet still currently since because due during while
		crash crashing crashlooping loop back backoff restart restarting exit exited code signal killed
		connection connect refused reset peer closed dial tcp http https tls handshake eof
		unreachable reachable reach route host network lookup read write get post put patch list watch
		server client request requested response respond handle service endpoint address api apiserver
		status state condition reason message true false nil check probe returned return result
		deployment daemon daemonset set replica replicas instance pod container node machine master worker
		control plane pool member cluster operator operand controller kubelet kube kubernetes openshift
		clusteroperator resource object namespace config configuration configmap secret static installer
		sync syncing resync synced reconcile reconciling apply ensure create update updated upgrade
		rollout roll rolling revision generation version achieved new latest desired current total
		minimum maximum max least one more some all any none other several many last first out off up down
		rate limiter posting making make unavailability schedule scheduled details see log logs indicate
		etcd etcdserver leader changed election lost lease quorum fault tolerant evaluate whether safe
		oauth console ingress router default well known subsets valid unschedulable
		seconds minutes hours occurred encountered following complete finish finished
		operation fulfilled modified please invalid value received sigterm sigint shutting shutdown graceful
		monitoring prometheus alertmanager thanos querier metrics admission webhook dns ovn multus csi driver
	`)
})
