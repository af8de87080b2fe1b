package link_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/testkit/sharedtest"
	"github.com/dejabug/dejabug/internal/values/link"
)

var urls = regexp.MustCompile(`\w+://[^\s"]*[^\s".,)]`)

func TestLikely(t *testing.T) {
	for want, lines := range map[bool][]string{
		true: {
			"https://files.example.com/must-gather.tar.gz",
			"http://127.0.0.1:8080/cluster1.tgz",
			"https://files.example.com/a/mg.tar.gz.partab",
			"https://files.example.com/bz123/must-gather.local.5512/",
			"The must-gather is at https://files.example.com/bz123/",
			"Must gather: https://files.example.com/d/91c2",
			"https://drive.google.com/file/d/1aB/view?usp=sharing",
			"Logs uploaded to https://drive.google.com/open?id=1aB",
			"must-gather and a video: https://drive.google.com/drive/folders/1aB",
			"https://www.dropbox.com/scl/fi/x1/must-gather.zip?rlkey=a&dl=0",
			"must-gather: https://we.tl/t-abc",
			"The must-gather is in https://access.redhat.com/support/cases/#/case/0123",
			"Seen in https://prow.ci.openshift.org/view/gs/bucket/logs/job/17",
			"https://gcsweb-ci.apps.ci.l2s4.p1.openshiftapps.com/gcs/bucket/logs/job/1275681394676207616/artifacts/",
			"gs://bucket/a/must-gather.tar",
			"https://b.s3.amazonaws.com/mg.tar.xz?X-Amz-Signature=1",
			"https://github.com/user-attachments/files/12/data.zip",
			"https://github.com/okd-project/okd/files/12/co.txt",
			"must-gather: https://bugzilla.example.com/attachment.cgi?id=4",
			"ftp://files.example.com/sosreport-a.tar.xz",
		},
		false: {
			"must-gather: https://docs.openshift.com/container-platform/4.14/support/gathering-cluster-data.html",
			"Please attach a must-gather as in https://example.com/help",
			"I have a must-gather, and my notes are at https://example.com/notes",
			"https://github.com/openshift/must-gather",
			"Fixes must-gather: https://github.com/openshift/must-gather/pull/12",
			"https://github.com/okd-project/okd/releases/download/4.15/tools.tar.gz",
			"https://github.com/user-attachments/assets/0a1b",
			"https://quay.io/repository/openshift/origin-must-gather",
			"The must-gather is in https://issues.redhat.com/browse/OCPBUGS-1",
			"Same must-gather as https://bugzilla.redhat.com/show_bug.cgi?id=1",
			"https://access.redhat.com/errata/RHBA-2020:2409",
			"Customer case https://access.redhat.com/support/cases/#/case/0123",
			"https://mirror.example.com/pub/openshift-client-linux.tar.gz",
			"https://files.example.com/rhcos-openstack.qcow2.gz",
			"must-gather cannot reach https://api.c1.example.com:6443/apis",
			"https://console-openshift-console.apps.c1.example.com/k8s/ns/openshift-must-gather-x",
			"https://10.0.0.1:6443/api/v1/namespaces/openshift-must-gather-x/pods",
			"I0102 03:04:05.000000 1 a.go:1] fetching https://files.example.com/must-gather.tar.gz",
			`time="x" level=info msg="pulling https://files.example.com/a.tar.gz"`,
			`Get "https://files.example.com/a.zip": EOF`,
			"A recording of the logs page: https://drive.google.com/file/d/1aB/view",
			"https://www.dropbox.com/s/x1/screen.png?dl=0",
			"https://prow.ci.openshift.org/job-history/gs/bucket/logs/job",
			"https://gcsweb-ci.apps.ci.l2s4.p1.openshiftapps.com/gcs/bucket/logs/job/17/build-log.txt",
			"file:///tmp/must-gather.tar.gz",
		},
	} {
		for _, line := range lines {
			if got := link.Likely(urls.FindString(line), "", line); got != want {
				t.Errorf("Likely is %v for: %s", got, line)
			}
		}
	}
}

func TestLikelyReadsTheLabel(t *testing.T) {
	for label, want := range map[string]bool{"must-gather": true, "c1.tar.gz": true, "must-gather docs": false, "here": false} {
		if got := link.Likely("https://files.example.com/d/91c2", label, label); got != want {
			t.Errorf("Likely is %v for the label %q", got, label)
		}
	}
}

func TestLikelyOnRealThreads(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(sharedtest.Path(t, "corpus/threads"), "*.txt"))
	var got []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			for _, u := range urls.FindAllString(line, -1) {
				if link.Likely(u, "", line) {
					got = append(got, link.Name(u))
				}
			}
		}
	}
	if want := []string{"CI job 1275681394676207616", "must-gather.tar"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLikelyFile(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "mg.TAR.GZ a.7z mg.tar.gz.partaa mg.zip.001 co.yaml cv.json kubelet.log kubelet.log.1 out.txt must-gather must-gather.local.5512",
		false: "a.png must-gather.PNG a.jpeg a.mp4 a.webm fix.patch fix.diff a.pdf run.sh a.pcap",
	} {
		for name := range strings.FieldsSeq(names) {
			if link.LikelyFile(name) != want {
				t.Errorf("LikelyFile(%q) is not %v", name, want)
			}
		}
	}
}

func TestPart(t *testing.T) {
	for _, c := range []struct {
		name, whole string
		index       int
	}{
		{"mg.tar.gz-00", "mg.tar.gz", 0},
		{"mg.tar.gz.partab", "mg.tar.gz", 1},
		{"mg.tgz.part-10", "mg.tgz", 10},
		{"mg.tar.gzba", "mg.tar.gz", 26},
		{"mg_part_ac", "mg", 2},
		{"mg.7z.002", "mg.7z", 2},
		{"mg.001", "mg", 1},
		{"mg.z02", "mg.zip", 2},
		{"saved/xab", "saved/x*", 1},
		{"must-gather-ac", "must-gather-*", 2},
		{"https://h.example/a/mg.tar.gz.01?sig=1", "https://h.example/a/mg.tar.gz", 1},
		{"https://www.dropbox.com/s/x1/mg.tar.gz.aa?dl=0", "https://www.dropbox.com/mg.tar.gz", 0},
		{name: "mg.tar.gz"}, {name: "mg.tar.bz2"}, {name: "mg.tar.gz.asc"}, {name: "mg.zip"}, {name: "xml"}, {name: "x86"},
		{name: "mg.part1.rar"}, {name: "kubelet.log.1"}, {name: "must-gather.local.5512"},
	} {
		if whole, index, ok := link.Part(c.name); whole != c.whole || index != c.index || ok != (c.whole != "") {
			t.Errorf("Part(%q) = %q, %d, %v", c.name, whole, index, ok)
		}
	}
}

func TestName(t *testing.T) {
	for u, want := range map[string]string{
		"https://bob:pw@h.example/a/must%20gather.tgz?sig=1": "must gather.tgz",
		"https://drive.google.com/file/d/1aB/view":           "the Google Drive file",
		"https://we.tl/t-abc":                                "the we.tl link",
		"https://h.example/a%0A%1Bb.tgz":                     "ab.tgz",
		"https://h.example/bz123/":                           "bz123 on h.example",
		"https://h.example/%zz?sig=1":                        "the link",
	} {
		if got := link.Name(u); got != want {
			t.Errorf("Name(%q) = %q, want %q", u, got, want)
		}
	}
}

func FuzzLinks(f *testing.F) {
	f.Add("https://h.example/a/mg.tar.gz.partab", "must-gather:")
	f.Add("https://drive.google.com/file/d/1aB/view", "")
	f.Fuzz(func(t *testing.T, u, words string) {
		if link.Likely(u, words, words+u) && !strings.Contains(u, "://") {
			t.Errorf("%q is not even a link", u)
		}
		if whole, index, ok := link.Part(u); ok && (whole == "" || index < 0) {
			t.Errorf("Part(%q) = %q, %d", u, whole, index)
		}
		if link.Name(u+"?sig=1") != link.Name(u+"?sig=2") {
			t.Errorf("the name of %q shows its query", u)
		}
	})
}
