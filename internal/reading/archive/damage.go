package archive

import (
	"errors"
	"io"
	"io/fs"

	"github.com/bodgit/sevenzip"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"
	"github.com/therootcompany/xz"

	"github.com/dejabug/dejabug/internal/values/finding"
)

var (
	errEncrypted = &finding.Failure{Cause: finding.Unreadable, Detail: "it is protected by a password"}
	errMethod    = &finding.Failure{Cause: finding.Unreadable, Detail: "it uses a rare compression method; pack it as a tar.gz"}
	errWindow    = overLimit("it needs a decoder window of more than %d MiB, the limit; pack it as a tar.gz", maxDecoderWindow>>20)
)

// refusal returns the failure for an error that is not damage, or nil.
func refusal(err error) *finding.Failure {
	if f, ok := errors.AsType[*finding.Failure](err); ok {
		return f
	}
	if e, ok := errors.AsType[*sevenzip.ReadError](err); ok && e.Encrypted {
		return errEncrypted
	}
	switch {
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded), errors.Is(err, xz.ErrMemlimit):
		return errWindow
	case errors.Is(err, zip.ErrAlgorithm):
		return errMethod
	}
	return nil
}

// why gives the reason that a file was skipped.
func why(err error) string {
	if f := refusal(err); f != nil {
		return f.Detail
	}
	return "it " + describe(err)
}

// describe gives the predicate of a sentence about something that could not be read.
func describe(err error) string {
	if f := refusal(err); f != nil {
		return "was not read to its end: " + f.Detail
	}
	if isCutOff(err) {
		return "was cut off"
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return "could not be read (" + e.Err.Error() + ")"
	}
	return "is damaged (" + cause(err).Error() + ")"
}

func isCutOff(err error) bool {
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, xz.ErrBuf)
}

// cause strips the wrapping that names files and entries.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// isTrailingJunk picks out padding after a whole gzip stream, which gzip ignores.
func isTrailingJunk(err error) bool { return errors.Is(err, gzip.ErrHeader) }
