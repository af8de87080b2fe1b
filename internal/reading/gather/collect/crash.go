package collect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

const (
	crashLoop = "CrashLoopBackOff"
	// stackLines is how far after its first line a panic's own frame is looked for.
	stackLines = 80
	// panicsPerLog bounds the work on a log that is nothing but panics.
	panicsPerLog = 100
	// observed starts a panic that Kubernetes' libraries log, and may recover from.
	observed = "Observed a panic"
)

var panicStarts = []string{"panic: ", "fatal error: ", observed}

// crashes keeps one crash for each container name in a namespace, in order.
type crashes struct {
	all []cluster.Crash

	log    *gather.Log
	panics int // in that log
}

// add prefers a panic's frame to a container's last words. Beyond that it only
// has to choose the same in any order.
func (c *crashes) add(crash cluster.Crash) {
	crash.Message = shorten(crash.Message, longestMessage)
	i, found := slices.BinarySearchFunc(c.all, crash, func(a, b cluster.Crash) int {
		return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Container, b.Container))
	})
	if !found {
		c.all = slices.Insert(c.all, i, crash)
		c.all = c.all[:min(len(c.all), maxCrashes)]
	} else if old := c.all[i]; cmp.Or(strings.Compare(crash.Frame, old.Frame), strings.Compare(crash.Message, old.Message)) > 0 {
		c.all[i] = crash
	}
}

func (c *crashes) addPod(pod *cluster.Pod) {
	for _, container := range pod.Containers {
		if container.State.Reason != crashLoop || pod.Namespace == "" || !isPlatform(pod.Namespace) {
			continue
		}
		// Platform containers have the end of their log as their termination message.
		last := container.Last
		lines := strings.Split(last.Message, "\n")
		crash := cluster.Crash{Namespace: pod.Namespace, Container: container.Name}
		if crash.Message = lines[len(lines)-1]; crash.Message == "" || last.Reason == "OOMKilled" {
			crash.Message = last.Reason
		}
		for i, line := range lines {
			if message, frame, ok := readPanic(line, func() []string { return lines[i+1:] }); ok {
				crash.Message, crash.Frame = message, frame
				break
			}
		}
		c.add(crash)
	}
}

func (c *crashes) addLine(l *gather.Line) {
	if l.Log != c.log {
		c.log, c.panics = l.Log, 0
	}
	message, frame, ok := readPanic(l.Text, func() []string {
		if c.panics++; c.panics > panicsPerLog {
			return nil
		}
		return l.After(stackLines)
	})
	// A running container that has recovered from a panic in a library is routine:
	// API servers abort timed-out requests that way.
	if ok && (l.Log.Previous || frame != "") {
		c.add(cluster.Crash{Namespace: l.Log.Namespace, Container: l.Log.Container, Message: message, Frame: frame})
	}
}

// readPanic returns the value and the frame of a Go panic that starts on a line.
func readPanic(line string, following func() []string) (message, frame string, ok bool) {
	line = withoutTime(line)
	if _, message, ok = strings.Cut(line, observed); ok {
		message = strings.TrimLeft(message, `:" `)
		ok = !strings.Contains(message, "killing connection/stream") && !strings.Contains(message, "abort Handler")
	} else if message, ok = strings.CutPrefix(line, "panic: "); !ok {
		message, ok = strings.CutPrefix(line, "fatal error: ")
	}
	if !ok {
		return "", "", false
	}
	// Structured logging puts the stack on the same line, with escapes.
	message, quoted, _ := strings.Cut(message, ` stacktrace=`)
	stack := slices.Concat(strings.Split(strings.TrimLeft(quoted, `"<`), `\n`), following())
	frame, ok = firstOwnFrame(stack)
	message, _, _ = strings.Cut(message, " [recovered")
	return message, frame, ok
}

// firstOwnFrame reads the first goroutine's stack, if one starts soon enough.
func firstOwnFrame(lines []string) (frame string, ok bool) {
	const longestPreamble = 12
	for i, line := range lines {
		line = strings.TrimSpace(withoutTime(line))
		if strings.HasPrefix(line, "goroutine ") && strings.HasSuffix(line, "]:") {
			if ok {
				break
			}
			ok = true
		} else if !ok && i >= longestPreamble || ok && line == "" {
			break
		} else if function := functionOf(line); ok && function != "" && !isLibrary(function) {
			return function, true
		}
	}
	return "", ok
}

// functionOf returns the function that a line of a stack calls, or "".
func functionOf(line string) string {
	end := strings.LastIndexByte(line, '(')
	if end < 0 || !strings.HasSuffix(line, ")") || strings.ContainsAny(line[:end], " \t") {
		return ""
	}
	function := line[:end]
	if _, vendored, ok := strings.Cut(function, "/vendor/"); ok {
		return vendored
	}
	return function
}

// isLibrary picks out k8s.io and the standard library, whose paths have no domain.
func isLibrary(function string) bool {
	first, _, nested := strings.Cut(function, "/")
	if !nested {
		return !strings.HasPrefix(function, "main.")
	}
	return !strings.Contains(first, ".") || first == "k8s.io" || strings.HasSuffix(first, ".k8s.io")
}

func withoutTime(line string) string {
	_, rest := gather.CutTime(line)
	return rest
}
