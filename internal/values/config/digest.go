package config

import (
	"slices"
	"strings"
	"time"
)

// Digest configures the weekly comment on a standing bug.
type Digest struct {
	Feature `yaml:",inline"`
	// Bug is that bug's key or URL.
	Bug string `yaml:"bug"`
	// Day is the weekday, in UTC, whose sweep posts it.
	Day string `yaml:"day"`
}

// weekdays are in the order of time.Weekday.
var weekdays = []string{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}

// WeekOf returns the start of the last such day that is not after t.
func (d Digest) WeekOf(t time.Time) time.Time {
	back := (int(t.UTC().Weekday()) - slices.Index(weekdays, strings.ToLower(d.Day)) + 7) % 7
	return t.UTC().Truncate(Day).AddDate(0, 0, -back)
}

func (p place) digest(d Digest) {
	p.at("day").oneOf(strings.ToLower(d.Day), weekdays...)
	p.at("bug").must(!d.Write || d.Bug != "", "must give the key or the URL of the bug to post the digest on")
}
