package gather_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/mholt/archiver/v4"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func wantFailure(t *testing.T, err error, cause finding.Cause, words string) {
	t.Helper()
	if f, ok := errors.AsType[*finding.Failure](err); !ok || f.Cause != cause || !strings.Contains(f.Detail, words) {
		t.Errorf("got %#v, want a %s failure that says %q", err, cause, words)
	}
}

// capAllocation fails the test if it goes on to allocate more than a scan may hold.
func capAllocation(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	t.Cleanup(func() {
		runtime.ReadMemStats(&after)
		if mib := (after.TotalAlloc - before.TotalAlloc) >> 20; mib > 256 {
			t.Errorf("allocated %d MiB", mib)
		}
	})
}

func stream(ctx context.Context, limits config.Limits, src io.Reader) (r *reading, err error) {
	r = &reading{}
	r.Contents, err = gather.NewReader(limits, plan).Stream(ctx, "input", src, r.visit)
	return r, err
}

func tarHeader(t *testing.T, name string, size int64) []byte {
	var buf bytes.Buffer
	check(t, tar.NewWriter(&buf).WriteHeader(&tar.Header{Name: name, Size: size}))
	return buf.Bytes()
}

// zipBomb declares far more than it holds, and is large enough that its first
// entries alone are not out of proportion to the whole.
func zipBomb(t *testing.T) []byte {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for i := range 10 {
		data := make([]byte, 1<<20)
		entry, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprint("audit_logs/a/", i), CompressedSize64: 1 << 20, UncompressedSize64: uint64(max(2-i, 0)) << 30})
		check(t, err)
		_, err = entry.Write(data)
		check(t, err)
	}
	check(t, w.Close())
	return buf.Bytes()
}

// sparseEntry is GNU tar's entry for a file of some data, and then a hole up to size.
func sparseEntry(t *testing.T, name, data string, size int64) []byte {
	var buf bytes.Buffer
	check(t, tar.NewWriter(&buf).WriteHeader(&tar.Header{Name: name, Size: int64(len(data)), Format: tar.FormatGNU}))
	h := buf.Bytes() // the library cannot write one
	h[156] = tar.TypeGNUSparse
	copy(h[386:], fmt.Sprintf("%012o%012o", 0, len(data)))
	copy(h[483:], fmt.Sprintf("%012o", size))
	copy(h[148:], "        ")
	sum := 0
	for _, c := range h {
		sum += int(c)
	}
	copy(h[148:], fmt.Sprintf("%06o\x00", sum))
	return slices.Concat(h, []byte(data), make([]byte, -len(data)&511))
}

const sparseLog = "namespaces/openshift-etcd/pods/x/etcd/etcd/logs/current.log"

func TestSparseFilesThatDoNoHarmAreNotRefused(t *testing.T) {
	wantSample(t, read(t, append(sparseEntry(t, "audit_logs/a/unwanted", "", 8<<30), sample(t).Tar(t)...)))

	r := read(t, append(sparseEntry(t, sparseLog, "slow fdatasync\n", 1000), make([]byte, 1024)...))
	wantEqual(t, "seen", r.first().seen[1:], []string{"line [0] " + sparseLog + ":1 slow fdatasync"})
}

func TestUnusableInput(t *testing.T) {
	if testing.Short() {
		t.Skip("it unpacks several gigabytes")
	}
	a := sample(t)
	nested, layered := a.Tar(t), a.Tar(t)
	for range 3 {
		nested, layered = holding("inner", nested).Tar(t), gathertest.Gzip(t, layered)
	}
	locked := a.Zip(t)
	locked[bytes.Index(locked, []byte("PK\x01\x02"))+8] |= 1
	greedyXz := compress(t, archiver.Xz{}, a.Tar(t))
	greedyXz[16] = 38 // the first block's window, then its header's checksum
	binary.LittleEndian.PutUint32(greedyXz[20:], crc32.ChecksumIEEE(greedyXz[12:20]))
	zeros := append(gathertest.Gzip(t, tarHeader(t, "audit_logs/a/b", 60<<30)), bytes.Repeat(gathertest.Gzip(t, make([]byte, 4<<20)), 600)...)
	hole := sparseEntry(t, sparseLog, "", 3<<30)
	ballast := append(tarHeader(t, "audit_logs/a/b", 8<<20), make([]byte, 8<<20)...)
	var scattered, longNames gathertest.Archive
	for i := range 600 {
		scattered = append(scattered, holding(fmt.Sprint(i, "/a.yaml"), []byte("apiVersion: v1\nkind: Job\n"))...)
		longNames = append(longNames, holding(fmt.Sprint(i, strings.Repeat("x", 60_000), "/"), nil)...)
	}
	for name, test := range map[string]struct {
		data  []byte
		cause finding.Cause
		words string
	}{
		"nothing":              {nil, finding.Unreadable, "empty"},
		"blank lines":          {[]byte("\n \r\n"), finding.Unreadable, "empty"},
		"an empty tar.gz":      {gathertest.Archive{}.TarGz(t), finding.Unreadable, "empty"},
		"a login page":         {[]byte(`<!DOCTYPE html><form><input type="password">`), finding.NeedsLogin, "login page"},
		"a sign-in title":      {[]byte("\n<html><title>Example - Sign in</title>"), finding.NeedsLogin, "login page"},
		"a web page":           {[]byte(`<html><title>Index of /logs</title>`), finding.NotArchive, "web page"},
		"an image":             {[]byte("\x89PNG\r\n\x1a\n\x00\x00"), finding.NotArchive, "image/png"},
		"an archive of images": {holding("a.png", []byte("\x89PNG\r\n\x1a\n\x00\x00")).Zip(t), finding.NotArchive, "no cluster objects"},
		"a gzip header alone":  {a.TarGz(t)[:12], finding.Unreadable, "cut off"},
		"a password":           {locked, finding.Unreadable, "password"},
		"four archives deep":   {nested, finding.OverLimit, "more than 3 deep"},
		"four compressions":    {gathertest.Gzip(t, layered), finding.OverLimit, "more than 3 times"},
		"a declared bomb":      {gathertest.Gzip(t, tarHeader(t, "bomb", 1<<40)), finding.OverLimit, "64 GiB"},
		"a 7z of zeros":        {sevenZip(t, nested, 1<<32, 16), finding.OverLimit, "500 times its own size"},
		"a zip of zeros":       {zipBomb(t), finding.OverLimit, "500 times its own size"},
		"a gzip of zeros":      {zeros, finding.OverLimit, "500 times its own size"},
		"a sparse file":        {hole, finding.OverLimit, "500 times its own size"},
		"a hole after data":    {append(ballast, hole...), finding.OverLimit, "500 times its own size"},
		"many small holes":     {bytes.Repeat(sparseEntry(t, sparseLog, "", 1<<30), 3), finding.OverLimit, "500 times its own size"},
		"a 7z bomb":            {sevenZip(t, nested, 1<<40, 16), finding.OverLimit, "64 GiB"},
		"a zstd window":        {[]byte("\x28\xb5\x2f\xfd\x00\xa8\x09\x00\x00a"), finding.OverLimit, "decoder window"},
		"an xz window":         {greedyXz, finding.OverLimit, "decoder window"},
		"a 7z window":          {sevenZip(t, nested, 1<<31, 38), finding.OverLimit, "decoder window"},
		"a vast zip index":     {longNames.Zip(t), finding.OverLimit, "list of files"},
		"too many gathers":     {scattered.Tar(t), finding.OverLimit, "256 separate folders"},
	} {
		t.Run(name, func(t *testing.T) {
			capAllocation(t)
			_, err := tryRead(t, config.DefaultLimits(), test.data)
			wantFailure(t, err, test.cause, test.words)
		})
	}
}

func TestEndlessInputMeetsALimit(t *testing.T) {
	limits := config.DefaultLimits()
	limits.Unpacked, limits.Entries, limits.Download = 20<<20, 1000, 1<<20
	for name, test := range map[string]struct {
		start, repeat, words string
	}{
		"one line":   {"", "a", "20 MiB"},
		"one object": {"apiVersion: v1\nkind: Job\na: ", "a", "20 MiB"},
		"entries":    {"", string(tarHeader(t, "a", 0)), "1000 entries"},
		"gzip":       {"", string(gathertest.Gzip(t, bytes.Repeat([]byte("line\n"), 1<<16))), "20 MiB"},
		"zip":        {"PK\x03\x04", "a", "1.0 MiB, the download limit"},
	} {
		t.Run(name, func(t *testing.T) {
			capAllocation(t)
			_, err := stream(t.Context(), limits, io.MultiReader(strings.NewReader(test.start), &endless{text: strings.Repeat(test.repeat, 1+4096/len(test.repeat))}))
			wantFailure(t, err, finding.OverLimit, test.words)
		})
	}
}

func TestOneBadObjectLosesNoOther(t *testing.T) {
	const item = "- apiVersion: batch/v1\n  kind: Job\n  metadata:\n    name: "
	aliases := []byte("  a0: &a0 [x, x, x, x, x, x, x, x, x]\n")
	for i := range 12 {
		aliases = fmt.Appendf(aliases, "  a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	for name, test := range map[string]struct{ bad, why string }{
		"malformed":  {"  a: 'token=hunter2\n", "it is not valid YAML or JSON"},
		"too large":  {"  a: " + strings.Repeat("x", 3<<20) + "\n", "it is larger than 2.0 MiB, the limit for one object"},
		"too dense":  {"  a: [" + strings.Repeat("1,", 900_000) + "]\n", "it has more than 150000 values, the limit"},
		"alias bomb": {string(aliases), "its YAML aliases expand to many times its size, which is the limit"},
		"alias loop": {"  a: &a [*a]\n  b: " + strings.Repeat("x", 1000) + "\n", "it is nested more than 500 levels deep, the limit"},
		"deep":       {"  a: " + strings.Repeat("[", 900) + strings.Repeat("]", 900) + "\n", "it is nested more than 500 levels deep, the limit"},
	} {
		t.Run(name, func(t *testing.T) {
			capAllocation(t)
			const file = "namespaces/a/batch/jobs.yaml"
			a := holding(file, []byte("items:\n"+item+"a\n"+item+"bad\n"+test.bad+item+"c\n"))
			unwanted := holding("namespaces/a/core/configmaps.yaml", bytes.ReplaceAll(a[0].Data, []byte("Job"), []byte("ConfigMap")))
			r := read(t, append(a, unwanted...).Tar(t))
			wantEqual(t, "objects", len(r.first().objects), 2)
			wantEqual(t, "coverage", r.first().seen[0], "coverage {[0 0 2 0] [0 0 0 0] [0]}")
			wantEqual(t, "skipped", r.Gathers[0].Skipped, []finding.Skip{{File: file, Why: "the object at line 6: " + test.why}})
		})
	}
}

func TestGarbageIsReportedOnlyWhereSomethingIsWanted(t *testing.T) {
	r := read(t, sample(t).Plant(gathertest.Parse(`
-- namespaces/openshift-machine-api/machine.openshift.io/machines/a.yaml --
{{{
-- namespaces/openshift-machine-api/core/configmaps.yaml --
{{{`)).Tar(t))
	wantEqual(t, "skipped", r.Gathers[0].Skipped, []finding.Skip{{
		File: "namespaces/openshift-machine-api/machine.openshift.io/machines/a.yaml",
		Why:  "the object at line 1: it is not valid YAML or JSON",
	}})
	wantEqual(t, "seen", r.first().seen[1:], sampleSeen[1:])
}

func TestACutOffArchiveGivesWhatCameFirst(t *testing.T) {
	var filler []byte
	for i := range 50_000 {
		filler = fmt.Appendln(filler, i*i)
	}
	a := append(sample(t), holding("host_service_logs/masters/other_service.log", filler)...)
	half := func(data []byte) []byte { return data[:len(data)/2] }
	whole := sample(t).Tar(t)
	for name, test := range map[string]struct {
		data    []byte
		partial string
	}{
		"tar":             {half(a.Tar(t)), "the archive was cut off"},
		"between entries": {whole[:len(whole)-1024], "the archive was cut off"},
		"tar.gz":          {half(a.TarGz(t)), "the archive was cut off"},
		"tar.xz":          {half(compress(t, archiver.Xz{}, a.Tar(t))), "the archive was cut off"},
		"tar.zst":         {half(compress(t, archiver.Zstd{}, a.Tar(t))), "the archive was cut off"},
		"zip":             {half(a.Zip(t)), "the archive was cut off"},
		"inside a zip":    {holding("mg.tgz", half(a.TarGz(t))).Zip(t), "mg.tgz was cut off"},
		"bad checksum":    {slices.Concat(a.TarGz(t)[:len(a.TarGz(t))-8], make([]byte, 8)), "the archive is damaged (gzip: invalid checksum)"},
	} {
		t.Run(name, func(t *testing.T) {
			r := read(t, test.data)
			wantEqual(t, "partial", r.Partial, test.partial)
			wantEqual(t, "coverage", r.first().seen[0], "coverage {[2 2 2 0] [2 2 2 0] [2]}")
			wantEqual(t, "seen", r.first().seen[1:], sampleSeen[1:])
		})
	}
}

func TestAnObjectThatWasCutShortIsNotJudged(t *testing.T) {
	data, _, _ := bytes.Cut(sample(t).Tar(t), []byte("    conditions:"))
	r := read(t, data)
	wantEqual(t, "objects", r.first().seen[1:], sampleSeen[5:6])
	wantEqual(t, "skipped", r.Gathers[0].Skipped, []finding.Skip{{File: sample(t)[0].Name, Why: "it was cut off"}})
}

func TestASourceThatStalls(t *testing.T) {
	start := append(sample(t), holding("filler", make([]byte, 100_000))...).Tar(t)[:50_000]
	stalled := func(t *testing.T) io.Reader {
		r, w := io.Pipe()
		t.Cleanup(func() { w.Close() })
		return io.MultiReader(bytes.NewReader(start), r)
	}
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		r, err := stream(ctx, config.DefaultLimits(), stalled(t))
		check(t, err)
		wantEqual(t, "partial", r.Partial, "the time limit was reached before the end")
		wantEqual(t, "seen", r.first().seen[1:], sampleSeen[1:])

		_, err = stream(ctx, config.DefaultLimits(), stalled(t))
		wantFailure(t, err, finding.Temporary, "before any of it arrived")

		ctx, cancel = context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		_, err = stream(ctx, config.DefaultLimits(), io.MultiReader(strings.NewReader("PK\x03\x04"), stalled(t)))
		wantFailure(t, err, finding.OverLimit, "time limit")

		ctx, cancel = context.WithCancel(t.Context())
		time.AfterFunc(time.Minute, cancel)
		if _, err := stream(ctx, config.DefaultLimits(), stalled(t)); !errors.Is(err, context.Canceled) {
			t.Errorf("after cancellation, got %v", err)
		}
	})
}

func TestTheSourcesOwnFailureIsReturned(t *testing.T) {
	failure := &finding.Failure{Cause: finding.Temporary, Detail: "the connection dropped"}
	for _, data := range [][]byte{sample(t).TarGz(t), sample(t).Zip(t), sample(t).Tar(t), []byte("some text")} {
		_, err := stream(t.Context(), config.DefaultLimits(), io.MultiReader(bytes.NewReader(data[:len(data)*3/4]), iotest.ErrReader(failure)))
		wantFailure(t, err, finding.Temporary, "dropped")
	}
}

// An endless reader repeats its text.
type endless struct {
	text   string
	offset int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.offset:])
	e.offset = (e.offset + n) % len(e.text)
	return n, nil
}
