package gather

import (
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// A role is what a file is read for.
type role uint8

const (
	loose     role = iota // outside any known layout: its content decides
	objects               // YAML or JSON
	log                   // a container's or a host's
	other                 // read only if a plan names it
	timestamp             // when the gather ended
	excerpts              // a log of unknown origin: lines that hold a literal become text
)

// A place is what a file's name says about it.
type place struct {
	root, file string
	kind       finding.Input // empty for a loose file
	role       role
	// log, and the queries that select it, are for the role log.
	log        Log
	logQueries []int
}

// A layout is a pattern for the end of a path, from a gather's root on. A last
// "**" stands for one or more parts.
type layout struct {
	parts []string
	kind  finding.Input
	role  role
	// name gives the log at a path, from its parts.
	name func(parts []string) Log
}

func mustGather(pattern string, r role) layout {
	return layout{parts: strings.Split(pattern, "/"), kind: finding.MustGather, role: r}
}

func mustGatherLog(pattern string, name func([]string) Log) layout {
	return layout{parts: strings.Split(pattern, "/"), kind: finding.MustGather, role: log, name: name}
}

func bundled(kind finding.Input, pattern string, r role) layout {
	return layout{parts: strings.Split(pattern, "/"), kind: kind, role: r}
}

// layouts are tried in order. A name alone must tell the root, since the entries
// that would confirm it may come later, so each pattern is specific enough that a
// folder which a user has named "nodes" or "monitoring" does not fit.
var layouts = []layout{
	// A sosreport comes first, since it too can have a folder of namespaces.
	bundled(finding.Sosreport, "sos_commands/*/journalctl*", excerpts),
	bundled(finding.Sosreport, "sos_commands/crio/containers/logs/*", excerpts),
	bundled(finding.Sosreport, "sos_commands/crio/containers/crictl_logs*", excerpts),
	bundled(finding.Sosreport, "sos_commands/openshift/namespaces/*/pods/podlogs/*", excerpts),
	bundled(finding.Sosreport, "sos_commands/openshift/namespaces/*/*/*.yaml", objects),
	bundled(finding.Sosreport, "sos_commands/**", other),
	bundled(finding.Sosreport, "sos_strings/**", excerpts), // the ends of logs that were over sos's limit
	bundled(finding.Sosreport, "sosreport-*/var/log/pods/**", excerpts),
	bundled(finding.Sosreport, "sosreport-*/var/log/containers/*", excerpts),
	bundled(finding.Sosreport, "sosreport-*/var/log/messages*", excerpts),
	bundled(finding.Sosreport, "sosreport-*/proc/**", other),
	bundled(finding.Sosreport, "sosreport-*/sys/**", other),
	bundled(finding.Sosreport, "sosreport-*/etc/**", other),

	mustGatherLog("namespaces/*/pods/*/*/*/logs/**", containerLog),
	mustGather("namespaces/*/pods/*/*.yaml", objects),
	mustGather("namespaces/*/pods/*/*.json", objects),
	mustGather("namespaces/*/pods/**", other),
	mustGather("cluster-scoped-resources/**", objects),
	mustGatherLog("host_service_logs/*/*_service.log*", serviceLog),
	mustGatherLog("nodes/*/*_logs_*", nodeLog),
	mustGatherLog("static-pods/*/*-termination.log*", terminationLog),
	mustGather("etcd_info/*.json", other),
	mustGather("monitoring/alerts.json", other),
	mustGather("monitoring/prometheus/**", other),
	mustGather("monitoring/alertmanager/**", other),
	mustGather("audit_logs/*/*", other),
	mustGather("network_logs/*", other),
	mustGather("insights-data/**", other),
	mustGather("ingress_controllers/*/*/*", other),
	mustGather("pod_network_connectivity_check/*", other),
	mustGather("nodes/*/sysinfo.*", other),
	mustGather("namespaces/*/*.yaml", objects),
	mustGather("namespaces/*/*.json", objects),
	mustGather("namespaces/*/*/*.yaml", objects),
	mustGather("namespaces/*/*/*.json", objects),
	mustGather("namespaces/*/*/*/*.yaml", objects),
	mustGather("namespaces/*/*/*/*.json", objects),

	bundled(finding.LogBundle, "bootstrap/journals/*", excerpts),
	bundled(finding.LogBundle, "bootstrap/containers/*.log", excerpts),
	bundled(finding.LogBundle, "bootstrap/containers/bootstrap-control-plane/*", excerpts),
	bundled(finding.LogBundle, "bootstrap/pods/*.log", excerpts),
	bundled(finding.LogBundle, "control-plane/*/journals/*", excerpts),
	bundled(finding.LogBundle, "control-plane/*/containers/*.log", excerpts),
	bundled(finding.LogBundle, "control-plane/*/unit-status/*.log", excerpts),
	bundled(finding.LogBundle, "log-bundle-*/unit-status/*.log", excerpts),
	bundled(finding.LogBundle, "log-bundle-*/serial/*", excerpts),
	bundled(finding.LogBundle, "log-bundle-*/resources/*.json", objects),
	bundled(finding.LogBundle, "rendered-assets/**", other),
}

// firstBoot is the bundle from before a single node's reboot, inside the later one.
const firstBoot = "log-bundle-bootstrap"

// resources is the folder of a log bundle's objects.
const resources = "resources"

// mayBeResource reports whether a loose file would be a log bundle's objects, if the
// folder above turns out to be a bundle. Old ones have no name to tell by.
func (p *place) mayBeResource() bool { return path.Base(p.root) == resources }

// isBundleName reports whether layouts need a folder's name to know what it holds.
func isBundleName(folder string) bool {
	return strings.HasPrefix(folder, "log-bundle-") || strings.HasPrefix(folder, "sosreport-")
}

func locate(name string) place {
	parts := strings.Split(name, "/")
	for i := range layouts {
		l := &layouts[i]
		at := l.find(parts)
		if at < 0 {
			continue
		}
		if strings.HasSuffix(l.parts[0], "*") {
			at++ // that pattern starts with the root's own name
		}
		if at > 0 && parts[at-1] == firstBoot {
			at--
		}
		p := place{root: strings.Join(parts[:at], "/"), file: strings.Join(parts[at:], "/"), kind: l.kind, role: l.role}
		if l.name != nil {
			p.log = l.name(parts[at:])
			p.log.File = p.file
		}
		return p
	}
	dir, file := path.Split(name)
	p := place{root: strings.TrimSuffix(dir, "/"), file: file}
	if file == "timestamp" {
		p.role = timestamp
	}
	return p
}

// find returns the part of a path at which the layout starts, or -1.
func (l *layout) find(parts []string) int {
	pattern, last := l.parts, len(parts)-len(l.parts)
	first := last
	if pattern[len(pattern)-1] == "**" {
		pattern, first = pattern[:len(pattern)-1], 0
	}
	for at := last; at >= max(first, 0); at-- {
		if slices.EqualFunc(pattern, parts[at:at+len(pattern)], matches) {
			return at
		}
	}
	return -1
}

func containerLog(parts []string) Log {
	return Log{Namespace: parts[1], Pod: parts[3], Container: parts[4], Previous: strings.HasPrefix(parts[7], "previous")}
}

func serviceLog(parts []string) Log {
	unit, _, _ := strings.Cut(parts[2], "_service.log")
	return Log{Unit: unit}
}

func nodeLog(parts []string) Log {
	_, unit, _ := strings.Cut(parts[2], "_logs_")
	return Log{Unit: strings.TrimSuffix(unit, ".gz"), Node: parts[1]}
}

func terminationLog(parts []string) Log {
	node, _, _ := strings.Cut(parts[2], "-termination.log")
	return Log{Namespace: "openshift-" + parts[1], Pod: parts[1] + "-" + node, Container: parts[1], Previous: true}
}

// namespace returns the namespace whose folder holds the file, if any.
func (p *place) namespace() string {
	rest, ok := strings.CutPrefix(p.file, "namespaces/")
	if !ok {
		return ""
	}
	namespace, _, _ := strings.Cut(rest, "/")
	return namespace
}

// isNamedFor reports whether the file, or its folder, bears a kind's plural.
func (p *place) isNamedFor(kind string) bool {
	stem := strings.TrimSuffix(strings.ToLower(kind), "y")
	parts := strings.Split(strings.TrimSuffix(p.file, path.Ext(p.file)), "/")
	return slices.ContainsFunc(parts[1:], func(part string) bool {
		ending, ok := strings.CutPrefix(part, stem)
		return ok && (ending == "s" || ending == "es" || ending == "ies" || ending == "ys")
	})
}

// bulky are the kinds that make up most of a must-gather's objects, and that
// signatures seldom want, by the folder and the name that oc gives them.
var bulky = map[string]string{
	"core/configmaps": "ConfigMap", "core/endpoints": "Endpoints", "core/secrets": "Secret", "core/services": "Service",
	"apps/daemonsets": "DaemonSet", "apps/deployments": "Deployment", "apps/replicasets": "ReplicaSet",
	"apiextensions.k8s.io/customresourcedefinitions":   "CustomResourceDefinition",
	"apiserver.openshift.io/apirequestcounts":          "APIRequestCount",
	"discovery.k8s.io/endpointslices":                  "EndpointSlice",
	"image.openshift.io/imagestreams":                  "ImageStream",
	"machineconfiguration.openshift.io/machineconfigs": "MachineConfig",
}

// bulkyKind returns the kind, among those, that a file is named for, or "".
func (p *place) bulkyKind() string {
	parts := strings.Split(strings.TrimSuffix(p.file, ".yaml"), "/")[1:]
	if p.namespace() != "" {
		parts = parts[1:]
	}
	return bulky[strings.Join(parts[:min(len(parts), 2)], "/")]
}

// within reports whether a folder is root, or is below it.
func within(folder, root string) bool {
	rest, ok := strings.CutPrefix(folder, root)
	return ok && (root == "" || rest == "" || rest[0] == '/')
}
