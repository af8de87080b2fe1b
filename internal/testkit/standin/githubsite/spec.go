package githubsite

import (
	"net/http"
	"path/filepath"
	"strings"

	"github.com/dejabug/dejabug/internal/testkit/standin/contract"
)

// Checked returns the site with its REST traffic checked against GitHub's spec,
// from a folder of specs.
func (s *Site) Checked(specs string, violation func(error)) (http.Handler, error) {
	spec, err := contract.Load(filepath.Join(specs, "github.openapi.json.gz"), nil)
	if err != nil {
		return nil, err
	}
	outsideREST := func(r *http.Request) bool {
		return r.URL.Path == "/graphql" || strings.HasPrefix(r.URL.Path, "/user-attachments/")
	}
	return spec.Check(s, "", outsideREST, violation), nil
}
