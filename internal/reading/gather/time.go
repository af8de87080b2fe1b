package gather

import (
	"strings"
	"time"
)

// timeLayouts start with Kubernetes's own. The others are what journalctl, date,
// Go and YAML libraries write. A time without a zone is in UTC, as a cluster's are.
var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05",
	"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05 Z0700", time.DateTime,
}

// ParseTime returns a time in UTC, or the zero time if it is absent, masked or
// malformed. It ignores what follows the zone, as in
// "2021-08-03 12:14:13.632016778 +0200 CEST m=+138.368642668".
func ParseTime(s string) time.Time {
	if s == "" {
		return time.Time{} // without the cost of an error for each layout
	}
	if strings.Count(s, " ") > 2 {
		s = strings.Join(strings.SplitN(s, " ", 4)[:3], " ")
	}
	s = strings.TrimSuffix(s, " UTC")
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, s); err == nil {
			return t.UTC()
		}
	}
	return time.Time{}
}

// Earliest returns the earlier of two times, or the only one that is known.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// CutTime splits a log line into its leading time and the rest. It knows the
// container runtime's times, the journal's and klog's. A klog header is part of
// the message, and stays in the rest.
func CutTime(line string) (time.Time, string) {
	const klog = "0102 15:04:05"
	var t time.Time
	var err error
	rest := line
	switch {
	case len(line) > 10 && line[10] == 'T':
		stamp, message, _ := strings.Cut(line, " ")
		if t = ParseTime(stamp); !t.IsZero() {
			rest = withoutStream(message)
		}
	case len(line) > len(time.Stamp) && line[3] == ' ':
		t, err = time.Parse(time.Stamp, line[:len(time.Stamp)])
		_, rest, _ = strings.Cut(line[len(time.Stamp):], " ")
	case len(line) > len(klog) && strings.IndexByte("IWEF", line[0]) >= 0:
		t, err = time.Parse(klog, line[1:1+len(klog)])
	}
	if err != nil {
		return time.Time{}, line
	}
	return t.UTC(), rest
}

// withoutStream drops what follows the time in a node's own copy of a container's log,
// such as a rotated one: the stream, and whether the line is full or partial.
func withoutStream(message string) string {
	const tag = len("stderr F ")
	isTagged := strings.HasPrefix(message, "stderr ") || strings.HasPrefix(message, "stdout ")
	if isTagged && len(message) >= tag && message[tag-1] == ' ' {
		return message[tag:]
	}
	return message
}

// Dated gives a time in year 0 the year that puts it last before the gather.
// Gathering takes a while and clocks differ, so a day after it counts as before.
// Other times are returned as they are.
func Dated(t, gathered time.Time) time.Time {
	if t.Year() != 0 || gathered.IsZero() {
		return t
	}
	latest := gathered.Add(24 * time.Hour)
	if dated := t.AddDate(latest.Year(), 0, 0); !dated.After(latest) {
		return dated
	}
	return t.AddDate(latest.Year()-1, 0, 0)
}
