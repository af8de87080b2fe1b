package bot_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"strings"
	"sync"
	"time"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/tracker"
	"github.com/dejabug/dejabug/internal/values/bug"
)

var errInjected = errors.New("an injected fault")

// A spy stands between the bot and its store, queue and tracker. It keeps what
// is stored, and can fail any one call, before or after that takes effect.
type spy struct {
	tracker.Tracker
	store store.Store
	queue queue.Sender

	mu      sync.Mutex
	written bytes.Buffer
	calls   []string
	failAt  int
	after   bool
}

func spyOn(s *story) *spy {
	spy := &spy{Tracker: s.bot.Trackers[s.project.Name], store: s.store, queue: s.queue}
	s.store = store.Store{Table: spyStore{spy}, Bucket: spyStore{spy}}
	s.restart()
	s.bot.Queue, s.bot.Trackers[s.project.Name] = spy, spy
	return spy
}

func (s *spy) call(name string, do func() error) error {
	s.mu.Lock()
	s.calls = append(s.calls, name)
	fail := len(s.calls) == s.failAt
	s.mu.Unlock()
	if !fail {
		return do()
	}
	if s.after {
		return errors.Join(do(), errInjected)
	}
	return errInjected
}

func ask[T any](s *spy, name string, do func() (T, error)) (value T, err error) {
	err = s.call(name, func() (err error) {
		value, err = do()
		return err
	})
	if errors.Is(err, errInjected) {
		var none T
		return none, errInjected
	}
	return value, err
}

func (s *spy) keep(value []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.written.Write(value)
}

func (s *spy) Send(ctx context.Context, job queue.Job, delay time.Duration) error {
	return s.call("Send", func() error { return s.queue.Send(ctx, job, delay) })
}

func (s *spy) Self(ctx context.Context) (bug.User, error) {
	return ask(s, "Self", func() (bug.User, error) { return s.Tracker.Self(ctx) })
}

func (s *spy) Bug(ctx context.Context, name string) (*bug.Bug, error) {
	return ask(s, "Bug", func() (*bug.Bug, error) { return s.Tracker.Bug(ctx, name) })
}

func (s *spy) Summary(ctx context.Context, name string) (bug.Summary, error) {
	return ask(s, "Summary", func() (bug.Summary, error) { return s.Tracker.Summary(ctx, name) })
}

func (s *spy) Search(ctx context.Context, q tracker.Query, cursor string) (tracker.Page, error) {
	return ask(s, "Search", func() (tracker.Page, error) { return s.Tracker.Search(ctx, q, cursor) })
}

func (s *spy) Open(ctx context.Context, id string, a bug.Attachment) (io.ReadCloser, error) {
	return ask(s, "Open", func() (io.ReadCloser, error) { return s.Tracker.Open(ctx, id, a) })
}

func (s *spy) Permitted(ctx context.Context, id string, u bug.User) (bool, error) {
	return ask(s, "Permitted", func() (bool, error) { return s.Tracker.Permitted(ctx, id, u) })
}

func (s *spy) AddComment(ctx context.Context, id string, d bug.Draft) error {
	return s.call("AddComment", func() error { return s.Tracker.AddComment(ctx, id, d) })
}

func (s *spy) EditComment(ctx context.Context, id, comment string, d bug.Draft) error {
	return s.call("EditComment", func() error { return s.Tracker.EditComment(ctx, id, comment, d) })
}

func (s *spy) AddKeyword(ctx context.Context, id, keyword string) error {
	return s.call("AddKeyword", func() error { return s.Tracker.AddKeyword(ctx, id, keyword) })
}

func (s *spy) RemoveKeyword(ctx context.Context, id, keyword string) error {
	return s.call("RemoveKeyword", func() error { return s.Tracker.RemoveKeyword(ctx, id, keyword) })
}

func (s *spy) SetPriority(ctx context.Context, id, priority string) error {
	return s.call("SetPriority", func() error { return s.Tracker.SetPriority(ctx, id, priority) })
}

func (s *spy) CloseDuplicate(ctx context.Context, id string, original bug.Summary) error {
	return s.call("CloseDuplicate", func() error { return s.Tracker.CloseDuplicate(ctx, id, original) })
}

func (s *spy) CloseStale(ctx context.Context, id string) error {
	return s.call("CloseStale", func() error { return s.Tracker.CloseStale(ctx, id) })
}

type spyStore struct{ *spy }

// Leases pass through. One that is not released lasts for a time that is
// measured on the real clock, and the store's own tests cover their faults.
// So does the tracker's pause, whose reading is part of each tracker call.
func (s spyStore) guard(key store.Key, name string, do func() error) error {
	if strings.HasPrefix(key.Partition, "lease") || key.Partition == "pauses" {
		return do()
	}
	return s.call(name+" "+key.String(), do)
}

func (s spyStore) Get(ctx context.Context, key store.Key) (item store.Item, err error) {
	var missing error
	err = s.guard(key, "Get", func() error {
		item, missing = s.store.Get(ctx, key)
		return nil
	})
	if err != nil {
		return store.Item{}, err
	}
	return item, missing
}

func (s spyStore) Put(ctx context.Context, key store.Key, value []byte) error {
	s.keep(value)
	return s.guard(key, "Put", func() error { return s.store.Put(ctx, key, value) })
}

func (s spyStore) Swap(ctx context.Context, item store.Item) (version int64, err error) {
	s.keep(item.Value)
	err = s.guard(item.Key, "Swap", func() (err error) {
		version, err = s.store.Swap(ctx, item)
		return err
	})
	return version, err
}

func (s spyStore) Delete(ctx context.Context, key store.Key) error {
	return s.guard(key, "Delete", func() error { return s.store.Delete(ctx, key) })
}

func (s spyStore) List(ctx context.Context, partition string) iter.Seq2[store.Item, error] {
	if err := s.call("List "+partition, func() error { return nil }); err != nil {
		return func(yield func(store.Item, error) bool) { yield(store.Item{}, err) }
	}
	return s.store.List(ctx, partition)
}

func (s spyStore) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	return ask(s.spy, "Open "+name, func() (io.ReadCloser, error) { return s.store.Open(ctx, name) })
}

func (s spyStore) Write(ctx context.Context, name string, content io.ReadSeeker) error {
	value, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	s.keep(value)
	return s.call("Write "+name, func() error { return s.store.Write(ctx, name, bytes.NewReader(value)) })
}

func (s spyStore) Remove(ctx context.Context, name string) error {
	return s.call("Remove "+name, func() error { return s.store.Remove(ctx, name) })
}
