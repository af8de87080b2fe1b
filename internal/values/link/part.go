package link

import (
	"cmp"
	"math"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/dejabug/dejabug/internal/values/finding"
)

// lastOfZip is the index of the .zip that follows the .z01 and .z02 of zip -s.
const lastOfZip = math.MaxInt

var (
	// The letters are those that split(1) reaches first, which keeps out ".gz" and ".asc".
	partName = lazy(`(?i)^(?:(.+?)[._-]part[._-]?(\d{1,4}|a?[ab][a-z])` +
		`|(.+` + archiveExtension + `)[._-]?(\d{1,3}|0\d{3}|a?a[a-z]|b[a-y])` +
		`|(.+\D)\.(0\d\d))$`)
	// barePart has no archive's name in it: split(1) was given no prefix, or a plain one.
	barePart = lazy(`^(?:(x|part[._-]?)([0-4]\d|[ab][a-z])|((?:mg|must-?gather)[._-]?)(a[a-y]))$`)
	zipPart  = lazy(`(?i)^(.+)\.z(\d\d+)$`)
	zipName  = lazy(`(?i)^(.+)\.zip$`)
)

// Part reports whether a path or URL is one piece of a split archive. The
// pieces share whole, and belong in the order of index, which starts at 0 or 1.
func Part(name string) (whole string, index int, ok bool) { return partBy(splitPart, name) }

// PartAmong is Part for a file that came with others. Only they can tell that a .zip
// is the last piece of a split one.
func PartAmong(name string, others []string) (whole string, index int, ok bool) {
	if whole, index, ok = partBy(splitZipEnd, name); !ok {
		return Part(name)
	}
	for _, other := range others {
		if same, _, _ := partBy(splitZipPart, other); same == whole {
			return whole, index, true
		}
	}
	return "", 0, false
}

// InOrder sorts the pieces of one split archive, and drops repeats. It returns nil if
// the names are anything else, and a *finding.Failure if there is a gap.
func InOrder(names []string) ([]string, error) {
	indexes, wholes := map[string]int{}, map[string]bool{}
	for _, name := range names {
		whole, index, _ := PartAmong(name, names)
		indexes[name], wholes[whole] = index, true
	}
	if len(wholes) != 1 || wholes[""] {
		return nil, nil
	}
	parts := slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(indexes[a], indexes[b]) })
	parts = slices.CompactFunc(parts, func(a, b string) bool { return indexes[a] == indexes[b] })
	next := 0
	if _, file := cutFile(parts[0]); strings.HasSuffix(file, "1") {
		next = 1 // numbers may start at 1, but letters start at "aa"
	}
	for _, part := range parts {
		if index := indexes[part]; index > next && index != lastOfZip {
			_, file := cutFile(part)
			return nil, &finding.Failure{Cause: finding.PartMissing, Detail: "the part before " + Tidy(file) + " is missing"}
		}
		next = indexes[part] + 1
	}
	return parts, nil
}

func partBy(split func(file string) (string, int, bool), name string) (whole string, index int, ok bool) {
	folder, file := cutFile(name)
	if whole, index, ok = split(file); !ok {
		return "", 0, false
	}
	return folder + whole, index, true
}

// cutFile splits a path or a URL into its file's name, and the folder that its pieces share.
func cutFile(name string) (folder, file string) {
	u, err := url.Parse(name)
	if err != nil || u.Host == "" {
		return path.Split(name)
	}
	folder, file = path.Split(u.Path)
	if shape := ShapeOf(u); shape == Dropbox || shape == Attachment {
		folder = "/" // there every file has a folder of its own
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: folder}).String(), file
}

func splitPart(file string) (whole string, index int, ok bool) {
	if m := barePart().FindStringSubmatch(file); m != nil {
		return m[1] + m[3] + "*", partIndex(m[2] + m[4]), true
	}
	if m := partName().FindStringSubmatch(file); m != nil && !archiveName().MatchString(file) {
		return m[1] + m[3] + m[5], partIndex(m[2] + m[4] + m[6]), true
	}
	return splitZipPart(file)
}

func splitZipPart(file string) (whole string, index int, ok bool) {
	if m := zipPart().FindStringSubmatch(file); m != nil {
		return m[1] + ".zip", partIndex(m[2]), true
	}
	return "", 0, false
}

func splitZipEnd(file string) (whole string, index int, ok bool) {
	if m := zipName().FindStringSubmatch(file); m != nil {
		return m[1] + ".zip", lastOfZip, true
	}
	return "", 0, false
}

func partIndex(suffix string) (index int) {
	if n, err := strconv.Atoi(suffix); err == nil {
		return n
	}
	for _, letter := range strings.ToLower(suffix) {
		index = index*26 + int(letter-'a')
	}
	return index
}
