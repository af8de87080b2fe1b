package github

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"github.com/dejabug/dejabug/internal/running/tracker"
)

// Diagnose implements tracker.Reader.
func (t *Tracker) Diagnose(ctx context.Context) []tracker.Checkup {
	self, err := t.whoAmI(ctx)
	if err != nil {
		return []tracker.Checkup{failed("credentials", explain(err).Error(), t.credentialsFix())}
	}
	checkups := []tracker.Checkup{passed("credentials", "signed in as "+self.ID)}
	for _, r := range t.repos {
		scope, found := r.checkScope(ctx)
		checkups = append(checkups, scope)
		if scope.OK {
			checkups = append(checkups, t.checkWriting(ctx, r, found), t.checkCommands(ctx, r, self.ID))
			checkups = append(checkups, t.checkLabels(ctx, r)...)
		}
	}
	return append(checkups, t.checkFields()...)
}

func passed(subject, detail string) tracker.Checkup {
	return tracker.Checkup{Subject: subject, OK: true, Detail: detail}
}

func failed(subject, detail, fix string) tracker.Checkup {
	return tracker.Checkup{Subject: subject, Detail: detail, Fix: fix}
}

func (t *Tracker) credentialsFix() string {
	g := t.project.GitHub
	if t.app != nil {
		return fmt.Sprintf("Check that %s holds a private key of the App with id %d, and that this machine's clock is right.", g.PrivateKeyEnv, g.AppID)
	}
	return fmt.Sprintf("Put a current personal access token in %s, and check that %s is the API's address.", g.TokenEnv, g.APIURL)
}

func (r repo) checkScope(ctx context.Context) (tracker.Checkup, *gh.Repository) {
	subject := "scope of " + r.String()
	found, _, err := r.api.Repositories.Get(ctx, r.owner, r.name)
	if err == nil {
		_, _, err = r.api.Issues.ListByRepo(ctx, r.owner, r.name, &gh.IssueListByRepoOptions{ListOptions: gh.ListOptions{PerPage: 1}})
	}
	switch {
	case err != nil:
		return failed(subject, explain(err).Error(), "Check the name in github.repos, and give the token or App access to the repository's issues."), nil
	case !strings.EqualFold(found.GetFullName(), r.String()):
		return failed(subject, "it is now "+found.GetFullName(), "Put the new name in github.repos."), nil
	case !found.GetHasIssues():
		return failed(subject, "its issues are switched off", "Switch Issues on in the repository's settings."), nil
	case found.GetArchived():
		return failed(subject, "it is archived", "Unarchive it, or take it out of github.repos."), nil
	}
	return passed(subject, "its issues can be read"), found
}

func (t *Tracker) checkWriting(ctx context.Context, r repo, found *gh.Repository) tracker.Checkup {
	subject := "permissions in " + r.String()
	if t.app == nil {
		if rankOfRights(found.Permissions) < slices.Index(roles, "triage") {
			return failed(subject, "the account cannot label or close issues", "Give it the Write role in the repository.")
		}
		return r.checkToken(ctx, subject)
	}
	in, _, err := t.app.Apps.FindRepositoryInstallation(ctx, r.owner, r.name)
	if err != nil {
		return failed(subject, explain(err).Error(), "Install the App on the repository.")
	}
	if in.GetPermissions().GetIssues() != "write" {
		return failed(subject, "the App may only read issues", "Give it Issues: read and write, then accept the change in the installation's settings.")
	}
	return passed(subject, "the App may comment on, label and close issues")
}

// checkToken asks for a label with no name, since GitHub does not list what a
// fine-grained token was granted. It turns the request down either way: as
// invalid if the token may write, and as forbidden if not.
func (r repo) checkToken(ctx context.Context, subject string) tracker.Checkup {
	_, _, err := r.api.Issues.CreateLabel(ctx, r.owner, r.name, &gh.Label{Name: new("")})
	switch code := status(err); {
	case err == nil, code == http.StatusUnprocessableEntity:
		return passed(subject, "the account and its token may label and close issues")
	case code == http.StatusForbidden, code == http.StatusNotFound:
		return failed(subject, "the token cannot write: "+explain(err).Error(), fmt.Sprintf(
			"Make a token with Issues: read and write, whose resource owner is %s. The account needs the Write role, "+
				"and must be a member there: an outside collaborator needs a classic token, or an App.", r.owner))
	}
	return failed(subject, explain(err).Error(), "Run doctor again.")
}

// checkCommands asks for the bot's own role, to see whether roles can be read.
func (t *Tracker) checkCommands(ctx context.Context, r repo, self string) tracker.Checkup {
	subject := "commands in " + r.String()
	if _, err := t.neededRank(); err != nil {
		return failed(subject, err.Error(), "Correct commands.role.")
	}
	_, _, err := r.api.Repositories.GetPermissionLevel(ctx, r.owner, r.name, url.PathEscape(self))
	// An App's own account need not be found, but only a caller who may ask is told so.
	if err != nil && (t.app == nil || status(err) != http.StatusNotFound) {
		return failed(subject, "people's roles cannot be read: "+explain(err).Error(), "Give the account the Write role, or the App Metadata: read.")
	}
	return passed(subject, fmt.Sprintf("people with the %s role or higher may run them", t.project.Commands.Role))
}

func (t *Tracker) checkLabels(ctx context.Context, r repo) []tracker.Checkup {
	subject := "keywords and priorities in " + r.String()
	defined, err := r.labels(ctx)
	if err != nil {
		return []tracker.Checkup{failed(subject, explain(err).Error(), "Give the token or App access to the repository's issues.")}
	}
	c := passed(subject, "every label that the bot may add exists")
	missing := slices.DeleteFunc(slices.Concat(t.project.WrittenKeywords(), t.project.Priorities), func(l string) bool { return hasName(defined, l) })
	if len(missing) > 0 {
		c = failed(subject, "these labels do not exist: "+strings.Join(missing, ", "),
			fmt.Sprintf("Create them at %s/%s/labels, or put your own names under keywords and priorities.", t.site, r))
	}
	return append([]tracker.Checkup{c}, t.checkComponents(r, defined)...)
}

func (t *Tracker) checkFields() []tracker.Checkup {
	var checkups []tracker.Checkup
	for _, name := range t.project.Fields() {
		if fields[strings.ToLower(name)] == nil {
			checkups = append(checkups, failed("field "+name, "a GitHub issue has no such field, so its rule never matches",
				"Use keyword, title, status, priority, type, "+strings.Join(slices.Sorted(maps.Keys(fields)), ", ")+"."))
		}
	}
	return checkups
}
