package layout

import (
	"regexp"
	"strings"
	"sync"
)

// A Log is the output of one container, or of one service on a host.
type Log struct {
	// File is relative to the gather's root.
	File                      string
	Namespace, Pod, Container string
	// Previous is set for the output of a container that has ended.
	Previous bool
	// Unit is set for a host's log, and Node too if the log is of one host.
	Unit, Node string
}

// containerLog also names the files in logs/rotated, which are older output of the container.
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

// savedPodLog names a copy of a node's /var/log/pods/NAMESPACE_POD_UID/CONTAINER/0.log,
// which the machine-config daemon makes as it stops.
func savedPodLog(parts []string) Log {
	folder := parts[max(len(parts)-3, 0)]
	namespace, rest, _ := strings.Cut(folder, "_")
	pod, _, _ := strings.Cut(rest, "_")
	return Log{Namespace: namespace, Pod: pod, Container: parts[len(parts)-2], Previous: true}
}

// insightsPodLog has no container for errors.log and its like, which hold the lines of several.
func insightsPodLog(parts []string) Log {
	log := Log{Namespace: parts[2], Pod: parts[4]}
	if container, run, ok := strings.Cut(parts[5], "_"); ok {
		log.Container, log.Previous = container, strings.HasPrefix(run, "previous")
	}
	return log
}

func insightsNodeLog(parts []string) Log {
	return Log{Unit: "kubelet", Node: strings.TrimSuffix(parts[3], ".log")}
}

func alertingPodLog(parts []string) Log {
	return Log{Namespace: parts[2], Pod: parts[4], Container: parts[6], Previous: strings.HasSuffix(parts[7], "previous")}
}

// flatPodLog names NAMESPACE_POD_CONTAINER[_previous].log[.gz].
func flatPodLog(parts []string) Log {
	name := strings.TrimSuffix(strings.TrimSuffix(parts[1], ".gz"), ".log")
	fields := strings.Split(name, "_")
	return Log{Namespace: fields[0], Pod: fields[1], Container: fields[2], Previous: strings.HasSuffix(name, "_previous")}
}

// podAndContainer splits POD-CONTAINER where a controller ends a pod's name: after an
// ordinal, or five of the characters from which Kubernetes makes a random suffix.
var podAndContainer = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.+?-(?:[bcdfghj-np-tv-xz24-9]{5}|\d\d?))-(.+)$`)
})

func controlPlaneLog(parts []string) Log {
	name, previous := strings.CutSuffix(strings.TrimSuffix(parts[5], ".log"), "-previous")
	log := Log{Namespace: parts[1], Pod: name, Previous: previous}
	if m := podAndContainer().FindStringSubmatch(name); m != nil {
		log.Pod, log.Container = m[1], m[2]
	}
	return log
}
