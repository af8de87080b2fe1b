package jirasite

import (
	"cmp"
	"hash/crc32"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// zone is the time zone of every account: far from UTC, and not by whole hours.
var zone = time.FixedZone("Pacific/Marquesas", -(9*60+30)*60)

var (
	priorities  = []string{"Blocker", "Critical", "Major", "Normal", "Minor", "Undefined"}
	resolutions = map[standin.Resolution]string{standin.Fixed: "Done", standin.Duplicate: "Duplicate", standin.WontFix: "Won't Do"}

	duplicateLink = object{"id": "10002", "name": "Duplicate", "inward": "is duplicated by", "outward": "duplicates"}
	cloneLink     = object{"id": "10001", "name": "Cloners", "inward": "is cloned by", "outward": "clones"}
)

func stamp(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.In(zone).Format("2006-01-02T15:04:05.000-0700")
}

func name(value string) object {
	if value == "" {
		return nil
	}
	return object{"id": number(value), "name": value}
}

func named(values []string) []object {
	list := []object{}
	for _, v := range values {
		if v != "" {
			list = append(list, object{"name": v})
		}
	}
	return list
}

// number makes up a stable ID for a name.
func number(name string) string { return strconv.Itoa(int(crc32.ChecksumIEEE([]byte(name)) % 100000)) }

func statusName(status string) string {
	switch status {
	case standin.StatusNew:
		return "New"
	case standin.StatusClosed:
		return "Closed"
	}
	return status
}

func status(value string, done bool) object {
	s := name(statusName(value))
	s["statusCategory"] = object{"key": "new"}
	if done {
		s["statusCategory"] = object{"key": "done"}
	}
	return s
}

// fieldID returns the ID of one of a bug's Fields: any is a custom field.
func fieldID(name string) string {
	if strings.HasPrefix(name, "customfield_") {
		return name
	}
	return "customfield_" + number(strings.ToLower(name))
}

// issue renders a bug with the named fields, or with all if there are none.
func (s *Site) issue(b standin.Bug, wanted []string) object {
	fields := object{
		"summary":        b.Title,
		"description":    orNull(b.Description),
		"project":        object{"key": project(b)},
		"components":     named([]string{b.Component}),
		"fixVersions":    named(b.FixVersions),
		"reporter":       s.user(b.Reporter),
		"assignee":       s.user(b.Assignee),
		"created":        stamp(b.Created),
		"updated":        stamp(b.Updated),
		"security":       name(b.Group),
		"status":         status(b.Status, b.Closed()),
		"issuetype":      name(cmp.Or(b.Type, "Bug")),
		"resolution":     name(resolutions[b.Resolution]),
		"resolutiondate": stamp(b.ClosedAt),
		"priority":       name(b.Priority),
		"labels":         append([]string{}, b.Keywords...),
		"issuelinks":     s.links(b),
		"attachment":     s.attachments(b),
	}
	for field, values := range b.Fields {
		options := []object{}
		for _, v := range values {
			options = append(options, object{"id": number(v), "value": v})
		}
		fields[fieldID(field)] = options
	}
	if wanted != nil {
		maps.DeleteFunc(fields, func(field string, _ any) bool { return !slices.Contains(wanted, field) })
	}
	return object{"id": id(b), "key": key(b), "self": s.url + "/rest/api/2/issue/" + id(b), "fields": fields}
}

func orNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}

func wantedFields(r *http.Request) []string {
	var wanted []string
	for _, list := range r.URL.Query()["fields"] {
		wanted = append(wanted, strings.Split(list, ",")...)
	}
	return wanted
}

func (s *Site) getIssue(r *http.Request, b standin.Bug) answer {
	issue := s.issue(b, wantedFields(r))
	if r.FormValue("expand") == "changelog" {
		issue["changelog"] = s.embeddedChangelog(b)
	}
	return ok(issue)
}

func (s *Site) links(b standin.Bug) []object {
	links := []object{}
	add := func(kind object, direction string, other standin.Bug) {
		links = append(links, object{"id": strconv.Itoa(len(links) + 1), "type": kind, direction: object{"id": id(other), "key": key(other)}})
	}
	for _, other := range s.world.Bugs() {
		if b.DuplicateOf == other.Number {
			add(duplicateLink, "outwardIssue", other)
		}
		if other.DuplicateOf == b.Number {
			add(duplicateLink, "inwardIssue", other)
		}
		if b.ClonedFrom == other.Number {
			add(cloneLink, "outwardIssue", other)
		}
		if other.ClonedFrom == b.Number {
			add(cloneLink, "inwardIssue", other)
		}
	}
	return links
}

func (s *Site) linkTypes(*http.Request) answer {
	return ok(object{"issueLinkTypes": []object{cloneLink, duplicateLink}})
}

func (s *Site) remoteLinks(_ *http.Request, b standin.Bug) answer {
	links := []object{}
	for _, l := range b.Links {
		links = append(links, object{"id": atoi(number(l.URL)), "application": object{}, "object": object{"url": l.URL, "title": l.Title}})
	}
	return ok(links)
}

// fields lists Severity, and the fields that the World's bugs have.
func (s *Site) fields(*http.Request) answer {
	names := map[string]string{"security": "Security Level", "labels": "Labels", fieldID("Severity"): "Severity"}
	for _, b := range s.world.Bugs() {
		for field := range b.Fields {
			names[fieldID(field)] = field
		}
	}
	var list []object
	for id, name := range names {
		list = append(list, object{"id": id, "name": name})
	}
	return ok(list)
}

func (s *Site) attachments(b standin.Bug) []object {
	list := []object{}
	for _, a := range b.Attachments {
		id := strconv.Itoa(a.ID)
		content := s.url + "/rest/api/2/attachment/content/" + id
		if s.kind == DataCenter {
			content = s.url + "/secure/attachment/" + id + "/" + url.PathEscape(a.Name)
		}
		list = append(list, object{"id": id, "filename": a.Name, "size": len(a.Data), "author": s.user(a.Author), "created": stamp(a.Created), "content": content})
	}
	return list
}

// cloudAttachment redirects unless told not to. The media host that it
// redirects to is not served.
func (s *Site) cloudAttachment(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("redirect") != "false" {
		http.Redirect(w, r, "/media/"+r.PathValue("id"), http.StatusSeeOther)
		return
	}
	s.attachment(w, r)
}

func (s *Site) attachment(w http.ResponseWriter, r *http.Request) {
	for _, b := range s.world.Bugs() {
		for _, a := range b.Attachments {
			if a.ID == atoi(r.PathValue("id")) && s.signedIn(r) {
				w.Header().Set("Content-Type", "application/octet-stream")
				w.Header().Set("Content-Length", strconv.Itoa(len(a.Data)))
				_, _ = w.Write(a.Data)
				return
			}
		}
	}
	refuse(http.StatusNotFound, "The attachment does not exist.").write(w)
}
