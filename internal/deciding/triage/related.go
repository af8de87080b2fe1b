package triage

import (
	"slices"
	"strconv"
	"time"

	"github.com/dejabug/dejabug/internal/deciding/report"
	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/markup"
)

const maxRelated = 3

// A Document describes the bug to the index of similar wording.
type Document struct {
	ID, Key, Title, Body, Component string
	Created                         time.Time
	Audience                        bug.Audience
	// Symptoms are the bug's specific prints.
	Symptoms []string
}

func document(d *decision) *Document {
	var symptoms []string
	for _, s := range d.record.Outcome.Sightings {
		symptoms = append(symptoms, s.Print)
	}
	return &Document{
		ID:        d.bug.ID,
		Key:       d.bug.Key,
		Title:     d.bug.Title,
		Body:      markup.Text(d.facts.Tracker.Syntax, d.bug.Description),
		Component: d.bug.Component,
		Created:   d.bug.Created,
		Audience:  d.bug.Audience,
		Symptoms:  symptoms,
	}
}

// related returns the bugs that resemble this one, that the report does not name already.
func related(d *decision) []report.Related {
	if !d.project.Report.Related {
		return nil
	}
	askIndex(d)
	var named []string
	for _, original := range d.public().originals {
		named = append(named, original.Key)
	}
	if g := d.public().group; g != nil {
		named = append(append(named, g.Original), g.Keys...)
	}
	var related []report.Related
	for _, r := range d.record.Related.Bugs {
		if len(related) == maxRelated {
			break
		}
		// The index may be old, so the tracker has the last word on visibility.
		chain := d.others().chain(r.ID)
		if len(chain) == 0 || slices.ContainsFunc(chain, func(s *bug.Summary) bool {
			return !d.others().mayName(s) || d.others().isFamily(s) || containsFold(named, s.Key) || containsFold(d.record.Rejected, s.Key)
		}) {
			continue
		}
		// People know their own bugs, and often file several in the same words.
		if chain[0].Reporter.ID == d.bug.Reporter.ID && d.isPerson(d.bug.Reporter) {
			continue
		}
		for _, s := range chain {
			named = append(named, s.Key)
		}
		end := chain[len(chain)-1]
		related = append(related, report.Related{Bug: reportBug(end), Words: r.Words})
	}
	return related
}

// askIndex renews the record's related bugs if the bug has changed since.
func askIndex(d *decision) {
	doc := d.plan.Document
	current := digest(append([]string{doc.Title, doc.Body, doc.Component, strconv.Itoa(d.record.Round)}, doc.Symptoms...)...)
	switch answer := d.facts.Similar; {
	case d.whyQuiet() != "" || d.record.Related.Digest == current && !d.facts.Asked:
	case answer == nil:
		// The symptoms are not known until the scans are.
		if len(d.plan.Needs.Scans) == 0 {
			d.plan.Needs.Similar = doc
		}
	case answer.Failed:
		d.because("The index of similar bugs could not be searched.")
	default:
		d.record.Related = RelatedBugs{current, answer.Matches}
	}
}
