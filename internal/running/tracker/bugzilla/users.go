package bugzilla

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

// Self implements tracker.Reader.
func (t *Tracker) Self(ctx context.Context) (bug.User, error) {
	if self := t.self.Load(); self != nil {
		return *self, nil
	}
	me, err := t.signIn(ctx)
	if err != nil {
		return bug.User{}, fmt.Errorf("signing in to Bugzilla: %w", err)
	}
	self := me.user(me.Name)
	t.self.Store(&self)
	return self, nil
}

// signIn makes sure that the key is the configured login's. Otherwise the bot
// would not know its own comments, or would be served as a stranger in silence.
func (t *Tracker) signIn(ctx context.Context) (account, error) {
	login := t.project.Bugzilla.Login
	found, err := t.users(ctx, url.Values{"names": {login}, "include_fields": {"name,real_name,groups"}})
	if err != nil {
		return account{}, err
	}
	if len(found) == 0 {
		return account{}, fmt.Errorf("there is no account %s; check bugzilla.login", login)
	}
	// Bugzilla finds a login in any letter case, but confirms only its own spelling.
	var valid confirmation
	if err := t.get(ctx, "valid_login", url.Values{"login": {found[0].Name}}, &valid); err != nil {
		return account{}, err
	}
	if !valid {
		return account{}, fmt.Errorf("the API key does not sign in %s; check bugzilla.login and bugzilla.flavor", login)
	}
	return found[0], nil
}

// A confirmation is the answer of valid_login: {"result":true} upstream, and a
// bare true at Mozilla.
type confirmation boolean

func (c *confirmation) UnmarshalJSON(data []byte) error {
	var wrapped struct{ Result json.RawMessage }
	if json.Unmarshal(data, &wrapped) == nil {
		data = wrapped.Result
	}
	return json.Unmarshal(data, (*boolean)(c))
}

// users returns no accounts, and no error, for a login that does not exist.
func (t *Tracker) users(ctx context.Context, query url.Values) ([]account, error) {
	var answer struct{ Users []account }
	if err := t.get(ctx, "user", query, &answer); err != nil && code(err) != codeNoSuchObject {
		return nil, err
	}
	return answer.Users, nil
}

// Permitted implements tracker.Reader. It has Bugzilla filter by group, which any
// member of the group may do; listing a person's groups takes an administrator.
func (t *Tracker) Permitted(ctx context.Context, _ string, u bug.User) (bool, error) {
	allowed := t.project.Commands
	if listed := hasName(allowed.Users, u.ID); listed || u.ID == "" || len(allowed.Groups) == 0 {
		return listed, nil
	}
	members, err := t.users(ctx, url.Values{"names": {u.ID}, "groups": allowed.Groups, "include_fields": {"name"}})
	if err != nil {
		return false, fmt.Errorf("checking the groups of %s: %w", u.ID, err)
	}
	return len(members) > 0, nil
}

// hasName compares as Bugzilla compares names: in any letter case.
func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}
