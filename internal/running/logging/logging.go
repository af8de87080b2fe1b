// Package logging makes the bot's loggers, so that a line has the same fields on
// one machine and on AWS, and holds no secret on either.
package logging

import (
	"io"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// JSON returns a logger for a log collector, with one object on each line.
func JSON(w io.Writer, level zapcore.Level) *zap.Logger {
	format := zap.NewProductionEncoderConfig()
	format.EncodeTime = zapcore.ISO8601TimeEncoder
	return newLogger(w, zapcore.NewJSONEncoder(format), level)
}

// Console returns a logger for a person at a terminal.
func Console(w io.Writer, level zapcore.Level) *zap.Logger {
	return newLogger(w, zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig()), level)
}

func newLogger(w io.Writer, encoder zapcore.Encoder, level zapcore.Level) *zap.Logger {
	return zap.New(redactingCore{zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(w)), level)})
}
