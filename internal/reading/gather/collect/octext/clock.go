package octext

import (
	"time"

	"github.com/dejabug/dejabug/internal/reading/gather"
	"github.com/dejabug/dejabug/internal/values/cluster"
)

// A clock turns ages and dates into times, and learns from them when the text was taken.
type clock struct {
	// now is what ages count back from.
	now time.Time
	// latest is the latest moment that the text is known to have seen.
	latest  time.Time
	hasAges bool
	// yearless are the ends of klog's logs, which count once a date has given the year.
	yearless []time.Time
	// An object that is shown with both a date of birth and an age tells the time.
	births map[cluster.Ref]time.Time
	ages   map[cluster.Ref]string
}

// arbitrary is the time of a text that has no date. Its year has a 29 February.
var arbitrary = time.Date(2000, time.December, 31, 0, 0, 0, 0, time.UTC)

var units = map[rune]time.Duration{
	's': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': 24 * time.Hour, 'y': 365 * 24 * time.Hour,
}

// parseAge reads an age as oc rounds it down, such as "3d4h".
func parseAge(text string) (age time.Duration, ok bool) {
	const longest = 50 * 365 * 24 * time.Hour // oc counts from year 1 for a time that is not set
	start := 0
	for i, r := range text {
		if '0' <= r && r <= '9' {
			continue
		}
		n, unit := time.Duration(number(text[start:i])), units[r]
		if unit == 0 || i == start || n > (longest-age)/unit {
			return 0, false
		}
		age, start = age+n*unit, i+1
	}
	return age, text != "" && start == len(text)
}

// ago returns the time that an age stands for, or zero.
func (c *clock) ago(text string) time.Time {
	age, ok := parseAge(text)
	if !ok {
		return time.Time{}
	}
	c.hasAges = true
	return c.now.Add(-age)
}

// date returns the time that a description or an object gives, or zero.
func (c *clock) date(text string) time.Time {
	if text == "" {
		return time.Time{}
	}
	t, err := time.Parse(time.RFC1123Z, text)
	if err != nil {
		t = gather.ParseTime(text)
	}
	if t.Unix() < 24*60*60 { // how oc prints a time that is not set
		return time.Time{}
	}
	c.saw(t)
	return t.UTC()
}

func (c *clock) saw(t time.Time) {
	if t.After(c.latest) {
		c.latest = t.UTC()
	}
}

// happened notes that something with a date was also shown with an age.
func (c *clock) happened(date time.Time, text string) {
	if age, ok := parseAge(text); ok && !date.IsZero() {
		c.saw(date.Add(age))
	}
}

func (c *clock) created(ref cluster.Ref, date time.Time) { c.births[ref] = date }

func (c *clock) aged(ref cluster.Ref, text string) { c.ages[ref] = text }

// reading returns the best time for the whole text, and how far it can be trusted.
func (c *clock) reading() (time.Time, cluster.Clock) {
	for ref, date := range c.births {
		c.happened(date, c.ages[ref])
	}
	if !c.latest.IsZero() {
		latest := c.latest
		for _, t := range c.yearless {
			c.saw(gather.Dated(t, latest))
		}
	}
	switch {
	case !c.latest.IsZero():
		return c.latest, cluster.Inferred
	case c.hasAges:
		return arbitrary, cluster.Relative
	}
	return time.Time{}, ""
}
