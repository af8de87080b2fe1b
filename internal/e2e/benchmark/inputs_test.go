//go:build unix

package benchmark

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"
)

// shapes are the ways in which a source grows. Each writes n times its unit.
var shapes = []struct {
	name   string
	write  func(b *testing.B, w *tar.Writer, n int)
	causes []string
}{
	{"more-files", writeMoreFiles, nil},
	{"huge-log", writeHugeLog, nil},
	{"huge-list", writeHugeList, nil},
	{"every-line-matches", writeMatchingLog, []string{"etcd-peer-cert-san-mismatch"}},
	{"huge-bundle", writeHugeBundle, nil},
}

const (
	unit    = 32 << 20
	etcdLog = "namespaces/openshift-etcd/pods/etcd-m0/etcd/etcd/logs/current.log"
)

// writeArchive returns the path of a tar.gz, and its unpacked size.
func writeArchive(b *testing.B, write func(*testing.B, *tar.Writer, int), n int) (string, int64) {
	f, err := os.Create(filepath.Join(b.TempDir(), "must-gather.tar.gz"))
	check(b, err)
	z, err := gzip.NewWriterLevel(f, gzip.BestSpeed)
	check(b, err)
	counted := &counter{Writer: z}
	w := tar.NewWriter(counted)
	write(b, w, n)
	for _, c := range []io.Closer{w, z, f} {
		check(b, c.Close())
	}
	return f.Name(), counted.n
}

type counter struct {
	io.Writer
	n int64
}

func (c *counter) Write(p []byte) (int, error) {
	c.n += int64(len(p))
	return c.Writer.Write(p)
}

// eachFile goes through the largest real archive.
func eachFile(b *testing.B, visit func(*tar.Header, io.Reader)) {
	f, err := os.Open(realArchive(b, largest))
	check(b, err)
	defer f.Close()
	z, err := gzip.NewReader(f)
	check(b, err)
	for r := tar.NewReader(z); ; {
		h, err := r.Next()
		if err == io.EOF {
			return
		}
		check(b, err)
		visit(h, r)
	}
}

// realFile returns the largest file of up to 4 MiB whose name ends in suffix.
func realFile(b *testing.B, suffix string) (data []byte) {
	eachFile(b, func(h *tar.Header, r io.Reader) {
		if strings.HasSuffix(h.Name, suffix) && h.Size > int64(len(data)) && h.Size <= 4<<20 {
			var err error
			data, err = io.ReadAll(r)
			check(b, err)
		}
	})
	return data
}

// writeMoreFiles writes the real archive n times, each with namespaces of its own.
func writeMoreFiles(b *testing.B, w *tar.Writer, n int) {
	for i := range n {
		eachFile(b, func(h *tar.Header, r io.Reader) {
			if i > 0 {
				h.Name, h.Format = strings.Replace(h.Name, "/namespaces/openshift-", fmt.Sprintf("/namespaces/openshift-%d-", i), 1), tar.FormatUnknown
			}
			check(b, w.WriteHeader(h))
			_, err := io.Copy(w, r)
			check(b, err)
		})
	}
}

// writeFile writes a start, and then count pieces, which must be of one length.
func writeFile(b *testing.B, w *tar.Writer, name, start string, count int, piece func(i int) []byte) {
	check(b, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(start) + count*len(piece(0)))}))
	_, err := io.WriteString(w, start)
	for i := 0; i < count && err == nil; i++ {
		_, err = w.Write(piece(i))
	}
	check(b, err)
}

func writeHugeLog(b *testing.B, w *tar.Writer, n int) {
	log := realFile(b, "/kube-apiserver/logs/current.log")
	writeFile(b, w, etcdLog, "", n*(unit/len(log)), func(int) []byte { return log })
}

func writeHugeBundle(b *testing.B, w *tar.Writer, n int) {
	log := realFile(b, "/kube-apiserver/logs/current.log")
	writeFile(b, w, "bootstrap/containers/kube-apiserver-0a.log", "", n*(unit/len(log)), func(int) []byte { return log })
}

func writeHugeList(b *testing.B, w *tar.Writer, n int) {
	list := realFile(b, "/core/events.yaml")
	items := list[bytes.Index(list, []byte("\n- "))+1 : bytes.Index(list, []byte("\nkind:"))+1]
	writeFile(b, w, "namespaces/openshift-etcd/core/events.yaml", "apiVersion: v1\nkind: EventList\nitems:\n", n*(unit/len(items)), func(i int) []byte {
		return bytes.ReplaceAll(items, []byte("\n    name: "), fmt.Appendf(nil, "\n    name: %04d", i))
	})
}

// writeMatchingLog makes each line the newest so far, and so the one to keep.
func writeMatchingLog(b *testing.B, w *tar.Writer, n int) {
	start := time.Date(2020, 5, 1, 10, 0, 0, 0, time.UTC)
	line := func(i int) []byte {
		return fmt.Appendf(nil, "%s E | rafthttp: failed to dial %016x on stream Message (x509: certificate is valid for localhost, 10.0.0.5, not etcd-1.example.com)\n",
			start.Add(time.Duration(i)*time.Microsecond).Format("2006-01-02T15:04:05.000000Z"), rand.Uint64())
	}
	writeFile(b, w, etcdLog, "", n*(unit/4/len(line(0))), line)
	writeFile(b, w, "timestamp", start.Add(time.Minute).String(), 0, line)
}
