// Package contract holds a stand-in and its client to the OpenAPI spec of the
// real service, so that the two cannot agree on something that the service
// would not. The specs are huge, so each path is compiled when it is first used.
package contract

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v3"
)

// A Spec is one service's OpenAPI document. It is safe for concurrent use.
type Spec struct {
	whole  document
	errata func(*openapi3.T)

	mu       sync.Mutex
	compiled map[string]*openapi3.T
}

// A document is a spec whose parts are still unparsed.
type document struct {
	OpenAPI    string                                `json:"openapi"`
	Paths      map[string]json.RawMessage            `json:"paths"`
	Components map[string]map[string]json.RawMessage `json:"components"`
}

var loaded sync.Map

// Load reads a gzipped spec in JSON or YAML, once per process. Where the real
// service is known to differ from its spec, errata amends it: if not nil, it is
// called with each path's part of the document.
func Load(path string, errata func(*openapi3.T)) (*Spec, error) {
	load, _ := loaded.LoadOrStore(path, sync.OnceValues(func() (*Spec, error) {
		whole, err := read(path)
		if err != nil {
			return nil, fmt.Errorf("read the OpenAPI spec %s: %w", path, err)
		}
		return &Spec{whole: whole, errata: errata, compiled: map[string]*openapi3.T{}}, nil
	}))
	return load.(func() (*Spec, error))()
}

func read(path string) (doc document, err error) {
	file, err := os.Open(path)
	if err != nil {
		return doc, err
	}
	defer file.Close()
	inflated, err := gzip.NewReader(file)
	if err != nil {
		return doc, err
	}
	data, err := io.ReadAll(inflated)
	if err == nil && strings.HasSuffix(path, ".yaml.gz") {
		data, err = yamlToJSON(data)
	}
	if err != nil {
		return doc, err
	}
	return doc, json.Unmarshal(data, &doc)
}

func yamlToJSON(data []byte) ([]byte, error) {
	var tree any
	if err := yaml.Unmarshal(data, &tree); err != nil {
		return nil, err
	}
	return json.Marshal(tree)
}

// match finds the spec's template for a path's segments, and its parameters.
// Of several templates, it takes the one with the fewest parameters.
func (s *Spec) match(segments []string) (best string, params map[string]string) {
	for template := range s.whole.Paths {
		found, ok := bind(template, segments)
		if ok && (best == "" || len(found) < len(params) || (len(found) == len(params) && template < best)) {
			best, params = template, found
		}
	}
	return best, params
}

func bind(template string, segments []string) (map[string]string, bool) {
	if strings.Count(template, "/")+1 != len(segments) {
		return nil, false
	}
	params := map[string]string{}
	for i, part := range strings.Split(template, "/") {
		if strings.HasPrefix(part, "{") {
			params[strings.Trim(part, "{}")] = segments[i]
		} else if part != segments[i] {
			return nil, false
		}
	}
	return params, true
}

// compile returns a document with one path, and the components that it needs.
func (s *Spec) compile(template string) (*openapi3.T, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if doc, ok := s.compiled[template]; ok {
		return doc, nil
	}
	part := document{
		OpenAPI:    s.whole.OpenAPI,
		Paths:      map[string]json.RawMessage{template: s.whole.Paths[template]},
		Components: map[string]map[string]json.RawMessage{},
	}
	s.copyReferenced(part, part.Paths[template])
	data, err := json.Marshal(part)
	if err != nil {
		return nil, err
	}
	doc, err := openapi3.NewLoader().LoadFromData(data)
	if err != nil {
		return nil, err
	}
	// The sites check credentials themselves.
	for _, operation := range doc.Paths.Value(template).Operations() {
		operation.Security = nil
	}
	if s.errata != nil {
		s.errata(doc)
	}
	s.compiled[template] = doc
	return doc, nil
}

var reference = regexp.MustCompile(`"#/components/(\w+)/([^"/]+)"`)

func (s *Spec) copyReferenced(into document, from json.RawMessage) {
	for _, m := range reference.FindAllSubmatch(from, -1) {
		kind, name := string(m[1]), string(m[2])
		if into.Components[kind] == nil {
			into.Components[kind] = map[string]json.RawMessage{}
		}
		if component := s.whole.Components[kind][name]; component != nil && into.Components[kind][name] == nil {
			into.Components[kind][name] = component
			s.copyReferenced(into, component)
		}
	}
}
