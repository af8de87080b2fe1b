// Package bug describes a bug, and the changes that can be made to one, in
// terms that every tracker shares. Decisions are made on these values, so that
// they never depend on which tracker a bug came from.
package bug

import (
	"slices"
	"strings"
	"time"
)

// A Ref locates a bug within a deployment.
type Ref struct {
	Project string `json:"project"`
	ID      string `json:"id"`
}

func (r Ref) String() string { return r.Project + "/" + r.ID }

// An Audience says who may see something. Only the tracker that issued one can
// interpret it: everyone else compares it with another, or with Open.
type Audience string

// Open is the audience of an unrestricted bug, and of a comment or attachment
// that is as visible as its bug.
const Open Audience = ""

// A User is an account on a tracker.
type User struct {
	// ID identifies the account, and is what a mention needs: an account id on
	// Jira Cloud, a login elsewhere. It is empty for nobody.
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Bot is set when the tracker itself says that the account is automated.
	Bot bool `json:"bot,omitempty"`
}

// A Summary is what one request, or one row of a search, tells about a bug.
type Summary struct {
	// ID survives a move: Jira's numeric id, "owner/repo#12", a Bugzilla number.
	ID string
	// Key is what people call the bug: "OCPBUGS-12", "owner/repo#12", "1817769".
	Key string
	URL string

	Title       string
	Description string
	// Component is the bug's first, without any sub-component that Bugzilla keeps apart.
	Component string
	// Components are all of them, in full, as in "Networking / router".
	Components []string
	Reporter   User
	Assignee   User
	Created    time.Time
	Updated    time.Time
	Audience   Audience
	// Realm names the part of the tracker whose readers the bug has, where parts can
	// differ in ways that Audience does not show: a Jira project, or several that are
	// configured as one. It is empty on other trackers.
	Realm string
	// Public is set once a stranger has been able to read the bug. Trackers leave it
	// unset, since that takes a request which only another realm's bugs need.
	Public bool

	// Type is the tracker's word for the kind of item, such as Bug or Epic. It is
	// empty for one that has none.
	Type string
	// Status and Resolution are worded as the tracker shows them.
	Status     string
	Resolution string
	Closed     bool
	// ClosedAt may be zero in a search row, but not in a closed Bug.
	ClosedAt time.Time
	// DuplicateOf is the key of the bug that this one duplicates. A search row
	// may lack it where the tracker would need another request.
	DuplicateOf string
	// ClonedFrom is the key of the bug that this one is a copy of.
	ClonedFrom string

	// FixVersions are the versions that the tracker names for the fix, in its own
	// words, such as "4.16.z". Until the bug is fixed they are only a plan.
	FixVersions []string

	// Priority is a field's value, or on GitHub one of the configured labels.
	Priority string
	// Keywords are labels, or on Bugzilla keywords and whiteboard words.
	Keywords []string
	// Fields holds the display values of the fields that the project's rules
	// name, under those names. See config.Project.Fields.
	Fields map[string][]string
}

// Versions returns the names that are versions. Teams fill the same fields with
// placeholders such as "---", "Future" and "Backlog", none of which has a digit.
func Versions(names ...string) []string {
	var versions []string
	for _, name := range names {
		if strings.ContainsAny(name, "0123456789") {
			versions = append(versions, strings.TrimSpace(name))
		}
	}
	return versions
}

// HasKeyword reports whether the bug has the keyword, in any letter case.
func (s *Summary) HasKeyword(keyword string) bool {
	return slices.ContainsFunc(s.Keywords, func(k string) bool { return strings.EqualFold(k, keyword) })
}

// VisibleFrom reports whether everyone who can see the other bug can see s.
func (s *Summary) VisibleFrom(other *Summary) bool {
	return s.Public || s.Realm == other.Realm && (s.Audience == Open || s.Audience == other.Audience)
}

// A Bug is everything about a bug that a decision may rest on.
// Its lists are oldest first.
type Bug struct {
	Summary

	// Comments excludes the description, and text that the tracker generated.
	Comments    []Comment
	Attachments []Attachment
	History     []Change

	// Reworded is set when the tracker shows that someone besides the reporter has
	// changed the title or the description.
	Reworded bool
	// Clones are the keys of the bug's copies.
	Clones []string
	// NeedInfo lists the people who have yet to answer a request for
	// information, on trackers that record such requests.
	NeedInfo []User
}

// A Comment is one comment, in the tracker's own markup.
type Comment struct {
	ID string
	// URL leads a browser to the comment.
	URL      string
	Author   User
	Created  time.Time
	Body     string
	Audience Audience
	// Edited is zero unless the comment was changed after it was posted.
	Edited time.Time
	// Marker is the Draft.Marker that the comment was posted with. Anyone can
	// forge one, so it means something only when Author is the bot.
	Marker string
}

// A Draft is a comment that is about to be written.
type Draft struct {
	// Marker names the comment's purpose. It holds at most 100 of the characters
	// [a-z0-9/.-]. The tracker stores it as unobtrusively as it can.
	Marker   string   `json:"marker"`
	Body     string   `json:"body"`
	Audience Audience `json:"audience,omitempty"`
}

// An Attachment is a file that the tracker holds for a bug.
type Attachment struct {
	ID       string
	Name     string
	Size     int64
	Author   User
	Created  time.Time
	Audience Audience
	// Undecided is the time until which Audience is only a guess, since the file's
	// comment may still be being typed. It is zero once the audience is known.
	Undecided time.Time
	// URL is where the tracker's client fetches the content.
	URL string
}

// A Field is a part of a bug whose history matters to a decision.
type Field string

// The fields in a bug's history. Changes to any other are left out.
const (
	Keyword  Field = "keyword"
	Priority Field = "priority"
	Status   Field = "status"
	Assignee Field = "assignee"
	// Component's From and To may each be empty, or only a sub-component.
	Component Field = "component"
)

// A Change is one entry in a bug's history. Each keyword gets a change of its
// own: an added one is in To, and a removed one in From.
type Change struct {
	At       time.Time
	By       User
	Field    Field
	From, To string
}
