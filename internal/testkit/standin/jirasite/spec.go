package jirasite

import (
	"net/http"
	"path/filepath"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/dejabug/dejabug/internal/testkit/standin/contract"
)

const specFile = "jira-cloud-v2.openapi.yaml.gz"

// Checked returns the site with its traffic checked against Cloud's spec, from
// a folder of specs. Data Center has none, so it is held to the same one.
func (s *Site) Checked(specs string, violation func(error)) (http.Handler, error) {
	spec, err := contract.Load(filepath.Join(specs, specFile), errata)
	if err != nil {
		return nil, err
	}
	outsideAPI := func(r *http.Request) bool { return !strings.HasPrefix(r.URL.Path, "/rest/") }
	return spec.Check(s, "", outsideAPI, violation), nil
}

// errata amends the spec where recordings of Jira, or its own prose, contradict it.
func errata(doc *openapi3.T) {
	for name, ref := range doc.Components.Schemas {
		schema := ref.Value
		// A time's offset has no colon, which RFC 3339 demands.
		for _, p := range schema.Properties {
			if p.Value.Format == "date-time" {
				p.Value.Format, p.Value.Pattern = "", `^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}[+-]\d{4}$`
			}
		}
		switch name {
		case "IssueBeanFields":
			// An empty field is null.
			schema.AdditionalProperties = openapi3.AdditionalProperties{Has: new(true)}
		case "ChangeDetails":
			// Two properties are missing, and all four values may be null.
			for _, p := range []string{"from", "fromString", "to", "toString"} {
				schema.WithProperty(p, openapi3.NewStringSchema().WithNullable())
			}
		}
	}
	// Without a globalId the answer is a list.
	if item := doc.Paths.Value("/rest/api/2/issue/{issueIdOrKey}/remotelink"); item != nil {
		content := item.Get.Responses.Status(http.StatusOK).Value.Content.Get("application/json")
		content.Schema = openapi3.NewArraySchema().WithItems(content.Schema.Value).NewRef()
	}
}
