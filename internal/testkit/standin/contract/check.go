package contract

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// Check returns site, with each request and response that breaks the spec
// reported to violation. The spec's paths are relative to prefix. Requests
// outside it, and those that exempt accepts if it is not nil, are not checked.
func (s *Spec) Check(site http.Handler, prefix string, exempt func(*http.Request) bool, violation func(error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path, inside := strings.CutPrefix(r.URL.EscapedPath(), prefix)
		if !inside || (exempt != nil && exempt(r)) {
			site.ServeHTTP(w, r)
			return
		}
		body, err := io.ReadAll(r.Body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		answer := httptest.NewRecorder()
		site.ServeHTTP(answer, withBody(r, body))
		if err := s.validate(path, withBody(r, body), answer); err != nil {
			violation(fmt.Errorf("%s %s breaks the OpenAPI spec: %w", r.Method, r.URL, err))
		}
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	})
}

func withBody(r *http.Request, body []byte) *http.Request {
	r = r.Clone(r.Context())
	if len(body) > 0 {
		r.Body = io.NopCloser(bytes.NewReader(body))
	}
	return r
}

func (s *Spec) validate(path string, r *http.Request, answer *httptest.ResponseRecorder) error {
	request, err := s.route(path, r)
	if err != nil {
		return err
	}
	// kin-openapi ignores a parameter that it does not know, as a service would.
	for name := range r.URL.Query() {
		if request.Route.Operation.Parameters.GetByInAndName(openapi3.ParameterInQuery, name) == nil {
			return fmt.Errorf("it has no query parameter %q", name)
		}
	}
	if err := openapi3filter.ValidateRequest(r.Context(), request); err != nil {
		return err
	}
	options := *request.Options
	// Specs leave out errors that any request can get, but list every success.
	options.IncludeResponseStatus = answer.Code < http.StatusMultipleChoices
	options.ExcludeResponseBody = answer.Body.Len() == 0
	return openapi3filter.ValidateResponse(r.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: request,
		Status:                 answer.Code,
		Header:                 answer.Header(),
		Body:                   io.NopCloser(bytes.NewReader(answer.Body.Bytes())),
		Options:                &options,
	})
}

func (s *Spec) route(path string, r *http.Request) (*openapi3filter.RequestValidationInput, error) {
	segments := strings.Split(path, "/")
	for i, escaped := range segments {
		segments[i], _ = url.PathUnescape(escaped) // EscapedPath is always well formed.
	}
	template, params := s.match(segments)
	if template == "" {
		return nil, errors.New("it has no such path")
	}
	doc, err := s.compile(template)
	if err != nil {
		return nil, err
	}
	item := doc.Paths.Value(template)
	operation := item.GetOperation(r.Method)
	if operation == nil {
		return nil, fmt.Errorf("%s has no such method", template)
	}
	return &openapi3filter.RequestValidationInput{
		Request:    r,
		PathParams: params,
		Route:      &routers.Route{Spec: doc, Path: template, PathItem: item, Method: r.Method, Operation: operation},
		Options: &openapi3filter.Options{
			SkipSettingDefaults:     true,
			SchemaValidationOptions: []openapi3.SchemaValidationOption{openapi3.DisableSchemaErrorDetails()},
		},
	}, nil
}
