package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/wildcard"
)

// A Place is what a file's path says about it.
type Place struct {
	// Root is its gather's folder, or a loose file's own. File is relative to that.
	Root, File string
	// Kind is empty outside any layout.
	Kind finding.Input
	Role Role
	// Log is for the role NamedLog.
	Log Log
	// APIVersion and ObjectKind are set if the path says what the file's object is.
	APIVersion, ObjectKind string
	// Sampled is set if the gather has only some of the objects or lines of the file's sort.
	Sampled bool
	// Common is set if a path like it could be anyone's, so that it does not prove its layout.
	Common bool

	// inner is File without the folders of a plug-in.
	inner string
}

// A pattern fits the end of a path, from a gather's root on. A last "**" stands for
// one or more parts. A first part that ends in "*" is the root's own name.
type pattern struct {
	parts []string
	role  Role
	// log names the log at a path, from its parts.
	log func(parts []string) Log

	apiVersion, kind string
	some, anyones    bool
}

func files(text string, role Role) pattern {
	return pattern{parts: strings.Split(text, "/"), role: role}
}

func logs(text string, log func([]string) Log) pattern {
	return pattern{parts: strings.Split(text, "/"), role: NamedLog, log: log}
}

// objects is for files that hold one object each, which may not say what it is.
func objects(text, apiVersion, kind string) pattern {
	return pattern{parts: strings.Split(text, "/"), role: Objects, apiVersion: apiVersion, kind: kind}
}

func (p pattern) sampled() pattern {
	p.some = true
	return p
}

func (p pattern) common() pattern {
	p.anyones = true
	return p
}

// Locate returns the place of a file, from its slash-separated path in a source.
func Locate(name string) Place {
	parts := strings.Split(name, "/")
	for _, l := range layouts {
		for i := range l.patterns {
			p := &l.patterns[i]
			if at := p.find(parts); at >= 0 {
				return p.place(l.kind, name, parts, at)
			}
		}
	}
	dir, file := path.Split(name)
	p := Place{Root: strings.TrimSuffix(dir, "/"), File: file, inner: file}
	if file == "timestamp" || file == "finished.json" && path.Base(dir) == "gather-extra" {
		p.Role = Timestamp
	}
	return p
}

// IsRootName reports whether a layout needs this name of a folder to know what it holds.
func IsRootName(folder string) bool {
	if wildcard.Match(hostedRoot, folder) {
		return true
	}
	names := func(p pattern) bool { return p.namesRoot() && wildcard.Match(p.parts[0], folder) }
	return slices.ContainsFunc(layouts, func(l layout) bool { return slices.ContainsFunc(l.patterns, names) })
}

func (p pattern) namesRoot() bool { return strings.HasSuffix(p.parts[0], "*") }

// find returns the part of a path at which the pattern starts, or -1.
func (p *pattern) find(parts []string) int {
	fixed, last := p.parts, len(parts)-len(p.parts)
	first := last
	if fixed[len(fixed)-1] == "**" {
		fixed, first = fixed[:len(fixed)-1], 0
	}
	for at := last; at >= max(first, 0); at-- {
		if mayFit(fixed[0], parts[at]) && slices.EqualFunc(fixed, parts[at:at+len(fixed)], fits) {
			return at
		}
	}
	return -1
}

// mayFit goes by the first letter, which settles it for nearly every part of a path.
func mayFit(pattern, part string) bool {
	return pattern[0] == '*' || part != "" && part[0] == pattern[0]
}

func fits(pattern, part string) bool {
	return pattern == "*" || mayFit(pattern, part) && wildcard.Match(pattern, part)
}

func (p *pattern) place(kind finding.Input, name string, parts []string, at int) Place {
	if p.namesRoot() {
		at++
	}
	if at > 0 && parts[at-1] == firstBoot {
		at--
	}
	root := at
	if kind == finding.MustGather || kind == finding.ManagementDump {
		if root = outerRoot(parts[:at]); root > 0 && wildcard.Match(hostedRoot, parts[root-1]) {
			kind = finding.HostedDump
		}
	}
	place := Place{
		Kind: kind, Role: p.role, APIVersion: p.apiVersion, ObjectKind: p.kind, Sampled: p.some, Common: p.anyones,
	}
	place.Root, place.File = cutPath(name, parts[:root])
	place.File = strings.Clone(place.File) // which is kept for every object, and the root is long
	_, place.inner = cutPath(name, parts[:at])
	if p.log != nil {
		place.Log = p.log(parts[at:])
		place.Log.File = place.File
	}
	return place
}

// cutPath splits a path after its first folders.
func cutPath(name string, folders []string) (above, below string) {
	end := 0
	for _, folder := range folders {
		end += len(folder) + len("/")
	}
	return name[:max(end-1, 0)], name[end:]
}

// Namespace returns the namespace whose folder holds the file, if any.
func (p *Place) Namespace() string {
	rest, ok := strings.CutPrefix(p.inner, "namespaces/")
	if !ok {
		return ""
	}
	namespace, _, _ := strings.Cut(rest, "/")
	return namespace
}

// IsNamedFor reports whether the file, or its folder, bears a kind's plural.
func (p *Place) IsNamedFor(kind string) bool {
	if p.ObjectKind != "" {
		return p.ObjectKind == kind
	}
	stem := strings.TrimSuffix(strings.ToLower(kind), "y")
	parts := strings.Split(strings.TrimSuffix(p.File, path.Ext(p.File)), "/")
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

// BulkyKind returns the kind that a file is named for, if it is one that is seldom worth reading.
func (p *Place) BulkyKind() string {
	parts := strings.Split(strings.TrimSuffix(p.inner, ".yaml"), "/")[1:]
	if p.Namespace() != "" {
		parts = parts[1:]
	}
	return bulky[strings.Join(parts[:min(len(parts), 2)], "/")]
}
