package standin

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// The statuses that filing and closing give. A story may set any other.
const (
	StatusNew    = "NEW"
	StatusClosed = "CLOSED"
)

// A Resolution is why a bug was closed. Each site has its own words for these.
type Resolution string

// The resolutions that all trackers have.
const (
	Fixed     Resolution = "fixed"
	Duplicate Resolution = "duplicate"
	WontFix   Resolution = "wontfix"
)

// A Bug is the whole truth about one bug. People are named by login.
type Bug struct {
	Number      int
	Title       string
	Description string
	// Component is in full, as in "Networking / router". A site that cannot divide
	// a component serves the part before the slash.
	Component string
	Reporter  string
	Assignee  string
	Created   time.Time
	Updated   time.Time
	// Group, if set, is the only group that may see the bug. The bot is in every group.
	Group string

	// Type is empty for a plain bug, which each site has its own way to show.
	Type   string
	Status string
	// Resolution is empty while the bug is open.
	Resolution Resolution
	ClosedAt   time.Time
	// DuplicateOf is a link, which on Jira an open bug can have too.
	DuplicateOf int
	ClonedFrom  int
	// FixVersions are all served where the site has a list, and the first elsewhere.
	FixVersions []string

	// Priority is in the site's words: one of its project's Priorities, or empty.
	Priority string
	Keywords []string
	// Fields holds any other fields, under the site's names for them.
	Fields   map[string][]string
	NeedInfo []string
	// Links are the web links that Jira keeps beside a bug's text.
	Links []Link

	Comments    []Comment
	Attachments []Attachment
	History     []Change

	// Moved means that the bug is in another project, repository or product.
	Moved   bool
	Hidden  bool
	Deleted bool
}

// Closed reports whether the bug is closed.
func (b Bug) Closed() bool { return b.Resolution != "" }

// Visible reports whether the bot can read the bug.
func (b Bug) Visible() bool { return !b.Hidden && !b.Deleted }

// Has reports whether the bug has a keyword.
func (b Bug) Has(keyword string) bool { return slices.Contains(b.Keywords, keyword) }

// FixVersion returns the first of FixVersions, or "".
func (b Bug) FixVersion() string { return cmp.Or(b.FixVersions...) }

// CommentsBy returns one author's comments.
func (b Bug) CommentsBy(login string) []Comment {
	return slices.DeleteFunc(slices.Clone(b.Comments), func(c Comment) bool { return c.Author != login })
}

// Comment returns the comment with an ID, and whether the bug has it.
func (b Bug) Comment(id int) (Comment, bool) {
	i := slices.IndexFunc(b.Comments, func(c Comment) bool { return c.ID == id })
	if i < 0 {
		return Comment{}, false
	}
	return b.Comments[i], true
}

// clone shares what acts replace but never alter: field values, properties and data.
func (b Bug) clone() Bug {
	b.Keywords = slices.Clone(b.Keywords)
	b.FixVersions = slices.Clone(b.FixVersions)
	b.Fields = maps.Clone(b.Fields)
	b.NeedInfo = slices.Clone(b.NeedInfo)
	b.Links = slices.Clone(b.Links)
	b.Comments = slices.Clone(b.Comments)
	b.Attachments = slices.Clone(b.Attachments)
	b.History = slices.Clone(b.History)
	return b
}

// A Comment is a comment, exactly as it was sent.
type Comment struct {
	ID      int
	Author  string
	Created time.Time
	Updated time.Time
	Body    string
	// Group, if set, is the only group that may see the comment.
	Group string
	// Properties hold whatever else a site stores with a comment.
	Properties map[string]string
}

// An Attachment is a file on a bug.
type Attachment struct {
	ID      int
	Author  string
	Created time.Time
	Name    string
	Data    []byte
	// Group, if set, is the only group that may see the file.
	Group string
}

// A Link is a titled URL.
type Link struct {
	Title, URL string
}

// The fields that a Change names, apart from the keys of Bug.Fields.
const (
	FieldKeyword     = "keyword"
	FieldPriority    = "priority"
	FieldStatus      = "status"
	FieldResolution  = "resolution"
	FieldAssignee    = "assignee"
	FieldNeedInfo    = "needinfo"
	FieldDuplicateOf = "duplicate"
	FieldDescription = "description"
	FieldGroup       = "group"
	FieldFixVersions = "fix versions"
	FieldComponent   = "component"
	FieldLink        = "link"
)

// A Change is one entry in a bug's history. For a keyword or a request for
// information, an added one is in To and a removed one in From.
type Change struct {
	ID       int
	At       time.Time
	By       string
	Field    string
	From, To string
}

// A Kind is a kind of act.
type Kind string

// The kinds of act.
const (
	Filed          Kind = "filed"
	Changed        Kind = "changed"
	Commented      Kind = "commented"
	CommentEdited  Kind = "comment edited"
	CommentDeleted Kind = "comment deleted"
	Attached       Kind = "attached"
	Moved          Kind = "moved"
	Hidden         Kind = "hidden"
	Deleted        Kind = "deleted"
)

// An Event describes one act.
type Event struct {
	Kind Kind
	Bug  int
	By   string
	At   time.Time
	// Comment, Attachment and Changes are set where the kind has them.
	Comment    Comment
	Attachment Attachment
	Changes    []Change
}
