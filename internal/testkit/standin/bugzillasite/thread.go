package bugzillasite

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// getPart routes by hand, since bug/attachment/ID has the form of bug/ID/PART.
func (s *Site) getPart(r request) (object, *apiError) {
	switch part := r.PathValue("part"); {
	case r.PathValue("id") == "attachment":
		return s.getAttachment(r, part)
	case part == "attachment":
		return s.onBug(s.listAttachments)(r)
	case part == "history":
		return s.onBug(s.history)(r)
	case part == "comment":
		return s.listComments(r)
	}
	return nil, errNoResource
}

// listComments fails as a whole for one bug that is out of reach. Red Hat is not
// known to take further bugs in ids, so here it does not.
func (s *Site) listComments(r request) (object, *apiError) {
	ids := []string{r.PathValue("id")}
	if s.flavor != RedHat {
		ids = append(ids, r.URL.Query()["ids"]...)
	}
	bugs, others := object{}, s.world.Bugs()
	for _, id := range ids {
		b, err := s.find(r, id)
		if err != nil {
			return nil, err
		}
		comments := []object{}
		for count, c := range thread(b, others) {
			if r.sees(c.Group) {
				comments = append(comments, s.comment(b, count, c))
			}
		}
		bugs[id] = object{"comments": comments}
	}
	return object{"bugs": bugs, "comments": object{}}, nil
}

func (s *Site) comment(b standin.Bug, count int, c standin.Comment) object {
	o := object{
		"id": c.ID, "bug_id": b.Number, "count": count, "creator": s.UserID(c.Author), "text": c.Body,
		"time": stamp(c.Created), "creation_time": stamp(c.Created), "is_private": c.Group != "", "attachment_id": nil,
	}
	if slices.ContainsFunc(b.Attachments, func(a standin.Attachment) bool { return a.ID == c.ID }) {
		o["attachment_id"] = c.ID
	}
	if s.flavor == RedHat {
		o["private_groups"] = []string{}
	}
	return o
}

// thread returns a bug's description, its comments, and those that Bugzilla generates.
func thread(b standin.Bug, others []standin.Bug) []standin.Comment {
	comments := append(slices.Clone(b.Comments), standin.Comment{ID: b.Number, Author: b.Reporter, Created: b.Created, Body: description(b)})
	for _, a := range b.Attachments {
		text := fmt.Sprintf("Created attachment %d\n%s", a.ID, a.Name)
		comments = append(comments, standin.Comment{ID: a.ID, Author: a.Author, Created: a.Created, Body: text, Group: a.Group})
	}
	for _, other := range others {
		for _, c := range other.History {
			notice := standin.Comment{ID: c.ID, Author: c.By, Created: c.At}
			switch {
			case c.Field != standin.FieldDuplicateOf:
				continue
			case other.Number == b.Number:
				notice.Body = fmt.Sprintf("\n\n*** This bug has been marked as a duplicate of bug %s ***", c.To)
			case c.To == strconv.Itoa(b.Number):
				notice.Body = fmt.Sprintf("*** Bug %d has been marked as a duplicate of this bug. ***", other.Number)
			default:
				continue
			}
			comments = append(comments, notice)
		}
	}
	slices.SortFunc(comments, func(a, b standin.Comment) int { return a.ID - b.ID })
	return comments
}

func description(b standin.Bug) string {
	if b.ClonedFrom == 0 {
		return b.Description
	}
	return fmt.Sprintf("+++ This bug was initially created as a clone of Bug #%d +++\n\n%s", b.ClonedFrom, b.Description)
}

func (s *Site) listAttachments(r request, b standin.Bug) (object, *apiError) {
	files := []object{}
	for _, a := range b.Attachments {
		if r.sees(a.Group) {
			files = append(files, r.choose(s.attachment(b, a)))
		}
	}
	return object{"bugs": object{strconv.Itoa(b.Number): files}, "attachments": object{}}, nil
}

func (s *Site) getAttachment(r request, id string) (object, *apiError) {
	for _, b := range s.world.Bugs() {
		for _, a := range b.Attachments {
			if strconv.Itoa(a.ID) == id && r.sees(b.Group) && r.sees(a.Group) {
				return object{"bugs": object{}, "attachments": object{id: r.choose(s.attachment(b, a))}}, nil
			}
		}
	}
	return nil, failure(304, "You are not authorized to access attachment #%s.", id)
}

// attachment has 0 and 1 for booleans, as Mozilla's recording does.
func (s *Site) attachment(b standin.Bug, a standin.Attachment) object {
	private := 0
	if a.Group != "" {
		private = 1
	}
	return object{
		"id": a.ID, "bug_id": b.Number, "file_name": a.Name, "summary": a.Name, "size": len(a.Data), "data": a.Data,
		"creator": s.UserID(a.Author), "creation_time": stamp(a.Created), "is_private": private, "is_obsolete": 0, "is_patch": 0,
	}
}
