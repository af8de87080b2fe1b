package scan

import (
	"cmp"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/reading/gather/collect/installtext"
	"github.com/dejabug/dejabug/internal/reading/gather/collect/octext"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/echo"
)

// pastedFile is the file that evidence from pasted text is said to be in.
const pastedFile = "pasted text"

// present returns a text without our own comments, and without the trouble that it
// shows to have ended. The ending is that of a file of which the text is excerpts.
func present(text, ending string) string { return installtext.Present(echo.Strip(text), ending) }

// pasted returns what a paste shows of its cluster, which may be nothing.
func (s *Scanner) pasted(text string) *cluster.Snapshot {
	read := octext.Read([]octext.Text{{File: pastedFile, Body: installtext.WithoutInstaller(text)}}, nil, s.Limits.UpdateIdle.Std())
	read = cmp.Or(read, &cluster.Snapshot{})
	installtext.AddTo(read, []installtext.Text{{File: pastedFile, Body: text}}, false)
	return read
}

// withTexts returns a judged gather's snapshot, with what its journals and loose files add.
func (s *Scanner) withTexts(c *candidate) *cluster.Snapshot {
	provides := c.Kind.Provides()
	if provides.WholeCluster {
		return c.snapshot // a note beside it may be of another day, or another cluster
	}
	var outputs []octext.Text
	var histories []installtext.Text
	for _, t := range c.Texts {
		whole := wholeOf(t)
		outputs = append(outputs, octext.Text{File: t.File, Body: installtext.WithoutInstaller(whole)})
		history := installtext.Text{File: t.File, Body: whole}
		if whole == "" {
			history.Body, history.Before = t.Ending.Text, t.Ending.Before
		}
		histories = append(histories, history)
	}
	read := c.snapshot
	switch idle := s.Limits.UpdateIdle.Std(); {
	case provides.HostLogs:
	case provides.State:
		read = cmp.Or(octext.Read(outputs, read, idle), read)
	default:
		read = cmp.Or(octext.Read(outputs, nil, idle), read)
		if len(read.Told) > 0 && len(read.Logs) == 0 {
			read.Logs = c.snapshot.Logs // a note does not displace the log that it came with
		}
	}
	installtext.AddTo(read, histories, provides.FailedBootstrap)
	return read
}

// wholeOf returns all of a text, or "" if only excerpts of it were kept.
func wholeOf(t gather.Text) string {
	if t.Ending.Text == "" && t.Original != "" {
		return t.Body
	}
	return echo.Strip(t.Original)
}
