// Package roles holds the bot's use of its store and queue against the IAM roles
// in template.yaml, with no emulator. That lets every story check the roles, and
// not only the few that are told on a stack.
//
// A test wraps the store and the queue in a Guard, and marks each context with
// the role of the function that would do that work. Calls without a role pass.
package roles

import (
	"context"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/testkit/check"
)

// A Role is the name of one in the template.
type Role string

// The roles of the functions that run the bot.
const (
	Look  Role = "LookRole"
	Scan  Role = "ScanRole"
	Sweep Role = "SweepRole"
	Poll  Role = "PollRole"
)

// For returns the role of the function that does a job.
func For(job queue.Job) Role {
	return map[queue.Kind]Role{queue.Look: Look, queue.Scan: Scan}[job.Kind]
}

type roleKey struct{}

// Assume returns a context whose calls are made in the role.
func (r Role) Assume(ctx context.Context) context.Context {
	return context.WithValue(ctx, roleKey{}, r)
}

// A template keeps its resources as they are written, such as "Table.Arn".
type template struct {
	Resources map[Role]struct {
		Properties struct {
			Policies []struct {
				Document struct {
					Statements []statement `yaml:"Statement"`
				} `yaml:"PolicyDocument"`
			} `yaml:"Policies"`
		} `yaml:"Properties"`
	} `yaml:"Resources"`
}

type statement struct {
	Effect    string   `yaml:"Effect"`
	Actions   []string `yaml:"Action"`
	Resources []string `yaml:"Resource"`
}

var readTemplate = sync.OnceValues(func() (t template, err error) {
	_, source, _, _ := runtime.Caller(0)
	text, err := os.ReadFile(filepath.Join(filepath.Dir(source), "../../../template.yaml"))
	if err != nil {
		return t, err
	}
	return t, yaml.Unmarshal(text, &t)
})

func (s statement) allows(action, resource string) bool {
	covers := func(pattern string) bool {
		prefix, star := strings.CutSuffix(pattern, "*")
		return pattern == resource || star && strings.HasPrefix(resource, prefix)
	}
	return s.Effect == "Allow" && slices.Contains(s.Actions, action) && slices.ContainsFunc(s.Resources, covers)
}

// A Guard fails a test at each call that the caller's role does not allow.
type Guard struct {
	t        check.T
	template template
	store    store.Store
	queue    queue.Sender
}

// NewGuard returns a Guard in front of a store and a queue.
func NewGuard(t check.T, s store.Store, q queue.Sender) *Guard {
	template, err := readTemplate()
	check.NoError(t, err)
	return &Guard{t, template, s, q}
}

// Store returns the guarded store.
func (g *Guard) Store() store.Store { return store.Store{Table: table{g}, Bucket: bucket{g}} }

func (g *Guard) need(ctx context.Context, action, resource string) {
	role, assumed := ctx.Value(roleKey{}).(Role)
	if !assumed {
		return
	}
	for _, policy := range g.template.Resources[role].Properties.Policies {
		if slices.ContainsFunc(policy.Document.Statements, func(s statement) bool { return s.allows(action, resource) }) {
			return
		}
	}
	g.t.Errorf("on AWS this would be denied: %s in template.yaml lacks %s on %s", role, action, resource)
}

// Send implements queue.Sender.
func (g *Guard) Send(ctx context.Context, job queue.Job, delay time.Duration) error {
	arns := map[queue.Kind]string{queue.Look: "LookQueue.Arn", queue.Scan: "ScanQueue.Arn"}
	g.need(ctx, "sqs:SendMessage", arns[job.Kind])
	return g.queue.Send(ctx, job, delay)
}

// The template's names for the table, and for what is in the bucket.
const (
	tableARN  = "Table.Arn"
	objectARN = "${Bucket.Arn}/"
)

type table struct{ *Guard }

func (t table) Get(ctx context.Context, key store.Key) (store.Item, error) {
	t.need(ctx, "dynamodb:GetItem", tableARN)
	return t.store.Get(ctx, key)
}

func (t table) Put(ctx context.Context, key store.Key, value []byte) error {
	t.need(ctx, "dynamodb:PutItem", tableARN)
	return t.store.Put(ctx, key, value)
}

func (t table) Swap(ctx context.Context, item store.Item) (int64, error) {
	t.need(ctx, "dynamodb:PutItem", tableARN)
	return t.store.Swap(ctx, item)
}

func (t table) Delete(ctx context.Context, key store.Key) error {
	t.need(ctx, "dynamodb:DeleteItem", tableARN)
	return t.store.Delete(ctx, key)
}

func (t table) List(ctx context.Context, partition string) iter.Seq2[store.Item, error] {
	t.need(ctx, "dynamodb:Query", tableARN)
	return t.store.List(ctx, partition)
}

type bucket struct{ *Guard }

func (b bucket) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	b.need(ctx, "s3:GetObject", objectARN+name)
	b.need(ctx, "s3:ListBucket", "Bucket.Arn")
	return b.store.Open(ctx, name)
}

func (b bucket) Write(ctx context.Context, name string, content io.ReadSeeker) error {
	b.need(ctx, "s3:PutObject", objectARN+name)
	return b.store.Write(ctx, name, content)
}

func (b bucket) Remove(ctx context.Context, name string) error {
	b.need(ctx, "s3:DeleteObject", objectARN+name)
	return b.store.Remove(ctx, name)
}
