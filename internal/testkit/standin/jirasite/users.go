package jirasite

import (
	"net/http"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const accountPrefix = "712020:"

// UserID implements standin.Facade.
func (s *Site) UserID(login string) string {
	if s.kind == Cloud {
		return accountPrefix + login
	}
	return login
}

func (s *Site) user(login string) object {
	if login == "" {
		return nil
	}
	u := object{"displayName": login, "active": true, "timeZone": zone.String()}
	switch {
	case s.kind == DataCenter:
		u["name"], u["key"] = login, "JIRAUSER-"+login
	case s.world.Account(login).Robot:
		u["accountId"], u["accountType"] = s.UserID(login), "app"
	default:
		u["accountId"], u["accountType"] = s.UserID(login), "atlassian"
	}
	return u
}

func (s *Site) serverInfo(*http.Request) answer {
	return ok(object{"baseUrl": s.url, "deploymentType": s.kind, "serverTime": stamp(s.world.Now())})
}

func (s *Site) myself(r *http.Request) answer {
	if !s.signedIn(r) {
		return refuse(http.StatusUnauthorized, "You are not authenticated.")
	}
	return ok(s.user(standin.Bot))
}

func (s *Site) permissions(r *http.Request) answer {
	granted := object{}
	for name := range strings.SplitSeq(r.FormValue("permissions"), ",") {
		granted[name] = object{"key": name, "havePermission": s.signedIn(r)}
	}
	return ok(object{"permissions": granted})
}

func (s *Site) groups(login string) []object {
	return named(s.world.Account(login).Groups)
}

func (s *Site) userGroups(r *http.Request) answer {
	login, known := strings.CutPrefix(r.FormValue("accountId"), accountPrefix)
	switch {
	case !s.signedIn(r):
		return refuse(http.StatusUnauthorized, "You are not authenticated.")
	case !known:
		return refuse(http.StatusNotFound, "The user does not exist.")
	}
	return ok(s.groups(login))
}

func (s *Site) userWithGroups(r *http.Request) answer {
	login := r.FormValue("username")
	if login == "" {
		return refuse(http.StatusNotFound, "The user does not exist.")
	}
	u, groups := s.user(login), s.groups(login)
	u["groups"] = object{"size": len(groups), "items": []object{}}
	if r.FormValue("expand") == "groups" {
		u["groups"] = object{"size": len(groups), "items": groups}
	}
	return ok(u)
}
