package tracker

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/deciding/component"
	"github.com/dejabug/dejabug/internal/values/config"
)

// CheckComponents is the checkup of a project's routing, given the components that
// its tracker lets the bot set, or the error from asking for those.
func CheckComponents(p *config.Project, offered []string, err error, fix string) Checkup {
	lacks := func(names []string) []string {
		return slices.DeleteFunc(names, func(c string) bool {
			return component.Find(c, offered) != "" || component.Spelling(c, p.Route.From) != "" && covers(offered, c)
		})
	}
	if err == nil && len(offered) == 0 {
		err = errors.New("there are none that the bot may set")
	}
	if missing := lacks(p.NamedComponents()); err == nil && len(missing) > 0 {
		err = errors.New("these do not exist: " + strings.Join(missing, ", "))
		fix = "Correct route.from, components.owners and components.names. " + fix
	}
	owners := component.Map(p.Components).All()
	switch homeless := lacks(slices.Clone(owners)); {
	case err != nil && (p.Route.Write || len(p.NamedComponents()) > 0):
		return Checkup{Subject: "components", Detail: err.Error(), Fix: fix}
	case err != nil:
		return Checkup{Subject: "components", OK: true, Detail: "not needed yet, but " + err.Error()}
	case len(homeless) > 0:
		return Checkup{Subject: "components", OK: true, Detail: fmt.Sprintf(
			"the tracker has %d of the %d owners; give its names for others, such as %s, under components.names",
			len(owners)-len(homeless), len(owners), homeless[0])}
	}
	return Checkup{Subject: "components", OK: true, Detail: "the tracker has every owner"}
}

// covers reports whether a component is offered, or any of its sub-components.
func covers(offered []string, c string) bool {
	return slices.ContainsFunc(offered, func(o string) bool { return component.Same(o, c) })
}
