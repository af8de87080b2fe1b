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
	// unitFailed is the kind of obstacle that systemd reports.
	unitFailed = "unit-failed"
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
	// installing is set by what happens only in an install, and bootstrapped by its success.
	installing, bootstrapped bool
}

type unit struct {
	ended time.Time
	// failure is its last line that looks like an error.
	failure *line
}

type obstacleKey struct{ kind, unit string }

type obstacle struct {
	sign      *sign
	last, why *line
	count     int
}

func (j journals) read(doc *document) {
	// A sosreport has the journal of the boot before, too.
	if doc.foreign || strings.Contains(doc.file, "--boot_-") {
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
	if !bundled {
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
	h.bootstrapped = h.bootstrapped || k.Bootstrapped.in(l.lower)
	maps.DeleteFunc(h.obstacles, func(_ obstacleKey, o *obstacle) bool { return o.sign.Until.in(l.lower) })
	if name == "systemd" {
		h.readSystemd(l)
		return
	}
	if k.Errors.in(l.lower) && (u.failure == nil || !isFatal(u.failure) || isFatal(l) || l.at.Sub(u.failure.at) > outlived) {
		u.failure = l
	}
	for i := range k.Signs {
		if s := &k.Signs[i]; slices.Contains(s.Units, name) && h.readSign(l, s, name) {
			return
		}
	}
}

// isFatal picks out klog's last words, which a stack follows.
func isFatal(l *line) bool {
	return len(l.message) > 5 && l.message[0] == 'F' && l.message[5] == ' ' && l.message[1] <= '1'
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
	explains := h.obstacles[key] != nil && s.Why.in(l.lower)
	if explains {
		h.obstacles[key].why = l
	}
	return shows || explains
}

func (h *host) meet(key obstacleKey, s *sign, l *line) *obstacle {
	o := cmp.Or(h.obstacles[key], &obstacle{sign: s})
	o.last, o.count, h.obstacles[key] = l, o.count+1, o
	return o
}

// readSystemd reads a line such as "crio.service: Failed with result 'exit-code'."
func (h *host) readSystemd(l *line) {
	name, event, _ := strings.Cut(l.lower, ".service: ")
	if !slices.Contains(known().Essential, name) {
		return
	}
	if slices.Contains(known().BootstrapUnits, name) {
		h.role, h.installing = cluster.BootstrapHost, true
	}
	key := obstacleKey{unitFailed, name}
	switch {
	case phrases{"^succeeded", "^deactivated successfully"}.in(event):
		maps.DeleteFunc(h.obstacles, func(other obstacleKey, o *obstacle) bool { return other.unit == name && o.sign.Minutes == 0 })
	case phrases{"^main process exited, code=exited", "^failed with result", "^start operation timed out"}.in(event):
		o := h.meet(key, &sign{Kind: unitFailed}, l)
		if why := h.unit(name).failure; why != nil && l.at.Sub(why.at) < outlived {
			o.why = why
		}
	}
}

// stands reports whether an obstacle is still there at the end of the host's journals.
func (h *host) stands(o *obstacle, unit string, role cluster.HostRole) bool {
	switch {
	case slices.Contains(o.sign.NormalOn, role), h.bootstrapped && role == cluster.BootstrapHost:
		return false
	case o.last.at.IsZero():
		return true
	case o.sign.Minutes == 0:
		return h.unit(unit).ended.Sub(o.last.at) <= outlived
	}
	return h.lines < wholeJournal || h.ended.Sub(o.last.at) <= time.Duration(o.sign.Minutes)*time.Minute
}

// standing returns the obstacles that are left, in order of host and kind.
func (j journals) standing(install bool) []cluster.Obstacle {
	var all []cluster.Obstacle
	for _, h := range j {
		for key, o := range h.obstacles {
			role := cmp.Or(roleOfConfig(o.last), h.role, h.guess)
			if !h.stands(o, key.unit, role) || o.sign.Install && !install {
				continue
			}
			found := cluster.Obstacle{Quote: o.last.quote(), Kind: key.kind, Count: o.count, Host: h.name, Role: role, Unit: key.unit}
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
