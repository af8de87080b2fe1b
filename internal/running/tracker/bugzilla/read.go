package bugzilla

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// Bug implements tracker.Reader.
func (t *Tracker) Bug(ctx context.Context, name string) (*bug.Bug, error) {
	b, err := t.read(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("reading bug %s: %w", name, err)
	}
	return b, nil
}

func (t *Tracker) read(ctx context.Context, id string) (*bug.Bug, error) {
	r, err := t.record(ctx, id)
	if err != nil {
		return nil, err
	}
	if !t.inScope(r) {
		return nil, fmt.Errorf("it is in %s, %s: %w", r.Product, r.Component.first(), tracker.ErrOutOfScope)
	}
	threads, err := t.threads(ctx, id)
	if err != nil {
		return nil, err
	}
	thread := threads[id]
	b := &bug.Bug{Summary: t.summarize(r, thread), NeedInfo: r.needInfo()}
	b.Comments = thread.comments(b.URL)
	if b.Attachments, err = t.attachments(ctx, id); err != nil {
		return nil, err
	}
	if b.Clones, err = t.clones(ctx, r); err != nil {
		return nil, err
	}
	activities, err := t.activities(ctx, id)
	if err != nil {
		return nil, err
	}
	b.History = t.history(activities)
	if b.Closed {
		b.ClosedAt = cmp.Or(resolvedAt(activities), b.Created)
	}
	return b, nil
}

// Summary implements tracker.Reader.
func (t *Tracker) Summary(ctx context.Context, name string) (bug.Summary, error) {
	r, err := t.record(ctx, name)
	var threads map[string]thread
	if err == nil {
		threads, err = t.threads(ctx, name)
	}
	if err != nil {
		return bug.Summary{}, fmt.Errorf("reading bug %s: %w", name, err)
	}
	return t.summarize(r, threads[name]), nil
}

// record asks for the bug by path. A search by id would answer a hidden bug, a
// missing one and a lagging replica all with an empty list.
func (t *Tracker) record(ctx context.Context, id string) (record, error) {
	path, err := bugPath(id)
	if err != nil {
		return record{}, err
	}
	var answer bugList
	if err := t.get(ctx, path, t.wanted(), &answer); err != nil {
		return record{}, err
	}
	if len(answer.Bugs) == 0 {
		return record{}, tracker.ErrGone
	}
	return answer.Bugs[0], nil
}

// wanted returns the parameters that ask for a record and the project's own fields.
func (t *Tracker) wanted() url.Values {
	names := slices.Concat(recordFields, t.flavor.fixFields)
	for _, field := range t.project.Fields() {
		names = append(names, t.apiName(field))
	}
	query := url.Values{}
	if t.flavor.extraFields {
		query["extra_fields"] = []string{"flags", "external_bugs"}
	}
	if t.flavor.subComponents {
		names = append(names, "sub_components")
		query.Add("extra_fields", "sub_components")
	}
	query.Set("include_fields", strings.Join(names, ","))
	return query
}

// apiName returns the name under which the API gives a rule's field.
func (t *Tracker) apiName(field string) string {
	if field = strings.ToLower(field); field == "external_bugs" && !t.flavor.extraFields {
		return "see_also"
	}
	return field
}

func (t *Tracker) inScope(r record) bool {
	scope := t.project.Bugzilla
	return hasName(scope.Products, r.Product) &&
		(len(scope.Components) == 0 || slices.ContainsFunc(r.Component, func(c string) bool { return hasName(scope.Components, c) }))
}

func (t *Tracker) summarize(r record, th thread) bug.Summary {
	id := strconv.Itoa(r.ID)
	s := bug.Summary{
		ID:          id,
		Key:         id,
		URL:         t.site.String() + "/show_bug.cgi?id=" + id,
		Title:       r.Summary,
		Description: th.description(),
		Component:   r.Component.first(),
		Components:  r.components(),
		Reporter:    r.CreatorDetail.user(r.Creator),
		Created:     r.Created,
		Updated:     r.Changed,
		Audience:    r.audience(),
		Type:        r.kind(),
		Status:      r.Status,
		Resolution:  r.Resolution,
		Closed:      !bool(r.Open),
		DuplicateOf: r.DuplicateOf.first(),
		ClonedFrom:  cmp.Or(r.CloneOf.first(), th.clonedFrom()),
		FixVersions: t.fixVersions(r),
		Priority:    orUnset(r.Priority),
		Keywords:    t.keywords(r),
		Fields:      map[string][]string{},
	}
	if assignee(r.Assignee) != "" {
		s.Assignee = r.AssigneeDetail.user(r.Assignee)
	}
	for _, field := range t.project.Fields() {
		if v := r.field(t.apiName(field)); len(v) > 0 {
			s.Fields[field] = v
		}
	}
	return s
}

func (t *Tracker) fixVersions(r record) []string {
	for _, field := range t.flavor.fixFields {
		if versions := bug.Versions(r.field(field)...); versions != nil {
			return versions
		}
	}
	return nil
}

// assignee returns "" for the account that stands for nobody: every bug must
// have an assignee, so sites make one up.
func assignee(login string) string {
	if strings.HasPrefix(login, "nobody@") {
		return ""
	}
	return login
}

// needInfo has a user without an ID for a request that anyone may answer.
func (r record) needInfo() []bug.User {
	var asked []bug.User
	for _, f := range r.Flags {
		if f.Name == "needinfo" && f.Status == "?" {
			asked = append(asked, user(f.Requestee))
		}
	}
	return asked
}
