package similar

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/finding"
)

const panicLabel = "panic in "

var (
	// An operator joins its controllers' conditions into one message, and starts
	// each line with the type of the condition that it came from.
	controllerLine = regexp.MustCompile(`^([A-Z]\w*(?:Degraded|Available)): ?(.*)`)
	// What varies in a frame between builds: arguments, the numbers of closures,
	// and the offset.
	frameNoise = regexp.MustCompile(`(?:\.func\d+(?:\.\d+)*)?(?:\([^()]*\))?(?: \+0x[0-9a-f]+)?$`)
)

// Symptoms reduces the trouble that no signature explains to strings that are
// the same wherever the same fault occurs. Each reads "where: what: message",
// with a * for every name, address, number and time. What broke first comes first.
func Symptoms(r *finding.Result) []string {
	if r == nil {
		return nil
	}
	m := newMasker(r.Snapshot.Nodes)
	var symptoms []string
	add := func(where, what, message string) {
		s := strings.TrimSuffix(where+": "+what+": "+m.mask(message), ": ")
		if !slices.Contains(symptoms, s) {
			symptoms = append(symptoms, s)
		}
	}
	for _, c := range r.Unexplained() {
		for _, p := range parts(c) {
			add(c.Operator, p.label, p.message)
		}
	}
	for _, c := range r.Snapshot.Crashes {
		add(maskNames(c.Namespace+"/"+c.Container), crashLabel(c), strings.TrimPrefix(c.Message, "panic: "))
	}
	return symptoms
}

// A part is what one controller has to say.
type part struct{ label, message string }

func parts(c finding.Condition) []part {
	var found []part
	for line := range strings.Lines(c.Message) {
		line = strings.TrimSpace(line)
		switch m := controllerLine.FindStringSubmatch(line); {
		case m != nil:
			found = append(found, part{m[1], m[2]})
		case len(found) > 0:
			found[len(found)-1].message += " " + line
		default:
			found = append(found, part{cmp.Or(c.Reason, c.Condition), line})
		}
	}
	found = slices.DeleteFunc(found, func(p part) bool { return strings.TrimSpace(p.message) == "" })
	if len(found) == 0 {
		return []part{{label: cmp.Or(c.Reason, c.Condition)}}
	}
	return found
}

func crashLabel(c cluster.Crash) string {
	if c.Frame == "" {
		return "crash loop"
	}
	function := frameNoise.ReplaceAllString(c.Frame, "")
	return panicLabel + function[strings.LastIndexByte(function, '/')+1:]
}

// specific reports whether a symptom says what went wrong, rather than only
// that something did. Rarity cannot tell: in a young index everything is rare.
func specific(symptom string) bool {
	fields := strings.SplitN(symptom, ": ", 3)
	if len(fields) > 1 && strings.HasPrefix(fields[1], panicLabel) {
		return true
	}
	if len(fields) < 3 {
		return false
	}
	telling := map[string]bool{}
	for w := range words(objectName.ReplaceAllString(fields[2], " ")) {
		if !w.compound && !commonplace[w.term] {
			telling[w.term] = true
		}
	}
	return len(telling) >= 2
}

// objectName matches the names that survive masking, such as an API group or a
// platform namespace. They say where the trouble is, and not what it is.
var objectName = regexp.MustCompile(`\b[a-z]+(?:[-./][a-z]+)+\b`)

// commonplace is the vocabulary in which any broken cluster complains.
var commonplace = termSet(`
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
