// Package metrics names what the bot counts, so that it need not know who
// listens: Prometheus on one machine, or CloudWatch on AWS.
package metrics

import "time"

// A Recorder is safe for concurrent use. Its string arguments become labels, so
// each must come from a small set, and never from a bug's text.
type Recorder interface {
	// Look counts a finished look at a bug.
	Look(project, outcome string)
	// Finding counts a signature that matched.
	Finding(project, id string)
	// DownloadFailure counts a source that could not be fetched.
	DownloadFailure(project, cause string)
	// TimeToComment records how long a reporter waited for a report.
	TimeToComment(project string, d time.Duration)
}

// Discard records nothing.
var Discard Recorder = discard{}

type discard struct{}

func (discard) Look(string, string)                 {}
func (discard) Finding(string, string)              {}
func (discard) DownloadFailure(string, string)      {}
func (discard) TimeToComment(string, time.Duration) {}
