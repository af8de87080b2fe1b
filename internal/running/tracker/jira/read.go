package jira

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// Summary implements tracker.Reader.
func (t *Tracker) Summary(ctx context.Context, name string) (bug.Summary, error) {
	ruleFields, err := t.ruleFields(ctx)
	if err != nil {
		return bug.Summary{}, err
	}
	is, err := t.issue(ctx, name, ruleFields.request())
	if err != nil {
		return bug.Summary{}, wrap(err, "read %s", name)
	}
	return t.summarise(is, ruleFields), nil
}

func (t *Tracker) issue(ctx context.Context, name, fields string) (*issue, error) {
	var is issue
	err := t.get(ctx, issuePath(name), url.Values{"fields": {fields}}, &is)
	return &is, t.orGone(ctx, err)
}

// Bug implements tracker.Reader.
func (t *Tracker) Bug(ctx context.Context, name string) (*bug.Bug, error) {
	ruleFields, err := t.ruleFields(ctx)
	if err != nil {
		return nil, err
	}
	var is issue
	now, err := t.getDated(ctx, issuePath(name), url.Values{"fields": {ruleFields.request("attachment")}, "expand": {"changelog"}}, &is)
	if err != nil {
		return nil, wrap(t.orGone(ctx, err), "read %s", name)
	}
	if err := t.checkScope(ctx, &is, now); err != nil {
		return nil, wrap(err, "read %s", name)
	}
	b, err := t.complete(ctx, &is, ruleFields)
	return b, wrap(err, "read %s", name)
}

// complete reads the lists that do not come whole with an issue.
func (t *Tracker) complete(ctx context.Context, is *issue, ruleFields fieldIDs) (*bug.Bug, error) {
	var (
		g        errgroup.Group
		log      histories
		comments []comment
		links    []remoteLink
	)
	g.Go(func() (err error) { log, err = t.histories(ctx, is); return err })
	g.Go(func() (err error) { comments, err = t.comments(ctx, is.ID); return err })
	g.Go(func() (err error) { links, err = t.remoteLinks(ctx, is.ID); return err })
	if err := g.Wait(); err != nil {
		return nil, err
	}

	b := &bug.Bug{Summary: t.summarise(is, ruleFields), History: log.changes()}
	b.Comments = linkComments(links, log, &b.Summary)
	for _, c := range comments {
		b.Comments = append(b.Comments, c.comment(b.URL))
	}
	slices.SortStableFunc(b.Comments, func(a, b bug.Comment) int { return a.Created.Compare(b.Created) })
	b.Attachments = is.Fields.attachments(comments)
	b.Reworded = log.rewordedByOthers(b.Reporter)
	_, b.Clones = is.Fields.linked(clones)
	// A workflow can close a bug without resolving it.
	if b.Closed && b.ClosedAt.IsZero() {
		b.ClosedAt = cmp.Or(log.lastChange("status"), b.Updated)
	}
	return b, nil
}
