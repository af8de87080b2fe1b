package config

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/dejabug/dejabug/internal/values/yamlfile"
)

// Day is the unit "d" of a Duration.
const Day = 24 * time.Hour

// A Duration is written as Go writes one ("90m"), or in whole days ("30d").
type Duration time.Duration

// Std returns d as the standard library's type.
func (d Duration) Std() time.Duration { return time.Duration(d) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	s := string(text)
	if days, ok := strings.CutSuffix(s, "d"); ok {
		if n, err := strconv.ParseUint(days, 10, 16); err == nil {
			*d = Duration(time.Duration(n) * Day)
			return nil
		}
	}
	parsed, err := time.ParseDuration(s)
	if err != nil || parsed < 0 {
		return fmt.Errorf("%s is not a length of time such as 30d, 12h or 5m", yamlfile.Quote(s))
	}
	*d = Duration(parsed)
	return nil
}

// A Size is a number of bytes, written with an optional unit ("8GiB").
type Size int64

func (s Size) String() string { return humanize.IBytes(uint64(max(s, 0))) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Size) UnmarshalText(text []byte) error {
	n, err := humanize.ParseBytes(string(text))
	if err != nil || n > math.MaxInt64 {
		return fmt.Errorf("%s is not a size such as 500MiB or 8GiB", yamlfile.Quote(string(text)))
	}
	*s = Size(n)
	return nil
}
