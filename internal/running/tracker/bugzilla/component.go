package bugzilla

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/dejabug/dejabug/internal/running/tracker"
)

// Red Hat divides some components, and keeps the sub-component in a field of its
// own. The bot names the two together, as in "Networking / router".
const subSeparator = " / "

// components returns the bug's, in full.
func (r record) components() []string {
	// A bug with none may have a list or null in place of the empty object.
	var subs map[string]values
	_ = json.Unmarshal(r.all["sub_components"], &subs)
	var all []string
	for _, c := range r.Component {
		all = append(all, inFull(c, subs[c])...)
	}
	return all
}

func inFull(component string, subs []string) []string {
	if len(subs) == 0 {
		return []string{component}
	}
	var all []string
	for _, sub := range subs {
		all = append(all, component+subSeparator+sub)
	}
	return all
}

type product struct {
	Name       string
	Components []productComponent
}

type productComponent struct {
	Name string
	// Active is absent on old servers, where every component takes bugs.
	Active *boolean           `json:"is_active"`
	Subs   []productComponent `json:"sub_components"`
}

func (t *Tracker) products(ctx context.Context, names ...string) ([]product, error) {
	fields := "name,components.name,components.is_active"
	if t.flavor.subComponents {
		fields += ",components.sub_components"
	}
	var answer struct{ Products []product }
	err := t.get(ctx, "product", url.Values{"names": names, "include_fields": {fields}}, &answer)
	return answer.Products, err
}

// offered returns the components that take bugs, in full.
func offered(components []productComponent) []string {
	var all []string
	for _, c := range components {
		if c.Active == nil || bool(*c.Active) {
			all = append(all, inFull(c.Name, offered(c.Subs))...)
		}
	}
	return all
}

func componentsOf(products []product) []productComponent {
	var all []productComponent
	for _, p := range products {
		all = append(all, p.Components...)
	}
	return all
}

// Components implements tracker.Reader.
func (t *Tracker) Components(ctx context.Context, id string) ([]string, error) {
	r, err := t.record(ctx, id)
	var products []product
	if err == nil {
		products, err = t.products(ctx, r.Product)
	}
	if err != nil {
		return nil, fmt.Errorf("listing the components for bug %s: %w", id, err)
	}
	return offered(componentsOf(products)), nil
}

// SetComponent implements tracker.Writer.
func (t *Tracker) SetComponent(ctx context.Context, id, component string) error {
	return t.change(ctx, "setting the component of", id, func(r record) error {
		u := update{Component: component}
		if parent, sub, divided := strings.Cut(component, subSeparator); divided && t.flavor.subComponents {
			// A component's own name may hold a slash too.
			products, err := t.products(ctx, r.Product)
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(componentsOf(products), func(c productComponent) bool { return c.Name == component }) {
				u = update{Component: parent, SubComponents: map[string][]string{parent: {sub}}}
			}
		}
		_, err := t.put(ctx, r, u)
		return err
	})
}

func (t *Tracker) checkComponents(products []product, err error) tracker.Checkup {
	return tracker.CheckComponents(t.project, offered(componentsOf(products)), err, "A component must be enabled for bugs.")
}
