package cluster

import "time"

// A Warning is an event, with its repeats. Its place is that of its message.
type Warning struct {
	Repeated
	About  Ref    `json:"about"`
	Reason string `json:"reason"`
	// Container is set if the event is about one of a pod's containers.
	Container string `json:"container,omitempty"`
}

// Repeated is the last of several messages that differ only in names and numbers.
type Repeated struct {
	Quote
	Count int       `json:"count,omitempty"`
	First time.Time `json:"first,omitzero"`
	Last  time.Time `json:"last,omitzero"`
}

// A Log is the telling part of one container's output, or of one service's on a
// host. Its lines are without the time and stream that the runtime put before them.
type Log struct {
	// Pod and Container are empty for pasted lines that do not say whose they are.
	Namespace string `json:"namespace,omitempty"`
	Pod       string `json:"pod,omitempty"`
	Container string `json:"container,omitempty"`
	// Previous is set for the output of a run that has ended.
	Previous bool `json:"previous,omitempty"`
	// Unit and Node are set for a host's log.
	Unit string `json:"unit,omitempty"`
	Node string `json:"node,omitempty"`

	// Excerpt is set for a few lines that a person chose to quote, so that their errors
	// matter though nothing is known to be unhealthy. Intro is what that person wrote
	// just before them, line by line.
	Excerpt bool     `json:"excerpt,omitempty"`
	Intro   []string `json:"intro,omitempty"`
	// Context is set on a text's first excerpt: the text's title, and its first sentences.
	Context []string `json:"context,omitempty"`

	// Fatal is the line with which the program gave up, such as a panic or a fatal
	// line of klog. It may be far from the end, since stacks follow it.
	Fatal Quote `json:"fatal,omitzero"`
	// Frame is set for a Go panic: its first function outside the runtime and k8s.io.
	Frame string `json:"frame,omitempty"`
	// Errors are the kinds of error line that came last, the newest at the end.
	Errors []Repeated `json:"errors,omitempty"`
	// Tail is the last few lines that are no part of a stack, in order.
	Tail []Quote `json:"tail,omitempty"`
	// Ended is the time of the last line.
	Ended time.Time `json:"ended,omitzero"`
}

// A Crash is a platform container that is crash-looping, or that has panicked even
// if it is well now.
type Crash struct {
	Namespace string `json:"namespace"`
	Container string `json:"container"`
	// Message is the panic's value, or the last words of the container.
	Message string `json:"message,omitempty"`
	// Frame is as in [Log].
	Frame string `json:"frame,omitempty"`
}
