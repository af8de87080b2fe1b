// Package octext reads what oc and kubectl print, as people paste it in a bug,
// into a [cluster.Snapshot].
//
// Three general readers do the work. A session splits a text at its prompts, and
// knows which namespace and objects each piece of output is about. A layout reads
// the rows of a table by the shapes of their cells, since pasting destroys
// alignment. A tree reads the fields of a description, by their indentation or,
// where that is lost too, by their keys. The list of kinds then says how each
// kind's cells and fields fill the model.
//
// What an object shows later overwrites what it showed before. A line that fits
// nothing makes no object, since a wrong one is worse than a missed one. In a short
// text it may still be an error that the writer quotes, which excerpt.go keeps as a log.
package octext

import (
	"slices"
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather/collect"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// maxLines bounds the memory that one text takes.
const maxLines = 400_000

// A Text is a paste or a file.
type Text struct{ File, Body string }

// Read returns the cluster that some texts show, or nil if they hold no output of oc.
// It includes the objects of beside, which may be nil, and which win over the texts'.
// An update that has made no progress for idle is stalled. The caller redacts the snapshot.
func Read(texts []Text, beside *cluster.Snapshot, idle time.Duration) *cluster.Snapshot {
	var sessions [][]section
	for _, t := range texts {
		sections := split(t.File, t.Body)
		if beside != nil {
			sections = slices.DeleteFunc(sections, isAccount)
		}
		if slices.ContainsFunc(sections, isOutput) {
			sessions = append(sessions, sections)
		}
	}
	if sessions == nil {
		return nil
	}
	if beside != nil {
		sessions = append(sessions, []section{&objects{beside, &command{}}})
	}
	read := build(sessions)
	if isEmpty(read) {
		return nil
	}
	for i := range read.Logs {
		// Beside a cluster's own state, an error counts only as the explanation of something unhealthy.
		read.Logs[i].Excerpt = read.Logs[i].Excerpt && beside == nil
	}
	var collector collect.Collector
	collector.Add(read)
	s := collector.Snapshot(read.Now, read.Clock, idle)
	if beside != nil {
		s.Omitted = append(s.Omitted, beside.Omitted...)
	}
	s.Told = read.Told
	return s
}

func isOutput(s section) bool {
	_, isCommand := s.(*command)
	return !isCommand
}

// build goes through the sessions twice, since the time and the namespaces may be told only at the end.
func build(sessions [][]section) *cluster.Snapshot {
	draft, projects := newBuilder(arbitrary, map[cluster.Ref]sighting{}), make([]string, len(sessions))
	for i, sections := range sessions {
		projects[i] = draft.read(sections, "")
	}
	now, clock := draft.reading()

	b := newBuilder(now, draft.namespaces)
	for i, sections := range sessions {
		b.read(sections, projects[i])
	}
	s := b.snapshot()
	s.Now, s.Clock = now, clock
	return s
}

func isEmpty(s *cluster.Snapshot) bool {
	return s.Version == nil && len(s.Operators)+len(s.Pools)+len(s.Nodes)+len(s.Workloads)+len(s.Pods)+len(s.Services)+
		len(s.Claims)+len(s.Volumes)+len(s.StorageClasses)+len(s.Warnings)+len(s.Logs)+len(s.Listed)+len(s.Told) == 0
}
