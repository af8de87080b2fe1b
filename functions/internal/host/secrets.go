package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"
	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/values/config"
)

// rereadEvery is how soon a running function notices a changed secret.
const rereadEvery = 5 * time.Minute

// WithSecrets returns a getter for a value that is built from the function's
// secrets. It builds again only when they change, so that a token can be
// replaced without a deployment while caches last across invocations.
func WithSecrets[T any](h *Host, build func(config.Secrets) (T, error)) func(context.Context) (T, error) {
	client, id := secretsmanager.NewFromConfig(h.AWS), os.Getenv("DEJABUG_SECRET")
	read := func(ctx context.Context) (map[string]string, error) {
		out, err := client.GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &id})
		if _, unset := errors.AsType[*types.ResourceNotFoundException](err); unset {
			return nil, fmt.Errorf("the secret %s has no value; set one with `aws secretsmanager put-secret-value`", id)
		}
		if err != nil {
			return nil, fmt.Errorf("read the secret %s: %w", id, err)
		}
		return parseSecrets(id, aws.ToString(out.SecretString))
	}
	return (&built[T]{read: read, build: build, log: h.Log}).get
}

func parseSecrets(id, text string) (secrets map[string]string, err error) {
	if json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &secrets) != nil || secrets == nil {
		// The parser's message would quote part of the secret.
		return nil, fmt.Errorf(`the secret %s must be a JSON object of strings, such as {"JIRA_TOKEN": "..."}`, id)
	}
	return secrets, nil
}

type built[T any] struct {
	read  func(context.Context) (map[string]string, error)
	build func(config.Secrets) (T, error)
	log   *zap.Logger

	mu      sync.Mutex
	value   T
	secrets map[string]string // Nil until there is a value.
	checked time.Time
}

func (b *built[T]) get(ctx context.Context) (T, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Since(b.checked) < rereadEvery {
		return b.value, nil
	}
	if err := b.refresh(ctx); err != nil {
		if b.secrets == nil {
			return b.value, err
		}
		b.log.Warn("keeping the previous secrets", zap.Error(err))
	}
	b.checked = time.Now()
	return b.value, nil
}

func (b *built[T]) refresh(ctx context.Context) error {
	secrets, err := b.read(ctx)
	if err != nil || b.secrets != nil && maps.Equal(secrets, b.secrets) {
		return err
	}
	value, err := b.build(func(name string) string { return secrets[name] })
	if err == nil {
		b.value, b.secrets = value, secrets
	}
	return err
}
