package installtext

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/cluster"
)

const (
	mostHosts = 50
	// An excerpt of fewer than wholeJournal lines was picked by hand, so that the time between them means nothing.
	wholeJournal = 30
	// outlived is how long a unit may go on logging after a failure that ends it.
	outlived = 2 * time.Minute
	// lastWords is how many lines a unit may log after the error that ends it.
	lastWords = 3
)

type journals map[hostKey]*host

type hostKey struct{ folder, name string }

// A host is what one machine's journals have shown so far.
type host struct {
	name string
	// role is known from a path, a name or a unit, and guess from the words around a paste.
	role, guess cluster.HostRole
	lines       int
	ended       time.Time
	units       map[string]*unit
	obstacles   map[obstacleKey]*obstacle
	// met has the obstacles that were cleared, too.
	met []*obstacle
	// installing is set by what happens only in an install, and bootstrapped by its success.
	installing, bootstrapped bool
	// apiUp is set once the bootstrap machine's API has answered.
	apiUp bool
	// stopping is set while systemd stops units, which may then exit in any way.
	stopping bool
}

type unit struct {
	ended time.Time
	// failure is its last line that looks like an error, and since counts the lines after it.
	failure *line
	since   int
}

type obstacleKey struct{ kind, unit string }

type obstacle struct {
	obstacleKey
	sign      *sign
	last, why *line
	// lines are all that have shown or explained it.
	lines []*line
}

func (j journals) read(doc *document) {
	// Every Kubernetes has a kubelet, and a sosreport has the journal of the boot before.
	if !doc.ours || strings.Contains(doc.file, "--boot_-") {
		return
	}
	guess, installing := roleIn(doc.remarks), known().Installing.in(doc.remarks)
	var h *host
	for i := range doc.lines {
		l := &doc.lines[i]
		if h != nil && (phrases{"^-- boot ", "^-- reboot"}).in(l.lower) {
			clear(h.obstacles)
		}
		if name := unitOf(l); name != "" {
			h = j.host(l, doc.file, h)
			h.guess, h.installing = cmp.Or(h.guess, guess), h.installing || installing
			h.read(l, name)
		}
	}
}

// unitOf returns the service that wrote a line, or "" for a line that is not of a journal.
func unitOf(l *line) string {
	k := known()
	if l.program != "" {
		return cmp.Or(k.Programs[l.program], strings.TrimSuffix(l.program, ".sh"))
	}
	if i := slices.IndexFunc(k.Signs, func(s sign) bool { return l.level == noLevel && s.Bare.in(l.lower) }); i >= 0 {
		return k.Signs[i].Units[0]
	}
	return ""
}

// host finds the machine that wrote a line. Several may call themselves localhost, but each
// has its own folder in a bundle. One that has just been given its name is the one before.
func (j journals) host(l *line, file string, before *host) *host {
	folder, _, bundled := strings.Cut(file, "/journals/")
	if !bundled && l.host != "" {
		folder = ""
	}
	key := hostKey{folder, l.host}
	if h := j[key]; h != nil {
		return h
	}
	h := &host{units: map[string]*unit{}, obstacles: map[obstacleKey]*obstacle{}}
	if before != nil && strings.HasPrefix(before.name, "localhost") && l.host != "" && l.at.Sub(before.ended).Abs() < outlived {
		h = before
		delete(j, hostKey{folder, h.name})
	}
	h.name = l.host
	h.role = cmp.Or(h.role, roleIn(folder), roleIn(strings.ToLower(l.host)))
	if len(j) < mostHosts {
		j[key] = h
	}
	return h
}

func roleIn(lower string) cluster.HostRole {
	for _, role := range []cluster.HostRole{cluster.WorkerHost, cluster.ControlPlaneHost, cluster.BootstrapHost} {
		if known().Roles[role].in(lower) {
			return role
		}
	}
	return ""
}

func (h *host) read(l *line, name string) {
	k, u := known(), h.unit(name)
	h.lines++
	if u.ended = cmp.Or(l.at, u.ended); l.at.After(h.ended) {
		h.ended = l.at
	}
	if slices.Contains(k.BootstrapUnits, name) || l.program == "kubelet.sh" {
		h.role, h.installing = cluster.BootstrapHost, true
	}
	h.apiUp = h.apiUp || name == "bootkube" && k.APIUp.in(l.lower)
	h.bootstrapped = h.bootstrapped || k.Bootstrapped.in(l.lower)
	maps.DeleteFunc(h.obstacles, func(_ obstacleKey, o *obstacle) bool { return o.sign.Until.in(l.lower) })
	if name == "systemd" {
		h.readSystemd(l)
		return
	}
	u.hear(l)
	for i := range k.Signs {
		if s := &k.Signs[i]; slices.Contains(s.Units, name) && h.readSign(l, s, name) {
			return
		}
	}
}

// hear keeps the line that would say why the unit failed, if it failed now.
func (u *unit) hear(l *line) {
	u.since++
	inStack := u.failure != nil && isFatal(u.failure) && !isFatal(l) && l.at.Sub(u.failure.at) < time.Second
	switch {
	case inStack:
		u.since = 0
	case isFatal(l) || known().Errors.in(l.lower):
		u.failure, u.since = l, 0
	}
}

// isFatal picks out the last words of klog and of Go, which stacks follow.
func isFatal(l *line) bool {
	return len(l.message) > 5 && l.message[5] == ' ' && phrases{"^f0", "^f1"}.in(l.lower) || holds(l.lower, "^panic: ")
}

func (h *host) unit(name string) *unit {
	if h.units[name] == nil {
		h.units[name] = &unit{}
	}
	return h.units[name]
}

// readSign reports whether a line shows an obstacle of one kind, or says why it stands.
func (h *host) readSign(l *line, s *sign, unit string) bool {
	key := obstacleKey{s.Kind, unit}
	shows := s.Says.in(l.lower) && (s.With == nil || s.With.in(l.lower)) && !s.Unless.in(l.lower)
	if shows {
		h.meet(key, s, l)
	}
	o := h.obstacles[key]
	if before := h.unit(unit).failure; shows && o.why == nil && before != nil && s.Why.in(before.lower) {
		o.why = before // an excerpt may start with the answer to the try before
	}
	explains := o != nil && s.Why.in(l.lower)
	if explains {
		o.why, o.lines = l, append(o.lines, l)
	}
	return shows || explains
}

func (h *host) meet(key obstacleKey, s *sign, l *line) *obstacle {
	o := h.obstacles[key]
	if o == nil {
		o = &obstacle{obstacleKey: key, sign: s}
		h.obstacles[key], h.met = o, append(h.met, o)
	}
	o.last, o.lines = l, append(o.lines, l)
	return o
}

// readSystemd reads a line such as "crio.service: Failed with result 'exit-code'."
func (h *host) readSystemd(l *line) {
	k := known()
	if verb, _, _ := strings.Cut(l.lower, " "); verb == "stopping" || verb == "starting" || verb == "started" {
		h.stopping = verb == "stopping"
	}
	name, event, _ := strings.Cut(l.lower, ".service: ")
	if !slices.Contains(k.Failure.Units, name) {
		return
	}
	if slices.Contains(k.BootstrapUnits, name) {
		h.role, h.installing = cluster.BootstrapHost, true
	}
	switch u := h.unit(name); {
	case k.Successes.in(event):
		maps.DeleteFunc(h.obstacles, func(key obstacleKey, o *obstacle) bool { return key.unit == name && o.sign.Minutes == 0 })
	case k.Failure.Why.in(event):
		u.failure, u.since = l, 0
	case k.Failure.Says.in(event) && !h.stopping:
		o := h.meet(obstacleKey{k.Failure.Kind, name}, &k.Failure, l)
		if u.failure != nil && u.since <= lastWords && l.at.Sub(u.failure.at) < outlived {
			o.why = u.failure
		}
	}
}

// stands reports whether an obstacle is still there at the end of the host's journals.
func (h *host) stands(o *obstacle, role cluster.HostRole) bool {
	switch {
	case h.obstacles[o.obstacleKey] != o:
		return false
	case slices.Contains(o.sign.NormalOn, role), h.bootstrapped && role == cluster.BootstrapHost:
		return false
	case o.last.at.IsZero():
		return true
	case o.sign.Minutes == 0:
		return h.unit(o.unit).ended.Sub(o.last.at) <= outlived
	}
	return h.lines < wholeJournal || h.ended.Sub(o.last.at) <= time.Duration(o.sign.Minutes)*time.Minute
}

// standing returns the obstacles that are left, in order of host and kind.
func (j journals) standing(install bool) []cluster.Obstacle {
	var all []cluster.Obstacle
	for _, h := range j {
		for key, o := range h.obstacles {
			role := cmp.Or(roleOfConfig(o.last), h.role, h.guess)
			if !h.stands(o, role) || o.sign.Install && !install {
				continue
			}
			found := cluster.Obstacle{Quote: o.last.quote(), Kind: key.kind, Host: h.name, Role: role, Unit: key.unit, APIUp: h.apiUp}
			if o.why != nil {
				found.Error = o.why.quote()
			}
			all = append(all, found)
		}
	}
	slices.SortFunc(all, func(a, b cluster.Obstacle) int {
		return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Unit, b.Unit))
	})
	return all
}

// overcome returns the lines of the obstacles that no longer stand, or never did.
func (j journals) overcome() map[*line]bool {
	lines := map[*line]bool{}
	for _, h := range j {
		for _, o := range h.met {
			if h.stands(o, h.role) {
				continue
			}
			for _, l := range o.lines {
				lines[l] = true
			}
		}
	}
	return lines
}

// roleOfConfig returns the role for which Ignition asks, if a line is such a request.
func roleOfConfig(l *line) cluster.HostRole {
	_, config, _ := strings.Cut(l.lower, "/config/")
	return roleIn(config[:min(len(config), len("worker"))])
}

func (j journals) some(is func(*host) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(j)), is)
}

func (j journals) showInstall() bool { return j.some(func(h *host) bool { return h.installing }) }

func (j journals) stillBootstrapping() bool {
	return j.some(func(h *host) bool { return h.units["bootkube"] != nil && !h.bootstrapped })
}

// forget drops what no longer matters once the installer is past a stage.
func (j journals) forget(passed cluster.Stage) {
	for _, h := range j {
		h.bootstrapped = h.bootstrapped || rank(passed) >= rank(cluster.Bootstrapping)
	}
}
