// Package gather turns an archive, a folder or a text file into the cluster
// objects and log lines that a [Plan] asks for.
//
// It reads in one streaming pass and parses only what is wanted, because parsing
// every file of a must-gather takes many times longer than inflating it. Entries
// come in any order, and a gather's time often comes last, so a [Visitor] should
// collect as it goes and judge at the end.
package gather

import (
	"time"

	"github.com/dejabug/dejabug/internal/values/wildcard"
)

// A Plan says what to read. In its patterns, "*" stands for any text, and an
// empty pattern matches everything. All but its functions can be kept as JSON.
type Plan struct {
	Objects []ObjectQuery `json:",omitempty"`
	Logs    []LogQuery    `json:",omitempty"`
	// Files are patterns for other files of a must-gather, relative to its root,
	// such as "etcd_info/*.json" or "monitoring/prometheus/rules.json".
	Files []string `json:",omitempty"`
	// Excerpts choose what becomes a [Text] of a log bundle, a sosreport or a large
	// loose file. They cost a must-gather nothing.
	Excerpts []ExcerptQuery `json:",omitempty"`
}

// An ObjectQuery asks for the objects of one kind.
type ObjectQuery struct {
	Kind string `json:",omitempty"`
	// Group is a pattern for the API group. The core group is "core".
	Group string `json:",omitempty"`
	// Namespace is a pattern.
	Namespace string `json:",omitempty"`
	// Phrases spare the parser. If there are any, the query may pass over an object
	// that has none of them in a key or a value, whatever the letter case. It may
	// also not, so the visitor must still test what it is given. Events and pods
	// are too many to parse without phrases.
	Phrases []string `json:",omitempty"`
	// Skim spares the check that all of an object is valid. It promises that the visitor
	// reads it only through [Object.Root].
	Skim bool `json:",omitempty"`
}

// A LogQuery asks for the lines of some logs that hold any of its literals.
type LogQuery struct {
	// Namespace, Pod and Container are patterns for container logs.
	Namespace, Pod, Container string `json:",omitempty"`
	// Previous leaves out the logs of running containers.
	Previous bool `json:",omitempty"`
	// Unit is a pattern for a host's service, such as "kubelet". A query that has
	// one reads host logs and no others.
	Unit string `json:",omitempty"`
	// Literals are matched in the line as it is written, ignoring ASCII letter
	// case. They are found fastest when they are at least 15 bytes long.
	Literals []string `json:",omitempty"`
	// Whole asks for all of each log instead. The visitor must be a [LogVisitor].
	Whole bool `json:",omitempty"`
}

// An ExcerptQuery asks for the last few lines of each text that it accepts.
type ExcerptQuery struct {
	// Accepts is shown the lines that may hold one of the Literals, whatever its case
	// and spacing. On a line that has no time, it may also be wrapped.
	Literals []string         `json:",omitempty"`
	Accepts  func(*Line) bool `json:"-"`
	// AcceptsNeighbours, if set, is a second and slower test, of the lines around one.
	AcceptsNeighbours func(*Line) bool `json:"-"`
	// Count is the least number of lines to keep, and Before and After the least
	// number of their neighbours.
	Count, Before, After int `json:",omitempty"`
	// Sequel leaves out the lines before the first that the previous query accepts.
	Sequel bool `json:",omitempty"`
	// Within, if set, leaves out the lines of a bundle's or a sosreport's log that
	// are older than its end by more than this.
	Within time.Duration `json:",omitempty"`
}

// A Visitor receives what one plan asked for from one gather, on one goroutine.
// Queries are the ascending indexes, in the plan's list of that type, of the
// queries that selected the value. The slice is valid only during the call.
type Visitor interface {
	// Object may be called with several copies of an object, which need not be
	// equal: a must-gather has many both in a List and in a file of their own.
	// Count them by [Object.ID].
	Object(o *Object, queries []int)
	// Line is called in order for the lines of one log, and for logs in any order.
	Line(l *Line, queries []int)
	File(f *File, queries []int)
	// End is called once, after everything else.
	End(c Coverage)
}

// A LogVisitor is a [Visitor] that reads some logs whole.
type LogVisitor interface {
	Visitor
	Log(l *Log) LogReader
}

// A LogReader receives one log. A pass calls all of them on one goroutine, which is not
// the visitor's, and has ended them before it calls [Visitor.End].
type LogReader interface {
	// Lines is called with each run of whole lines, which is valid only during the call.
	Lines(text []byte)
	End()
}

// Coverage says, for each query of a plan, how much of what it reads was
// gathered. It tells an absent fault from absent data.
type Coverage struct {
	Objects, Logs, Files []Extent
	// Listed has, for each query that skims, the namespaces in which a must-gather has
	// a List of all that it selects. They were all read if its extent is Whole.
	Listed [][]string
}

// An Extent is how much of something was read.
type Extent uint8

// The extents. An empty List or an empty log is Whole.
const (
	Missing Extent = iota // none of it was gathered
	Whole
	Part // some could not be read, or the source was cut off
)

func (q *ObjectQuery) selects(h header) bool {
	return q.Kind == h.kind && matches(q.Group, h.group) && matches(q.Namespace, h.namespace)
}

func (q *LogQuery) selects(l *Log) bool {
	if q.Unit != "" || l.Unit != "" {
		return q.Unit != "" && l.Unit != "" && matches(q.Unit, l.Unit)
	}
	return (l.Previous || !q.Previous) &&
		matches(q.Namespace, l.Namespace) && matches(q.Container, l.Container) && matches(q.Pod, l.Pod)
}

// matches reports whether s fits one of a plan's patterns, where "" selects everything.
func matches(pattern, s string) bool { return pattern == "" || wildcard.Match(pattern, s) }
