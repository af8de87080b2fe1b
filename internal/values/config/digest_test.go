package config

import (
	"testing"
	"time"

	"github.com/dejabug/dejabug/internal/testkit/check"
)

func TestDigestWeekBeginsOnItsDayInUTC(t *testing.T) {
	// It is still Monday the 3rd in UTC.
	now := time.Date(2031, time.March, 4, 1, 0, 0, 0, time.FixedZone("", 2*3600))
	for day, want := range map[string]string{"monday": "2031-03-03", "Sunday": "2031-03-02", "tuesday": "2031-02-25"} {
		check.Equal(t, day, Digest{Day: day}.WeekOf(now).Format(time.DateOnly), want)
	}
}
