package link

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
)

const archiveExtension = `\.(?:tar|tgz|tbz2?|txz|tzst|gz|gzip|bz2|xz|zst|zstd|zip|7z|rar)`

var (
	archiveName = lazy(`(?i)` + archiveExtension + `$`)
	gatherWord  = lazy(`(?i)must[\s_.-]*gather|\bmg\b|\binspect\b|log[\s_-]?bundle|sos[\s_-]?report|insights[\s_-](?:archive|\d{4})`)
	dumpWord    = lazy(`(?i)hypershift[\s_-]?dump|hostedcluster\.t`)
	extension   = lazy(`\.[A-Za-z][A-Za-z0-9]{0,6}$`)
	textName    = lazy(`(?i)\.(?:ya?ml|json|logs?|txt|text|out|output|err|stderr|stdout|journal)$`)
)

// IsArchive reports whether a file's name is that of an archive, or of a part of one.
func IsArchive(name string) bool {
	_, _, part := splitPart(path.Base(name))
	return part || archiveName().MatchString(name)
}

// IsGather reports whether a name speaks of a must-gather or one of its kin.
func IsGather(name string) bool {
	return gatherWord().MatchString(strings.ReplaceAll(name, "_", "-")) || IsDump(name)
}

// IsDump reports whether a name speaks of a HyperShift dump.
func IsDump(name string) bool { return dumpWord().MatchString(name) }

// LikelyFile reports whether an attachment of this name is worth scanning.
func LikelyFile(name string) bool {
	name = strings.TrimSpace(name)
	return IsArchive(name) || textName().MatchString(name) || !extension().MatchString(name) ||
		strings.HasSuffix(name, ".local")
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
