package finding

// A Failure is why a source gave no result. Packages return it as an error, and
// reports turn its Cause into advice.
type Failure struct {
	Cause Cause `json:"cause"`
	// Detail is a clause that is safe to show, such as "the server answered 404".
	Detail string `json:"detail"`
}

func (f *Failure) Error() string { return f.Detail }

// A Cause is a kind of failure that calls for its own advice.
type Cause string

// The causes of a failure.
const (
	DeadLink    Cause = "dead-link"    // missing or expired
	NeedsLogin  Cause = "needs-login"  // a login page, 401 or 403
	Unvouched   Cause = "unvouched"    // needs a credential that its poster may not use
	ClosedJob   Cause = "closed-job"   // a CI job's results, in a bucket that its poster cannot open up
	Unfetchable Cause = "unfetchable"  // a host that needs a browser
	NotAllowed  Cause = "not-allowed"  // an address or scheme that the rules forbid
	Temporary   Cause = "temporary"    // worth another try later
	NotArchive  Cause = "not-archive"  // a web page, an image, or no cluster data
	Unreadable  Cause = "unreadable"   // empty, encrypted, or damaged from the start
	Placeholder Cause = "placeholder"  // a server's error or notice, saved in place of the file
	PartMissing Cause = "part-missing" // some of a split archive
	OverLimit   Cause = "over-limit"   // Detail names the limit
)
