package githubsite

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/dejabug/dejabug/internal/testkit/standin"
)

const (
	personalToken     = "stand-in-personal-token"
	installationToken = "stand-in-installation-token"
	appID             = 4242
	installationID    = 77
)

// appKey is made once, since that takes a noticeable time.
var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

func appKeyPEM() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())}))
}

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func (s *Site) signedIn(h handler) handler {
	token := personalToken
	if s.app {
		token = installationToken
	}
	return func(r *http.Request) reply {
		if bearer(r) != token {
			return failure(http.StatusUnauthorized, "Bad credentials")
		}
		return h(r)
	}
}

// asApp demands the App's own JWT. Credentials live by the real clock, as the
// client's do, and not by the World's.
func asApp(h handler) handler {
	return func(r *http.Request) reply {
		var claims jwt.RegisteredClaims
		_, err := jwt.ParseWithClaims(bearer(r), &claims, func(*jwt.Token) (any, error) { return appKey().Public(), nil },
			jwt.WithValidMethods([]string{"RS256"}), jwt.WithIssuer(strconv.Itoa(appID)), jwt.WithIssuedAt(), jwt.WithExpirationRequired())
		if err != nil || claims.IssuedAt == nil || time.Until(claims.ExpiresAt.Time) > 10*time.Minute {
			return failure(http.StatusUnauthorized, "A JSON web token could not be decoded")
		}
		return h(r)
	}
}

var appPermissions = object{"issues": "write", "metadata": "read"}

func (s *Site) getApp(*http.Request) reply {
	now := stamp(s.world.Now())
	return ok(object{
		"id": appID, "node_id": "A_1", "slug": standin.Bot, "name": "Dejabug", "description": nil, "owner": s.user("example"),
		"external_url": s.url, "html_url": s.url, "created_at": now, "updated_at": now,
		"permissions": appPermissions, "events": []string{"issues", "issue_comment"},
	})
}

func (s *Site) getInstallation(r *http.Request) reply {
	if repo := strings.ToLower(r.PathValue("owner") + "/" + r.PathValue("repo")); repo != Public && repo != Private {
		return notFound
	}
	now := stamp(s.world.Now())
	return ok(s.withLinks("access_tokens html repositories", object{
		"id": installationID, "app_id": appID, "app_slug": standin.Bot, "account": s.user("example"),
		"target_id": 1, "target_type": "Organization", "repository_selection": "selected", "single_file_name": nil,
		"permissions": appPermissions, "events": []string{"issues", "issue_comment"},
		"created_at": now, "updated_at": now, "suspended_by": nil, "suspended_at": nil,
	}))
}

func (s *Site) mintToken(r *http.Request) reply {
	if r.PathValue("id") != strconv.Itoa(installationID) {
		return notFound
	}
	return reply{status: http.StatusCreated, body: object{"token": installationToken, "expires_at": stamp(time.Now().Add(time.Hour))}}
}

func (s *Site) getUser(*http.Request) reply {
	if s.app {
		return failure(http.StatusForbidden, "Resource not accessible by integration")
	}
	u := s.user(standin.Bot)
	fill(u, nil, "bio blog company email hireable location name")
	fill(u, 0, "followers following public_gists public_repos")
	fill(u, stamp(s.world.Now()), "created_at updated_at")
	u["user_view_type"] = "public"
	return ok(u)
}

// getPermission gives a triager the level "read", as it does a stranger.
func (s *Site) getPermission(r *http.Request, _ string) reply {
	login := strings.TrimSuffix(r.PathValue("login"), "[bot]")
	level, role := "read", "read"
	switch {
	case login == standin.Bot:
		level, role = "write", "write"
	case slices.Contains(s.world.Account(login).Groups, standin.Triagers):
		role = "triage"
	}
	u := s.user(login)
	u["role_name"] = role
	return ok(object{"permission": level, "role_name": role, "user": u})
}
