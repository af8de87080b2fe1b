package downloadtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"
	"time"
)

// signature is not in the order or the escaping that Go would choose, since S3
// refuses a query that has been rewritten.
const signature = "X-Amz-Expires=60&X-Amz-Credential=a/b&X-Amz-Signature=0a1b"

func sites(archive []byte) http.Handler {
	file := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="must-gather.tar.gz"`)
		serve(w, r, archive)
	}
	mux := http.NewServeMux()
	mux.Handle("files.example.com/", fileServer(archive))
	mux.Handle("short.example.com/", redirect("https://drive.google.com/file/d/small/view"))

	mux.Handle("drive.google.com/", page("Google Drive", ""))
	mux.Handle("drive.usercontent.google.com/download", drive(file))
	mux.Handle("accounts.google.com/", page("Google Accounts", `<input type="email">`))

	mux.HandleFunc("www.dropbox.com/", dropbox)
	mux.Handle("www.dropbox.com/login", page("Dropbox", ""))
	mux.HandleFunc("uc1.dl.dropboxusercontent.com/", file)

	mux.Handle("storage.googleapis.com/", gcs(archive))
	mux.Handle("cases.s3.amazonaws.com/", s3(file))
	mux.HandleFunc("open.s3.amazonaws.com/must-gather.tar.gz", file)

	mux.Handle("github.com/{owner}/{repo}/files/12/{name}", redirect("https://objects.githubusercontent.com/12?"+signature))
	mux.Handle("github.com/user-attachments/files/12/must-gather.tar.gz", redirect("https://objects.githubusercontent.com/12?"+signature))
	mux.Handle("objects.githubusercontent.com/", s3(file))
	mux.HandleFunc("jira.example.com/secure/attachment/12/", file)
	mux.Handle("jira.example.com/secure/attachment/", page("Jira", `<input type="password">`))
	mux.HandleFunc("bugzilla.example.com/attachment.cgi", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("action") == "edit" {
			page("Attachment 12", "")(w, r)
			return
		}
		file(w, r)
	})
	return mux
}

func serve(w http.ResponseWriter, r *http.Request, content []byte) {
	w.Header().Set("ETag", `"1"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func page(title, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<!DOCTYPE html><html><head><title>%s</title></head><body>%s</body></html>", title, body)
	}
}

func redirect(to string) http.Handler { return http.RedirectHandler(to, http.StatusFound) }

func fileServer(archive []byte) http.Handler {
	third, other := len(archive)/3, []byte("something else")
	return http.FileServerFS(fstest.MapFS{
		"must-gather.tar.gz":                            {Data: archive},
		"empty.tar.gz":                                  {},
		"must-gathers/notes.txt":                        {Data: other},
		"must-gathers/monday/metrics.tar.gz":            {Data: other},
		"must-gathers/monday/must-gather.tar.gz":        {Data: archive},
		"must-gathers/monday/sosreport-master-0.tar.xz": {Data: other},
		"must-gather-parts/mg.tar.gz.partaa":            {Data: archive[:third]},
		"must-gather-parts/mg.tar.gz.partab":            {Data: archive[third : 2*third]},
		"must-gather-parts/mg.tar.gz.partac":            {Data: archive[2*third:]},
		"unpacked/image/cluster-scoped-resources/a":     {Data: other},
		"tools/a.tar.gz":                                {Data: other},
		"tools/b.tar.gz":                                {Data: other},
	})
}

func drive(file http.HandlerFunc) http.HandlerFunc {
	const form = `<form id="download-form" action="https://drive.usercontent.google.com/download" method="get">
		<input type="submit" value="Download anyway"><input type="hidden" name="id" value="large">
		<input type="hidden" name="confirm" value="t"><input type="hidden" name="uuid" value="u-1"></form>`
	return func(w http.ResponseWriter, r *http.Request) {
		confirmed := r.FormValue("uuid") == "u-1" && len(r.CookiesNamed("warning")) == 1
		switch id := r.FormValue("id"); {
		case id == "small", id == "large" && confirmed, id == "keyed" && r.FormValue("resourcekey") == "0-k":
			file(w, r)
		case id == "large":
			http.SetCookie(w, &http.Cookie{Name: "warning", Value: "1"})
			page("Google Drive - Virus scan warning", form)(w, r)
		case id == "popular":
			page("Google Drive", `<p class="uc-error-subcaption">Too many users have viewed or downloaded this file recently.</p>`)(w, r)
		case id == "private", id == "keyed":
			redirect("https://accounts.google.com/v3/identifier").ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	}
}

func dropbox(w http.ResponseWriter, r *http.Request) {
	switch {
	case strings.HasPrefix(r.URL.Path, "/scl/") && r.FormValue("rlkey") != "k1":
		redirect("/login").ServeHTTP(w, r)
	case !strings.Contains(r.URL.Path, "/x1/"):
		page("Dropbox - File Deleted", "")(w, r)
	case r.FormValue("dl") != "1":
		page("Dropbox", "")(w, r)
	default:
		redirect("https://uc1.dl.dropboxusercontent.com/cd/0/get/file").ServeHTTP(w, r)
	}
}

func s3(file http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && r.URL.RawQuery == signature {
			file(w, r)
			return
		}
		message := "Access Denied"
		if r.FormValue("X-Amz-Expires") == "0" {
			message = "Request has expired"
		}
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprintf(w, `<?xml version="1.0"?><Error><Code>AccessDenied</Code><Message>%s</Message></Error>`, message)
	}
}

func gcs(archive []byte) http.Handler {
	other := []byte("something else")
	objects := map[string][]byte{
		job + "/build-log.txt": other,
		job + "/artifacts/e2e/gather-audit-logs/artifacts/audit-logs.tar": slices.Concat(archive, other),
		job + "/artifacts/e2e/gather-extra/artifacts/inspect.tar.gz":      slices.Concat(archive, other),
		job + "/artifacts/e2e/gather-must-gather/build-log.txt":           other,
		gather: archive,
		oldJob + "/artifacts/launch/must-gather.tar":       archive,
		"ci-results/logs/unit/1/artifacts/coverage.tar.gz": other,
	}
	return Buckets(objects)
}

// Buckets is Cloud Storage with some objects, each named after its bucket.
func Buckets(objects map[string][]byte) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/storage/v1/b/{bucket}/o", func(w http.ResponseWriter, r *http.Request) { list(w, r, objects) })
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if content, ok := objects[r.URL.Path[1:]]; ok {
			serve(w, r, content)
			return
		}
		http.NotFound(w, r)
	})
	return mux
}

// list answers with one object a page, so that a client has to turn pages.
func list(w http.ResponseWriter, r *http.Request, objects map[string][]byte) {
	bucket := r.PathValue("bucket") + "/"
	if bucket == "private/" {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	type item struct {
		Name string `json:"name"`
		Size string `json:"size"`
	}
	var answer struct {
		Items []item `json:"items,omitempty"`
		Next  string `json:"nextPageToken,omitempty"`
	}
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		if !strings.HasPrefix(name, bucket+r.FormValue("prefix")) || name < r.FormValue("pageToken") {
			continue
		}
		if answer.Items != nil {
			answer.Next = name
			break
		}
		answer.Items = []item{{strings.TrimPrefix(name, bucket), strconv.Itoa(len(objects[name]))}}
	}
	_ = json.NewEncoder(w).Encode(answer)
}
