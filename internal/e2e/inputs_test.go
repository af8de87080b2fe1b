package e2e

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/dejabug/dejabug/internal/testkit/check"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/testkit/sample"
	"github.com/dejabug/dejabug/internal/testkit/standin"
)

// An upload is the files of one attempt to hand over a gather, and what must be said of them.
type upload struct {
	name  string
	files []standin.Attachment
	wants []string
}

func uploads(t *testing.T) []upload {
	const known, confirmed = "1817769", "Likely duplicate of bug 1817769"
	one := func(name string, data []byte) []standin.Attachment {
		return []standin.Attachment{{Name: name, Data: data}}
	}
	broken, healthy := unpack(t, knownGather), unpack(t, sample.Cluster{}.Archive())
	newer := healthy.Edit(t, "timestamp", func(string) string { return "2030-01-01 10:00:00 +0000 UTC\n" })
	damaged := broken.Plant(gathertest.Parse("-- cluster-scoped-resources/core/nodes/lost.yaml --\n" + removed + "\n"))
	// zip -s marks its first part, and cuts anywhere.
	splitZip := append([]byte("PK\x07\x08"), broken.Zip(t)...)
	hosted := append(broken.Under("dump"), gathertest.Parse("-- dump/namespaces/cp/core/pods/logs/etcd-0-etcd.log --\n")...)
	for i := range hosted {
		hosted[i].Name = strings.Replace(hosted[i].Name, "must-gather", "hostedcluster-a", 1)
	}
	var documents []string
	for _, f := range broken {
		if strings.HasSuffix(f.Name, ".yaml") {
			documents = append(documents, "---\n"+string(f.Data))
		}
	}
	objects := strings.Join(documents, "")
	coloured := broken.Edit(t, "namespaces/*/pods/*/*.yaml", func(s string) string {
		return strings.ReplaceAll(s, "anti-affinity", "\x1b[01;31m\x1b[Kanti\x1b[m\x1b[K-affinity")
	})
	packedParts := gathertest.Archive{}
	for _, part := range cut(knownGather, "xaa", "xab") {
		packedParts = append(packedParts, txtar.File{Name: part.Name, Data: part.Data})
	}
	return []upload{
		{"colour codes", one("mg.tgz", coloured.TarGz(t)), []string{confirmed, "affinity/anti-affinity"}},
		{"in {code}", one("all.yaml", []byte("{code:yaml}\n"+objects+"{code}\n")), []string{confirmed}},
		{"in {noformat}", one("all.yaml", []byte("{noformat}\n"+objects+"{noformat}")), []string{confirmed}},
		{"packed parts", one("parts.tar", packedParts.Tar(t)), []string{"not joined inside another archive"}},
		{"Deflate64", one("mg.zip", deflate64Zip(t, broken)), []string{known}},
		{"cat", one("mg.tgz", slices.Concat(newer.TarGz(t), knownGather)), []string{known, "holds 2 gathers"}},
		{"with a newer healthy one", one("mg.tgz", append(broken.Under("a"), newer.Under("b")...).TarGz(t)), []string{known, "shows nothing wrong"}},
		{"an unread file", one("mg.tgz", damaged.TarGz(t)), []string{known, "lost.yaml", "CI removed it"}},
		{"an error body", one("mg.tar.gz", []byte(`{"error": {"code": 403}}`)), []string{"error message in JSON"}},
		{"CI's notice", one("must-gather.tar", []byte(removed)), []string{"CI removed it"}},
		{"xaa", cut(knownGather, "xaa", "xab", "xac"), []string{known}},
		{"numbered", cut(knownGather, "mg.tar.gz.001", "mg.tar.gz.002"), []string{known}},
		{"zip -s", cut(splitZip, "mg.z01", "mg.z02", "mg.zip"), []string{known}},
		{"a gap", slices.Delete(cut(knownGather, "xaa", "xab", "xac"), 1, 2), []string{"the part before xac is missing"}},
		{"no last part", cut(knownGather, "xaa", "xab", "xac")[:2], []string{"another part is missing"}},
		{"no first part", cut(splitZip, "mg.z01", "mg.zip")[1:], []string{".z01 is missing"}},
		{"HyperShift", one("hypershift-dump.tar.gz", hosted.TarGz(t)), []string{known, "the hosted cluster"}},
	}
}

const removed = "This file contained potentially sensitive information and has been removed."

func TestInputsAreReadOrTheirFaultIsNamed(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "bugzilla", reporting)
	served := t.TempDir()
	host := httptest.NewServer(http.FileServer(http.Dir(served)))
	defer host.Close()
	for i, u := range uploads(t) {
		folder := filepath.Join(served, fmt.Sprint(i))
		check.NoError(t, os.Mkdir(folder, 0o700))
		var paths, links []string
		for _, f := range slices.Backward(u.files) {
			paths, links = append(paths, filepath.Join(folder, f.Name)), append(links, fmt.Sprint(host.URL, "/", i, "/", f.Name))
			check.NoError(t, os.WriteFile(paths[len(paths)-1], f.Data, 0o600))
		}
		scan := func(args ...string) string {
			out, _ := p.Command(p.ctx, append([]string{"scan"}, args...)...).CombinedOutput() // a refusal is an answer too
			return string(out)
		}
		said := map[string]string{
			"as files": scan(paths...),
			"attached": p.triaged(standin.Bug{Title: u.name, Attachments: u.files}),
		}
		if len(u.files) > 1 {
			said["as a folder"], said["as URLs"] = scan(folder), scan(links...)
			said["linked"] = p.triaged(standin.Bug{Title: u.name, Description: "The must-gather:\n" + strings.Join(links, "\n")})
		}
		for how, text := range said {
			t.Run(u.name+" "+how, func(t *testing.T) { check.Contains(t, strings.Join(strings.Fields(text), " "), u.wants...) })
		}
	}
}

// triaged files a bug, and returns all that the bot says on it.
func (p *play) triaged(b standin.Bug) string {
	p.tb.Helper()
	number := file(p.World, b)
	p.run("triage", "--write", fmt.Sprint(number))
	var said strings.Builder
	for _, c := range p.World.Bug(number).CommentsBy(standin.Bot) {
		said.WriteString(c.Body)
	}
	return said.String()
}

func unpack(t *testing.T, archive []byte) gathertest.Archive {
	path := filepath.Join(t.TempDir(), "archive.tar.gz")
	check.NoError(t, os.WriteFile(path, archive, 0o600))
	return gathertest.Load(t, path)
}

func cut(data []byte, names ...string) []standin.Attachment {
	var parts []standin.Attachment
	for part := range slices.Chunk(data, len(data)/len(names)+1) {
		parts = append(parts, standin.Attachment{Name: names[len(parts)], Data: part})
	}
	return parts
}

// deflate64Zip uses no matches, without which DEFLATE is also Deflate64.
func deflate64Zip(t *testing.T, files gathertest.Archive) []byte {
	const method = 9
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	w.RegisterCompressor(method, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.HuffmanOnly) })
	for _, f := range files {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: f.Name, Method: method})
		check.NoError(t, err)
		_, err = entry.Write(f.Data)
		check.NoError(t, err)
	}
	check.NoError(t, w.Close())
	return packed.Bytes()
}

func TestInputsKeepTheirFindingWhenPastedInColour(t *testing.T) {
	t.Parallel()
	p := newPlay(t, "bugzilla", reporting)
	line := "E0301 09:58:00.000000 1 base_controller.go:268] openshift-etcd DefragController reconciliation failed: " +
		"etcdserver: mvcc: database \x1b[01;31m\x1b[Kspace\x1b[m\x1b[K exceeded\n"
	check.Contains(t, p.triaged(standin.Bug{Title: "Writes fail", Description: line}), "database is full")
}
