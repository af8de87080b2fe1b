package github

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	gh "github.com/google/go-github/v60/github"

	"github.com/dejabug/dejabug/internal/values/config"
)

// renewBefore keeps an installation token from expiring during a look.
const renewBefore = 5 * time.Minute

func (t *Tracker) useToken(secrets config.Secrets) error {
	name := t.project.GitHub.TokenEnv
	token := strings.TrimSpace(secrets(name))
	if token == "" {
		return fmt.Errorf("the secret %s is not set; put a GitHub token in it, or set github.appId to use an App", name)
	}
	api, err := t.newAPI(func(context.Context) (string, error) { return token, nil }, token)
	for i := range t.repos {
		t.repos[i].api = api
	}
	return err
}

func (t *Tracker) useApp(secrets config.Secrets) error {
	name := t.project.GitHub.PrivateKeyEnv
	// Environment files hold one line, so people write the key's line breaks as \n.
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(strings.ReplaceAll(secrets(name), `\n`, "\n")))
	if err != nil {
		return fmt.Errorf("the secret %s holds no private key; put the whole text of the App's .pem file in it", name)
	}
	t.app, err = t.newAPI(func(context.Context) (string, error) {
		// GitHub allows ten minutes, by a clock that may differ from ours.
		now := time.Now()
		return jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.RegisteredClaims{
			Issuer:    strconv.FormatInt(t.project.GitHub.AppID, 10),
			IssuedAt:  jwt.NewNumericDate(now.Add(-time.Minute)),
			ExpiresAt: jwt.NewNumericDate(now.Add(8 * time.Minute)),
		}).SignedString(key)
	})
	if err != nil {
		return err
	}
	for i, r := range t.repos {
		in := &installation{app: t.app, repo: r}
		if t.repos[i].api, err = t.newAPI(in.token); err != nil {
			return err
		}
	}
	return nil
}

// An installation is the App's access to one repository. Repositories of
// different owners have different installations, and so different tokens.
type installation struct {
	app  *gh.Client
	repo repo

	mu      sync.Mutex
	current *gh.InstallationToken
}

func (in *installation) token(ctx context.Context) (string, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if time.Until(in.current.GetExpiresAt().Time) < renewBefore {
		fresh, err := in.mint(ctx)
		if err != nil {
			return "", fmt.Errorf("signing in to %s as the App: %w", in.repo, explain(err))
		}
		in.current = fresh
	}
	return in.current.GetToken(), nil
}

func (in *installation) mint(ctx context.Context) (*gh.InstallationToken, error) {
	found, _, err := in.app.Apps.FindRepositoryInstallation(ctx, in.repo.owner, in.repo.name)
	if status(err) == http.StatusNotFound {
		return nil, fmt.Errorf("it is not installed there; install it on %s from the App's settings page", in.repo)
	}
	if err != nil {
		return nil, err
	}
	token, _, err := in.app.Apps.CreateInstallationToken(ctx, found.GetID(), &gh.InstallationTokenOptions{})
	return token, err
}
