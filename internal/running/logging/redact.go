package logging

import (
	"encoding/json"
	"slices"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/dejabug/dejabug/internal/values/redact"
)

// A redactingCore masks the secrets in every message and field. An error may quote
// a link, a tracker's reply or a line of an archive, and no caller can know which.
type redactingCore struct{ zapcore.Core }

func (c redactingCore) With(fields []zap.Field) zapcore.Core {
	return redactingCore{c.Core.With(redactFields(fields))}
}

func (c redactingCore) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if !c.Enabled(entry.Level) {
		return checked
	}
	return checked.AddCore(entry, c)
}

func (c redactingCore) Write(entry zapcore.Entry, fields []zap.Field) error {
	entry.Message = redact.String(entry.Message)
	return c.Core.Write(entry, redactFields(fields))
}

func redactFields(fields []zap.Field) []zap.Field {
	fields = slices.Clone(fields)
	for i, field := range fields {
		switch field.Type {
		case zapcore.StringType:
			fields[i].String = redact.String(field.String)
		case zapcore.ErrorType, zapcore.StringerType, zapcore.ByteStringType,
			zapcore.ReflectType, zapcore.ArrayMarshalerType, zapcore.ObjectMarshalerType:
			fields[i] = redactedCopy(field)
		default: // a number, a time or a switch
		}
	}
	return fields
}

// redactedCopy goes through JSON, so that the caller's value is left as it was.
func redactedCopy(field zap.Field) zap.Field {
	encoder := zapcore.NewMapObjectEncoder()
	field.AddTo(encoder)
	var value any
	data, err := json.Marshal(encoder.Fields[field.Key])
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		return zap.NamedError(field.Key, err)
	}
	redact.All(&value)
	return zap.Any(field.Key, value)
}
