package bugzilla

import (
	"context"
	"fmt"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
)

// Diagnose implements tracker.Reader.
func (t *Tracker) Diagnose(ctx context.Context) []tracker.Checkup {
	b := t.project.Bugzilla
	me, err := t.signIn(ctx)
	if err != nil {
		fix := fmt.Sprintf("Put an API key of %s in %s, and check bugzilla.url and bugzilla.flavor.", b.Login, b.TokenEnv)
		return []tracker.Checkup{{Subject: "credentials", Detail: err.Error(), Fix: fix}}
	}
	groups := names(me.Groups)
	products, productsErr := t.products(ctx, b.Products...)
	return []tracker.Checkup{
		{Subject: "credentials", OK: true, Detail: "signed in as " + me.Name},
		t.checkScope(products, productsErr),
		expectation{
			subject: "permissions", wanted: []string{"editbugs"},
			met: "the account may edit bugs", unmet: "the account is not in the group",
			fix: "Ask a Bugzilla administrator to add it, or it can only comment.",
		}.check(groups, nil),
		t.checkCommands(groups),
		expectation{
			subject: "keywords", wanted: without(t.project.WrittenKeywords(), b.Whiteboard),
			met: "every keyword that the bot may add is defined, or kept on the whiteboard", unmet: "these are not defined",
			fix: fmt.Sprintf("Have an administrator define them at %s/editkeywords.cgi, or list them in bugzilla.whiteboard.", t.site),
		}.check(t.legalValues(ctx, "keywords")),
		t.checkPriorities(ctx),
		t.checkFields(ctx),
		t.checkComponents(products, productsErr),
	}
}

// An expectation is that some names are among those that the server has.
type expectation struct {
	subject         string
	wanted          []string
	met, unmet, fix string
}

func (e expectation) check(found []string, err error) tracker.Checkup {
	if err != nil {
		return tracker.Checkup{Subject: e.subject, Detail: err.Error(), Fix: "Try again, and check that the account may use the REST API."}
	}
	if missing := without(e.wanted, found); len(missing) > 0 {
		return tracker.Checkup{Subject: e.subject, Detail: e.unmet + ": " + strings.Join(missing, ", "), Fix: e.fix}
	}
	return tracker.Checkup{Subject: e.subject, OK: true, Detail: e.met}
}

func (t *Tracker) checkScope(found []product, err error) tracker.Checkup {
	b := t.project.Bugzilla
	var products, components []string
	for _, p := range found {
		products = append(products, p.Name)
	}
	for _, c := range componentsOf(found) {
		components = append(components, c.Name)
	}
	e := expectation{
		subject: "scope", wanted: b.Products,
		met: "the account can see " + strings.Join(b.Products, ", "), unmet: "these products do not exist, or are hidden from the account",
		fix: "Correct bugzilla.products, or add the account to their groups.",
	}
	if c := e.check(products, err); !c.OK {
		return c
	}
	e.wanted, e.unmet, e.fix = b.Components, "the products do not have these components", "Correct bugzilla.components."
	return e.check(components, nil)
}

func (t *Tracker) checkCommands(groups []string) tracker.Checkup {
	allowed := t.project.Commands
	if allowed.Write && len(allowed.Users)+len(allowed.Groups) == 0 {
		return tracker.Checkup{Subject: "commands", Detail: "nobody may run them", Fix: "List people in commands.users, or groups in commands.groups."}
	}
	return expectation{
		subject: "commands", wanted: allowed.Groups,
		met: "the account can tell who may run them", unmet: "Bugzilla tells only members who is in these groups",
		fix: "Add the account to them, or correct commands.groups.",
	}.check(groups, nil)
}

func (t *Tracker) checkPriorities(ctx context.Context) tracker.Checkup {
	defined, err := t.legalValues(ctx, "priority")
	return expectation{
		subject: "priorities", wanted: t.project.Priorities,
		met: "every configured priority exists", unmet: "these do not exist",
		fix: "Choose the project's priorities from: " + strings.Join(defined, ", ") + ".",
	}.check(defined, err)
}

// checkFields reads one bug, since the API's list of fields has other names for them.
func (t *Tracker) checkFields(ctx context.Context) tracker.Checkup {
	query := t.wanted()
	query["product"], query["limit"] = t.project.Bugzilla.Products, []string{"1"}
	var sample bugList
	err := t.get(ctx, "bug", query, &sample)
	if err == nil && len(sample.Bugs) == 0 {
		return tracker.Checkup{Subject: "fields", OK: true, Detail: "there is no bug to check the rules' fields on yet"}
	}
	var found []string
	for _, field := range t.project.Fields() {
		if err == nil && sample.Bugs[0].all[t.apiName(field)] != nil {
			found = append(found, field)
		}
	}
	return expectation{
		subject: "fields", wanted: t.project.Fields(),
		met: "bugs have every field that a rule names", unmet: "bugs do not have these, so their rules never match",
		fix: fmt.Sprintf("Use the names that %s/rest/bug/NUMBER shows.", t.site),
	}.check(found, err)
}

func (t *Tracker) legalValues(ctx context.Context, field string) ([]string, error) {
	var answer struct{ Fields []struct{ Values []named } }
	if err := t.get(ctx, "field/bug/"+field, nil, &answer); err != nil || len(answer.Fields) == 0 {
		return nil, err
	}
	return names(answer.Fields[0].Values), nil
}

type named struct{ Name string }

func names(list []named) []string {
	var all []string
	for _, n := range list {
		all = append(all, n.Name)
	}
	return all
}
