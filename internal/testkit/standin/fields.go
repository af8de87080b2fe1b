package standin

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// An edit changes the fields of a bug, and keeps its history.
type edit struct {
	*Bug
	event *Event
	world *World
}

func (p Person) edit(number int, change func(edit)) {
	p.act(Changed, number, func(b *Bug, e *Event) bool {
		change(edit{b, e, p.world})
		return len(e.Changes) > 0
	})
}

func (e edit) record(field, from, to string) {
	if from != to {
		c := Change{ID: e.world.nextID(), At: e.event.At, By: e.event.By, Field: field, From: from, To: to}
		e.event.Changes = append(e.event.Changes, c)
	}
}

func (e edit) set(field string, value *string, to string) {
	e.record(field, *value, to)
	*value = to
}

func (e edit) add(field string, list *[]string, item string) {
	if !slices.Contains(*list, item) {
		e.record(field, "", item)
		*list = append(*list, item)
	}
}

func (e edit) remove(field string, list *[]string, item string) {
	if slices.Contains(*list, item) {
		e.record(field, item, "")
		*list = without(*list, item)
	}
}

func (e edit) resolve(status string, r Resolution) {
	switch {
	case r == "":
		e.ClosedAt = time.Time{}
	case !e.Closed():
		e.ClosedAt = e.event.At
	}
	e.set(FieldStatus, &e.Status, status)
	e.record(FieldResolution, string(e.Resolution), string(r))
	e.Resolution = r
}

func (e edit) linkDuplicate(original int) {
	if e.DuplicateOf != original {
		e.record(FieldDuplicateOf, "", strconv.Itoa(original))
		e.DuplicateOf = original
	}
}

// AddKeyword adds a keyword, unless the bug has it.
func (p Person) AddKeyword(number int, keyword string) {
	p.edit(number, func(e edit) { e.add(FieldKeyword, &e.Keywords, keyword) })
}

// RemoveKeyword removes a keyword, if the bug has it.
func (p Person) RemoveKeyword(number int, keyword string) {
	p.edit(number, func(e edit) { e.remove(FieldKeyword, &e.Keywords, keyword) })
}

// SetPriority sets the priority.
func (p Person) SetPriority(number int, priority string) {
	p.edit(number, func(e edit) { e.set(FieldPriority, &e.Priority, priority) })
}

// SetFixVersions names the versions that have the fix.
func (p Person) SetFixVersions(number int, versions ...string) {
	p.edit(number, func(e edit) {
		e.record(FieldFixVersions, strings.Join(e.FixVersions, ", "), strings.Join(versions, ", "))
		e.FixVersions = versions
	})
}

// SetComponent moves the bug to a component.
func (p Person) SetComponent(number int, component string) {
	p.edit(number, func(e edit) { e.set(FieldComponent, &e.Component, component) })
}

// SetStatus sets the status, and neither closes nor reopens the bug.
func (p Person) SetStatus(number int, status string) {
	p.edit(number, func(e edit) { e.set(FieldStatus, &e.Status, status) })
}

// Assign sets the assignee.
func (p Person) Assign(number int, login string) {
	p.edit(number, func(e edit) { e.set(FieldAssignee, &e.Assignee, login) })
}

// Describe replaces the description.
func (p Person) Describe(number int, text string) {
	p.edit(number, func(e edit) { e.set(FieldDescription, &e.Description, text) })
}

// Restrict lets only a group see the bug, or everyone if the group is empty.
func (p Person) Restrict(number int, group string) {
	p.edit(number, func(e edit) { e.set(FieldGroup, &e.Group, group) })
}

// SetField sets one of Bug.Fields.
func (p Person) SetField(number int, field string, values ...string) {
	p.edit(number, func(e edit) {
		e.record(field, strings.Join(e.Fields[field], ", "), strings.Join(values, ", "))
		if e.Fields == nil {
			e.Fields = map[string][]string{}
		}
		e.Fields[field] = values
	})
}

// AddLink adds a web link beside the bug's text.
func (p Person) AddLink(number int, title, url string) {
	p.edit(number, func(e edit) {
		e.record(FieldLink, "", url)
		e.Links = append(e.Links, Link{Title: title, URL: url})
	})
}

// NeedInfo asks someone for information.
func (p Person) NeedInfo(number int, login string) {
	p.edit(number, func(e edit) { e.add(FieldNeedInfo, &e.NeedInfo, login) })
}

// ClearNeedInfo ends a request to someone for information.
func (p Person) ClearNeedInfo(number int, login string) {
	p.edit(number, func(e edit) { e.remove(FieldNeedInfo, &e.NeedInfo, login) })
}

// Close closes a bug.
func (p Person) Close(number int, r Resolution) {
	p.edit(number, func(e edit) { e.resolve(StatusClosed, r) })
}

// Reopen reopens a bug. A link to its original stays, as it does on Jira.
func (p Person) Reopen(number int) {
	p.edit(number, func(e edit) { e.resolve(StatusNew, "") })
}

// LinkDuplicate links a bug to its original, and leaves it open.
func (p Person) LinkDuplicate(number, original int) {
	p.edit(number, func(e edit) { e.linkDuplicate(original) })
}

// MarkDuplicate links a bug to its original, and closes it.
func (p Person) MarkDuplicate(number, original int) {
	p.edit(number, func(e edit) {
		e.linkDuplicate(original)
		e.resolve(StatusClosed, Duplicate)
	})
}
