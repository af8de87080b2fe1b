package jira

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// Diagnose implements tracker.Reader. Permissions, screens and workflows differ
// between Jira projects, so it checks those of the newest open bug in scope.
func (t *Tracker) Diagnose(ctx context.Context) []tracker.Checkup {
	self, err := t.myself(ctx)
	checkups := []tracker.Checkup{checkup("Credentials", "signed in as "+self.Name, err,
		"Check jira.url, and put a current token in "+t.project.Jira.TokenEnv+". Cloud needs jira.email, and jira.apiUrl for a scoped token; Data Center needs neither.")}
	if err != nil {
		return checkups
	}
	sample, err := t.sample(ctx)
	checkups = append(checkups,
		checkup("Scope", "it has bugs, such as "+sample.Key, err, "Try jira.jql in Jira's own search, signed in as the bot. In a new project, file a bug first."),
		t.checkFields(ctx), t.checkCommanders(ctx, self))
	if err != nil {
		return checkups
	}
	checkups = append(checkups, t.checkPermissions(ctx, sample.Key))
	if sample.Fields.Status.done() {
		return append(checkups, checkup("Workflow", "not checked, as no bug is open", nil, ""))
	}
	return slices.Concat(checkups, t.checkEditScreen(ctx, sample.Key), t.checkClosing(ctx, sample.Key))
}

func checkup(subject, detail string, err error, fix string) tracker.Checkup {
	if err != nil {
		return tracker.Checkup{Subject: subject, Detail: err.Error(), Fix: fix}
	}
	return tracker.Checkup{Subject: subject, OK: true, Detail: detail}
}

// onlyIf passes a failed checkup that no feature which is switched on depends on.
func onlyIf(needed bool, c tracker.Checkup) tracker.Checkup {
	if c.OK || needed {
		return c
	}
	return tracker.Checkup{Subject: c.Subject, OK: true, Detail: "not needed yet, but " + c.Detail}
}

// complain returns an error that lists some items, or nil if there are none.
func complain(about string, items []string) error {
	if len(items) == 0 {
		return nil
	}
	return errors.New(about + " " + strings.Join(items, ", "))
}

// sample returns the newest open bug in scope, or failing that a closed one.
func (t *Tracker) sample(ctx context.Context) (issue, error) {
	for _, state := range []string{" AND statusCategory != Done", ""} {
		found, err := t.search(ctx, searchRequest{jql: "(" + t.scope + ")" + state + " ORDER BY created DESC", fields: "status"})
		if err != nil {
			return issue{}, err
		}
		if len(found.Issues) > 0 {
			return found.Issues[0], nil
		}
	}
	return issue{}, errors.New("the bot sees no bug in " + t.scope)
}

func (t *Tracker) checkFields(ctx context.Context) tracker.Checkup {
	ids, err := t.lookUpFields(ctx, t.project.Fields())
	if err == nil {
		err = complain("Jira has no field", slices.DeleteFunc(t.project.Fields(), func(name string) bool { return ids[name] != nil }))
	}
	return checkup("Fields", "every field that a rule names exists", err, "In each rule, give the field's name as Jira shows it, or its id, such as customfield_12345.")
}

func (t *Tracker) checkCommanders(ctx context.Context, self bug.User) tracker.Checkup {
	c := t.project.Commands
	allowed := slices.Concat(c.Groups, c.Users)
	var err error
	fix := "List who may in commands.groups or commands.users."
	if len(allowed) == 0 {
		err = errors.New("nobody may run commands")
	} else if len(c.Groups) > 0 {
		_, err = t.groups(ctx, self.ID)
		err, fix = wrap(err, "the bot cannot read people's groups"), "Give the bot the global permission Browse users and groups."
	}
	return onlyIf(c.Write, checkup("Commands", "allowed for "+strings.Join(allowed, ", "), err, fix))
}

// neededPermissions maps the keys of the permissions that the project's
// features need to the names that an administrator sees.
func (t *Tracker) neededPermissions() map[string]string {
	p := t.project
	needed := map[string]string{"BROWSE_PROJECTS": "Browse projects"}
	if p.Report.Write || p.Commands.Write || p.Stale.Write || p.UpgradeBlocker.Write || p.AskForData.Write || p.Digest.Write {
		needed["ADD_COMMENTS"] = "Add comments"
	}
	if p.Report.Write || p.Digest.Write {
		needed["EDIT_OWN_COMMENTS"] = "Edit own comments"
	}
	if len(p.WrittenKeywords()) > 0 || p.Route.Write {
		needed["EDIT_ISSUES"] = "Edit issues"
	}
	if p.Commands.Write {
		needed["LINK_ISSUES"] = "Link issues"
	}
	if p.Commands.Write || (p.Stale.Write && p.Stale.Close) {
		needed["TRANSITION_ISSUES"], needed["RESOLVE_ISSUES"] = "Transition issues", "Resolve issues"
	}
	return needed
}

func (t *Tracker) checkPermissions(ctx context.Context, sample string) tracker.Checkup {
	needed := t.neededPermissions()
	keys := slices.Sorted(maps.Keys(needed))
	var mine struct {
		Permissions map[string]struct {
			Have bool `json:"havePermission"`
		} `json:"permissions"`
	}
	err := t.get(ctx, "mypermissions", url.Values{"issueKey": {sample}, "permissions": {strings.Join(keys, ",")}}, &mine)
	if err == nil {
		var missing []string
		for _, key := range keys {
			if !mine.Permissions[key].Have {
				missing = append(missing, needed[key])
			}
		}
		err = complain("the bot lacks", missing)
	}
	return checkup("Permissions", strings.Join(slices.Sorted(maps.Values(needed)), ", "), err, "Grant them to the bot in the permission scheme of "+sample+"'s project.")
}

func (t *Tracker) checkEditScreen(ctx context.Context, sample string) []tracker.Checkup {
	screen, err := t.editScreen(ctx, sample)
	editable := func(field string) error {
		if _, ok := screen[field]; !ok && err == nil {
			return fmt.Errorf("the bot cannot edit the %s of %s", field, sample)
		}
		return err
	}

	labelsErr := editable("labels")
	if labelsErr == nil {
		labelsErr = complain("a label cannot hold a space:", slices.DeleteFunc(t.project.WrittenKeywords(), func(k string) bool { return !strings.ContainsFunc(k, unicode.IsSpace) }))
	}
	priorityErr, priority := editable("priority"), screen["priority"]
	if priorityErr == nil {
		priorityErr = complain("Jira has no priority", slices.DeleteFunc(slices.Clone(t.project.Priorities), func(p string) bool { return priority.spelling(p) != "" }))
	}
	return []tracker.Checkup{
		onlyIf(len(t.project.WrittenKeywords()) > 0, checkup("Keywords", "labels can be edited", labelsErr,
			"Put Labels on the edit screen, grant the bot Edit issues, and keep spaces out of keywords.")),
		onlyIf(t.project.Stale.Write, checkup("Priorities", strings.Join(t.project.Priorities, ", "), priorityErr,
			"Put Priority on the edit screen, and set priorities to Jira's, highest first: ["+strings.Join(names(priority.Allowed), ", ")+"].")),
		t.checkComponents(screen, err),
	}
}

func (t *Tracker) checkClosing(ctx context.Context, sample string) []tracker.Checkup {
	p, j := t.project, t.project.Jira
	_, duplicateErr := t.duplicateType(ctx)
	if duplicateErr == nil {
		_, duplicateErr = t.closing(ctx, sample, j.DuplicateResolution)
	}
	_, staleErr := t.closing(ctx, sample, j.StaleResolution)
	return []tracker.Checkup{
		onlyIf(p.Commands.Write, checkup("Closing duplicates", sample+" could be linked and closed", duplicateErr,
			"Switch on issue linking, and set jira.duplicateResolution to one that the workflow offers the bot.")),
		onlyIf(p.Stale.Write && p.Stale.Close, checkup("Closing stale bugs", sample+" could be closed", staleErr,
			"Set jira.staleResolution to one that the workflow offers the bot.")),
	}
}
