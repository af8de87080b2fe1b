package logging_test

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/dejabug/dejabug/internal/running/logging"
	"github.com/dejabug/dejabug/internal/testkit/check"
)

func TestSecretsStayOutOfTheLog(t *testing.T) {
	const leak = `with password "swordfish"`
	for _, newLogger := range []func(io.Writer, zapcore.Level) *zap.Logger{logging.JSON, logging.Console} {
		var out strings.Builder
		newLogger(&out, zap.InfoLevel).With(zap.String("with", leak)).Warn("failed "+leak,
			zap.Error(errors.New(leak)), zap.ByteString("bytes", []byte(leak)), zap.Strings("list", []string{leak}),
			zap.Stringer("stringer", bytes.NewBufferString(leak)), zap.Any("struct", struct{ Text string }{leak}))
		check.Lacks(t, out.String(), "swordfish")
		check.Equal(t, "masks", strings.Count(out.String(), "[redacted]"), 7)
	}
}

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
