package gather

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A lifetime is what is known of a bundled log's times. A bundle does not say when
// it was made, so only its logs can tell what was over by then.
type lifetime struct {
	// end is the time of its last line, and expiry when its last excerpt stops
	// counting. Either may be zero.
	end, expiry time.Time
}

// dropExpired removes the excerpts that no longer counted when their log ended.
func dropExpired(kept [][]excerpt, end time.Time) lifetime {
	life, undated := lifetime{end: end}, false
	for q := range kept {
		kept[q] = slices.DeleteFunc(kept[q], func(e excerpt) bool {
			if e.lasts == 0 || e.at.IsZero() {
				undated = undated || e.lasts > 0
				return false
			}
			life.expiry = later(life.expiry, e.at.Add(e.lasts))
			return !end.IsZero() && end.Sub(Dated(e.at, end)) > e.lasts
		})
	}
	if undated {
		life.expiry = time.Time{}
	}
	return life
}

// withoutPastContainers drops a container's excerpts if they had all expired while
// the host's other containers were still logging. A service is not judged by the
// others, since one that has failed for good falls silent too.
func withoutPastContainers(texts []placedText) []placedText {
	ends := map[string]time.Time{}
	for _, t := range texts {
		if strings.Contains(t.File, "/containers/") || strings.Contains(t.File, "/pods/") {
			ends[path.Dir(t.name)] = later(ends[path.Dir(t.name)], t.life.end)
		}
	}
	for i, t := range texts {
		if expiry := t.life.expiry; !expiry.IsZero() && !later(expiry, ends[path.Dir(t.name)]).Equal(expiry) {
			texts[i].Text = Text{File: t.File}
		}
	}
	return texts
}

// later returns the later of two times that are known. Where one has no year, they
// are taken to be less than half a year apart.
func later(a, b time.Time) time.Time {
	const year = 366 * 24 * time.Hour // as year 0 has
	ahead := b.Sub(a)
	if a.Year() == 0 || b.Year() == 0 {
		ahead = b.AddDate(-b.Year(), 0, 0).Sub(a.AddDate(-a.Year(), 0, 0))
		ahead -= ahead.Round(year)
	}
	if a.IsZero() || !b.IsZero() && ahead > 0 {
		return b
	}
	return a
}

// gaveUp is systemd's notice that a service has failed, which may come long after its last try.
var gaveUp = regexp.MustCompile(`systemd\[1\]: .*(?:[Ff]ailed|timed out|exited)`)

// lastTime returns the time of the last line that has one, and is not such a notice.
func lastTime(text string) time.Time {
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		if t, _ := CutTime(line); !t.IsZero() && !gaveUp.MatchString(line) {
			return t
		}
	}
	return time.Time{}
}
