package gather_test

import (
	"archive/tar"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mholt/archiver/v4"
	"github.com/ulikunitz/xz/lzma"
	"golang.org/x/text/encoding/unicode"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compress(t *testing.T, c archiver.Compressor, data []byte) []byte {
	t.Helper()
	var buf bytes.Buffer
	w, err := c.OpenWriter(&buf)
	check(t, err)
	_, err = w.Write(data)
	check(t, err)
	check(t, w.Close())
	return buf.Bytes()
}

// sevenZip writes a 7z of one file, named "a", as no Go library does. Its header
// declares the given size and LZMA2 window code.
func sevenZip(t *testing.T, data []byte, size int, window byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	w, err := lzma.Writer2Config{DictCap: 1 << 16}.NewWriter2(&packed)
	check(t, err)
	_, err = w.Write(data)
	check(t, err)
	check(t, w.Close())
	le := binary.LittleEndian
	number := func(n int) []byte { return le.AppendUint64([]byte{0xff}, uint64(n)) }
	header := slices.Concat(
		[]byte{1, 4, 6, 0, 1, 9}, number(packed.Len()), []byte{0}, // one packed stream
		[]byte{7, 11, 1, 0, 1, 0x21, 0x21, 1, window, 12}, number(size), []byte{0, 8, 0, 0}, // one LZMA2 folder
		[]byte{5, 1, 17, 5, 0, 'a', 0, 0, 0, 0, 0}, // one name
	)
	start := le.AppendUint32(le.AppendUint64(le.AppendUint64(nil, uint64(packed.Len())), uint64(len(header))), crc32.ChecksumIEEE(header))
	return slices.Concat(le.AppendUint32([]byte("7z\xbc\xaf\x27\x1c\x00\x04"), crc32.ChecksumIEEE(start)), start, packed.Bytes(), header)
}

func holding(name string, data []byte) gathertest.Archive {
	return gathertest.Archive{{Name: name, Data: data}}
}

func each(a gathertest.Archive, change func(name string, data []byte) (string, []byte)) gathertest.Archive {
	a = slices.Clone(a)
	for i, f := range a {
		a[i].Name, a[i].Data = change(f.Name, f.Data)
	}
	return a
}

func TestEveryPackingReadsTheSame(t *testing.T) {
	a := sample(t).Under("mg")
	plain := a.Tar(t)
	windows := each(a, func(name string, data []byte) (string, []byte) {
		return strings.ReplaceAll(name, "/", `\`), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	})
	forks := each(a, func(name string, _ []byte) (string, []byte) {
		return "__MACOSX/" + filepath.Dir(name) + "/._" + filepath.Base(name), []byte("\x00\x05\x16\x07Mac OS X")
	})
	marked := each(a, func(name string, data []byte) (string, []byte) { return name, append([]byte("\ufeff"), data...) })
	utf16 := each(windows, func(name string, data []byte) (string, []byte) {
		data, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
		check(t, err)
		return name, data
	})
	gzipped := each(a, func(name string, data []byte) (string, []byte) { return name, gathertest.Gzip(t, data) })
	dotted := each(a, func(name string, data []byte) (string, []byte) { return "../.././/" + name, data })
	for name, data := range map[string][]byte{
		"tar":                    plain,
		"bzip2":                  compress(t, archiver.Bz2{}, plain),
		"xz":                     compress(t, archiver.Xz{}, plain),
		"zstd":                   compress(t, archiver.Zstd{}, plain),
		"zip":                    a.Zip(t),
		"7z":                     sevenZip(t, plain, len(plain), 16),
		"7z with a vast window":  sevenZip(t, plain, len(plain), 38),
		"gzip twice":             gathertest.Gzip(t, a.TarGz(t)),
		"gzip in two members":    append(gathertest.Gzip(t, plain[:1000]), gathertest.Gzip(t, plain[1000:])...),
		"padding after gzip":     append(a.TarGz(t), make([]byte, 600)...),
		"three deep":             holding("b.txt", holding("c", a.TarGz(t)).Zip(t)).TarGz(t),
		"Windows zip":            windows.Zip(t),
		"macOS zip":              slices.Concat(forks, a).Zip(t),
		"byte-order marks":       marked.Tar(t),
		"PowerShell redirection": utf16.Tar(t),
		"gzipped files":          gzipped.Tar(t),
		"paths that climb":       dotted.Tar(t),
	} {
		t.Run(name, func(t *testing.T) { wantSample(t, read(t, data)) })
	}
}

func TestAZipFileIsReadInPlace(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	data := sample(t).Zip(t)
	var r reading
	var err error
	r.Contents, err = gather.NewReader(config.DefaultLimits(), plan).Stream(t.Context(), "a", bytes.NewReader(data), r.visit)
	check(t, err)
	wantSample(t, &r)

	_, err = tryRead(t, config.DefaultLimits(), data)
	wantFailure(t, err, finding.Temporary, "temporary file")
}

func TestLinksLeadNowhere(t *testing.T) {
	const name = "namespaces/openshift-etcd/pods/x/etcd/etcd/logs/current.log"
	outside := filepath.Join(t.TempDir(), "secret.log")
	check(t, os.WriteFile(outside, []byte("slow fdatasync\n"), 0o600))

	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	check(t, w.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: outside}))
	check(t, w.WriteHeader(&tar.Header{Name: name + ".1", Typeflag: tar.TypeLink, Linkname: outside}))
	sample(t).AddTo(t, w)
	check(t, w.Close())
	wantSample(t, read(t, buf.Bytes()))

	dir := t.TempDir()
	check(t, os.CopyFS(dir, sample(t).FS()))
	check(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o700))
	check(t, os.Symlink(outside, filepath.Join(dir, name)))
	check(t, os.Symlink(dir, filepath.Join(dir, "loop")))
	var r reading
	var err error
	r.Contents, err = gather.NewReader(config.DefaultLimits(), plan).FS(t.Context(), "", os.DirFS(dir), r.visit)
	check(t, err)
	wantSample(t, &r)
}

func TestGathersStayApart(t *testing.T) {
	older := sample(t).Without("timestamp").Without("etcd_info/*").Under("old/image")
	beside := gathertest.Parse("-- old/timestamp --\n2024-02-01 10:00:00 +0000 UTC\n-- notes.txt --\nit broke")
	for seed := range uint64(5) {
		r := read(t, slices.Concat(sample(t).Under("new"), older, beside).Shuffled(seed).Tar(t))
		var got []string
		for _, g := range r.Gathers {
			got = append(got, fmt.Sprint(g.Root, " ", g.Kind, " ", g.Time.Format("2006-01-02"), " ", len(r.recorders[g].seen), len(g.Texts)))
		}
		wantEqual(t, "gathers", got, []string{" text 0001-01-01 1 1", "new must-gather 2024-03-01 8 0", "old/image must-gather 2024-02-01 7 0"})
	}
}

func TestBundlesGiveTheLinesThatMatter(t *testing.T) {
	log := []byte(strings.Repeat("quiet\n", 11) + "Mar 01 11:59:00 m0 PLEG is not healthy\none\ntwo\nthree\n")
	for _, test := range []struct {
		kind       finding.Input
		root, file string
	}{
		{finding.LogBundle, "log-bundle-20240301", "bootstrap/journals/kubelet.log"},
		{finding.LogBundle, "renamed", "control-plane/10.0.0.1/containers/etcd-1a.log"},
		{finding.Sosreport, "sosreport-m0-2024-03-01-abc", "sos_commands/logs/journalctl_--no-pager"},
		{finding.LogBundle, "log-bundle-20240301", "serial/c-master-0-serial.log"},
		{finding.LogBundle, "log-bundle-20240301", "unit-status/bootkube.service.log"},
		{finding.LogBundle, "log-bundle-20240301", "control-plane/10.0.0.1/unit-status/crio.service.log"},
		{finding.LogBundle, "log-bundle-20240301", "bootstrap/containers/bootstrap-control-plane/kube-apiserver.log"},
		{finding.LogBundle, "log-bundle-20240301", "log-bundle-bootstrap/bootstrap/journals/bootkube.log"},
		{finding.Sosreport, "sosreport-m0-2024-03-01-abc", "sos_strings/logs/journalctl_--no-pager.tailed"},
		{finding.Sosreport, "sosreport-m0-2024-03-01-abc", "sos_commands/openshift/namespaces/a/pods/podlogs/oc_logs_--namespace_a_b"},
		{finding.Sosreport, "sosreport-m0-2024-03-01-abc", "var/log/pods/ns_pod_1/etcd/0.log"},
	} {
		for seed := range uint64(3) {
			a := append(holding(test.file, log), holding("usr/share/doc/readme", log)...)
			r := read(t, a.Under(test.root).Shuffled(seed).TarGz(t))
			if seed == 0 { // unpacked, as the folder that is scanned
				var err error
				r.Contents, err = gather.NewReader(config.DefaultLimits(), plan).FS(t.Context(), test.root, a.FS(), r.visit)
				check(t, err)
				r.Gathers[0].Root = cmp.Or(r.Gathers[0].Root, test.root)
			}
			g := r.Gathers[0]
			text := g.Texts[0]
			wantEqual(t, "bundle", fmt.Sprintln(len(r.Gathers), g.Kind, g.Root, len(g.Texts), text.File, text.FileLine(1))+text.Body,
				fmt.Sprintln(1, test.kind, test.root, 1, test.file, 10)+"quiet\nquiet\nMar 01 11:59:00 m0 PLEG is not healthy\none\ntwo\n")
		}
	}
}

func TestLooseFiles(t *testing.T) {
	const operator = "apiVersion: config.openshift.io/v1\nkind: ClusterOperator\nmetadata:\n  name: dns\n"
	for name, test := range map[string]struct {
		body           string
		kind           finding.Input
		objects, texts int
	}{
		"one object":           {operator, finding.Objects, 1, 0},
		"after a comment":      {"# oc get co dns -o yaml\n\n" + operator, finding.Objects, 1, 0},
		"an unwanted object":   {"apiVersion: v1\nkind: ConfigMap\n", finding.Objects, 0, 0},
		"a terminal session":   {"$ oc get co dns -o yaml\n" + operator, finding.Text, 0, 1},
		"shortened by hand":    {operator + "[snip]\nstatus:\n", finding.Objects, 0, 1},
		"a fragment":           {"metadata:\n  name: dns\n", finding.Text, 0, 1},
		"a log of JSON lines":  {`{"level":"warn","msg":"slow fdatasync"}` + "\n", finding.Text, 0, 1},
		"a stray zero byte":    {"the log has one \x00 in the middle of a line\n", finding.Text, 0, 1},
		"text that starts BM":  {"BMC errors on every host\n", finding.Text, 0, 1},
		"text that looks zlib": {"x^2 is not the problem\n", finding.Text, 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := read(t, []byte(test.body))
			g := r.Gathers[0]
			wantEqual(t, "read", fmt.Sprint(g.Kind, len(r.first().objects), len(g.Texts)), fmt.Sprint(test.kind, test.objects, test.texts))
		})
	}
}

func TestAFileNamedAsObjectsIsReadThroughItsWrapping(t *testing.T) {
	const (
		asYAML = "apiVersion: config.openshift.io/v1\nkind: ClusterOperator\nmetadata:\n  name: dns\n"
		asJSON = `{"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": "dns"}}` + "\n"
	)
	for _, body := range []string{
		"```yaml\n" + asYAML + "```\n",
		"```json\r\n" + asJSON + "```",
		"\n" + strings.ReplaceAll(asYAML, " ", "\u00a0"),
		"{code:yaml}\n" + asYAML + "{code}\n",
		"{noformat}\r\n" + asJSON + "{noformat}\r\n",
		"\n{code:title=co.yaml}" + strings.TrimSpace(asYAML) + "{code}",
		"Warning: this API is deprecated\n" + asYAML,
		"[core@m0 ~]$ oc get co dns -o yaml\n" + asYAML + "[core@m0 ~]$ \n",
		"me@laptop:~$ oc get co dns -o json\n" + asJSON,
	} {
		r := read(t, holding("co.yaml", []byte(body)).Tar(t))
		wantEqual(t, body, r.first().seen[1:], []string{"object [0] config.openshift.io/ClusterOperator//dns co.yaml:2"})
		wantEqual(t, "skipped", r.Gathers[0].Skipped, nil)
	}
}

func TestALargeLooseLogGivesTheLastLinesThatAreAccepted(t *testing.T) {
	const quiet, slow = 400_000, "I0301 11:59:00.1 slow fdatasync"
	log := strings.Repeat("quiet\n", quiet) + strings.Repeat(slow+"\n", 1000) + strings.Repeat(slow+", never mind\n", 1000)
	text := read(t, []byte(log)).Gathers[0].Texts[0]
	wantEqual(t, "first line", text.FileLine(1), quiet+989)
	wantEqual(t, "ten lines and their neighbours", text.Body, strings.Repeat(slow+"\n", 12)+strings.Repeat(slow+", never mind\n", 2))
}

func TestExcerptsOfLongLinesAreBounded(t *testing.T) {
	padding := strings.Repeat("pad ", 50_000)
	body := read(t, []byte(strings.Repeat(padding+"slow fdatasync "+padding+"\n", 5))).Gathers[0].Texts[0].Body
	wantEqual(t, "lines", strings.Count(body, " slow fdatasync "), 1)
	wantEqual(t, "size", len(body), 64<<10+1)
}

func TestOnlyRefusedNeighboursMakeAQuerySkipLines(t *testing.T) {
	for after, want := range map[int]int{0: 11_000, 100: 1100} {
		shown := 0
		query := gather.ExcerptQuery{Literals: []string{"jammed"}, After: after}
		query.Accepts = func(l *gather.Line) bool { return l.Number > 5000 }
		query.AcceptsNeighbours = func(*gather.Line) bool { shown++; return false }
		log := holding("bootstrap/journals/a.log", []byte(strings.Repeat("jammed\n", 16_000)))
		_, err := gather.NewReader(config.DefaultLimits(), gather.Plan{Excerpts: []gather.ExcerptQuery{query}}).FS(t.Context(), "", log.FS(), new(reading).visit)
		check(t, err)
		wantEqual(t, "lines shown", shown, want)
	}
}
