package bugzilla

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// A boolean is also 0 or 1, as older servers write it.
type boolean bool

func (b *boolean) UnmarshalJSON(data []byte) error {
	switch text := strings.Trim(string(data), `"`); text {
	case "0", "1":
		*b = text == "1"
		return nil
	}
	return json.Unmarshal(data, (*bool)(b))
}

// values holds the display values of a field of any shape: upstream's single
// strings, Red Hat's arrays in their place, numbers, flags and external bugs.
// An unset field has none.
type values []string

func (v *values) UnmarshalJSON(data []byte) error {
	var text string
	switch data[0] {
	case '[':
		var items []values
		err := json.Unmarshal(data, &items)
		*v = slices.Concat(items...)
		return err
	case '{':
		var o displayed
		if err := json.Unmarshal(data, &o); err != nil {
			return err
		}
		text = o.String()
	case '"', 'n':
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
	default:
		text = string(data)
	}
	if *v = nil; orUnset(text) != "" {
		*v = values{text}
	}
	return nil
}

// displayed has the parts of a flag, and of an external bug, that people see.
type displayed struct {
	Name, Status string
	Type         struct{ Description string }
	ExternalID   values `json:"ext_bz_bug_id"`
}

func (d displayed) String() string {
	external := strings.TrimSpace(d.Type.Description + " " + d.ExternalID.first())
	return cmp.Or(external, d.Name+d.Status)
}

func (v values) first() string {
	if len(v) == 0 {
		return ""
	}
	return v[0]
}

// orUnset returns "" for each flavor's way of saying that a field has no value.
func orUnset(value string) string {
	if value == "---" || value == "--" || value == "unspecified" {
		return ""
	}
	return value
}

type account struct {
	Name     string
	RealName string `json:"real_name"`
	Groups   []named
}

// user returns the user with a login, and this account's real name if it has one.
func (a account) user(login string) bug.User {
	return bug.User{ID: login, Name: cmp.Or(a.RealName, login)}
}

func user(login string) bug.User { return account{}.user(login) }

// recordFields are the names of a record's fields, for include_fields.
var recordFields = []string{
	"id", "summary", "product", "component", "creator", "creator_detail", "assigned_to", "assigned_to_detail",
	"creation_time", "last_change_time", "groups", "status", "resolution", "is_open", "dupe_of", "priority",
	"keywords", "whiteboard", "flags", "blocks", "depends_on", "cf_clone_of", "type", "severity",
}

// A record is a bug as the API gives it.
type record struct {
	ID             int
	Summary        string
	Product        string
	Component      values
	Creator        string
	CreatorDetail  account   `json:"creator_detail"`
	Assignee       string    `json:"assigned_to"`
	AssigneeDetail account   `json:"assigned_to_detail"`
	Created        time.Time `json:"creation_time"`
	Changed        time.Time `json:"last_change_time"`
	Groups         []string
	Status         string
	Resolution     string
	Open           boolean `json:"is_open"`
	DuplicateOf    values  `json:"dupe_of"`
	Priority       string
	Type           values
	Severity       values
	Keywords       []string
	Whiteboard     string
	Flags          []struct{ Name, Status, Requestee string }
	Blocks         values
	DependsOn      values `json:"depends_on"`
	CloneOf        values `json:"cf_clone_of"`

	// all holds every field, for those that only a project's rules know of.
	all map[string]json.RawMessage
}

func (r *record) UnmarshalJSON(data []byte) error {
	type known record
	if err := json.Unmarshal(data, (*known)(r)); err != nil {
		return err
	}
	return json.Unmarshal(data, &r.all)
}

// field returns the values of any field, or none if it has an unknown shape.
func (r record) field(name string) values {
	var v values
	if json.Unmarshal(r.all[name], &v) != nil {
		return nil
	}
	return v
}

// kind returns Mozilla's type. Elsewhere a wish is told from a bug by its severity.
func (r record) kind() string {
	if len(r.Type) == 0 && strings.EqualFold(r.Severity.first(), "enhancement") {
		return r.Severity.first()
	}
	return r.Type.first()
}

type bugList struct {
	Bugs []record
	// Total is Red Hat's alone.
	Total int `json:"total_matches"`
}

type comment struct {
	ID int
	// Count is 0 for the description.
	Count      int
	Creator    string
	Created    time.Time `json:"creation_time"`
	Text       string
	Private    boolean  `json:"is_private"`
	Groups     []string `json:"private_groups"`
	Attachment int      `json:"attachment_id"`
}

type attachment struct {
	ID       int
	Name     string `json:"file_name"`
	Size     int64
	Creator  string
	Created  time.Time `json:"creation_time"`
	Private  boolean   `json:"is_private"`
	Groups   []string  `json:"private_groups"`
	Obsolete boolean   `json:"is_obsolete"`
}

// An activity is what one person changed at one time.
type activity struct {
	When    time.Time
	Who     string
	Changes []struct {
		Field          string `json:"field_name"`
		Added, Removed string
	}
}

// insiders is the audience of a private comment or attachment.
const insiders bug.Audience = "private"

// privacy returns the audience of a comment or attachment. Red Hat can give a
// private one groups of its own.
func privacy(private boolean, groups []string) bug.Audience {
	switch {
	case len(groups) > 0:
		return insiders + ":" + groupList(groups)
	case bool(private):
		return insiders
	}
	return bug.Open
}

func (r record) audience() bug.Audience {
	if len(r.Groups) == 0 {
		return bug.Open
	}
	return "groups:" + groupList(r.Groups)
}

func groupList(groups []string) bug.Audience {
	return bug.Audience(strings.Join(slices.Sorted(slices.Values(groups)), ","))
}
