package digest

import (
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// A Note is what the last look at a bug left for digests. It is stored in the bug's
// record, and holds only what all who can see the bug may know.
type Note struct {
	Key     string    `json:"key,omitempty"`
	Created time.Time `json:"created,omitzero"`
	Readers
	// Gone is set while the bug is deleted, hidden from the bot or out of scope.
	Gone bool `json:"gone,omitempty"`
	// Withdrawals counts the times that the bug's readers changed, or that it lost a source.
	Withdrawals int `json:"withdrawals,omitempty"`

	// ToDo is zero on a closed bug.
	ToDo ToDo `json:"toDo,omitzero"`

	// Answered is the time of the first report, and Took how long that had been awaited.
	Answered time.Time     `json:"answered,omitzero"`
	Took     time.Duration `json:"took,omitempty"`
	// Offered outlasts the report that made the suggestions, so that they can be judged.
	Offered  Offers    `json:"offered,omitzero"`
	Verdicts []Verdict `json:"verdicts,omitempty"`
}

// Readers are those who can see a bug, in the terms of bug.Summary.
type Readers struct {
	Realm    string       `json:"realm,omitempty"`
	Audience bug.Audience `json:"audience,omitempty"`
}

// ToDo is what a bug needs from the team.
type ToDo struct {
	// Original is the key of the bug that it may duplicate.
	Original string   `json:"original,omitempty"`
	Evidence Evidence `json:"evidence,omitempty"`
	// Component is the owner of its cause, if it is elsewhere.
	Component string `json:"component,omitempty"`
	Blocker   Stage  `json:"blocker,omitempty"`
	// ImpactAsked is the time of a request for an impact statement that has no answer.
	ImpactAsked time.Time `json:"impactAsked,omitzero"`
	// Waiting is the time of the reporter's last word, if nobody has answered it.
	Waiting time.Time `json:"waiting,omitzero"`
}

// Evidence is what ties a suspected duplicate to its original.
type Evidence string

// The kinds of evidence.
const (
	SameSignature Evidence = "signature"
	SameError     Evidence = "error"
	SimilarWords  Evidence = "words"
)

// A Stage is how far the suspicion has got that a bug blocks updates.
type Stage string

// The stages. A bug whose risk is declared is no longer a suspect.
const (
	Suggested Stage = "suggested"
	Marked    Stage = "marked"
	Assessed  Stage = "assessed"
)

// Offers are the suggestions that a bug's reports have made.
type Offers struct {
	Originals []string `json:"originals,omitempty"`
	// Component was suggested while the bug was in From.
	Component string `json:"component,omitempty"`
	From      string `json:"from,omitempty"`
	Blocker   bool   `json:"blocker,omitempty"`
}

// A Verdict is what people made of a suggestion.
type Verdict struct {
	On       Suggestion `json:"on"`
	Accepted bool       `json:"accepted,omitempty"`
	At       time.Time  `json:"at"`
}

// A Suggestion is a kind of thing that a report suggests.
type Suggestion string

// The kinds of suggestion.
const (
	OfDuplicate Suggestion = "duplicate"
	OfComponent Suggestion = "component"
	OfBlocker   Suggestion = "blocker"
)
