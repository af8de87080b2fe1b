package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	gh "github.com/google/go-github/v60/github"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// roles are GitHub's repository roles, lowest first, and rights are the names
// that they have in a "permissions" object.
var (
	roles  = []string{"read", "triage", "write", "maintain", "admin"}
	rights = []string{"pull", "triage", "push", "maintain", "admin"}
)

// Permitted implements tracker.Reader. It asks for the user's role each time: a
// comment's author_association is no permission, and hides private members.
func (t *Tracker) Permitted(ctx context.Context, id string, u bug.User) (bool, error) {
	if u.ID == "" {
		return false, nil
	}
	if hasName(t.project.Commands.Users, u.ID) {
		return true, nil
	}
	needed, err := t.neededRank()
	if err != nil {
		return false, err
	}
	is, err := t.locate(id)
	if err != nil {
		return false, err
	}
	level, _, err := is.api.Repositories.GetPermissionLevel(ctx, is.owner, is.name, url.PathEscape(u.ID))
	if status(err) == http.StatusNotFound {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("checking the role of %s in %s: %w", u.ID, is.repo, explain(err))
	}
	return rank(level) >= needed, nil
}

func (t *Tracker) neededRank() (int, error) {
	role := t.project.Commands.Role
	needed := slices.Index(roles, strings.ToLower(role))
	if needed < 0 {
		return 0, fmt.Errorf("commands.role is %q; make it one of %s", role, strings.Join(roles, ", "))
	}
	return needed, nil
}

// rank returns the index of a user's role, or -1. The level alone shows a triager
// as a reader, and the role's name alone says nothing of a custom role.
func rank(level *gh.RepositoryPermissionLevel) int {
	u := level.GetUser()
	return max(slices.Index(roles, level.GetPermission()), slices.Index(roles, u.GetRoleName()), rankOfRights(u.GetPermissions()))
}

func rankOfRights(held map[string]bool) int {
	for i, right := range slices.Backward(rights) {
		if held[right] {
			return i
		}
	}
	return -1
}
