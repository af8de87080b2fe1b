package similar

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/running/store"
	"github.com/dejabug/dejabug/internal/running/store/sqlite"
)

func memoryInUse() (heap, fromSystem float64) {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc) / (1 << 20), float64(m.Sys) / (1 << 20)
}

// Run this one alone: its peak is all the memory that the process ever took.
func BenchmarkReplayTitanium(b *testing.B) {
	for b.Loop() {
		history := realHistory(b, "titanium")
		card := NewScorecard(history)
		for r := range Replay(history) {
			card.Add(r)
		}
	}
	_, peak := memoryInUse()
	b.ReportMetric(peak, "peak-MiB")
}

// largeIndex repeats real reports. Each copy has its own spelling of every word
// that only one report uses, so that the vocabulary grows as a real one does.
func largeIndex(docs []Doc, size int) *index {
	original := newIndex()
	bags := make([]bag, len(docs))
	for i, d := range docs {
		bags[i] = bagOf(d)
		original.add(original.entryOf(d, bags[i]))
	}
	x := newIndex()
	for i := range size {
		d, suffix := docs[i%len(docs)], fmt.Sprint("-", i/len(docs))
		d.ID += suffix
		var b bag
		for _, t := range bags[i%len(docs)] {
			if original.docs[original.termIDs[t.Term]] == 1 {
				t.Term += suffix
			}
			b = append(b, t)
		}
		x.add(x.entryOf(d, b))
	}
	return x
}

func Benchmark300000Reports(b *testing.B) {
	docs := docsOf(realHistory(b, "titanium"))
	snapshot, err := largeIndex(docs, 300_000).encode()
	must(b, err)
	db, err := sqlite.Open(b.TempDir() + "/bench.db")
	must(b, err)
	defer db.Close()
	must(b, db.Store().Write(b.Context(), snapshotName("p"), bytes.NewReader(snapshot)))
	must(b, store.Set(b.Context(), db.Store(), headKey("p"), head{Generation: 1}))

	library := NewLibrary(db.Store())
	ask := func(b *testing.B, d Doc) {
		d.Created = time.Now()
		_, err := library.Related(b.Context(), "p", d)
		must(b, err)
	}
	before, _ := memoryInUse()
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			library = NewLibrary(db.Store())
			ask(b, docs[0])
		}
		after, _ := memoryInUse()
		b.ReportMetric(after-before, "held-MiB")
		b.ReportMetric(float64(len(snapshot))/(1<<20), "snapshot-MiB")
	})
	ask(b, docs[0])
	b.Run("query", func(b *testing.B) {
		for i := 0; b.Loop(); i += 101 {
			ask(b, docs[i%len(docs)])
		}
	})
	b.Run("longest query", func(b *testing.B) {
		var titles strings.Builder
		for i := 0; titles.Len() < maxBody; i += 29 {
			fmt.Fprintln(&titles, docs[i].Title)
		}
		for b.Loop() {
			ask(b, Doc{Title: docs[0].Title, Body: titles.String()})
		}
	})
}
