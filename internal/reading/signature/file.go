package signature

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

// A file is where a signature was written.
type file struct {
	yamlfile.File
	builtIn  bool
	replaces *entry
}

// Schema returns the JSON Schema of a signature's file.
func Schema() ([]byte, error) {
	root := *yamlfile.SchemaOf(reflect.TypeFor[Signature]())
	root.Dialect, root.Description = "http://json-schema.org/draft-07/schema#", "A Dejabug signature: one known failure."
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	err := enc.Encode(root)
	return []byte(b.String()), err
}

// suggest returns a clause that names the likely meaning of a misspelt name.
func suggest(name string, known []string) string {
	best, distance := "", 3
	for _, k := range known {
		if d := levenshtein.ComputeDistance(name, k); d < distance {
			best, distance = k, d
		}
	}
	if best == "" {
		return ""
	}
	return `; did you mean "` + best + `"?`
}
