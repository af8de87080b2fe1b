package scan

import (
	"cmp"

	"github.com/dejabug/dejabug/internal/reading/gather/collect/octext"
	"github.com/dejabug/dejabug/internal/values/cluster"
	"github.com/dejabug/dejabug/internal/values/echo"
)

// pastedFile is the file that evidence from pasted text is said to be in.
const pastedFile = "pasted text"

// pasted returns what a paste shows of its cluster, which may be nothing.
func (s *Scanner) pasted(text string) *cluster.Snapshot {
	read := octext.Read([]octext.Text{{File: pastedFile, Body: text}}, nil, s.Limits.UpdateIdle.Std())
	return cmp.Or(read, &cluster.Snapshot{})
}

// withTexts returns a gather's snapshot, with what oc's output in its loose files adds.
func (s *Scanner) withTexts(c *candidate) *cluster.Snapshot {
	provides := c.Kind.Provides()
	if provides.WholeCluster || provides.HostLogs {
		return c.snapshot // a note beside these may be of another day, or another cluster
	}
	var texts []octext.Text
	for _, t := range c.Texts {
		texts = append(texts, octext.Text{File: t.File, Body: echo.Strip(t.Original)})
	}
	var objects *cluster.Snapshot
	if provides.State {
		objects = c.snapshot
	}
	return cmp.Or(octext.Read(texts, objects, s.Limits.UpdateIdle.Std()), c.snapshot)
}
