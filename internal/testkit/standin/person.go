package standin

import (
	"cmp"
	"fmt"
	"slices"
)

// A Person acts on a World's bugs, which are named by number. Sites act as the
// person whose login is Bot.
type Person struct {
	Login string
	world *World
}

func (p Person) act(kind Kind, number int, change func(*Bug, *Event) bool) Event {
	return p.world.act(Event{Kind: kind, Bug: number, By: p.Login}, change)
}

// File files a bug with any fields set, and returns its number. Created may be
// in the past. Comments and attachments that come with the bug are the
// reporter's, and as old as the bug, unless they say otherwise.
func (p Person) File(draft Bug) int {
	return p.act(Filed, 0, func(b *Bug, e *Event) bool {
		*b = draft.clone()
		b.Number, b.Reporter = e.Bug, p.Login
		b.Created = cmp.Or(b.Created, e.At)
		e.At = cmp.Or(b.Updated, b.Created)
		if b.Closed() {
			b.Status, b.ClosedAt = cmp.Or(b.Status, StatusClosed), cmp.Or(b.ClosedAt, e.At)
		}
		b.Status = cmp.Or(b.Status, StatusNew)
		for i := range b.Comments {
			c := &b.Comments[i]
			c.ID, c.Author, c.Created = p.world.nextID(), cmp.Or(c.Author, p.Login), cmp.Or(c.Created, b.Created)
			c.Updated = c.Created
		}
		for i := range b.Attachments {
			a := &b.Attachments[i]
			a.ID, a.Author, a.Created = p.world.nextID(), cmp.Or(a.Author, p.Login), cmp.Or(a.Created, b.Created)
		}
		return true
	}).Bug
}

// Comment adds a comment, and returns its ID.
func (p Person) Comment(number int, body string) int {
	return p.Post(number, Comment{Body: body})
}

// CommentTo adds a comment that only a group may see, and returns its ID.
func (p Person) CommentTo(group string, number int, body string) int {
	return p.Post(number, Comment{Body: body, Group: group})
}

// Post adds a comment with the Body, Group and Properties of c, and returns its ID.
func (p Person) Post(number int, c Comment) int {
	return p.act(Commented, number, func(b *Bug, e *Event) bool {
		c.ID, c.Author, c.Created, c.Updated = p.world.nextID(), p.Login, e.At, e.At
		b.Comments, e.Comment = append(b.Comments, c), c
		return true
	}).Comment.ID
}

// EditComment replaces the body of a comment.
func (p Person) EditComment(number, id int, body string) {
	p.Revise(number, id, func(c *Comment) { c.Body = body })
}

// Revise changes any part of a comment. The function must not use the World.
func (p Person) Revise(number, id int, edit func(*Comment)) {
	p.act(CommentEdited, number, func(b *Bug, e *Event) bool {
		c := &b.Comments[b.commentIndex(id)]
		edit(c)
		c.Updated = e.At
		e.Comment = *c
		return true
	})
}

// DeleteComment deletes a comment.
func (p Person) DeleteComment(number, id int) {
	p.act(CommentDeleted, number, func(b *Bug, e *Event) bool {
		i := b.commentIndex(id)
		e.Comment = b.Comments[i]
		b.Comments = slices.Delete(b.Comments, i, i+1)
		return true
	})
}

func (b Bug) commentIndex(id int) int {
	i := slices.IndexFunc(b.Comments, func(c Comment) bool { return c.ID == id })
	if i < 0 {
		panic(fmt.Sprintf("standin: bug %d has no comment %d", b.Number, id))
	}
	return i
}

// Attach adds a file, and returns its ID.
func (p Person) Attach(number int, name string, data []byte) int {
	return p.AttachTo("", number, name, data)
}

// AttachTo adds a file that is meant only for a group, and returns its ID.
func (p Person) AttachTo(group string, number int, name string, data []byte) int {
	return p.act(Attached, number, func(b *Bug, e *Event) bool {
		e.Attachment = Attachment{ID: p.world.nextID(), Author: p.Login, Created: e.At, Name: name, Data: data, Group: group}
		b.Attachments = append(b.Attachments, e.Attachment)
		return true
	}).Attachment.ID
}

// Move moves a bug out of the project's scope.
func (p Person) Move(number int) {
	p.act(Moved, number, func(b *Bug, _ *Event) bool { b.Moved = true; return true })
}

// Hide puts a bug where the bot may not see it.
func (p Person) Hide(number int) {
	p.act(Hidden, number, func(b *Bug, _ *Event) bool { b.Hidden = true; return true })
}

// Delete deletes a bug.
func (p Person) Delete(number int) {
	p.act(Deleted, number, func(b *Bug, _ *Event) bool { b.Deleted = true; return true })
}
