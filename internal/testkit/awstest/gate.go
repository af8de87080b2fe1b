//go:build aws

package awstest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// administrator is the caller that no role limits.
const administrator = "administrator"

// A grant is one action on one resource, as IAM names them. In a role, the
// resource may end in a star.
type grant struct{ action, resource string }

func (g grant) covers(call grant) bool {
	prefix, star := strings.CutSuffix(g.resource, "*")
	return g.action == call.action && (g.resource == call.resource || star && strings.HasPrefix(call.resource, prefix))
}

// A gate stands where IAM would. It passes on one request at a time, since
// moto does not lock its conditional writes.
type gate struct {
	t    *testing.T
	moto http.Handler

	mu sync.Mutex
	// roles has each caller's grants, and whether they were used.
	roles map[string]map[grant]bool
	drop  string
}

func startGate(t *testing.T, moto string) (*gate, string) {
	g := &gate{t: t, moto: httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: moto}), roles: map[string]map[grant]bool{}}
	server := httptest.NewServer(g)
	t.Cleanup(server.Close)
	return g, server.URL
}

var credential = regexp.MustCompile(`Credential=([^/]+)/[^/]+/[^/]+/([^/]+)/`)

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	signed := credential.FindStringSubmatch(r.Header.Get("Authorization"))
	body, err := io.ReadAll(r.Body)
	if signed == nil || err != nil {
		http.Error(w, "the request is unsigned or cut off", http.StatusBadRequest)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	caller, call := signed[1], identify(signed[2], r, body)

	g.mu.Lock()
	defer g.mu.Unlock()
	answer := httptest.NewRecorder()
	allowed := g.allow(caller, call)
	if allowed {
		g.moto.ServeHTTP(answer, r)
	}
	if call.action == "s3:GetObject" && answer.Code == http.StatusNotFound {
		bucket, _, _ := strings.Cut(call.resource, "/")
		allowed = g.allow(caller, grant{"s3:ListBucket", bucket}) // Or S3 would not say so.
	}
	switch {
	case !allowed:
		http.Error(w, "access denied", http.StatusForbidden)
	case call.action == g.drop:
		g.drop = ""
		panic(http.ErrAbortHandler)
	default:
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w) // The caller may have been killed.
	}
}

// identify names a request as IAM would. One that it does not know gets a name
// that no role has.
func identify(service string, r *http.Request, body []byte) grant {
	if service == "s3" {
		verb := map[string]string{http.MethodGet: "Get", http.MethodPut: "Put", http.MethodDelete: "Delete"}[r.Method]
		return grant{"s3:" + verb + "Object", "arn:aws:s3:::" + strings.TrimPrefix(r.URL.Path, "/")}
	}
	var input struct{ TableName, QueueURL, SecretID string }
	_ = json.Unmarshal(body, &input)
	_, operation, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	return grant{service + ":" + operation, map[string]string{
		"dynamodb":       arn("dynamodb", "table/"+input.TableName),
		"sqs":            arn("sqs", path.Base(input.QueueURL)),
		"secretsmanager": input.SecretID,
	}[service]}
}

func arn(service, resource string) string {
	return fmt.Sprintf("arn:aws:%s:%s:%s:%s", service, region, account, resource)
}

func (g *gate) allow(caller string, call grant) bool {
	if caller == administrator {
		return true
	}
	for granted := range g.roles[caller] {
		if granted.covers(call) {
			g.roles[caller][granted] = true
			return true
		}
	}
	g.t.Errorf("%s called %s on %s, which its role in template.yaml does not allow", caller, call.action, call.resource)
	return false
}

func (g *gate) grant(caller string, granted grant) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.roles[caller] == nil {
		g.roles[caller] = map[grant]bool{}
	}
	g.roles[caller][granted] = false
}

// Unused describes what the roles allow and no function has called.
func (g *gate) Unused() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	var unused []string
	for caller, role := range g.roles {
		for granted, used := range role {
			// Lambda writes the logs itself, and the emulator prints them instead.
			if !used && !strings.HasPrefix(granted.action, "logs:") {
				unused = append(unused, fmt.Sprintf("%s: %s on %s", caller, granted.action, granted.resource))
			}
		}
	}
	slices.Sort(unused)
	return unused
}

// DropAnswer makes the next call of an action take effect and get no answer.
func (g *gate) DropAnswer(action string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.drop = action
}
