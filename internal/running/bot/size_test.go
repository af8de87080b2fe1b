package bot_test

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"sync"
	"testing"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/queue"
	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/values/bug"
)

// A meter counts what is read from a table.
type meter struct {
	store.Table
	// A tracker's requests run at once, and each reads its pause.
	mu           sync.Mutex
	items, bytes int
}

func (m *meter) count(item store.Item) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.items, m.bytes = m.items+1, m.bytes+len(item.Value)
}

func (m *meter) Get(ctx context.Context, key store.Key) (store.Item, error) {
	item, err := m.Table.Get(ctx, key)
	m.count(item)
	return item, err
}

func (m *meter) List(ctx context.Context, partition string) iter.Seq2[store.Item, error] {
	return func(yield func(store.Item, error) bool) {
		for item, err := range m.Table.List(ctx, partition) {
			if m.count(item); !yield(item, err) {
				return
			}
		}
	}
}

// filedMembers really exist: enough that a report names as many as it ever does.
const filedMembers = 5

// grownStory files a few members of a group, and copies the last in the store until the
// project and the group have their sizes. It returns a look at that member.
func grownStory(t failer, bugs, members int) (*story, *meter, queue.Job) {
	s := newStory(t, "jira-cloud")
	m := &meter{Table: s.store.Table}
	s.store.Table = m
	s.restart()
	s.bot.Log = zap.NewNop()
	filed := s.fileDrifting(1, filedMembers)
	model := filed[filedMembers-1]
	id, project := s.site.ID(model), s.project.Name

	var group string
	for item, err := range s.store.List(background, "groups/"+project) {
		check.NoError(t, err)
		group = item.Key.Name
	}
	fill := func(partition string, size int) {
		item, err := s.store.Get(background, store.Key{Partition: partition, Name: id})
		check.NoError(t, err)
		for n := filedMembers; n < size; n++ {
			value := bytes.ReplaceAll(item.Value, []byte(s.site.Key(model)), []byte(s.site.Key(1000+n)))
			value = bytes.ReplaceAll(value, fmt.Appendf(nil, "%q", id), fmt.Appendf(nil, "%q", s.site.ID(1000+n)))
			check.NoError(t, s.store.Put(background, store.Key{Partition: partition, Name: s.site.ID(1000 + n)}, value))
		}
	}
	fill("bugs/"+project, bugs)
	fill("members/"+project+"/"+group, members)
	// Each member's report names the first few, which remember that.
	for _, named := range filed[:filedMembers-1] {
		partition := "mentioned/" + s.project.Jira.URL + "/" + s.site.ID(named)
		for n := filedMembers; n < members; n++ {
			by := bug.Ref{Project: project, ID: s.site.ID(1000 + n)}
			check.NoError(t, store.Set(background, s.store, store.Key{Partition: partition, Name: by.String()}, map[string]bug.Ref{"by": by}))
		}
	}

	look := s.lookAt(model)
	check.NoError(t, s.bot.Handle(background, queue.Job{Kind: queue.Look, Bug: bug.Ref{Project: project}, Group: group}))
	check.NoError(t, s.bot.Handle(background, look))
	s.expectText(s.said(model)[0], map[int]string{filedMembers: "4 other bugs", 500: "More than 200 other bugs"}[members])
	return s, m, look
}

// The allocations include those of the stand-in tracker, which is in the same process.
func BenchmarkLookAtAGroupMember(b *testing.B) {
	for _, size := range []struct{ bugs, members int }{{100, filedMembers}, {10_000, 500}, {100_000, 500}} {
		b.Run(fmt.Sprintf("bugs=%d/group=%d", size.bugs, size.members), func(b *testing.B) {
			s, m, look := grownStory(b, size.bugs, size.members)
			requests := s.Requests()
			m.items, m.bytes = 0, 0
			b.ReportAllocs()
			for b.Loop() {
				check.NoError(b, s.bot.Handle(background, look))
			}
			b.ReportMetric(float64(s.Requests()-requests)/float64(b.N), "requests/op")
			b.ReportMetric(float64(m.items)/float64(b.N), "items-read/op")
			b.ReportMetric(float64(m.bytes)/float64(b.N), "B-read/op")
		})
	}
}

func TestLookReadsNoMoreInALargeProject(t *testing.T) {
	t.Parallel()
	cost := func(bugs, members int) (requests, items, size int) {
		s, m, look := grownStory(t, bugs, members)
		before := s.Requests()
		m.items, m.bytes = 0, 0
		check.NoError(t, s.bot.Handle(background, look))
		return s.Requests() - before, m.items, m.bytes
	}
	requests, items, size := cost(filedMembers, filedMembers)
	moreRequests, moreItems, moreSize := cost(1000, 500)
	check.Equal(t, "requests and items", []int{moreRequests, moreItems}, []int{requests, items})
	// A group lists more of its keys, up to a bound.
	if moreSize > size+1024 {
		t.Errorf("the look read %d bytes, against %d", moreSize, size)
	}
}
