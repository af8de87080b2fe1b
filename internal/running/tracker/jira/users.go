package jira

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/values/bug"
)

type user struct {
	AccountID   string `json:"accountId"`
	AccountType string `json:"accountType"`
	Name        string `json:"name"`
	DisplayName string `json:"displayName"`
}

func (u user) user() bug.User {
	return bug.User{ID: cmp.Or(u.AccountID, u.Name), Name: u.DisplayName, Bot: u.AccountType == "app"}
}

// Self implements tracker.Reader.
func (t *Tracker) Self(ctx context.Context) (bug.User, error) {
	return t.self.get(func() (bug.User, error) { return t.myself(ctx) })
}

// myself asks afresh, and so proves that the token still works.
func (t *Tracker) myself(ctx context.Context) (bug.User, error) {
	var u user
	err := t.get(ctx, "myself", nil, &u)
	return u.user(), wrap(err, "sign in to %s", t.api)
}

// Permitted implements tracker.Reader.
func (t *Tracker) Permitted(ctx context.Context, _ string, u bug.User) (bool, error) {
	allowed := t.project.Commands
	switch {
	case u.ID == "":
		return false, nil
	case containsFold(allowed.Users, u.ID):
		return true, nil
	case len(allowed.Groups) == 0:
		return false, nil
	}
	groups, err := t.groups(ctx, u.ID)
	if hasStatus(err, http.StatusNotFound) {
		return false, nil
	}
	member := slices.ContainsFunc(groups, func(g named) bool { return containsFold(allowed.Groups, g.Name) })
	return member, wrap(err, "list the groups of %s", u.ID)
}

func (t *Tracker) groups(ctx context.Context, id string) ([]named, error) {
	cloud, err := t.isCloud(ctx)
	if err != nil {
		return nil, err
	}
	var account struct {
		Groups struct {
			Items []named `json:"items"`
		} `json:"groups"`
	}
	if cloud {
		err = t.get(ctx, "user/groups", url.Values{"accountId": {id}}, &account.Groups.Items)
	} else {
		err = t.get(ctx, "user", url.Values{"username": {id}, "expand": {"groups"}}, &account)
	}
	return account.Groups.Items, err
}

func containsFold(list []string, s string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, s) })
}
