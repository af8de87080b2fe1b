package link

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const archiveExtension = `\.(?:tar|tgz|tbz2?|txz|tzst|gz|gzip|bz2|xz|zst|zstd|zip|7z|rar)`

var (
	archiveName = lazy(`(?i)` + archiveExtension + `$`)
	gatherWord  = lazy(`(?i)must[\s_.-]*gather|\bmg\b|\binspect\b|log[\s_-]?bundle|sos[\s_-]?report`)
	extension   = lazy(`\.[A-Za-z][A-Za-z0-9]{0,6}$`)
	textName    = lazy(`(?i)\.(?:ya?ml|json|logs?|txt|text|out|output|err|stderr|stdout|journal)$`)
	// The letters are those that split(1) reaches first, which keeps out ".gz" and ".asc".
	partName = lazy(`(?i)^(?:(.+?)[._-]part[._-]?(\d{1,4}|a?[ab][a-z])` +
		`|(.+` + archiveExtension + `)[._-]?(\d{1,3}|0\d{3}|a?a[a-z]|b[a-y])` +
		`|(.+\D)\.(0\d\d))$`)
)

// IsArchive reports whether a file's name is that of an archive, or of a part of one.
func IsArchive(name string) bool {
	_, _, part := splitPart(name)
	return part || archiveName().MatchString(name)
}

// IsGather reports whether a name speaks of a must-gather or one of its kin.
func IsGather(name string) bool {
	return gatherWord().MatchString(strings.ReplaceAll(name, "_", "-"))
}

// LikelyFile reports whether an attachment of this name is worth scanning.
func LikelyFile(name string) bool {
	name = strings.TrimSpace(name)
	return IsArchive(name) || textName().MatchString(name) || !extension().MatchString(name) ||
		strings.HasSuffix(name, ".local")
}

// Part reports whether a file name or URL is one piece of a split archive. The
// pieces share whole, and belong in the order of index, which starts at 0 or 1.
func Part(name string) (whole string, index int, ok bool) {
	u, err := url.Parse(name)
	if err != nil || u.Host == "" {
		return splitPart(name)
	}
	dir, file := path.Split(u.Path)
	if whole, index, ok = splitPart(file); !ok {
		return "", 0, false
	}
	if shape := ShapeOf(u); shape == Dropbox || shape == Attachment {
		dir = "/" // there every file has a folder of its own
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: dir + whole}).String(), index, true
}

func splitPart(name string) (whole string, index int, ok bool) {
	m := partName().FindStringSubmatch(name)
	if m == nil || archiveName().MatchString(name) {
		return "", 0, false
	}
	whole, suffix := m[1]+m[3]+m[5], strings.ToLower(m[2]+m[4]+m[6])
	if n, err := strconv.Atoi(suffix); err == nil {
		return whole, n, true
	}
	for _, letter := range suffix {
		index = index*26 + int(letter-'a')
	}
	return whole, index, true
}

// Name returns a short name to show for a link. It never includes the query, the
// user, or the id of a share, since each of those may grant access.
func Name(link string) string {
	u, err := url.Parse(strings.TrimSpace(link))
	if err != nil || u.Host == "" {
		return "the link"
	}
	file, shape := Tidy(fileName(u)), ShapeOf(u)
	switch {
	case shape == DriveFile:
		return "the Google Drive file"
	case shape == ProwJob:
		return "CI job " + file
	case IsArchive(file), textName().MatchString(file):
		return file
	case shape == Browser, shape == Dropbox, shape == Attachment, file == "":
		return "the " + u.Hostname() + " link"
	}
	return file + " on " + u.Hostname()
}

// Tidy makes a file name that a stranger chose fit to show: short, on one line,
// and with nothing that a terminal would act on.
func Tidy(name string) string {
	const longest = 100
	letters := slices.DeleteFunc([]rune(name), func(r rune) bool { return !unicode.IsPrint(r) })
	if len(letters) > longest {
		return "…" + string(letters[len(letters)-longest:])
	}
	return string(letters)
}

// fileName returns the last element of u's path.
func fileName(u *url.URL) string {
	_, file := path.Split(strings.TrimRight(u.Path, "/"))
	return file
}
