package triage

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	weekly "github.com/dejabug/dejabug/internal/deciding/digest"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A Record is what the bot remembers about a bug: only what the tracker cannot
// tell it. It is stored as JSON.
type Record struct {
	// Commands are those that have been dealt with, oldest first.
	Commands []RanCommand `json:"commands,omitempty"`
	// CommandsUntil stands for the older ones: no comment up to then is read again.
	CommandsUntil time.Time `json:"commandsUntil,omitzero"`

	// Owed are the answers that wait for a scan.
	Owed []OwedAnswer `json:"owed,omitempty"`

	Muted bool `json:"muted,omitempty"`
	// Rejected holds the signatures and bugs of every /not-duplicate.
	Rejected []string `json:"rejected,omitempty"`
	// Round counts /retriage commands. A scan from an earlier round is done again.
	Round int `json:"round,omitempty"`
	// Vouched holds the keys of the links that a team member's /retriage approved.
	Vouched []string `json:"vouched,omitempty"`
	// AskedWhenSettled is whether the last /retriage came after the bug was closed or fixed.
	AskedWhenSettled bool `json:"askedWhenSettled,omitempty"`

	Reports map[bug.Audience]PostedReport `json:"reports,omitempty"`
	// Judged holds a mark of each source as it was last judged: see news.go. What a
	// release without marks judged is whatever was written before JudgedUntil.
	Judged      map[bug.Audience][]string `json:"judged,omitempty"`
	JudgedUntil time.Time                 `json:"judgedUntil,omitzero"`

	Related RelatedBugs `json:"related,omitzero"`
	Outcome Outcome     `json:"outcome,omitzero"`
	Routing Routing     `json:"routing,omitzero"`

	// Taught is the /known-issue that holds, and Teaching one that waits for a scan.
	Taught   *Teaching `json:"taught,omitempty"`
	Teaching *Teaching `json:"teaching,omitempty"`
	// Forgot is the time of the last /remove-known-issue.
	Forgot time.Time `json:"forgot,omitzero"`
	// Lessons holds a digest of the team's workaround that each audience last heard of.
	Lessons map[bug.Audience]string `json:"lessons,omitempty"`
	// Outbreak is set once the bug has had its comment on one.
	Outbreak bool `json:"outbreak,omitempty"`

	// Note is for digests, and Digest the last that was posted here.
	Note   weekly.Note  `json:"note,omitzero"`
	Digest PostedDigest `json:"digest,omitzero"`

	// WillAsk is set once new data has shown a failing cluster, for which to ask for a must-gather.
	WillAsk bool `json:"willAsk,omitempty"`
	// Said holds the markers of the comments that are only ever made once.
	Said    []string      `json:"said,omitempty"`
	Blocker BlockerRecord `json:"blocker,omitzero"`
	Stale   StaleMark     `json:"stale,omitzero"`
	// Notices counts the stale notices, to give each its own marker.
	Notices int `json:"notices,omitempty"`

	// Refused holds the writes that the tracker declined, by key.
	Refused map[string]Refusal `json:"refused,omitempty"`
}

// clone copies what a decision changes in place. It replaces other slices whole.
func (r Record) clone() Record {
	r.Commands = slices.Clip(r.Commands)
	r.Rejected = slices.Clip(r.Rejected)
	r.Said = slices.Clip(r.Said)
	r.Vouched = slices.Clip(r.Vouched)
	r.Reports = maps.Clone(r.Reports)
	r.Lessons = maps.Clone(r.Lessons)
	r.Judged = maps.Clone(r.Judged)
	r.Refused = maps.Clone(r.Refused)
	return r
}

// Undo takes back what the record assumed of an action that was not made, so
// that the next decision can make it again.
func (r *Record) Undo(a Action) {
	r.Said = slices.DeleteFunc(slices.Clone(r.Said), func(marker string) bool { return marker == a.Key })
	r.Outbreak = r.Outbreak && (a.Op != AddComment || a.Batch != outbreakPrefix)
	maps.DeleteFunc(r.Judged, func(audience bug.Audience, _ []string) bool {
		return a.Op == AddComment && strings.HasPrefix(strings.TrimPrefix(a.Key, notePrefix), reportMarker(audience)+"/")
	})
	maps.Copy(r.Lessons, a.LessonsBefore)
	for audience, posted := range r.Reports {
		switch {
		case a.Key != posted.marker(audience):
		case posted.Before == nil:
			delete(r.Reports, audience)
		default:
			r.Reports[audience] = *posted.Before
		}
	}
}

// ForgetRefusals lets refused writes be tried again at once, since their cause may
// have been mended. Those of commands stay, until they are answered.
func (r *Record) ForgetRefusals() {
	maps.DeleteFunc(r.Refused, func(_ string, refusal Refusal) bool { return !strings.HasPrefix(refusal.Batch, commandBatches) })
}

// Refuse notes that the tracker declined an action.
func (r *Record) Refuse(a Action, now time.Time) {
	if r.Refused == nil {
		r.Refused = map[string]Refusal{}
	}
	r.Refused[a.Key] = Refusal{At: now, Batch: a.Batch, What: a.String()}
}

// A Refusal is a write that the tracker declined.
type Refusal struct {
	At    time.Time `json:"at"`
	Batch string    `json:"group"`
	What  string    `json:"what"`
}

// A RanCommand is a slash command that was carried out or turned down.
type RanCommand struct {
	// Comment is a commentKey.
	Comment string `json:"comment"`
	// Digest stands for the command's text, which may hold a signed URL.
	Digest string    `json:"digest"`
	Verb   string    `json:"verb"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
	Done   bool      `json:"done,omitempty"`
}

// RelatedBugs is the index's last answer. It is kept until the bug changes, so
// that a growing index does not keep rewriting the report.
type RelatedBugs struct {
	Digest string       `json:"digest"`
	Bugs   []RelatedBug `json:"bugs,omitempty"`
}

// A RelatedBug is a bug that resembles this one, and what they share.
type RelatedBug struct {
	ID    string   `json:"id"`
	Words []string `json:"words,omitempty"`
}

// A BlockerRecord is the bot's part in a bug's UpgradeBlocker history.
type BlockerRecord struct {
	// AddedFor is the signature for which the bot added the keyword.
	AddedFor string `json:"addedFor,omitempty"`
	// Source is the key of the source that is its evidence. Older records have none.
	Source string `json:"source,omitempty"`
	// Withdrawn is set when the bot took the keyword back because the evidence went.
	// New evidence may then earn it again.
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Covered is set once the keyword has been left off because the bug's original stood for it.
	Covered bool `json:"covered,omitempty"`
	// MovedFrom is the duplicate that handed its keyword to this bug.
	MovedFrom string `json:"movedFrom,omitempty"`
	// Declined is set by /remove-upgrade-blocker.
	Declined bool `json:"declined,omitempty"`
}

// A StaleMark describes the marking of a bug that is stale now.
type StaleMark struct {
	// Since is the time after which activity revives the bug.
	Since time.Time `json:"since"`
	// By is the person who asked for the mark. It is empty for the sweep's own.
	By string `json:"by,omitempty"`
	// Priority is the one to restore, if the bot lowered it.
	Priority string `json:"priority,omitempty"`
	// Warning is the marker of the notice that said the bug would be closed.
	Warning string `json:"warning,omitempty"`
}

// digest returns a short name for some strings, that reveals none of them.
func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:10])
}

// ran returns the record's entry for a call, or nil.
func (r *Record) ran(c call) *RanCommand {
	comment, text := commentKey(c.comment), c.digest()
	return last(r.Commands, func(ran RanCommand) bool { return ran.Comment == comment && ran.Digest == text })
}
