// Package similar finds the earlier bugs that are written in much the same words as
// a new one. Bugs that share a failure, in whatever words, are for package group.
//
// It needs no model and no search service, so the same index runs in one
// process and in a Lambda function, and a tracker's history can be replayed
// through the very ranking that the bot uses.
package similar

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/dejabug/dejabug/internal/values/bug"
	"github.com/dejabug/dejabug/internal/values/colour"
	"github.com/dejabug/dejabug/internal/values/redact"
)

// Limits on one document, which keep it within a store's item. The start of a
// report says what it is about; the rest is usually a log.
const (
	maxTitle    = 1 << 10
	maxBody     = 16 << 10
	maxSymptoms = 40
)

// maxMatches is the length of a ranking.
const maxMatches = 10

// A Doc is what the index knows of a bug.
type Doc struct {
	ID    string `json:"id"`
	Key   string `json:"key"`
	Title string `json:"title"`
	// Body is the description, without markup.
	Body string `json:"body"`
	// Component may name several, separated by commas.
	Component string       `json:"component,omitempty"`
	Created   time.Time    `json:"created"`
	Audience  bug.Audience `json:"audience,omitempty"`
	// Symptoms are the specific prints of the sources that are as visible as the bug.
	Symptoms []string `json:"symptoms,omitempty"`
}

// A Match is an earlier bug that resembles the one in hand.
type Match struct {
	ID, Key string
	// Score orders matches, and is at most 1.
	Score float64
	// Words are those that the two bugs share, the most telling first. They are spelt
	// as in the bug in hand, in lower case.
	Words []string
}

// cleaned returns the document as it is stored and compared: redacted, bounded,
// and equal to itself after a round trip through the store.
func (d Doc) cleaned() Doc {
	d.Title = cleanText(d.Title, maxTitle)
	d.Body = cleanText(d.Body, maxBody)
	d.Component = clip(d.Component, maxTitle)
	d.Created = d.Created.UTC()

	var symptoms []string
	for _, s := range d.Symptoms {
		if s = cleanText(s, maxTitle); len(symptoms) < maxSymptoms && !slices.Contains(symptoms, s) {
			symptoms = append(symptoms, s)
		}
	}
	d.Symptoms = symptoms
	return d
}

// cleanText redacts more than it keeps, because a secret that has been cut in
// two may no longer look like one.
func cleanText(s string, limit int) string {
	s = colour.Strip(clip(s, 2*limit))
	return clip(redact.String(norm.NFC.String(s)), limit)
}

func clip(s string, limit int) string {
	return strings.ToValidUTF8(s[:min(len(s), limit)], "")
}
