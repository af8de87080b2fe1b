package download_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dejabug/dejabug/internal/reading/download"
	"github.com/dejabug/dejabug/internal/testkit/downloadtest"
	"github.com/dejabug/dejabug/internal/values/config"
	"github.com/dejabug/dejabug/internal/values/finding"
	"github.com/dejabug/dejabug/internal/values/link"
)

// archive stands for one: downloading never looks inside.
var archive = func() []byte {
	data := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}()

func get(t *testing.T, c *download.Client, urls ...string) ([]byte, error) {
	t.Helper()
	file, err := c.Open(t.Context(), urls...)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func wantArchive(t *testing.T, c *download.Client, urls ...string) {
	t.Helper()
	if got, err := get(t, c, urls...); err != nil || !bytes.Equal(got, archive) {
		t.Errorf("%s: got %d bytes that are not the archive, and error %v", urls, len(got), err)
	}
}

func wantFailure(t *testing.T, err error, cause finding.Cause, detail string) {
	t.Helper()
	f, ok := errors.AsType[*finding.Failure](err)
	if !ok || f.Cause != cause || !strings.Contains(f.Detail, detail) {
		t.Fatalf("got %#v, want a failure of cause %s with %q", err, cause, detail)
	}
	if strings.ContainsAny(err.Error(), "?=") {
		t.Errorf("the error shows a query: %v", err)
	}
}

func TestEveryShapeGivesTheArchive(t *testing.T) {
	c := download.New(config.Downloads{}, config.DefaultLimits(), nil, downloadtest.Serve(t, archive)...)
	for _, shape := range downloadtest.Shapes {
		t.Run(shape.Name, func(t *testing.T) {
			wantArchive(t, c, shape.URLs...)
			if u := shape.URLs[0]; !link.Likely(u, "", "must-gather: "+u) {
				t.Errorf("%s would not be followed", u)
			}
		})
	}
}

func TestNameAndSize(t *testing.T) {
	c := download.New(config.Downloads{}, config.DefaultLimits(), nil, downloadtest.Serve(t, archive)...)
	for u, want := range map[string]download.File{
		"https://drive.google.com/file/d/large/view":   {Name: "must-gather.tar.gz", Size: int64(len(archive))},
		"https://files.example.com/must-gather-parts/": {Name: "mg.tar.gz", Size: -1},
	} {
		file, err := c.Open(t.Context(), u)
		if err != nil {
			t.Fatal(err)
		}
		if file.Name != want.Name || file.Size != want.Size {
			t.Errorf("%s: got %q of %d bytes", u, file.Name, file.Size)
		}
		file.Close()
	}
}

func TestFailuresSayWhy(t *testing.T) {
	c := download.New(config.Downloads{}, config.DefaultLimits(), nil, downloadtest.Serve(t, archive)...)
	const parts = "https://files.example.com/must-gather-parts/mg.tar.gz.part"
	for cause, cases := range map[finding.Cause]map[string]string{
		finding.DeadLink: {
			"https://files.example.com/gone.tar.gz?sig=1":                "404",
			"https://files.invalid/a.tar.gz?sig=1":                       "files.invalid is unknown",
			"https://files.example.com/%zz?sig=1":                        "not a valid URL",
			"https:///a.tar.gz":                                          "not a valid URL",
			"https://drive.google.com/file/d/gone/view":                  "404",
			"https://www.dropbox.com/s/x2/a.tar.gz":                      "gone",
			"https://cases.s3.amazonaws.com/a.tar.gz?X-Amz-Expires=0":    "expired",
			"https://github.com/user-attachments/files/13/a.zip":         "private repository",
			"https://prow.ci.openshift.org/view/gs/ci-results/logs/a/":   "removed",
			parts + "aa " + parts + "ab " + parts + "ac " + parts + "ad": "404",
		},
		finding.NeedsLogin: {
			"https://drive.google.com/file/d/private/view":           "login page",
			"https://www.dropbox.com/scl/fi/x1/a.tar.gz?dl=0":        "login page",
			"https://jira.example.com/secure/attachment/13/a.tar.gz": "login page",
			"https://cases.s3.amazonaws.com/a.tar.gz":                "403",
		},
		finding.ClosedJob: {"https://prow.ci.openshift.org/view/gs/private/logs/a/1": "401"},
		finding.Unfetchable: {
			"https://drive.google.com/drive/folders/a":          "folder",
			"https://a.sharepoint.com/:u:/g/a":                  "browser",
			"https://1drv.ms/u/a":                               "browser",
			"https://we.tl/t-a":                                 "browser",
			"https://mega.nz/file/a#key":                        "browser",
			"https://access.redhat.com/support/cases/#/case/1":  "browser",
			"https://qe-private-deck.example.com/view/gs/a/b/1": "browser",
		},
		finding.NotAllowed: {"ftp://files.example.com/a.tar.gz": "ftp", "file:///a.tar.gz": "file"},
		finding.Temporary:  {"https://drive.google.com/file/d/popular/view": "quota"},
		finding.NotArchive: {
			"https://files.example.com/tools/":                             "web page",
			"https://files.example.com/unpacked/":                          "unpacked",
			"https://prow.ci.openshift.org/view/gs/ci-results/logs/unit/1": "no must-gather",
		},
		finding.Unreadable: {
			"https://files.example.com/empty.tar.gz": "empty",
		},
		finding.PartMissing: {
			parts + "ac":                 "before mg.tar.gz.partac is missing",
			parts + "aa " + parts + "ac": "before mg.tar.gz.partac is missing",
			parts + "ab " + parts + "ac": "before mg.tar.gz.partab is missing",
		},
	} {
		for urls, detail := range cases {
			t.Run(urls, func(t *testing.T) {
				_, err := get(t, c, strings.Fields(urls)...)
				wantFailure(t, err, cause, detail)
			})
		}
	}
}

func TestPartsShareOneLimit(t *testing.T) {
	c := download.New(config.Downloads{}, config.Limits{Download: 150_000}, nil, downloadtest.Serve(t, archive)...)
	_, err := get(t, c, "https://files.example.com/must-gather-parts/")
	wantFailure(t, err, finding.OverLimit, "limits.download")
}
