package gather_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/testkit/gathertest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
)

func readFolder(t *testing.T, files gathertest.Archive) (r *reading, err error) {
	r = &reading{}
	r.Contents, err = gather.NewReader(config.DefaultLimits(), plan).FS(t.Context(), "", files.FS(), r.visit)
	return r, err
}

func readNamed(t *testing.T, name string, data []byte) (r *reading, err error) {
	r = &reading{}
	r.Contents, err = gather.NewReader(config.DefaultLimits(), plan).Stream(t.Context(), name, bytes.NewReader(data), r.visit)
	return r, err
}

// The zip is 7-Zip's, and its log repeats two lines from more than 32 KiB before.
func TestDeflate64ZipIsReadWithOrWithoutItsIndex(t *testing.T) {
	whole := readFile(t, "testdata/deflate64.zip")
	noIndex, _, _ := bytes.Cut(whole, []byte("PK\x01\x02"))
	for partial, data := range map[string][]byte{"": whole, "the archive was cut off": noIndex} {
		r := read(t, data)
		wantEqual(t, "seen", r.first().seen[1:], []string{"line [0] " + sparseLog + ":9005 slow fdatasync"})
		wantEqual(t, "unread", fmt.Sprint(r.Partial, r.Gathers[0].Skipped), partial+"[]")
	}
}

func TestCatOfArchivesKeepsTheirGathersApart(t *testing.T) {
	a := sample(t).Under("mg")
	for _, one := range [][]byte{a.TarGz(t), append(a.Tar(t), make([]byte, 4096)...)} {
		r := read(t, bytes.Repeat(one, 3))
		var roots []string
		for _, g := range r.Gathers {
			roots = append(roots, g.Root)
			wantEqual(t, g.Root, r.recorders[g].seen, sampleSeen)
		}
		wantEqual(t, "roots", roots, []string{"archive-2/mg", "archive-3/mg", "mg"})
	}
}

func TestCatOfTwoFormatsSaysWhatWasLeft(t *testing.T) {
	a := sample(t)
	for _, first := range [][]byte{a.Tar(t), a.TarGz(t)} {
		r := read(t, append(first, a.Zip(t)...))
		wantEqual(t, "partial", r.Partial, "the archive was not read to its end: a file in another format is joined to its end")
	}
}

// cutInto shares data out among files of the given names. That of "-" is lost.
func cutInto(data []byte, names string) (files gathertest.Archive) {
	all := strings.Fields(names)
	for i, name := range all {
		if name != "-" {
			files = append(files, holding(name, data[len(data)*i/len(all):len(data)*(i+1)/len(all)])...)
		}
	}
	return files
}

func TestSplitArchivesInAFolderAreJoined(t *testing.T) {
	a := sample(t)
	for names, data := range map[string][]byte{
		"xaa xab xac":                     a.TarGz(t),
		"in/mg.tgz.part0 in/mg.tgz.part1": a.TarGz(t),
		"must-gather-aa must-gather-ab":   a.Tar(t),
		"mg.zip.001 mg.zip.002":           a.Zip(t),
		"mg.z01 mg.z02 mg.zip":            append([]byte("PK\x07\x08"), a.Zip(t)...),
	} {
		t.Run(names, func(t *testing.T) {
			r, err := readFolder(t, cutInto(data, names))
			check(t, err)
			wantSample(t, r)
		})
	}
}

func TestSplitArchivesWithAPartMissingSaySo(t *testing.T) {
	data := sample(t).TarGz(t)
	for names, words := range map[string]string{
		"xaa - xac":                       "the part before xac is missing",
		"- xab xac":                       "the first part is missing",
		"- - mg.zip":                      "the last part of a split zip",
		"xaa xab - - - - - - - - - - - -": "another part is missing",
	} {
		_, err := readFolder(t, cutInto(data, names))
		wantFailure(t, err, finding.PartMissing, words)
	}
	r, err := readNamed(t, "mg.tgz.001", data[:len(data)-20])
	check(t, err)
	wantEqual(t, "partial", r.Partial,
		"the archive was not read to its end: it is part of a split archive, and another part is missing")
}

func TestSplitNamesOnLogsJoinNothing(t *testing.T) {
	r, err := readFolder(t, cutInto([]byte("one\ntwo\n"), "app.log.001 app.log.002"))
	check(t, err)
	wantEqual(t, "texts", len(r.Gathers[0].Texts), 2)
}

const ciNotice = "This file contained potentially sensitive information and has been removed.\n"

func TestPlaceholdersAreNamed(t *testing.T) {
	for body, words := range map[string]string{
		`{"error": {"code": 403, "message": "token s3cret has expired"}}`:          "error message in JSON (403), saved",
		`{"errorMessages": ["You do not have permission"]}`:                        "error message in JSON, saved",
		`{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": 401}`: "error message in JSON (401)",
		`<?xml version="1.0"?><Error><Code>NoSuchKey</Code></Error>`:               "error message in XML (NoSuchKey)",
		ciNotice: "CI removed it",
	} {
		_, err := readNamed(t, "mg.tar.gz", []byte(body))
		wantFailure(t, err, finding.Placeholder, words)
	}
	for name, body := range map[string]string{"reply.json": `{"code": 403}`, "reply.json.gz": `{"code": 403}`, "mg.tar.gz": jobsJSON} {
		_, err := readNamed(t, name, []byte(body))
		check(t, err)
	}
}

func TestPlaceholderInsideAGatherIsListed(t *testing.T) {
	r := read(t, append(sample(t), holding(sparseLog, []byte(ciNotice))...).Tar(t))
	wantEqual(t, "skipped", r.Gathers[0].Skipped, []finding.Skip{{
		File: sparseLog, Why: "CI removed it for holding potentially sensitive information, and left only a notice",
	}})
}

func TestColourCodesChangeNothing(t *testing.T) {
	var pairs []string
	for _, word := range []string{"fdatasync", "pull", "kind", "items", "healthy"} {
		pairs = append(pairs, word, "\x1b[01;31m\x1b[K"+word+"\x1b[m\x1b[K")
	}
	wantSample(t, read(t, each(sample(t), func(name string, data []byte) (string, []byte) {
		return name, []byte(strings.NewReplacer(pairs...).Replace(string(data)))
	}).Tar(t)))
}

func TestColourCodesAsEscapesLeaveAMessage(t *testing.T) {
	for _, event := range []string{
		"apiVersion: v1\nkind: Event\nmetadata:\n  namespace: openshift-a\n" + `message: "Failed to \e[31mpull\e[0m image"`,
		`{"apiVersion": "v1", "kind": "Event", "metadata": {"namespace": "openshift-a"}, ` +
			`"message": "Failed to \u001b[31mpull\u001b[0m image"}`,
	} {
		found := slices.ContainsFunc(read(t, []byte(event)).first().objects, func(o *gather.Object) bool {
			return o.Field("message") == "Failed to pull image"
		})
		wantEqual(t, event, found, true)
	}
}
