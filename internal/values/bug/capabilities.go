package bug

// A Syntax is the markup that a tracker's text is written in.
type Syntax int

// The syntaxes of Bugzilla, GitHub and Jira.
const (
	Plain Syntax = iota
	Markdown
	Wiki
)

// Capabilities are the ways in which trackers differ that matter to a decision.
type Capabilities struct {
	Syntax Syntax
	// CommentLimit is the most characters that a Draft's body may hold.
	CommentLimit int
	EditComments bool
	// Priority is whether SetPriority works for this project.
	Priority bool
	// NewComponentLimit is the longest name, in characters, of a component that
	// SetComponent can create. It is zero where only an administrator can.
	NewComponentLimit int
}
