// Package link judges links and file names without fetching anything: which are
// probably must-gathers, which are parts of one archive, and what to call them.
// It does no I/O, so that the code that makes decisions can use it.
package link

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
)

// A Shape is a kind of link that has its own way to the file.
type Shape int

// The shapes of link.
const (
	Plain      Shape = iota // a file or a directory listing on any server
	DriveFile               // one file on Google Drive
	Dropbox                 // a shared file or folder
	ProwJob                 // the page of one run of a CI job
	GCSWeb                  // CI's view of a Cloud Storage bucket
	GCS                     // an object or a folder in Cloud Storage
	Attachment              // a file on a GitHub, Jira or Bugzilla bug
	Browser                 // a page that gives its files only to a person
)

var (
	driveFile  = lazy(`^(?:/a/[^/]+)?(?:/file(?:/u/\d+)?/d/[\w-]+|(?:/u/\d+)?/(?:open|uc|download)$)`)
	prowJob    = lazy(`^/view/gc?s/[^/]+/.`)
	githubFile = lazy(`^/(?:user-attachments|[^/]+/[^/]+)/files/\d+/.`)
	bugFile    = lazy(`/secure/attachment/\d+/|/rest/api/\d/attachment/content/\d+|/attachment\.cgi$`)
)

// ShapeOf returns the shape of u.
func ShapeOf(u *url.URL) Shape {
	host := strings.ToLower(u.Hostname())
	switch {
	case u.Scheme == "gs", host == "storage.googleapis.com", host == "storage.cloud.google.com":
		return GCS
	case within(host, "drive.google.com", "drive.usercontent.google.com") && driveFile().MatchString(u.Path):
		return DriveFile
	case within(host, "dropbox.com") && !hasPrefix(u.Path, "/t/", "/transfer/", "/home"):
		return Dropbox
	case prowJob().MatchString(u.Path) && strings.Contains(host, "private"):
		return Browser
	case prowJob().MatchString(u.Path):
		return ProwJob
	case strings.HasPrefix(host, "gcs") && strings.HasPrefix(u.Path, "/gcs/"):
		return GCSWeb
	case host == "github.com" && githubFile().MatchString(u.Path), bugFile().MatchString(u.Path):
		return Attachment
	case within(host, "drive.google.com", "dropbox.com", "sharepoint.com", "1drv.ms", "onedrive.live.com",
		"wetransfer.com", "we.tl", "mega.nz", "mega.io", "app.box.com", "attachments.access.redhat.com"),
		host == "access.redhat.com" && hasPrefix(u.Path, "/support/cases", "/hydra/rest/cases"):
		return Browser
	}
	return Plain
}

// IsJob reports whether u leads to the results of a CI job.
func IsJob(u *url.URL) bool {
	shape := ShapeOf(u)
	return shape == ProwJob || (shape == GCSWeb || shape == GCS) && jobRun().MatchString(u.Path)
}

// within reports whether host is one of the domains, or is under one.
func within(host string, domains ...string) bool {
	for _, domain := range domains {
		if host == domain || strings.HasSuffix(host, "."+domain) {
			return true
		}
	}
	return false
}

func hasPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
