package logging_test

import (
	"regexp"
	"strings"
	"testing"

	"go.uber.org/zap"

	"github.com/dejabug/dejabug/internal/running/logging"
)

func TestJSONKeepsItsFields(t *testing.T) {
	var out strings.Builder
	log := logging.JSON(&out, zap.InfoLevel)
	log.Debug("below the level")
	log.Warn("job failed", zap.String("bug", "a\nb"))
	want := regexp.MustCompile(`^\{"level":"warn","ts":"\d{4}-\d\d-\d\dT[^"]+","msg":"job failed","bug":"a\\nb"\}\n$`)
	if !want.MatchString(out.String()) {
		t.Errorf("logged %q", out.String())
	}
}
